import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { analyse } from '../../../corpora/analysis/analyse.js';
import type { Staged } from '../../../corpora/compile.js';
import { explore } from '../../../graders/explore/explore.js';
import { countDigests, DIGEST_BYTES } from '../../../graders/fuzz/digests.js';
import { nameOfEnding } from '../../../graders/fuzz/exclude.js';
import { type Batch, slice } from '../../../graders/fuzz/inputs.js';
import { type Material, saveMaterial } from '../../../graders/fuzz/material.js';
import { programsFor, type SideName } from '../../../graders/fuzz/programs.js';
import type { Ending } from '../../../graders/fuzz/protocol.js';
import { openSides, type Sides } from '../../../graders/fuzz/side.js';
import { mineC } from '../../../graders/mine/sources.js';
import { buildFlavour, FLAVOURS } from '../../../graders/oracle/build.js';
import { OVERWORKED } from '../../../graders/oracle/costs.js';
import { allInOrder } from '../../../system/collections.js';
import { scratchFolder } from '../../../system/files.js';
import type { Range } from './knobs.js';
import { type Notes, parseNotes } from './notes.js';

/** Runs the guesses that one trial executable holds, with any bounds and with no new build. One call at a time. */
export type Bench = Disposable & {
  measure: (guess: number, ranges: Range[]) => Promise<Measured>;
  observe: (guess: number, ranges: Range[]) => Promise<Notes[]>;
};

/** `misbehaviour` is a share of the inputs, and `work` the mean of a short one. */
export type Measured = { misbehaviour: number; reasons: string[]; work: number };

type Run = Measured & { digests: Buffer };

/** The first counts its work, and so finds a hang soonest. */
const BUILDS = ['exploring', 'address', 'memory'] as const;

/** How many inputs of each greatest length. */
const FEW = { 64: 200, 256: 16, 4096: 6, 70000: 2 };
const MANY = { 64: 3000, 4096: 16, 70000: 3 };
const OBSERVED = { 8: 300, 64: 600, 256: 50 };

/** Far below a grade's limits, since a probe must afford a million inputs. */
const LIMITS = { time: { baseMs: 250, microsPerByte: 10 }, work: 1e6, workForEachByte: 200 };

const HOPELESS = 0.2;

const TOO_SLOW = 'a hang, or too much work';
const VARIES = 'a result that varies';

/** Builds a staged corpus whose probes are trials into the folder, and returns a way to open each. */
export async function buildBenches(staged: Staged, folder: string): Promise<(trial: string) => Promise<Bench>> {
  await allInOrder(
    BUILDS.map(async (flavour) => {
      await mkdir(join(folder, flavour), { recursive: true });
      await buildFlavour(staged, FLAVOURS[flavour], join(folder, flavour));
    }),
  );
  const analysis = await analyse(staged);
  return (trial) =>
    openBench(staged, folder, trial, { ...mineC(staged.corpus, analysis, trial), pool: [], favoured: 0 });
}

async function openBench({ toolchain }: Staged, builds: string, trial: string, mined: Material): Promise<Bench> {
  const scratch = scratchFolder();
  const [settings, notes] = [join(scratch.path, 'settings'), join(scratch.path, 'notes')];
  const material = await saveMaterial(scratch.path, mined);

  const at = (flavour: string): string => join(builds, flavour);
  const oracle = { plain: '', coverage: '', address: at('address'), memory: at('memory'), exploring: at('exploring') };
  const programs = programsFor(
    { oracle, sandbox: toolchain.sandbox, waive: [], probes: [], startsPrograms: false },
    trial,
  );
  for (const job of Object.values(programs.jobs)) {
    Object.assign(job, { writable: [scratch.path], env: { ...job.env, TE_TRIAL: settings, TE_NOTES: notes } });
  }
  const sides = openSides(programs);
  const choose = (guess: number, ranges: Range[], isNoting = false): Promise<void> =>
    writeFile(settings, [guess, Number(isNoting), ...ranges.flat()].join(' '));

  return {
    async measure(guess, ranges) {
      await choose(guess, ranges);
      const runs: Run[] = [];
      for (const side of BUILDS) {
        const last = await run(sides, side, batchesOf(material, FEW));
        if (last.misbehaviour > HOPELESS) return last;
        runs.push(last);
      }
      const [{ work, digests }] = runs as [Run];
      const isClean = runs.every(({ reasons }) => reasons.length === 0);
      if (isClean && runs.some((each) => !each.digests.equals(digests)))
        return { misbehaviour: 1, reasons: [VARIES], work };
      // A rare hang costs a grade dearly. Each input that misbehaves would cost this a fork.
      if (isClean) runs.push(await run(sides, 'exploring', batchesOf(material, MANY)));
      const misbehaviour = Math.max(...runs.map((each) => each.misbehaviour));
      return { misbehaviour, reasons: runs.flatMap(({ reasons }) => reasons), work };
    },
    async observe(guess, ranges) {
      // A parser writes its output for few random inputs, and exploring finds those.
      await choose(guess, ranges);
      using finds = scratchFolder(scratch.path);
      const { kept: pool } = await explore(sides, {
        executions: 20_000,
        work: 5e7,
        material,
        poolSize: 0,
        folder: finds.path,
        seed: 0,
      });
      const explored = await saveMaterial(scratch.path, { ...mined, pool });
      const [first] = batchesOf(explored, { 64: 300 }) as [Batch];
      await choose(guess, ranges, true);
      await writeFile(notes, '');
      const found: Batch[] = [
        { ...first, origin: 'pool', count: pool.length },
        { ...first, origin: 'mutant' },
      ];
      await run(sides, 'memory', [...batchesOf(material, OBSERVED), ...(pool.length > 0 ? found : [])]);
      return parseNotes(await readFile(notes, 'utf8'));
    },
    [Symbol.dispose]() {
      sides[Symbol.dispose]();
      scratch[Symbol.dispose]();
    },
  };
}

function batchesOf(material: string, counts: Record<number, number>): Batch[] {
  return Object.entries(counts).map(([key, count]) => {
    const longest = Number(key);
    const sizes = { shortest: longest > 64 ? longest / 2 : 0, longest };
    return { origin: 'fresh', material, seed: BigInt(longest), sizes, first: 0, count };
  });
}

/** Gives up at the first hang, or once it is plain that too many inputs misbehave. */
async function run(sides: Sides, side: SideName, batches: Batch[]): Promise<Run> {
  const result: Run = { misbehaviour: 1, reasons: [], work: 0, digests: Buffer.alloc(0) };
  const { reasons } = result;
  const share = (): number => reasons.length / (reasons.length + countDigests(result.digests).inputs);
  for (const batch of batches) {
    const workLimit = LIMITS.work + LIMITS.workForEachByte * batch.sizes.longest;
    for (let next = 0; next < batch.count; next++) {
      const { digests, ending, work } = await sides.run(side, {
        inputs: [slice(batch, next)],
        limit: LIMITS.time,
        workLimit,
      });
      next += digests.length / DIGEST_BYTES;
      result.digests = Buffer.concat([result.digests, digests]);
      if (batch === batches[0]) result.work += work / batch.count;
      if (!ending) break;
      reasons.push(reasonFor(ending));
      if (reasons.at(-1) === TOO_SLOW || share() > HOPELESS + 3 / reasons.length) return result;
    }
  }
  return countDigests(result.digests).inputs > 0 ? { ...result, misbehaviour: share() } : result;
}

function reasonFor(ending: Ending): string {
  if (ending.type === 'timeout' || (ending.type === 'exit' && ending.code === OVERWORKED)) return TOO_SLOW;
  const said = nameOfEnding(ending);
  return /Sanitizer: ([\w-]+)/.exec(said)?.[1] ?? said;
}
