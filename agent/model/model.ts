import type { OnActivity } from '../../graders/grader.js';
import type { Turn } from '../events.js';
import type { Prompts } from '../prompts.js';
import type { Tool } from '../tools.js';
import type { Prices } from './prices.js';

export type Message =
  | { role: 'user'; text: string }
  | ({ role: 'assistant' } & Pick<Turn, 'text' | 'calls' | 'reasoning'>)
  | { role: 'tool'; callId: string; text: string };

export type Conversation = {
  system: string;
  messages: Message[];
  tools: Tool[];
  /** Has the `text-tools.md` whose examples suit these tools, where they are not those of a translation. */
  prompts?: Prompts;
  /** In the whole attempt. */
  turnsTaken: number;
  onActivity: OnActivity;
  signal: AbortSignal;
};

export type Model = {
  /** The next turn, or why there is none: `overflow` if the request is too long. It throws for a fault not the model's. */
  ask: (conversation: Conversation) => Promise<Turn | 'overflow' | 'end-of-replay'>;
  contextTokens?: number;
  /** The most that one reply may have. */
  replyTokens?: number;
  prices?: Prices;
};
