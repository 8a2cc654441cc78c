import { plainSource } from '../../../corpora/plain-source.js';
import type { Machinery } from '../../../graders/grader.js';
import { decodeSource } from '../../../system/text.js';
import type { CheckedProbe } from '../../check/report.js';
import { effectOf, UNPROBEABLE } from '../api/effects.js';
import type { ProjectFunction } from '../api/functions.js';
import type { Draft } from '../corpus-folder.js';
import type { Made } from '../probes.js';
import { failureOf, vetAlone } from '../vet.js';
import { type Freedom, invocationCode } from './invocation.js';
import { optionsOf } from './options.js';

/** Each costs a process. */
export const INPUTS_OF_A_PROGRAM = 100_000;

const FREEST: Freedom = {
  hasOptions: true,
  operands: [0, 3],
  numbers: [-100_000, 100_000],
  hasText: true,
  longest: 70_000,
};

/** Tried in turn, until the C bears one. */
const FREEDOMS: Freedom[] = [
  FREEST,
  { ...FREEST, operands: [1, 3], numbers: [1, 20], hasText: false, longest: 1000 },
  { ...FREEST, hasOptions: false, operands: [3, 3], numbers: [1, 9], hasText: false, longest: 60 },
  { ...FREEST, hasOptions: false, operands: [0, 0], longest: 15 },
];

/** Each would cost a grade a second. */
const MOST_TIMEOUTS = 0.005;

/** A probe of the project's `main`, or else why there is none. */
export async function probeProgram(draft: Draft, main: ProjectFunction, machinery: Machinery): Promise<Made | string> {
  const effect = effectOf(main, UNPROBEABLE);
  if (effect) return effect;
  const options = optionsOf(main, Object.values(draft.sources.files).map(plainSource).map(decodeSource).join('\n'));
  let trouble = '';
  for (const code of new Set(FREEDOMS.map((freedom) => invocationCode('run', main, options, freedom)))) {
    const probe = { name: 'run', code, final: true, program: true, inputs: INPUTS_OF_A_PROGRAM };
    const made: Made = { probe, targets: [main], author: 'rule' };
    const checked = (await vetAlone(draft, made, machinery)).check.probes[0] as CheckedProbe;
    const { inputs, excluded, exclusions } = checked.sample;
    const hangs = (exclusions['a timeout'] ?? 0) > MOST_TIMEOUTS * (inputs + excluded);
    const failure = failureOf(checked) ?? (hangs ? 'it hangs on too many inputs' : undefined);
    if (!failure) return made;
    trouble ||= failure;
  }
  return `its probe was dropped: ${trouble}`;
}
