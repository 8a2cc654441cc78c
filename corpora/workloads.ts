import { existsSync } from 'node:fs';
import { isAbsolute, join, posix } from 'node:path';
import { z } from 'zod';
import { InputError } from '../system/errors.js';
import { hashOf, sha256 } from '../system/hash.js';
import { MIB, readSavedFile } from '../system/saved-file.js';
import { orEmpty, yamlCount, yamlMap } from '../system/yaml-values.js';
import { manifestPath } from './catalog.js';
import { whyNotHex, whyNotTemplate } from './template.js';

/** Realistic inputs of a final probe, on which speed is measured. */
export type Workload = {
  name: string;
  probe: string;
  inputs: number;
  /** The value of a draw is its parts, joined. */
  parts: Part[];
};

/** `content` is a template, but for a file. `size` repeats a template, and takes a piece of a file. */
export type Part = { draw: string; kind: (typeof KINDS)[number]; content: Uint8Array; size?: number };

export const KINDS = ['text', 'hex', 'file'] as const;

/** As `LONGEST_DRAW` in the probe runtime. */
const LONGEST_DRAW = 16 << 20;
const MOST_INPUTS = 100_000;
const LARGEST_TOTAL = 512 * MIB;

/** Reads the files that the workloads name. One of the project's goes by its name or path, wherever it came from. */
export function loadWorkloads(
  folder: string,
  written: Record<string, z.infer<typeof workloadSchema>>,
  project: { name: string; path: string; content: Buffer; saved?: Buffer }[],
): Workload[] {
  let total = 0;
  const contentOf = (file: string, workload: string): Buffer => {
    const path = posix.normalize(file);
    const refuse = (problem: string): never => {
      throw new InputError(`${manifestPath(folder)}: the workload ${workload} names "${file}", ${problem}.`);
    };
    const own = project.find((each) => each.path === path) ?? project.find((each) => each.name === path);
    if (!own && (isAbsolute(path) || path.startsWith('../')))
      refuse("which is outside the corpus's folder. Put a copy inside");
    if (!own && !existsSync(join(folder, path)))
      refuse('which is neither in the corpus\'s folder nor one of its "files"');
    const content = own?.saved ?? own?.content ?? readSavedFile(join(folder, path));
    total += content.length;
    if (total > LARGEST_TOTAL)
      refuse(`which takes the workloads' files beyond the limit of ${LARGEST_TOTAL / MIB} MiB`);
    return content.length > 0 ? content : refuse('which is empty');
  };

  return Object.entries(written).map(([name, { probe, inputs, draws }]) => {
    const partOf = (draw: string, { text, hex, file, size }: z.infer<typeof partSchema>): Part =>
      file
        ? { draw, kind: 'file', content: Buffer.concat(file.map((each) => contentOf(each, name))), size }
        : { draw, kind: hex === undefined ? 'text' : 'hex', content: Buffer.from(hex ?? text ?? ''), size };
    const parts = Object.entries(draws).flatMap(([draw, each]) => each.map((part) => partOf(draw, part)));
    return { name, probe, inputs, parts };
  });
}

export function hashOfWorkload({ parts, ...rest }: Workload): string {
  return hashOf([rest, parts.map((part) => ({ ...part, content: sha256(part.content) }))]);
}

/** Whatever YAML takes a scalar for, it is text here. */
const SCALAR = { type: ['string', 'number', 'boolean', 'null'] };

function checkedText(whyNot: (text: string) => string | undefined): z.ZodString {
  const checked = z.string().superRefine((text, context) => {
    const problem = whyNot(text);
    if (problem) context.addIssue(problem);
  });
  return checked.meta(SCALAR);
}

/** Unlike in a `yamlList`, an empty text and `null` are items. */
function oneOrMore<T>(list: z.ZodType<T[]>): z.ZodType<T[]> {
  return z.preprocess((value) => (Array.isArray(value) ? value : [value]), list).meta({ orItem: true });
}

const partSchema = z
  .preprocess(
    (part) => (typeof part === 'string' ? { text: part } : part),
    yamlMap({
      text: checkedText(whyNotTemplate)
        .optional()
        .describe('Text, in which <1..99> and <red|green> stand for a choice.'),
      hex: checkedText(whyNotHex)
        .optional()
        .describe('Bytes as pairs of hexadecimal digits, or choices such as <00|ff>.'),
      file: oneOrMore(z.array(z.string()).min(1, 'must name a file'))
        .optional()
        .describe("Files of the project or in the corpus's folder, joined."),
      size: yamlCount
        .refine((size) => size <= LONGEST_DRAW, 'must be at most 16 MiB, as any draw')
        .optional()
        .describe('In bytes. Text is repeated up to it, and of a file a piece is taken.'),
    }).refine((part) => KINDS.filter((kind) => part[kind] !== undefined).length === 1, {
      error: 'must have one of "text", "hex" and "file"',
    }),
  )
  .meta({ or: [SCALAR] });

export const workloadSchema = yamlMap({
  probe: z.string().describe('The final probe that is run.'),
  inputs: yamlCount
    .refine((inputs) => inputs <= MOST_INPUTS, 'must be at most 100,000')
    .default(1)
    .describe('How many inputs are made. The default is 1.'),
  draws: orEmpty(z.record(z.string(), oneOrMore(z.array(partSchema))))
    .default({})
    .describe("The value of each draw, by the draw's name. A list of parts is joined."),
});
