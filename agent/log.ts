import { type Candidate, EMPTY_CRATE } from '../graders/candidate.js';
import { type AgentEvent, ofType } from './events.js';

/** Resolves once the events are safe. They are kept together or not at all. */
export type Commit = (events: AgentEvent[]) => Promise<void>;

/** What has happened in an attempt. Agents keep no other state, so they can go on after any commit. */
export class Log {
  readonly #events: AgentEvent[];
  readonly #commit: Commit;
  #committed: number;
  #committing = Promise.resolve();

  constructor(commit: Commit, history: AgentEvent[] = []) {
    this.#events = [...history];
    this.#commit = commit;
    this.#committed = history.length;
  }

  get events(): readonly AgentEvent[] {
    return this.#events;
  }

  /** The latest step's events, from its opening. */
  get step(): AgentEvent[] {
    return this.#events.slice(
      Math.max(
        0,
        this.#events.findLastIndex(({ type }) => type === 'step'),
      ),
    );
  }

  get crate(): Candidate {
    return ofType(this.#events, 'snapshot').at(-1)?.files ?? EMPTY_CRATE;
  }

  /** Adds events that are committed with the next `record`, so that half a tool call is never kept. */
  note(...events: AgentEvent[]): void {
    this.#events.push(...events);
  }

  /** Commits keep their order, and once one has failed so do all later ones, lest the stored log have a hole. */
  async record(...events: AgentEvent[]): Promise<void> {
    this.note(...events);
    const fresh = this.#events.slice(this.#committed);
    this.#committed = this.#events.length;
    if (fresh.length > 0) this.#committing = this.#committing.then(() => this.#commit(fresh));
    await this.#committing;
  }
}
