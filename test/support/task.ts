import { Log } from '../../agent/log.js';

/** An agent's task on a prepared grader. `commits` gets each group of events as it is committed. */
export function taskFor(grader, history = []) {
  const commits = [];
  const log = new Log(async (events) => void commits.push(events), history);
  const { corpus, analysis, toolchain } = grader;
  return {
    corpus,
    analysis,
    toolchain,
    grader: async () => grader,
    log,
    onActivity() {},
    inTurn: (work) => work(),
    signal: new AbortController().signal,
    commits,
  };
}
