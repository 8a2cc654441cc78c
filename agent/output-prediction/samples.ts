import type { Seed } from '../../corpora/corpus.js';
import { seedTapes } from '../../graders/explore/seeds.js';
import { type Batch, bytesIn, type Inputs } from '../../graders/fuzz/inputs.js';
import { saveMaterial } from '../../graders/fuzz/material.js';
import type { Emit, Reply } from '../../graders/fuzz/protocol.js';
import type { Sides } from '../../graders/fuzz/side.js';
import { decodeTape } from '../../graders/fuzz/tape.js';
import { BATCH_LIMIT } from '../../graders/fuzz/time-limits.js';
import { merge } from '../../graders/mine/dictionary.js';
import type { ShownValue } from '../../graders/result.js';
import { sum } from '../../system/collections.js';
import { hashOf } from '../../system/hash.js';
import type { Question } from './question.js';

export type Sample = { input: Inputs; question: Question };

/** What a reader can follow, and write down without a slip. */
const MOST = { draws: 24, drawnBytes: 48, outputs: 16, outputBytes: 128 };

/** The longest draw of each try, in turn. */
const LENGTHS = [4, 8, 16, 32];

/**
 * Distinct small inputs with short outputs, each run in a fresh process. They are made from the corpus's seeds alone:
 * mined constants and the pool come from the text of the C, and so differ in a variant.
 */
export async function smallSamples(
  { sides, describing }: { sides: Sides; describing: Sides },
  { seeds, tries, folder }: { seeds: Seed[]; tries: number; folder: string },
): Promise<Sample[]> {
  const { probe, isProgram } = sides.programs;
  const save = (pool: Uint8Array[]): Promise<string> =>
    saveMaterial(folder, { ...merge(), pool, favoured: pool.length });
  const beginnings = seeds.flatMap((seed) => LENGTHS.map((end) => ({ ...seed, content: seed.content.slice(0, end) })));
  const material = await save((await seedTapes(sides, { seeds: beginnings, material: await save([]) })).flat());
  const seed = BigInt(`0x${hashOf(['questions', probe]).slice(0, 16)}`);

  const samples = new Map<string, Sample>();
  for (let first = 0; first < tries; first++) {
    const sizes = { shortest: 0, longest: LENGTHS[Math.floor(first / 2) % LENGTHS.length] ?? 0 };
    const input: Batch = { origin: first % 3 === 2 ? 'mutant' : 'fresh', material, seed, sizes, first, count: 1 };
    const { ending, draws, emits } = await traced(sides, input);
    if (ending || emits.length === 0 || emits.some(({ type }) => type === 'skip')) continue;
    if (draws.length > MOST.draws || bytesIn(draws) > MOST.drawnBytes) continue;
    const outputs = isProgram ? programOutputs(emits, await traced(describing, input)) : emits.map(shown);
    const question = { probe, isProgram, draws: draws.map(shown), outputs };
    const key = JSON.stringify(question.draws);
    if (isEasyToWrite(outputs) && !samples.has(key)) samples.set(key, { input, question });
  }
  return [...samples.values()];
}

function traced(sides: Sides, input: Inputs): Promise<Reply> {
  return sides.run('plain', { inputs: [input], limit: BATCH_LIMIT, observe: 'last' });
}

/** The streams, the exit status and the files, without folders. See runtime/src/program/ for both layouts. */
function programOutputs(emits: Emit[], { emits: [described] }: Reply): Question['outputs'] {
  const given = described?.type === 'bytes' ? decodeTape(Buffer.from(described.value)).slice(1) : [];
  const parts = given.map(({ value }) => Buffer.from(value as Uint8Array));
  const isAsGiven = ({ name, value }: ShownValue): boolean =>
    parts.some((part, at) => at % 2 === 0 && part.toString() === name && parts[at + 1]?.toString('hex') === value);
  return emits
    .map(shown)
    .filter(({ name }) => name !== 'file left' && !name.endsWith('/'))
    .map((each) => ({ ...each, isOptional: each.name.startsWith('file ') ? isAsGiven(each) : each.value === '' }));
}

function isEasyToWrite(outputs: Question['outputs']): boolean {
  const needed = outputs.filter(({ isOptional }) => !isOptional);
  const bytes = sum(needed.map(({ type, value }) => (type === 'bytes' ? value.length / 2 : 0)));
  const hasOddFile = outputs.some(({ name }) => name.startsWith('file ') && !/^file [\w./-]+$/.test(name));
  return needed.length <= MOST.outputs && bytes <= MOST.outputBytes && !hasOddFile;
}

function shown(emit: Emit): ShownValue {
  const { name, type } = emit;
  const value = 'value' in emit ? emit.value : '';
  if (value instanceof Uint8Array) return { name, type, value: Buffer.from(value).toString('hex') };
  return { name, type, value: Object.is(value, -0) ? '-0' : String(value) };
}
