import type { Workload } from '../../corpora/workloads.js';
import { InputError } from '../../system/errors.js';
import { unknownName } from '../../system/nearest.js';
import { count } from '../../system/text.js';
import { countDigests, DIGEST_BYTES } from '../fuzz/digests.js';
import { nameOfEnding } from '../fuzz/exclude.js';
import type { Batch, Tape } from '../fuzz/inputs.js';
import { saveMaterial } from '../fuzz/material.js';
import { type OracleSetup, type Programs, programsFor } from '../fuzz/programs.js';
import type { Emit, Reply } from '../fuzz/protocol.js';
import { openServers, type Sides } from '../fuzz/servers.js';
import { encodeTape } from '../fuzz/tape.js';
import { TRIAL_LIMIT } from '../fuzz/time-limits.js';
import { TOO_LARGE, valuesOf } from './values.js';

/** A workload's inputs, no two of them alike, so that remembering an answer gains nothing. */
export type WorkloadInputs = {
  /** As the C probe draws them. */
  drawn: Batch;
  /** As both sides are given them in a timed run. For a program, those are its invocations. */
  timed: Batch;
  /** What the oracle answers to `drawn`, and how long it takes over them. */
  digests: Buffer;
  cpuMs: number;
  /** What it answers to each in a process of its own. That differs where the C keeps state. */
  digestsAlone: () => Promise<Buffer>;
};

/** Has the C probe draw a workload's values, into files in `folder`. An InputError says what is wrong with the workload. */
export async function inputsOf(setup: OracleSetup, workload: Workload, folder: string): Promise<WorkloadInputs> {
  const programs = programsFor(setup, workload.probe);
  // Without a program to run, a program probe tells its invocations.
  const { jobs } = programsFor({ ...setup, probes: [] }, workload.probe);
  using sides = openServers({ ...programs, jobs: { ...programs.jobs, describing: jobs.plain } });

  const lists = [...valuesOf(workload)].map(([draw, values]) =>
    encodeTape([Buffer.from(draw), ...values].map((value) => ({ type: 'bytes', value }))),
  );
  const named: Batch = { ...(await poolOf(lists, folder)), origin: 'named', count: workload.inputs };
  const { draws, emits } = await answer(sides, 'describing', named, 'every-input');
  requireDrawn(workload, draws);
  const tapes = tapesIn(draws);
  const given = programs.isProgram
    ? emits.map((emit) => Buffer.from('value' in emit ? (emit.value as Buffer) : []))
    : tapes;
  if (Math.min(tapes.length, given.length) < workload.inputs) throw new InputError(TOO_LARGE);

  const distinct = [...new Map(given.map((tape, index) => [tape.toString('latin1'), index])).values()];
  const poolOfDistinct = (all: Buffer[]): Promise<Batch> =>
    poolOf(
      distinct.map((index) => all[index] as Buffer),
      folder,
    );
  const drawn = await poolOfDistinct(tapes);
  const { digests, cpuMs } = await answer(sides, 'plain', drawn, 'nothing');
  let alone: Promise<Buffer> | undefined;
  const digestsAlone = (): Promise<Buffer> => {
    alone ??= answerAlone(programs, drawn);
    return alone;
  };
  return { drawn, timed: programs.isProgram ? await poolOfDistinct(given) : drawn, digests, cpuMs, digestsAlone };
}

async function answerAlone(programs: Programs, batch: Batch): Promise<Buffer> {
  using sides = openServers(programs);
  return (await sides.run('plain', { inputs: [batch], limit: TRIAL_LIMIT, isolates: true })).digests;
}

async function poolOf(pool: Buffer[], folder: string): Promise<Batch> {
  const material = await saveMaterial(folder, { numbers: [], floats: [], words: [], classes: [], pool, favoured: 0 });
  return { origin: 'pool', material, seed: 0n, sizes: { shortest: 0, longest: 0 }, first: 0, count: pool.length };
}

async function answer(
  sides: Sides,
  side: 'describing' | 'plain',
  batch: Batch,
  observe: 'every-input' | 'nothing',
): Promise<Reply> {
  const reply = await sides.run(side, { inputs: [batch], limit: TRIAL_LIMIT, observe });
  const { ending, digests } = reply;
  if (ending) {
    // The runtime's own words for a value that does not fit start with the draw's name.
    const isMisfit = ending.type === 'stopped' && ending.note.startsWith('"');
    const problem = isMisfit ? `the draw ${ending.note}` : `the C ends with ${nameOfEnding(ending)}`;
    throw new InputError(`in input ${digests.length / DIGEST_BYTES + 1}, ${problem}`);
  }
  const { skipped } = countDigests(digests);
  if (skipped > 0) throw new InputError(`the probe skips ${skipped} of its ${count(batch.count, 'input')}`);
  return reply;
}

function requireDrawn({ probe, parts }: Workload, trace: Emit[]): void {
  const [inOneInput, most] = [new Map<string, number>(), new Map<string, number>()];
  for (const { type, name } of trace) {
    if (type === 'skip') {
      inOneInput.clear();
      continue;
    }
    const times = (inOneInput.get(name) ?? 0) + 1;
    inOneInput.set(name, times);
    most.set(name, Math.max(times, most.get(name) ?? 0));
  }
  const isMade = (draw: string): boolean => {
    const [, name = '', ordinal] = /^(.*)#([1-9]\d*)$/.exec(draw) ?? [];
    return most.has(draw) || Number(ordinal) <= (most.get(name) ?? 0);
  };
  const unused = parts.find(({ draw }) => !isMade(draw))?.draw;
  if (unused === undefined) return;
  throw new InputError(`with these values ${probe} never draws ${unknownName(unused, [...most.keys()]).slice(0, -1)}`);
}

/** A skip follows the draws of each input. */
function tapesIn(trace: Emit[]): Buffer[] {
  const tapes: Tape[] = [[]];
  for (const draw of trace) {
    if (draw.type === 'skip') tapes.push([]);
    else tapes.at(-1)?.push(draw);
  }
  return tapes.slice(0, -1).map(encodeTape);
}
