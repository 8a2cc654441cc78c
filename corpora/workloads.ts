import { readFile } from 'node:fs/promises';
import { isAbsolute, join, posix } from 'node:path';
import { z } from 'zod';
import { allInOrder } from '../system/collections.js';
import { hasCode, InputError, messageOf } from '../system/errors.js';
import { hashOf, sha256 } from '../system/hash.js';
import { yamlCount } from '../system/yaml-file.js';
import { MANIFEST_FILE } from './catalog.js';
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

/** Reads the files that the workloads name. One of the project's goes by its name or path, wherever it came from. */
export async function loadWorkloads(
  folder: string,
  written: Record<string, z.infer<typeof workloadSchema>>,
  project: { name: string; path: string; content: Buffer }[],
): Promise<Workload[]> {
  const contentOf = async (file: string, workload: string): Promise<Buffer> => {
    const path = posix.normalize(file);
    const refuse = (problem: string): never => {
      throw new InputError(`${join(folder, MANIFEST_FILE)}: the workload ${workload} names "${file}", ${problem}.`);
    };
    const content =
      (project.find((each) => each.path === path) ?? project.find((each) => each.name === path))?.content ??
      (isAbsolute(path) || path.startsWith('../')
        ? refuse("which is outside the corpus's folder. Put a copy inside")
        : await readFile(join(folder, path)).catch((error: unknown) =>
            refuse(
              hasCode(error, 'ENOENT')
                ? 'which is neither in the corpus\'s folder nor one of its "files"'
                : `which cannot be read: ${messageOf(error)}`,
            ),
          ));
    return content.length > 0 ? content : refuse('which is empty');
  };

  const workloads: Workload[] = [];
  for (const [name, { probe, inputs, draws }] of Object.entries(written)) {
    const partOf = async (draw: string, { text, hex, file, size }: z.infer<typeof partSchema>): Promise<Part> => {
      if (!file)
        return { draw, kind: hex === undefined ? 'text' : 'hex', content: Buffer.from(hex ?? text ?? ''), size };
      return {
        draw,
        kind: 'file',
        content: Buffer.concat(await Promise.all(file.map((each) => contentOf(each, name)))),
        size,
      };
    };
    const parts = Object.entries(draws).flatMap(([draw, each]) => each.map((part) => partOf(draw, part)));
    workloads.push({ name, probe, inputs, parts: await allInOrder(parts) });
  }
  return workloads;
}

export function hashOfWorkload({ parts, ...rest }: Workload): string {
  return hashOf([rest, parts.map((part) => ({ ...part, content: sha256(part.content) }))]);
}

function checkedText(whyNot: (text: string) => string | undefined): z.ZodString {
  return z.string().superRefine((text, context) => {
    const problem = whyNot(text);
    if (problem) context.addIssue(problem);
  });
}

const asList = (value: unknown): unknown => (Array.isArray(value) ? value : [value]);

const partSchema = z.preprocess(
  (part) => (typeof part === 'string' ? { text: part } : part),
  z
    .strictObject({
      text: checkedText(whyNotTemplate).optional(),
      hex: checkedText(whyNotHex).optional(),
      file: z.preprocess(asList, z.array(z.string()).min(1, 'must name a file')).optional(),
      size: yamlCount.refine((size) => size <= LONGEST_DRAW, 'must be at most 16 MiB, as any draw').optional(),
    })
    .refine((part) => KINDS.filter((kind) => part[kind] !== undefined).length === 1, {
      error: 'must have one of "text", "hex" and "file"',
    }),
);

export const workloadSchema = z.strictObject({
  probe: z.string(),
  inputs: yamlCount.refine((inputs) => inputs <= MOST_INPUTS, 'must be at most 100,000').default(1),
  draws: z.record(z.string(), z.preprocess(asList, z.array(partSchema))).default({}),
});
