import type { Analysis } from '../corpora/analysis/link.js';
import type { Corpus } from '../corpora/corpus.js';
import type { Grader, OnActivity } from '../graders/grader.js';
import type { Toolchain } from '../system/toolchain.js';
import type { StopReason } from './events.js';
import type { Log } from './log.js';

/** What an agent is given. It holds neither the store nor the verdict's seed. */
export type Task = {
  corpus: Corpus;
  analysis: Analysis;
  toolchain: Toolchain;
  /** The first call may explore the C for minutes, which a wrong key should not have to wait for. */
  grader: () => Promise<Grader>;
  /** Not empty where the attempt is resumed. */
  log: Log;
  onActivity: OnActivity;
  /** Runs a build, or a grade in practice, when this machine has room for one more. */
  inTurn: <T>(work: () => Promise<T>) => Promise<T>;
  /** The attempt was cancelled or has gone to another process. Nothing more can be recorded. */
  signal: AbortSignal;
};

/** Goes on from where the log ends. The crate of the log's last snapshot is then graded. */
export type Agent = (task: Task) => Promise<StopReason>;
