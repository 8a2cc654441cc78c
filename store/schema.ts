import type { Kysely } from 'kysely';
import type { Verdict } from '../graders/result.js';

/** Times are ISO 8601 text in UTC, JSON is text, and a flag is 0 or 1, so that the same queries serve both databases. */
export type Tables = {
  settings: { name: string; value: string };
  runs: {
    id: string;
    created_at: string;
    /** The last time that it was run or resumed. */
    last_run_at: string;
    policy: string;
    /** When work began, after it was last run or resumed, and how many attempts' worth was done before that. */
    started_at: string | null;
    done_before: number;
  };
  /** The processes that run attempts. `machine` tells whether `pid` means anything to the reader. */
  workers: { id: string; name: string; machine: string; pid: number; run: string | null; seen_at: string };
  /** Narrow, since `status` reads every row of a run. */
  attempts: Figures & {
    id: string;
    run: string;
    position: number;
    corpus: string;
    agent: string;
    model: string | null;
    repeat: number;
    /** Its holder, and the number of the one claim that may write. */
    worker: string | null;
    claim: number;
    last_write: string | null;
    event_count: number;
    changed_at: string;
    postponed: Postponement | null;
    activity: string | null;
    activity_at: string | null;
  };
  summaries: { attempt: string; summary: string };
  events: { attempt: string; sequence: number; at: string; type: string; data: string };
  counterexamples: { id: string; corpus: string; probe: string; data: string };
  /** Sources and corpora, by the SHA-256 of their content. */
  blobs: { hash: string; content: Uint8Array };
  /** What `corpus check` and `corpus audit` last found on each version of a corpus. */
  corpus_reports: { corpus: string; version: string; kind: 'check' | 'audit'; at: string; data: string };
  /** What curators added or gave seeds to, each in its latest version. `checks` counts those that broke off. */
  corpora: {
    name: string;
    revision: number;
    reference: string;
    curator: string;
    added_at: string;
    state: 'checking' | 'ready' | 'refused';
    checks: number;
    findings: string;
  };
  /**
   * Until its corpus is at hand, one has no `attempt`: it keeps its `crate` here, and counts its own `failures`. With
   * neither, it was given up. After a fault of ours it is tried again at `due_at`.
   */
  submissions: {
    id: string;
    submitter: string;
    label: string | null;
    corpus: string;
    ignored: string;
    created_at: string;
    attempt: string | null;
    crate: string | null;
    failures: number;
    due_at: string;
  };
  /** `data` is the whole battle. The other columns repeat what queries choose by. */
  battles: {
    id: string;
    kind: string;
    created_at: string;
    revision: number;
    left_side: string;
    right_side: string;
    vote: string | null;
    data: string;
  };
  /** `hash` is the SHA-256 of the secret, which is kept nowhere. */
  tokens: { hash: string; name: string; role: Role; created_at: string; revoked_at: string | null };
};

/** Each may do all that those before it may. */
export const ROLES = ['submitter', 'viewer', 'curator'] as const;

export type Role = (typeof ROLES)[number];

export const STATES = ['planned', 'running', 'interrupted', 'graded', 'errored', 'cancelled'] as const;

export type State = (typeof STATES)[number];

/** A log cannot say that no live process is there to finish it. */
export type LoggedState = Exclude<State, 'interrupted'>;

/** Why an attempt is left for `resume`. */
export type Postponement = 'cost-cap' | 'errors' | 'not-in-batch' | 'needs-client';

/** The part of an attempt's summary that queries choose by, or add up. */
export type Figures = {
  state: LoggedState;
  verdict: Verdict | null;
  lane: string;
  lane_limit: number | null;
  has_begun: number;
  has_stopped: number;
  failures: number;
  /** From 0 to 1, by its steps. */
  done: number;
  translated: number | null;
  compiling: number | null;
  passing: number | null;
  safe: number | null;
  /** The share of outputs that it predicted. */
  predicted: number | null;
  turns: number | null;
  tokens: number | null;
  cost: number | null;
  charged: number;
};

export type Store = Kysely<Tables>;

export function now(): string {
  return new Date().toISOString();
}

export function secondsSince(time: string): number {
  return Math.max(0, Math.floor((Date.now() - Date.parse(time)) / 1000));
}
