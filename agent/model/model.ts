import type { OnActivity } from '../../graders/grader.js';
import type { Message, StopReason, Turn } from '../events.js';
import type { Tool } from '../tools.js';

export type Conversation = { system: string; messages: Message[]; tools: Tool[]; onActivity: OnActivity };

/** The next turn, or why there can be none. It throws where the fault is not the model's. */
export type Model = (
  conversation: Conversation,
) => Promise<Turn | Extract<StopReason, 'context-limit' | 'end-of-replay'>>;
