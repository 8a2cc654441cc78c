import { mean } from '../../../system/collections.js';
import { isByte, isChar, isNumber } from '../api/types.js';
import type { Call, Output } from './call.js';
import type { Notes } from './notes.js';

/** C that holds of a call, or nothing where it always does. */
export type Condition = { code?: string; holds: (notes: Notes) => boolean };

/** How much of an output a caller can rely on, and when. Without `count` it is a string. */
export type Extent = { when: Condition; count?: string };

/** `isTold` where the function says it, which is then believed even if it writes further. */
type Measure = { count?: string; of: (notes: Notes) => number | undefined; isTold?: boolean };

const ALWAYS: Condition = { holds: () => true };

/** Where a result says whether an output was set, it says it in one of these ways. */
export function conditionsOf({ returns }: Call): Condition[] {
  const test = (code: string, holds: (result: number) => boolean): Condition => ({
    code,
    holds: ({ result = 0 }) => holds(result),
  });
  const truth = [test('result', (result) => result !== 0), test('!result', (result) => result === 0)];
  if (returns.kind === 'pointer' || (returns.kind === 'int' && returns.use === 'bool')) return [ALWAYS, ...truth];
  if (returns.kind !== 'int' && returns.kind !== 'enum') return [ALWAYS];
  return [
    ALWAYS,
    ...(returns.kind === 'int' && returns.isSigned ? [test('result >= 0', (result) => result >= 0)] : []),
    test('result == 0', (result) => result === 0),
    test('result > 0', (result) => result > 0),
    test('result == 1', (result) => result === 1),
  ];
}

/** The rule that explains what the function was seen to write into an array, and never reaches past that. */
export function extentOf(output: Output, call: Call, seen: Notes[]): Extent | undefined {
  const conditions = conditionsOf(call);
  if ('size' in output && isNumber(call.returns)) {
    const holds = ({ result = 0, ...notes }: Notes): boolean =>
      result >= 0 && result <= (notes[`${output.name}.size`] ?? 0);
    conditions.push({ code: `${call.returns.isSigned ? 'result >= 0 && ' : ''}result <= ${output.size}`, holds });
  }
  const rules = measuresOf(output, call, seen).flatMap((measure) =>
    conditions.map((when) => ({ ...measure, when, fit: fitOf(measure, output.name, seen.filter(when.holds)) })),
  );
  return rules.find(({ fit }) => fit === 1) ?? rules.find(({ fit, isTold }) => isTold && fit >= 0.5);
}

/** The likeliest first. */
function measuresOf(output: Output, { outputs, returns, lengths }: Call, seen: Notes[]): Measure[] {
  const { name, element } = output;
  const noted = (key: string, isTold = false): Measure => ({ count: key, of: (notes) => notes[key], isTold });
  const string: Measure = { of: (notes) => (notes[`${name}.size`] === 0 ? 0 : notes[`${name}.zero`]), isTold: true };
  const most = Math.max(...seen.map((notes) => notes[`${name}.set`] ?? 0));
  return [
    ...outputs.filter((each) => each.kind === 'one' && isNumber(each.element)).map((each) => noted(each.name, true)),
    ...(isChar(element) ? [string] : []),
    ...(isNumber(returns) ? [noted('result', true)] : []),
    ...('size' in output ? [{ ...noted(`${name}.size`), count: output.size }] : []),
    ...lengths.flatMap((length): Measure[] => [
      noted(length),
      { count: `2 * ${length}`, of: (notes) => 2 * (notes[length] ?? 0) },
    ]),
    { count: String(most), of: () => most },
    ...(isByte(element) ? [{ ...string, isTold: false }] : []),
  ];
}

/** The mean share of what was written that the measure covers, or 0 if it ever claims more. */
function fitOf({ of, isTold }: Measure, name: string, seen: Notes[]): number {
  const shares: number[] = [];
  for (const notes of seen) {
    const [count = -1, set = 0] = [of(notes), notes[`${name}.set`]];
    if (count < 0 || count > set) return 0;
    const isTerminated = count === set - 1 && notes[`${name}.zero`] !== undefined;
    if (set > 0) shares.push(isTerminated ? 1 : count / set);
  }
  // A status of 0 is no length, though it may fit the calls that write only a terminator.
  const saysSomething = seen.some((notes) => (of(notes) ?? 0) > (isTold ? 1 : 0));
  return saysSomething ? mean(shares) : 0;
}
