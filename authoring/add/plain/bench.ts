import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { analyse } from '../../../corpora/analysis/analyse.js';
import type { Staged } from '../../../corpora/compile.js';
import { explore } from '../../../graders/explore/explore.js';
import { countDigests, DIGEST_BYTES } from '../../../graders/fuzz/digests.js';
import { describeEnding } from '../../../graders/fuzz/exclude.js';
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

const BUILDS = ['address', 'memory', 'exploring'] as const;

/** How many inputs of each greatest length. */
const SANITIZED = { 64: 200, 256: 16, 4096: 6, 70000: 2 };
const METERED = { 64: 3000, 4096: 16, 70000: 3 };
const OBSERVED = { 8: 300, 64: 600, 256: 50 };

/** Far below a grade's limits, since a probe must afford a million inputs. */
const LIMITS = { limit: { baseMs: 250, microsPerByte: 10 }, workLimit: 2e7 };

const TOO_SLOW = 'a hang, or too much work';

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
  const programs = programsFor({ oracle, sandbox: toolchain.sandbox, waive: [] }, trial);
  for (const job of Object.values(programs.jobs)) {
    Object.assign(job, { writable: [scratch.path], env: { ...job.env, TE_TRIAL: settings, TE_NOTES: notes } });
  }
  const sides = openSides(programs);
  const choose = (guess: number, ranges: Range[], isNoting = false): Promise<void> =>
    writeFile(settings, [guess, Number(isNoting), ...ranges.flat()].join(' '));

  return {
    async measure(guess, ranges) {
      await choose(guess, ranges);
      const measured: Measured = { misbehaviour: 0, reasons: [], work: 0 };
      for (const side of BUILDS) {
        // Each input that misbehaves costs a fork.
        const counts = side === 'exploring' && measured.misbehaviour === 0 ? METERED : SANITIZED;
        const { misbehaviour, reasons, work } = await run(sides, side, batchesOf(material, counts));
        Object.assign(measured, { misbehaviour: Math.max(misbehaviour, measured.misbehaviour), work });
        measured.reasons.push(...reasons);
        if (measured.misbehaviour > 1 / 4) break;
      }
      return measured;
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
async function run(sides: Sides, side: SideName, batches: Batch[]): Promise<Measured> {
  const reasons: string[] = [];
  let [answered, work] = [0, 0];
  const measured = (misbehaviour: number): Measured => ({
    misbehaviour,
    reasons,
    work: work / (batches[0]?.count ?? 1),
  });
  const share = (): number => reasons.length / (reasons.length + answered);
  for (const batch of batches) {
    for (let next = 0; next < batch.count; next++) {
      const { digests, ending, ...reply } = await sides.run(side, { inputs: [slice(batch, next)], ...LIMITS });
      next += digests.length / DIGEST_BYTES;
      answered += countDigests(digests).inputs;
      if (batch === batches[0]) work += reply.work;
      if (!ending) break;
      reasons.push(reasonFor(ending));
      if (reasons.at(-1) === TOO_SLOW) return measured(1);
      if (reasons.length >= 8 && share() > 0.2 + 2 / reasons.length) return measured(share());
    }
  }
  return measured(answered > 0 ? share() : 1);
}

function reasonFor(ending: Ending): string {
  if (ending.type === 'timeout' || (ending.type === 'exit' && ending.code === OVERWORKED)) return TOO_SLOW;
  const said = describeEnding(ending);
  return /Sanitizer: ([\w-]+)/.exec(said)?.[1] ?? said;
}
