import type { Exclusions } from '../../graders/fuzz/exclude.js';
import type { ShownValue } from '../../graders/result.js';

/** What `corpus check --json` prints. */
export type Check = {
  corpus: string;
  corpusHash: string;
  sandboxed: boolean;
  /** Whether no probe or workload has a finding of the level `failure`. */
  fit: boolean;
  probes: CheckedProbe[];
  workloads: CheckedWorkload[];
  coverage: Coverage;
};

/** `inputs` are those that differ, and `cpuMs` is what the C takes for them. Both are null where it cannot be run. */
export type CheckedWorkload = {
  name: string;
  probe: string;
  inputs: number | null;
  cpuMs: number | null;
  findings: Finding[];
};

export type CheckedProbe = Measured & { name: string; final: boolean; findings: Finding[] };

export type Measured = {
  /** Drawn under the sanitizers. `inputs` are those that were neither skipped nor excluded. */
  sample: Counts;
  pool: Counts;
  /** Of `inputs` that were drawn as a grade draws them, about how many differ from each other. */
  variety: { inputs: number; distinct: number; exhaustive: boolean };
};

export type Counts = { inputs: number; skipped: number; excluded: number; exclusions: Exclusions };

export type Finding = {
  level: 'failure' | 'warning' | 'note';
  kind:
    | 'varies'
    | 'optimisation'
    | 'misbehaves'
    | 'only-skips'
    | 'emits-nothing'
    | 'mostly-skips'
    | 'one-result'
    | 'few-distinct'
    | 'keeps-state'
    | 'unusable'
    | 'too-short';
  message: string;
  witness?: Witness;
};

/** An input with two results, and the first emit in which they differ. */
export type Witness = {
  draws: ShownValue[];
  difference: { index: number; first: ShownValue | null; second: ShownValue | null } | null;
};

export type Covered = { reached: number; total: number };

/** Each condition is two branches. */
export type Coverage = {
  lines: Covered;
  branches: Covered;
  /** How many of the inputs behind these figures were too dear to run under the sanitizers. */
  unsanitized: number;
  files: FileCoverage[];
};

export type FileCoverage = { file: string; lines: Covered; branches: Covered; unreached: Unreached[] };

/** What one function or macro has that no sound input reaches. */
export type Unreached = {
  function: string;
  /** No input reaches these. */
  lines: Range[];
  onlyExcluded: Range[];
  /** Those on a line that is not reached are left out. */
  branches: { line: number; column: number; never: 'true' | 'false' | 'evaluated' }[];
};

export type Range = [first: number, last: number];
