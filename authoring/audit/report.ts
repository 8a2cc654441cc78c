import type { FailureKind } from '../../graders/result.js';
import type { EditKind } from './edits.js';

/** What `corpus audit --json` prints. */
export type Audit = {
  corpus: string;
  corpusHash: string;
  sandboxed: boolean;
  seed: number;
  /** How many faults there were to draw from. */
  possible: number;
  budget: Budget[];
  /** Final probes that can decide no grade, and so catch nothing. */
  inconclusive: string[];
  raw: Share;
  /** Leaves out the survivors that equivalent.yaml lists. */
  withoutEquivalents: Share;
  faults: Tried[];
  dropped: Dropped[];
  /** Entries of equivalent.yaml that are not true. */
  flagged: { id: string; problem: 'stale' | 'caught' }[];
};

/** What one final probe gets for each fault. `longest` bounds the drawn bytes and text, and null is no bound. */
export type Budget = { probe: string; inputs: number; pool: number; longest: number | null };

export type Share = { caught: number; total: number; share: number | null };

export type Named = { id: string; file: string; line: number; function: string; kind: EditKind };

export type Catch = { probe: string; failure: FailureKind };

/** `isReached` says whether the sample and pool of some final probe run its line. Outside a function it is null. */
export type Tried = Named & { diff: string } & (
    | { outcome: 'caught'; by: Catch }
    | { outcome: 'survived'; isReached: boolean | null; equivalent: string | null }
  );

export type Dropped = Named & { why: 'does-not-compile' | 'same-as-original' | 'same-as-earlier' };
