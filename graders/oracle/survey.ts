import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { type LineCounts, lineCounts } from '../../corpora/analysis/coverage-map.js';
import type { Staged } from '../../corpora/compile.js';
import { cachedValue, versionOfCode } from '../../system/cache.js';
import { sum } from '../../system/collections.js';
import { scratchFolder } from '../../system/files.js';
import { percent } from '../../system/text.js';
import { addExclusions, type Exclusions } from '../fuzz/exclude.js';
import { type Plan, planBatches } from '../fuzz/plan.js';
import { type OracleSetup, programsFor } from '../fuzz/programs.js';
import type { Workers } from '../fuzz/workers.js';

/** How many inputs ran under the sanitizers, and why some of them were excluded. */
type Sample = { sampled: number; exclusions: Exclusions };

/** What one probe does on the C alone. `reached` holds the lines that sound inputs reach, by file name. */
export type Survey = Sample & { reached: Record<string, number[]> };

const MOST_MISBEHAVIOUR = 1 / 4;

/** A pilot that misbehaves this often is spared the main sample, where every hang would cost a second. */
const HOPELESS = 1 / 2;

const PILOT = { count: 64, longest: 64 };
const MAIN = { fewest: 200, most: 5000, longest: 65_536 };

/** Budgets in executed lines, which unlike time are the same on every machine. */
const LINES_TO_COVER = 1e9;
const LINES_TO_SANITIZE = 2e7;

/** Its seeds are fixed, so that scope belongs to the corpus and never moves with a candidate or a run. */
export async function survey(staged: Staged, setup: OracleSetup, workers: Workers, probe: string): Promise<Survey> {
  const code = await versionOfCode('graders/oracle', 'graders/fuzz');
  return cachedValue('surveys', [setup.oracle, setup.waive, probe, code], async () => {
    using scratch = scratchFolder();
    await using session = workers.openSession(programsFor(setup, probe, { profileFolder: scratch.path }));
    const sample: Sample = { sampled: 0, exclusions: {} };

    /** Returns the counts of all rounds so far. */
    const runRound = async (plan: Omit<Plan, 'probe'>, sanitize: boolean): Promise<LineCounts> => {
      const batches = planBatches({ ...plan, probe: `${probe} survey` });
      const results = await Promise.all(batches.map((batch) => session.run('sampleBatch', { batch, sanitize })));
      if (sanitize) {
        sample.sampled += plan.count;
        for (const exclusions of results) addExclusions(sample.exclusions, exclusions);
      }
      const profiles = (await readdir(scratch.path)).filter((name) => name.endsWith('.profraw'));
      const binaries = [join(setup.oracle.coverage, probe)];
      return lineCounts(staged, {
        binaries,
        folder: scratch.path,
        profiles: profiles.map((name) => join(scratch.path, name)),
      });
    };

    let counts = await runRound({ ...PILOT, seed: 0 }, true);
    if (misbehaviour(sample) <= HOPELESS) {
      const linesPerInput = sum([...counts.values()].map((lines) => sum(lines.values()))) / PILOT.count;
      const count = Math.min(MAIN.most, Math.max(MAIN.fewest, Math.round(LINES_TO_COVER / linesPerInput)));
      const sanitize = misbehaviour(sample) > 0 || count * linesPerInput <= LINES_TO_SANITIZE;
      counts = await runRound({ count, longest: MAIN.longest, seed: 1 }, sanitize);
    }
    return { ...sample, reached: reachedLines(staged, counts) };
  });
}

/** Why no verdict can rest on this probe, if the C misbehaves too often for one. */
export function whyInconclusive(sample: Sample): string | undefined {
  if (misbehaviour(sample) <= MOST_MISBEHAVIOUR) return undefined;
  const commonestFirst = Object.entries(sample.exclusions).sort(([, a], [, b]) => b - a);
  const reasons = commonestFirst.map(([reason]) => reason).join('; ');
  return (
    `the C misbehaves on ${percent(misbehaviour(sample))} of a sample (${reasons}). ` +
    'Mend the probe, or list a harmless sanitizer check under "waive" in corpus.yaml'
  );
}

function misbehaviour({ sampled, exclusions }: Sample): number {
  return sum(Object.values(exclusions)) / sampled;
}

function reachedLines({ corpus }: Staged, counts: LineCounts): Survey['reached'] {
  const linesOf = (path: string): number[] =>
    [...(counts.get(path) ?? [])].filter(([, hits]) => hits > 0).map(([line]) => line);
  return Object.fromEntries(corpus.files.map(({ path, name }) => [name, linesOf(path)]));
}
