import type { Candidate } from '../graders/candidate.js';
import type { Grader, OnActivity } from '../graders/grader.js';
import type { AgentEvent, StopReason } from './events.js';

/** What an agent is given. It holds neither the store nor the verdict's seed. */
export type Task = {
  grader: Grader;
  /** Resolves once the events are safe. Those of one call are kept together or not at all. */
  record: (...events: AgentEvent[]) => Promise<void>;
  onActivity: OnActivity;
};

export type Outcome = { stop: StopReason; candidate: Candidate };

export type Agent = (task: Task) => Promise<Outcome>;
