import { findProbes, type Probe } from '../../corpora/corpus.js';
import { EvaluatorError, messageOf } from '../../system/errors.js';
import { scratchFolder } from '../../system/files.js';
import type { Crate } from '../build/crate-folder.js';
import type { Candidate } from '../candidate.js';
import type { GradeOptions } from '../grade.js';
import type { Grader } from '../grader.js';
import { buildContestants, type Contestants } from './builds.js';
import { inputsOf } from './inputs.js';
import { race } from './race.js';
import type { Speed, TimedWorkload } from './result.js';
import { type Estimate, harmonicMean, intervalOf } from './statistics.js';

/** The C as it is built. It need not have been explored. */
export type Built = Pick<Grader, 'corpus' | 'staged' | 'setup'>;

type Options = Pick<GradeOptions, 'signal' | 'onActivity'>;

/** Times a candidate against the C on the corpus's workloads. Whatever goes wrong is the reason for having no ratio. */
export function measureSpeed(built: Built, crate: Crate, candidate: Candidate, options: Options = {}): Promise<Speed> {
  return compareSpeed(built, (probes) => buildContestants(built.staged, crate, candidate, probes), options);
}

/** As `measureSpeed`, for any two builds. */
export async function compareSpeed(
  { corpus, setup }: Built,
  build: (probes: Probe[]) => Promise<Contestants>,
  { signal, onActivity }: Options = {},
): Promise<Speed> {
  const { workloads = [] } = corpus;
  const none = { ratio: null, interval: null, workloads: [] };
  if (workloads.length === 0) return { ...none, reason: `${corpus.name} has no workloads` };

  const timed: TimedWorkload[] = [];
  const estimates: Estimate[] = [];
  let place = '';
  try {
    using scratch = scratchFolder();
    onActivity?.('building both sides for speed');
    const probes = findProbes(
      corpus,
      workloads.map(({ probe }) => probe),
    );
    const contestants = await build(probes);
    for (const workload of workloads) {
      const { name } = workload;
      place = `workload ${name}: `;
      const probe = probes.find((each) => each.name === workload.probe) as Probe;
      const inputs = await inputsOf(setup, workload, scratch.path);
      const { estimate, ...runs } = await race({ setup, probe, contestants, inputs }, (round) => {
        signal?.throwIfAborted();
        onActivity?.(`timing ${name}, round ${round}`);
      });
      estimates.push(estimate);
      timed.push({ name, probe: probe.name, inputs: inputs.timed.count, ...figuresOf(estimate), ...runs });
    }
  } catch (error) {
    signal?.throwIfAborted();
    return { ...none, workloads: timed, reason: place + messageOf(error) };
  }
  return { ...figuresOf(harmonicMean(estimates)), workloads: timed };
}

function figuresOf(estimate: Estimate): Pick<TimedWorkload, 'ratio' | 'interval'> {
  if (!(estimate.ratio > 0 && estimate.ratio < Infinity))
    throw new EvaluatorError('it takes no time that can be measured');
  return { ratio: estimate.ratio, interval: intervalOf(estimate) };
}
