import { Option } from 'commander';
import type { Budget, Limits, Measure } from '../agent/limits.js';
import { dollars, duration, wholeNumber } from './options.js';

type Flag = { word: string; value: string; what: string; parse: (text: string) => number };

const FLAGS: Record<Measure, Flag> = {
  turns: { word: 'turns', value: 'count', what: 'model turns', parse: wholeNumber(1) },
  tokens: { word: 'tokens', value: 'count', what: 'tokens, read and written', parse: wholeNumber(1) },
  cost: { word: 'cost', value: 'dollars', what: "dollars, by the model's prices", parse: dollars },
  seconds: { word: 'time', value: 'duration', what: 'working time, such as 90s, 45m or 2h', parse: duration },
};

/** `--max-turns` and its like for an attempt, and `--max-step-turns` and its like for a step. */
export function limitOptions(): Option[] {
  const options = (['attempt', 'step'] as const).flatMap((scope) =>
    Object.values(FLAGS).map((flag) => optionFor(scope, flag)),
  );
  return options.map((option) => option.helpGroup('Limits (what exists at a limit is still graded):'));
}

export function limitsFrom(flags: object): Limits {
  const budget = (scope: keyof Limits): Budget =>
    Object.fromEntries(
      Object.entries(FLAGS).flatMap(([measure, flag]) => {
        const value: unknown = Reflect.get(flags, optionFor(scope, flag).attributeName());
        return typeof value === 'number' ? [[measure, value]] : [];
      }),
    );
  return { attempt: budget('attempt'), step: budget('step') };
}

/** The flags that set these limits, without their values. */
export function flagsOf({ attempt, step }: Limits): string[] {
  const named = (scope: keyof Limits, budget: Budget): string[] =>
    Object.entries(FLAGS).flatMap(([measure, flag]) => (measure in budget && optionFor(scope, flag).long) || []);
  return [...named('attempt', attempt), ...named('step', step)];
}

function optionFor(scope: keyof Limits, { word, value, what, parse }: Flag): Option {
  return scope === 'attempt'
    ? new Option(`--max-${word} <${value}>`, `for each attempt: ${what}`).argParser(parse)
    : new Option(`--max-step-${word} <${value}>`, 'the same for each step').argParser(parse);
}
