import type { Staged } from '../../../corpora/compile.js';
import { indent } from '../../../system/text.js';
import { effectOf } from '../api/effects.js';
import type { ProjectFunction } from '../api/functions.js';
import { errorsIn } from '../staging.js';
import { writeCall } from './call.js';
import type { Dial, Knob } from './knobs.js';
import { withNotes } from './notes.js';
import type { Reading } from './readings.js';

/** A reading of a function, as C for a trial. `setUp` is what must be called before it. */
export type Guess = {
  id: number;
  target: ProjectFunction;
  reading: Reading;
  setUp: string[];
  knobs: Knob[];
  code: string;
};

export function guessAt(id: number, target: ProjectFunction, reading: Reading, all: ProjectFunction[]): Guess {
  const knobs: Knob[] = [];
  const dial: Dial = (knob) => {
    const index = knobs.push(knob) - 1;
    return [`te_low[${index}]`, `te_high[${index}]`];
  };
  const setUp = all.filter((other) => prepares(other, target)).map(({ name }) => `${name}();`);
  const body = [...setUp, ...withNotes(writeCall(target, reading, { dial, isTrial: true }))];
  return {
    id,
    target,
    reading,
    setUp,
    knobs,
    code: `static void te_guess_${id}(te_probe *p) {\n${indent(body.join('\n'))}\n}\n`,
  };
}

/** A probe that runs whichever of these guesses is chosen. They must need the same includes. */
export function trialCode(name: string, guesses: Guess[]): string {
  const cases = guesses.map(({ id }) => `    case ${id}: te_guess_${id}(p); break;\n`);
  const entry = `void probe_${name}(te_probe *p) {\n  switch (te_chosen()) {\n${cases.join('')}  }\n}\n`;
  return [preambleOf(guesses), ...guesses.map(({ code }) => code), entry].join('');
}

/** For each guess that does not compile, the first error. */
export async function uncompilable(staged: Staged, guesses: Guess[]): Promise<Map<Guess, string>> {
  const errors = await errorsIn(staged, trialCode('trial', guesses));
  const linesIn = (code: string): number => code.split('\n').length - 1;
  const preamble = linesIn(preambleOf(guesses));
  const failed = new Map<Guess, string>();
  let start = preamble;
  for (const guess of guesses) {
    const end = start + linesIn(guess.code);
    const error = errors.find(({ line = 0 }) => line <= preamble || (start < line && line <= end));
    if (error) failed.set(guess, error.message);
    start = end;
  }
  return failed;
}

function preambleOf([first]: Guess[]): string {
  return `${first?.target.includes}#include "buffers.h"\n#include "te_trial.h"\n`;
}

/** Whether this is a `crc_init()` or the like, which fills or resets a variable that the target uses. */
function prepares(other: ProjectFunction, target: ProjectFunction): boolean {
  const isSetUp = /(?<!de|un)init|set_?up|reset|(make|build|gen\w*?)_?\w*tables?$/i.test(other.name);
  if (!isSetUp || !other.isPublic || other === target || other.parameters.length > 0) return false;
  const allocates = other.libc.some((name) => /alloc$/.test(name));
  const shares = other.reaches.some((each) => each.isVariable && target.reaches.includes(each));
  const isCalledAnyway = target.reaches.some(({ name }) => name === other.name);
  return other.includes === target.includes && shares && !allocates && !isCalledAnyway && !effectOf(other);
}
