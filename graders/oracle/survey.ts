import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { lineCounts } from '../../corpora/analysis/coverage-map.js';
import type { Staged } from '../../corpora/compile.js';
import { cachedValue, versionOfCode } from '../../system/cache.js';
import { sum } from '../../system/collections.js';
import { scratchFolder } from '../../system/files.js';
import { percent } from '../../system/text.js';
import { addExclusions, type Exclusions } from '../fuzz/exclude.js';
import { planBatches } from '../fuzz/plan.js';
import { type OracleSetup, programsFor } from '../fuzz/programs.js';
import type { Session, Workers } from '../fuzz/workers.js';

/** What one probe does on the C alone. */
export type Survey = {
  /** How many inputs ran under the sanitizers, and why some of them were excluded. */
  sampled: number;
  exclusions: Exclusions;
  /** The lines that inputs which were not excluded reach, by file name. */
  reached: Record<string, number[]>;
};

const MOST_MISBEHAVIOUR = 1 / 4;

/** The first round spares a hopeless probe the rest. The last is for coverage, and sanitized only if need be. */
const ROUNDS = [
  { count: 40, longest: 64, giveUpAbove: 0.6, alwaysSanitize: true },
  { count: 600, longest: 8192, giveUpAbove: MOST_MISBEHAVIOUR, alwaysSanitize: true },
  { count: 5000, longest: 65_536, giveUpAbove: 1, alwaysSanitize: false },
];

/** Its seed is fixed, so that scope belongs to the corpus and never moves with a candidate or a run. */
export async function survey(staged: Staged, setup: OracleSetup, workers: Workers, probe: string): Promise<Survey> {
  const code = await versionOfCode('graders/oracle', 'graders/fuzz');
  return cachedValue('surveys', [setup.oracle, setup.waive, probe, code], async () => {
    using scratch = scratchFolder();
    await using session = workers.openSession(programsFor(setup, probe, { profileFolder: scratch.path }));
    const sample = await runRounds(session, probe);

    const profiles = (await readdir(scratch.path)).map((name) => join(scratch.path, name));
    const binaries = [join(setup.oracle.coverage, probe)];
    const counts = await lineCounts(staged, { binaries, folder: scratch.path, profiles });
    const reached = staged.corpus.files.map(({ path, name }) => {
      const lines = [...(counts.get(path) ?? [])].filter(([, hits]) => hits > 0).map(([line]) => line);
      return [name, lines] as const;
    });
    return { ...sample, reached: Object.fromEntries(reached) };
  });
}

/** Why no verdict can rest on this probe, if the C misbehaves too often for one. */
export function whyInconclusive(sample: Omit<Survey, 'reached'>): string | undefined {
  if (misbehaviour(sample) <= MOST_MISBEHAVIOUR) return undefined;
  const reasons = Object.entries(sample.exclusions).sort(([, a], [, b]) => b - a);
  const share = percent(misbehaviour(sample));
  return `the C misbehaves on ${share} of a sample (${reasons.map(([reason]) => reason).join('; ')}). Mend the probe, or list a harmless sanitizer check under "waive" in corpus.yaml`;
}

async function runRounds(session: Session, probe: string): Promise<Omit<Survey, 'reached'>> {
  const sample = { sampled: 0, exclusions: {} };
  for (const [seed, { count, longest, giveUpAbove, alwaysSanitize }] of ROUNDS.entries()) {
    const sanitize = alwaysSanitize || misbehaviour(sample) > 0;
    const batches = planBatches({ seed, probe: `${probe} survey`, count, longest });
    const results = await Promise.all(batches.map((batch) => session.run('sampleBatch', { batch, sanitize })));
    if (!sanitize) continue;
    sample.sampled += count;
    for (const exclusions of results) addExclusions(sample.exclusions, exclusions);
    if (misbehaviour(sample) > giveUpAbove) break;
  }
  return sample;
}

function misbehaviour({ sampled, exclusions }: Omit<Survey, 'reached'>): number {
  return sum(Object.values(exclusions)) / sampled;
}
