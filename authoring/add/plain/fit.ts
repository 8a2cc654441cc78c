import { groupBy } from '../../../system/collections.js';
import type { ProjectFunction } from '../api/functions.js';
import type { Bench, Measured } from './bench.js';
import { writeCall } from './call.js';
import { writeEmits } from './emits.js';
import type { Guess } from './guesses.js';
import { type Dial, literal, type Range } from './knobs.js';

/** The body of a probe of one function. `narrowedFor` is how the C misbehaves on the widest draws, if it does. */
export type Fitted = { target: ProjectFunction; lines: string[]; inputs: number; narrowedFor?: string };

/** One probe's worth of functions. */
export type Bundle = { members: Fitted[]; final: boolean };

/** Well under the quarter at which a probe is unfit, since mutated inputs misbehave more than fresh ones. */
const MOST_MISBEHAVIOUR = 0.1;

/** What a grade may spend on one function. Each excluded input costs it several processes. */
const BUDGET = { work: 1e9, exclusions: 2000, fewestInputs: 2000 };

export const MOST_INPUTS = 1_000_000;

const UNINITIALISED = 'use-of-uninitialized-value';

/** The first of a function's guesses that the C bears, with the widest draws that it bears. Or else why there is none. */
export async function fitProbe(bench: Bench, guesses: Guess[]): Promise<Fitted | string> {
  const troubles = new Map<Guess, string>();
  let unexplained: string | undefined;
  for (const alike of groupBy(guesses, ({ reading }) => reading.doubt).values()) {
    const left = new Set(alike);
    // A wrong guess may pass on narrow draws, so each has its chance on the widest first.
    for (const start of [undefined, 0, 1] as const) {
      for (const guess of left) {
        const ranges = guess.knobs.map(({ ranges, safe }) => (start === undefined ? ranges[0] : safe[start]) as Range);
        const measured = await bench.measure(guess.id, ranges);
        if (!troubles.has(guess)) troubles.set(guess, commonest(measured.reasons));
        if (readsAnOutput(guess, measured)) left.delete(guess);
        if (!isBearable(guess, measured)) continue;

        const borne =
          start === undefined ? { ranges, measured } : await widen(bench, guess, { ranges, measured }, isBearable);
        const setting = await withinBounds(bench, guess, borne);
        const fitted = await finish(bench, guess, setting);
        const narrowedFor = setting.ranges === ranges && start === undefined ? undefined : troubles.get(guess);
        if (typeof fitted !== 'string') return { ...fitted, narrowedFor };
        unexplained ??= fitted;
        left.delete(guess);
      }
    }
  }
  return unexplained ?? `the C misbehaves however it is called (${commonest([...troubles.values()])})`;
}

type Setting = { ranges: Range[]; measured: Measured };

/** ASan sees only the accesses that fall just outside a buffer, so where it sees some there are more. */
async function withinBounds(bench: Bench, guess: Guess, setting: Setting): Promise<Setting> {
  const staysInside: typeof isBearable = (_, measured) =>
    isBearable(guess, measured) && !measured.reasons.some((reason) => /buffer-(over|under)flow/.test(reason));
  if (staysInside(guess, setting.measured)) return setting;
  const ranges = guess.knobs.map(({ safe }) => safe[0]);
  const measured = await bench.measure(guess.id, ranges);
  return staysInside(guess, measured) ? widen(bench, guess, { ranges, measured }, staysInside) : setting;
}

/** One draw at a time, so that only those at fault stay narrow. */
async function widen(bench: Bench, guess: Guess, safe: Setting, isGood: typeof isBearable): Promise<Setting> {
  let best = safe;
  for (const [index, knob] of guess.knobs.entries()) {
    for (const range of knob.ranges) {
      const ranges = best.ranges.with(index, range);
      const measured = await bench.measure(guess.id, ranges);
      if (!isGood(guess, measured)) continue;
      best = { ranges, measured };
      break;
    }
  }
  return best;
}

async function finish(bench: Bench, guess: Guess, { ranges, measured }: Setting): Promise<Fitted | string> {
  const { id, target, reading, setUp } = guess;
  const bounds = ranges.values();
  const dial: Dial = () => bounds.next().value?.map(literal) as [string, string];
  const call = writeCall(target, reading, { dial, isTrial: false });
  const isAllSaid = call.outputs.length === 0 && call.returns.kind !== 'pointer';
  const emits = writeEmits(target.name, call, isAllSaid ? [] : await bench.observe(id, ranges));
  if (typeof emits === 'string') return emits;

  const affordable = Math.min(BUDGET.work / measured.work, BUDGET.exclusions / measured.misbehaviour, MOST_INPUTS);
  const inputs = Math.max(BUDGET.fewestInputs, Number(affordable.toPrecision(1)));
  return { target, lines: [...setUp, ...call.lines, ...emits], inputs };
}

function isBearable(guess: Guess, measured: Measured): boolean {
  const isAffordable = measured.work * BUDGET.fewestInputs <= BUDGET.work;
  return measured.misbehaviour <= MOST_MISBEHAVIOUR && isAffordable && !readsAnOutput(guess, measured);
}

function readsAnOutput({ reading }: Guess, { reasons }: Measured): boolean {
  return (
    reasons.includes(UNINITIALISED) && [...reading.roles.values()].some((role) => 'flow' in role && role.flow === 'out')
  );
}

function commonest(reasons: string[]): string {
  const groups = [...groupBy(reasons, (reason) => reason)].sort(([, a], [, b]) => b.length - a.length);
  return groups[0]?.[0] ?? 'too much work';
}
