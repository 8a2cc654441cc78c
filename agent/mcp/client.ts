import type { Analysis } from '../../corpora/analysis/link.js';
import type { Corpus } from '../../corpora/corpus.js';
import type { Budget } from '../limits.js';
import { systemPrompt } from '../system-prompt.js';
import type { Agent } from '../task.js';
import { wholeTask } from '../whole-project.js';
import { ACTING, answerCalls } from './answer-calls.js';
import { Inbox } from './inbox.js';
import { serveOverStdio } from './server.js';

/** The MCP client at the other end of standard input and output. */
export type Client = {
  /** True at its first call of a tool, or false if it hangs up without one. */
  hasCalled: Promise<boolean>;
  hungUp: Promise<void>;
  /**
   * Lends the client to an attempt as its agent. Resolves when that has ended, or when the client has hung up without
   * stopping and its last call is recorded. Then the agent never returns, and the attempt is left as interrupted.
   */
  actIn: (attempt: (agent: Agent) => Promise<void>) => Promise<void>;
};

const ENDED = 'The attempt ended in an error, which is not your fault. Your work is kept. Tell the user.';

/** Answers the client from now on. Its calls wait until it acts in an attempt. */
export function connectClient(corpus: Corpus, analysis: Promise<Analysis>, budget: Budget): Client {
  const inbox = new Inbox();
  const [called, left, ended] = [signal(), signal(), signal()];
  let isGone = false;
  const hungUp = serveOverStdio({
    instructions: systemPrompt(corpus, ACTING),
    task: async () => wholeTask({ corpus, analysis: await analysis }, ACTING),
    answer(call, cancelled) {
      called.give();
      return inbox.put(call, cancelled);
    },
  }).then(() => {
    isGone = true;
  });

  const whileConnected = async (): Promise<void> => {
    if (!isGone || !inbox.isEmpty) return;
    left.give();
    await new Promise(() => {});
  };
  return {
    hasCalled: Promise.race([called.given.then(() => true), hungUp.then(() => false)]),
    hungUp,
    async actIn(attempt) {
      const agent: Agent = (task) => answerCalls(task, budget, { inbox, whileConnected, ended: ended.given });
      await Promise.race([attempt(agent), left.given]).finally(() => {
        inbox.close(ENDED);
        ended.give();
      });
    },
  };
}

function signal(): { given: Promise<void>; give: () => void } {
  let give = (): void => {};
  const given = new Promise<void>((resolve) => {
    give = resolve;
  });
  return { given, give };
}
