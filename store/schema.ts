import type { Kysely } from 'kysely';

/** Times are ISO 8601 text in UTC, and JSON is text, so that the same queries can serve any database. */
type Tables = {
  settings: { name: string; value: string };
  runs: { id: string; created_at: string };
  /** The processes that run attempts. `machine` tells whether `pid` means anything to the reader. */
  workers: { id: string; machine: string; pid: number; seen_at: string };
  attempts: {
    id: string;
    run: string;
    position: number;
    corpus: string;
    agent: string;
    model: string | null;
    worker: string | null;
    event_count: number;
    summary: string;
    activity: string | null;
    activity_at: string | null;
  };
  events: { attempt: string; sequence: number; at: string; type: string; data: string };
  counterexamples: { id: string; corpus: string; probe: string; data: string };
  /** Source files, by the SHA-256 of their content. */
  blobs: { hash: string; content: Uint8Array };
};

export type Store = Kysely<Tables>;

export function now(): string {
  return new Date().toISOString();
}
