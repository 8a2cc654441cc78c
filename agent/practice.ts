import { findProbes, type Probe } from '../corpora/corpus.js';
import { isError } from '../graders/build/diagnostics.js';
import type { Candidate } from '../graders/candidate.js';
import { check } from '../graders/check.js';
import { describeFindings, describeProbe } from '../graders/describe.js';
import { grade } from '../graders/grade.js';
import type { Grade } from '../graders/result.js';
import { InputError } from '../system/errors.js';
import { count } from '../system/text.js';
import type { Task } from './task.js';
import { ToolError, type Workspace } from './workspace.js';

/** The same for every attempt, so that the oracle's cached answers serve them all. The verdict uses another. */
const SEED = 0;

/** A corpus asks for fewer inputs where they cost more, so a share of its count keeps every probe quick. */
const QUICK = { inputs: ({ inputs }: Probe): number => shareOf(inputs, 200, 500), longest: 65_536 };
const THOROUGH = { inputs: ({ inputs }: Probe): number => shareOf(inputs, 20, 5000) };

const MOST_ERRORS_SHOWN = 12;

/** The feedback that an agent gets while it works. */
export class Practice {
  readonly #task: Task;
  readonly #workspace: Workspace;
  readonly #unlocked = new Set<string>();
  #latest: { crate: Candidate; grade: Grade } | undefined;

  constructor(task: Task, workspace: Workspace) {
    this.#task = task;
    this.#workspace = workspace;
  }

  unlock(probes: string[]): void {
    for (const probe of probes) this.#unlocked.add(probe);
  }

  /** The provisional grade of the crate as it is now, made and recorded once. */
  async grade(): Promise<Grade> {
    const { grader, onActivity, record } = this.#task;
    const { crate } = this.#workspace;
    if (this.#latest?.crate !== crate) {
      this.#latest = { crate, grade: await grade(grader, crate, { seed: SEED, ...QUICK, onActivity }) };
      await record({ type: 'grade', grade: this.#latest.grade, provisional: true });
    }
    return this.#latest.grade;
  }

  /** On the probes that are written or due. */
  async report(): Promise<string> {
    const result = await this.grade();
    const probes = result.probes.filter(({ name, status }) => status !== 'missing' || this.#unlocked.has(name));
    return describe({ ...result, probes });
  }

  async reportOn(name: string): Promise<string> {
    const { grader, onActivity } = this.#task;
    try {
      const probes = findProbes(grader.corpus, [name]);
      return describe(await grade(grader, this.#workspace.crate, { seed: SEED, ...THOROUGH, probes, onActivity }));
    } catch (error) {
      throw error instanceof InputError ? new ToolError(error.message) : error;
    }
  }

  async check(): Promise<string> {
    this.#task.onActivity('checking the Rust');
    const { ok, diagnostics } = await check(this.#task.grader, this.#workspace.crate);
    // Code that a later step will call is unused until then.
    const shown = diagnostics.filter((each) => (ok ? each.code !== 'dead_code' : isError(each)));
    const headline = ok
      ? `The crate compiles${shown.length > 0 ? `, with ${count(shown.length, 'warning')}` : ''}.`
      : `The crate does not compile: ${count(shown.length, 'error')}.`;
    return [headline, ...shown.slice(0, MOST_ERRORS_SHOWN).map(({ rendered }) => rendered)].join('\n\n');
  }
}

function describe(result: Grade): string {
  const passed = result.probes.filter(({ status }) => status === 'passed');
  const others = result.probes.filter(({ status }) => status !== 'passed');
  const headline =
    result.probes.length > 0
      ? `${passed.length} of ${count(result.probes.length, 'probe')} passed.`
      : 'No probe is written or due yet.';
  const lines = [...others, ...passed].map((probe) => describeProbe(probe)).join('\n');
  return [headline, ...describeFindings(result, MOST_ERRORS_SHOWN), lines].join('\n\n').trimEnd();
}

function shareOf(inputs: number, divisor: number, atLeast: number): number {
  return Math.min(inputs, Math.max(atLeast, Math.round(inputs / divisor)));
}
