import type { Probe } from '../../corpora/corpus.js';
import { materialOf } from '../../graders/explore/pool.js';
import { countDigests, digestsBetween } from '../../graders/fuzz/digests.js';
import { type Batch, inputAt, slice } from '../../graders/fuzz/inputs.js';
import { readMaterial } from '../../graders/fuzz/material.js';
import { allot, type Guide, listedBatches, type Plan, planBatches, TIERS } from '../../graders/fuzz/plan.js';
import { programsFor } from '../../graders/fuzz/programs.js';
import { type Screened, screenBatch } from '../../graders/fuzz/sample.js';
import { openSides, type Sides } from '../../graders/fuzz/side.js';
import { addTally, emptyTally, excludedIn } from '../../graders/fuzz/tally.js';
import type { Subject } from '../../graders/grader.js';
import { measureCosts } from '../../graders/oracle/costs.js';
import { misbehaviour } from '../../graders/oracle/misbehaviour.js';
import { HOPELESS, surveyBatches } from '../../graders/oracle/survey.js';
import type { Counts } from './report.js';

/** A batch, and what the C made of it under the sanitizers. */
export type Run = Screened & { batch: Batch };

/** One input, and the plain build's digest for it. */
export type Answered = { input: Batch; digest: Buffer };

/** `trusted` has the sizes that were too dear for the sample, to be run without the sanitizers. */
export type Sampling = { probe: Probe; guide: Guide; sample: Run[]; pool: Run[]; trusted: Batch[] };

/** Each of these inputs runs on six builds, some of them twenty times slower than the plain one. */
const SAMPLE = { fewest: 64, most: 2000, work: { final: 1e8, module: 2e7 } };

/** An exclusion takes several forks to confirm, and a timeout as long as many exclusions. */
const TROUBLE = { most: 128, ofATimeout: 16 };

/** When the clock ticks between two builds' runs, every input of that batch is looked into alone. */
const LARGEST_BATCH = 128;

/** The pool needs no budget here, since exploring had one. */
export async function sampleProbe(subject: Subject, probe: Probe): Promise<Sampling> {
  const material = await materialOf(subject, probe);
  using sides = openSides(programsFor(subject.setup, probe.name));
  const guide = {
    material,
    poolSize: (await readMaterial(material)).pool.length,
    costs: await measureCosts(sides, material),
  };
  const survey = surveyBatches(guide, probe.name);
  const pilot = await screenAll(sides, survey.pilot);

  const byWork = Math.floor(SAMPLE.work[probe.final ? 'final' : 'module'] / (guide.costs[0] ?? 1));
  const count = Math.min(SAMPLE.most, Math.max(SAMPLE.fewest, byWork), bearableInputs(pilot));
  const plan: Plan = { guide, seed: 0, label: `${probe.name} check`, count, isThrifty: true };
  const main = misbehaviour(countsOf(pilot)) > HOPELESS ? [] : await screenAll(sides, planBatches(plan));
  const pool = await screenAll(sides, listedBatches(guide, 'pool', 0, guide.poolSize));

  // Only large inputs do some things. Where the sanitizers have found nothing so far, those are taken on trust.
  const isThin = allot(plan).some((amount, tier) => amount === 0 && TIERS[tier]?.origin !== 'bulk');
  const isClean = [...pilot, ...main, ...pool].every(({ reasons }) => reasons.size === 0);
  return { probe, guide, sample: [...pilot, ...main], pool, trusted: isThin && isClean ? survey.main : [] };
}

/** How many more inputs can be run, if the C misbehaves on them as it did on these. */
export function bearableInputs(runs: Run[]): number {
  const { inputs, skipped, excluded, exclusions } = countsOf(runs);
  const trouble = excluded + (TROUBLE.ofATimeout - 1) * (exclusions['a timeout'] ?? 0);
  return Math.ceil((TROUBLE.most * (inputs + skipped + excluded)) / trouble);
}

export function countsOf(runs: Run[]): Counts {
  const tally = emptyTally();
  for (const { plain, reasons, sound } of runs) {
    for (const [start, end] of sound) addTally(tally, countDigests(digestsBetween(plain.digests, start, end)));
    for (const reason of reasons.values()) addTally(tally, { exclusions: { [reason]: 1 } });
  }
  return { inputs: tally.inputs, skipped: tally.skipped, excluded: excludedIn(tally), exclusions: tally.exclusions };
}

/** The inputs that are not excluded. */
export function soundInputs(runs: Run[]): Answered[] {
  return runs.flatMap(({ batch, plain, reasons }) =>
    Array.from({ length: batch.count }, (_, offset) => offset)
      .filter((offset) => !reasons.has(offset))
      .map((offset) => ({ input: inputAt(batch, offset), digest: digestsBetween(plain.digests, offset, offset + 1) })),
  );
}

async function screenAll(sides: Sides, batches: Batch[]): Promise<Run[]> {
  const runs: Run[] = [];
  for (const whole of batches) {
    for (let start = 0; start < whole.count; start += LARGEST_BATCH) {
      const batch = slice(whole, start, Math.min(whole.count, start + LARGEST_BATCH));
      runs.push({ batch, ...(await screenBatch(sides, { ...batch, sanitize: true })) });
    }
  }
  return runs;
}
