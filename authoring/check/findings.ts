import { whyInconclusive } from '../../graders/oracle/misbehaviour.js';
import { count, percent } from '../../system/text.js';
import type { Results } from './one-result.js';
import type { Finding, Measured, Witness } from './report.js';

export type Evidence = Measured & {
  variation?: Witness;
  optimisation?: Witness;
  state?: boolean;
  results: Results;
};

/** A grade makes up for skipped inputs only so far. */
const MOST_SKIPPED = 0.95;

/** Judges what was measured of one probe. Failures come first. */
export function findingsOf(evidence: Evidence): Finding[] {
  const { sample, variety, variation, optimisation, state, results } = evidence;
  const findings: Finding[] = [];
  const add = (level: Finding['level'], kind: Finding['kind'], message: string, witness?: Witness): void => {
    findings.push({ level, kind, message, ...(witness && { witness }) });
  };

  if (variation) {
    add('failure', 'varies', 'its result varies from run to run. Emit no address, time or pid', variation);
  }
  if (optimisation) add('failure', 'optimisation', 'its result differs between -O2 and -O0', optimisation);
  const misbehaves = whyInconclusive(sample);
  const isSaid = (variation || optimisation) && sample.excluded === sample.exclusions['a result that varies'];
  if (misbehaves && !isSaid) add('failure', 'misbehaves', misbehaves);
  if (results === 'none' && sample.excluded === 0) add('failure', 'only-skips', 'it skips every input');
  if (results === 'empty') add('failure', 'emits-nothing', 'it emits nothing, so any translation passes it');

  const skipped = sample.skipped / (sample.inputs + sample.skipped + sample.excluded);
  if (results !== 'none' && skipped > MOST_SKIPPED) {
    add('warning', 'mostly-skips', `it skips ${percent(skipped)} of its inputs, so a grade may not reach its count`);
  }
  if (results === 'one' && variety.distinct > 1) add('warning', 'one-result', 'every input has the same result');
  if (!variety.exhaustive && variety.distinct < variety.inputs / 2) {
    const distinct = variety.distinct.toLocaleString('en-US', { maximumSignificantDigits: 2 });
    add('warning', 'few-distinct', `only about ${distinct} of ${count(variety.inputs, 'input')} are distinct`);
  }

  if (state)
    add('note', 'keeps-state', 'the C keeps state between calls: an input has another result alone than in a batch');
  return findings;
}
