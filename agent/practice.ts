import { assess } from '../graders/assess.js';
import { isError } from '../graders/build/diagnostics.js';
import { check } from '../graders/check.js';
import { describeFindings, describeProbe } from '../graders/describe.js';
import { type GradeOptions, grade } from '../graders/grade.js';
import { PRACTICE_SEED, QUICK, THOROUGH } from '../graders/practice-inputs.js';
import type { Counterexample, Grade } from '../graders/result.js';
import { hashFiles, scratchFolder } from '../system/files.js';
import { count, paragraphs } from '../system/text.js';
import { type AgentEvent, ofType } from './events.js';
import type { Task } from './task.js';
import { ToolError } from './workspace.js';

const MOST_ERRORS_SHOWN = 12;
const MOST_EARLIER = 16;

export type Feedback = { text: string; isGood: boolean };

/** The feedback that an agent gets while it works. */
export class Practice implements Disposable {
  readonly #task: Task;
  /** Cargo keeps its work here, so that an edit costs only what it changes. */
  readonly #builds = scratchFolder();
  readonly #unlocked = new Set<string>();

  /** For our exploring of the C and for other attempts' builds, which stay off the agent's clock. */
  waitedMs = 0;

  constructor(task: Task) {
    this.#task = task;
  }

  [Symbol.dispose](): void {
    this.#builds[Symbol.dispose]();
  }

  unlock(probes: string[]): void {
    for (const probe of probes) this.#unlocked.add(probe);
  }

  /** The provisional grade of the crate as it is now, made and noted once. */
  async grade(): Promise<Grade> {
    const { log } = this.#task;
    const latest = ofType(log.events, 'grade').at(-1)?.grade;
    if (latest?.provenance.candidateHash === hashFiles(log.crate)) return latest;
    const result = await this.#fuzz(QUICK);
    log.note({ type: 'grade', grade: result, provisional: true });
    return result;
  }

  /** On the probes that are written or due. */
  async report(): Promise<Feedback> {
    const result = await this.grade();
    const probes = result.probes.filter(({ name, status }) => status !== 'missing' || this.#unlocked.has(name));
    return describe({ ...result, probes });
  }

  async reportOn(name: string): Promise<Feedback> {
    const { probes } = this.#task.corpus;
    const probe = probes.find((each) => each.name === name);
    if (!probe)
      throw new ToolError(`There is no probe "${name}". There are ${probes.map((each) => each.name).join(', ')}.`);
    return describe(await this.#fuzz({ ...THOROUGH, probes: [probe], rules: false }));
  }

  async check(): Promise<Feedback> {
    const { toolchain, corpus, log, onActivity } = this.#task;
    const { ok, diagnostics } = await this.#inTurn(performance.now(), () => {
      onActivity('checking the Rust');
      return check(toolchain, corpus, log.crate);
    });
    // Code that a later step will call is unused until then.
    const shown = diagnostics.filter((each) => (ok ? each.code !== 'dead_code' : isError(each)));
    const headline = ok
      ? `The crate compiles${shown.length > 0 ? `, with ${count(shown.length, 'warning')}` : ''}.`
      : `The crate does not compile: ${count(shown.length, 'error')}.`;
    const details = shown.slice(0, MOST_ERRORS_SHOWN).map(({ rendered }) => rendered);
    return { text: [headline, ...details].join('\n\n'), isGood: ok };
  }

  /** The provisional grade with the crate's quality and, if it is right, its speed. */
  async assess(): Promise<Grade> {
    const { log, onActivity, signal } = this.#task;
    const result = await this.grade();
    const [since, grader] = [performance.now(), await this.#task.grader()];
    return await this.#inTurn(since, () => assess(grader, log.crate, result, { signal, onActivity }));
  }

  async #fuzz(options: Partial<GradeOptions>): Promise<Grade> {
    const { log, onActivity, signal } = this.#task;
    const [since, grader] = [performance.now(), await this.#task.grader()];
    const result = await this.#inTurn(since, () =>
      grade(grader, log.crate, {
        seed: PRACTICE_SEED,
        explore: false,
        workloads: false,
        folder: this.#builds.path,
        earlier: earlierCounterexamples(log.events),
        shown: ofType(log.events, 'counterexample').map(({ counterexample }) => counterexample),
        onActivity,
        signal,
        ...options,
      }),
    );
    for (const { name: probe, counterexample } of result.probes) {
      if (counterexample) log.note({ type: 'counterexample', probe, counterexample });
    }
    return result;
  }

  #inTurn<T>(waitingSince: number, work: () => Promise<T>): Promise<T> {
    return this.#task.inTurn(() => {
      this.waitedMs += performance.now() - waitingSince;
      return work();
    });
  }
}

/** The latest of each probe, newest first. A mended fault that comes back is found at once. */
function earlierCounterexamples(events: readonly AgentEvent[]): Map<string, Counterexample[]> {
  const earlier = new Map<string, Counterexample[]>();
  for (const { probe, counterexample } of ofType(events, 'counterexample')) {
    const others = (earlier.get(probe) ?? []).filter(({ id }) => id !== counterexample.id);
    earlier.set(probe, [counterexample, ...others].slice(0, MOST_EARLIER));
  }
  return earlier;
}

function describe(result: Grade): Feedback {
  const { probes } = result;
  const passed = probes.filter(({ status }) => status === 'passed');
  const others = probes.filter(({ status }) => status !== 'passed');
  const passes = passed.map(({ name, inputs }) => `${name} (${count(inputs, 'input')})`).join(', ');
  const findings = describeFindings(result, MOST_ERRORS_SHOWN);
  const text = paragraphs(
    probes.length > 0
      ? `${passed.length} of ${count(probes.length, 'probe')} passed.`
      : 'No probe is written or due yet.',
    ...findings,
    others.map((probe) => describeProbe(probe)).join('\n'),
    passes && `Passed: ${passes}.`,
  );
  const isGood = findings.length === 0 && others.every(({ status }) => status === 'inconclusive');
  return { text, isGood };
}
