import { join } from 'node:path';
import { packageRoot } from '../../system/paths.js';
import { type Prompts, promptsIn } from '../prompts.js';

/** Apart from the agent's, whose hash says which attempts can be compared. */
export const ASK_PROMPTS: Prompts = promptsIn(join(packageRoot, 'agent', 'ask', 'prompts'));
