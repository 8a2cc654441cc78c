import { join } from 'node:path';
import { packageRoot } from '../../system/paths.js';
import { type Prompts, promptsIn } from '../prompts.js';

/** Apart from the agent's, so that a change of these does not part attempts that compare. */
export const ASK_PROMPTS: Prompts = promptsIn(join(packageRoot, 'agent', 'ask', 'prompts'));
