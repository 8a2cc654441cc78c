import { basename, join } from 'node:path';
import { profiledIn } from '../../corpora/analysis/coverage-map.js';
import { type ReachedLines, reachedLines } from '../../corpora/analysis/reached.js';
import type { Staged } from '../../corpora/compile.js';
import { cachedValue, versionOfCode } from '../../system/cache.js';
import { scratchFolder } from '../../system/files.js';
import { addExclusions } from '../fuzz/exclude.js';
import type { Batch } from '../fuzz/inputs.js';
import { readMaterial } from '../fuzz/material.js';
import { type Guide, listedBatches, planBatches } from '../fuzz/plan.js';
import { type OracleSetup, programsFor } from '../fuzz/programs.js';
import type { Session, Workers } from '../fuzz/workers.js';
import { misbehaviour, type Sample } from './misbehaviour.js';

/** What one probe does on the C alone. `reached` holds the lines that sound inputs reach. */
export type Survey = Sample & { reached: ReachedLines; poolSize: number; costs: number[] };

/** A pilot that misbehaves this often is spared the main sample, where every hang would cost a second. */
export const HOPELESS = 1 / 2;

const PILOT = { count: 64, longest: 64 };
/** Each input on which the C misbehaves costs several forks under the sanitizers. */
const MAIN = { fewest: 200, most: 3000, mostIfMisbehaving: 400, longest: 65_536 };

const WORK_TO_COVER = 3e8;
const WORK_TO_SANITIZE = 2e7;

export type Surveying = { staged: Staged; setup: OracleSetup; workers: Workers };

/** Its seeds are fixed, so that scope belongs to the corpus and never moves with a candidate or a run. */
export async function survey({ staged, setup, workers }: Surveying, probe: string, material: string): Promise<Survey> {
  const code = await versionOfCode('corpora/analysis', 'graders/oracle', 'graders/fuzz');
  return cachedValue('surveys', [setup.oracle, setup.waive, probe, basename(material), code], async () => {
    using scratch = scratchFolder();
    await using session = workers.openSession(programsFor(setup, probe, { profileFolder: scratch.path }));
    const poolSize = (await readMaterial(material)).pool.length;
    const guide = { material, poolSize, costs: await session.run('measureCosts', material) };
    const batches = surveyBatches(guide, probe);

    const pilot = await sampleOf(session, batches.pilot, true);
    let sample = pilot;
    if (misbehaviour(pilot) <= HOPELESS) {
      const [cost = 1] = guide.costs;
      const showsLittle = pilot.inputs < PILOT.count / 2;
      const sanitize = misbehaviour(pilot) > 0 || showsLittle || mainCount(guide) * cost <= WORK_TO_SANITIZE;
      const { main: inputs } = misbehaviour(pilot) > 0 ? surveyBatches(guide, probe, MAIN.mostIfMisbehaving) : batches;
      const main = await sampleOf(session, inputs, sanitize);
      // The pool leans to whatever is odd, so it shows what is reached, but not how often the C misbehaves.
      await sampleOf(session, listedBatches(guide, 'pool', 0, poolSize), sanitize);
      if (sanitize) sample = main;
    }

    const reached = await reachedLines(staged, await profiledIn(scratch.path, join(setup.oracle.coverage, probe)));
    return { ...sample, reached, poolSize, costs: guide.costs };
  });
}

export function surveyBatches(
  guide: Guide,
  probe: string,
  most: number = MAIN.most,
): { pilot: Batch[]; main: Batch[] } {
  const plan = { guide, seed: 0, label: `${probe} survey` };
  return {
    pilot: planBatches({ ...plan, ...PILOT }),
    main: planBatches({ ...plan, count: Math.min(most, mainCount(guide)), longest: MAIN.longest }),
  };
}

function mainCount({ costs: [cost = 1] }: Guide): number {
  return Math.min(MAIN.most, Math.max(MAIN.fewest, Math.round(WORK_TO_COVER / cost)));
}

async function sampleOf(session: Session, batches: Batch[], sanitize: boolean): Promise<Sample> {
  const sample: Sample = { inputs: 0, skipped: 0, exclusions: {} };
  const tasks = batches.map((batch) => ({ ...batch, sanitize }));
  for await (const [{ count }, { skipped, reasons }] of session.runInOrder('sampleBatch', tasks)) {
    sample.inputs += count - skipped - reasons.length;
    sample.skipped += skipped;
    for (const reason of reasons) addExclusions(sample.exclusions, { [reason]: 1 });
  }
  return sample;
}
