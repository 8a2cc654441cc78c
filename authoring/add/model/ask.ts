import type { Message, Model } from '../../../agent/model/model.js';
import type { OnActivity } from '../../../graders/grader.js';
import { EvaluatorError } from '../../../system/errors.js';

/** A model that is asked for text. Once its endpoint has failed, it is asked no more, and `failure` says why. */
export type Author = {
  ask: (system: string, messages: Message[]) => Promise<(Message & { role: 'assistant' }) | undefined>;
  /** How much C a prompt may hold. */
  characters: number;
  calls: number;
  failure?: string;
};

const MOST_CHARACTERS = 80_000;

export function authorOf(model: Model, onActivity: OnActivity = () => {}): Author {
  const { signal } = new AbortController();
  const author: Author = {
    // At about three characters a token, that leaves two thirds for the probes.
    characters: Math.min(MOST_CHARACTERS, model.contextTokens ?? MOST_CHARACTERS),
    calls: 0,
    async ask(system, messages) {
      if (author.failure) return undefined;
      try {
        const turn = await model.ask({ system, messages, tools: [], turnsTaken: author.calls++, onActivity, signal });
        return typeof turn === 'string'
          ? undefined
          : { role: 'assistant', text: turn.text, calls: [], reasoning: turn.reasoning };
      } catch (error) {
        if (!(error instanceof EvaluatorError)) throw error;
        author.failure = error.message;
        return undefined;
      }
    },
  };
  return author;
}
