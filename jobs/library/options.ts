import { z } from 'zod';
import { InputError } from '../../system/errors.js';
import { unknownName } from '../../system/nearest.js';
import { AXES } from '../report/schema.js';

const whole = (least: number, most: number = Number.MAX_SAFE_INTEGER): z.ZodInt =>
  z.int(`must be a whole number from ${least} to ${most}`).min(least).max(most);

const flag = z.boolean('must be true or false');
const listener = z.custom((value) => typeof value === 'function', 'must be a function');
const text = z.string('must be a string');
const texts = z.array(text, 'must be a list of strings');
const machine = { threads: whole(1, 1024), sandbox: flag, onActivity: listener };
const dispatch = { ...machine, detach: flag, onNotice: listener, onEvent: listener };

const OPTIONS = {
  grade: {
    ...machine,
    ...{ probes: texts, inputs: whole(1), seed: whole(0), replay: text },
    ...{ allowCrates: texts, speed: flag, onProbe: listener },
  },
  run: dispatch,
  resume: { ...dispatch, baseUrl: text, modelsFile: text, cancelled: flag },
  readReport: {
    ...{ asOf: text, releasedFrom: text, releasedTo: text, corpus: text },
    ...{ includeIncomplete: flag, allVersions: flag, common: flag, onVariants: flag, withoutFlagged: flag },
    curve: z.enum(AXES, `must be one of ${AXES.join(', ')}`),
    horizon: whole(1),
    k: z.array(whole(1), 'must be a list of numbers'),
    cutoffs: z.array(z.tuple([text, text], 'must hold pairs of a name and a date'), 'must be a list'),
    compare: z.tuple([text, text], 'must be two names'),
  },
} satisfies Record<string, Record<string, z.ZodType>>;

/** A program has no parser of flags between it and a grade, in which `inputs: -1` would count against the candidate. */
export function checkOptions(of: keyof typeof OPTIONS, options: object): void {
  const known = new Map<string, z.ZodType>(Object.entries(OPTIONS[of]));
  for (const [name, value] of Object.entries(options)) {
    const schema = known.get(name);
    if (!schema) throw new InputError(`${of} has no option ${unknownName(name, [...known.keys()])}`);
    const [issue] = schema.optional().safeParse(value).error?.issues ?? [];
    if (issue) throw new InputError(`The option ${name} of ${of} ${issue.message}.`);
  }
}
