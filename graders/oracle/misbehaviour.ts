import { percent } from '../../system/text.js';
import { excludedIn, type Tally } from '../fuzz/tally.js';

/** Some inputs: those that the C answered, those that the probe skipped, and why the rest were excluded. */
export type Sample = Pick<Tally, 'inputs' | 'skipped' | 'exclusions'>;

const MOST_MISBEHAVIOUR = 1 / 4;

/** A share of the inputs that are not skipped, since skipping must not hide it. */
export function misbehaviour(sample: Sample): number {
  return excludedIn(sample) / Math.max(1, sample.inputs + excludedIn(sample));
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
