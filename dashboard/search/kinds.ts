import type { Kind } from '../../server/search/texts.js';

export const KIND_LABELS: Record<Kind, string> = {
  said: 'Model said',
  thought: 'Model thought',
  call: 'Tool call',
  result: 'Tool result',
  prompt: 'Prompt',
  output: 'Command output',
};
