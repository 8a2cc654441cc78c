import pLimit from 'p-limit';
import type { Machinery, OnActivity } from '../../../graders/grader.js';
import { allInOrder, chunksOf, groupBy } from '../../../system/collections.js';
import { scratchFolder } from '../../../system/files.js';
import { effectOf } from '../api/effects.js';
import type { ProjectFunction } from '../api/functions.js';
import { objectOf } from '../api/objects.js';
import { asset } from '../assets.js';
import type { Draft } from '../corpus-folder.js';
import { errorsIn, stageDraft } from '../staging.js';
import { codeOf } from './arrange.js';
import { buildBenches } from './bench.js';
import { type Fitted, fitProbe } from './fit.js';
import { type Guess, guessAt, trialCode, uncompilable } from './guesses.js';
import { readingsOf } from './readings.js';

export type Plain = { fitted: Fitted[]; reasons: Map<ProjectFunction, string> };

/** So that a project with one header keeps several cores busy. */
const FUNCTIONS_IN_A_TRIAL = 24;

/** Probes by rule those of the targets that have plain signatures. `all` is the whole project's functions. */
export async function probePlainly(
  draft: Draft,
  { targets, all }: { targets: ProjectFunction[]; all: ProjectFunction[] },
  { toolchain, workers }: Machinery,
  onActivity?: OnActivity,
): Promise<Plain> {
  const reasons = new Map<ProjectFunction, string>();
  const guesses: Guess[] = [];
  for (const target of targets) {
    const readings = effectOf(target) ?? objectOf(target, all) ?? readingsOf(target);
    if (typeof readings === 'string') reasons.set(target, readings);
    else for (const reading of readings) guesses.push(guessAt(guesses.length, target, reading, all));
  }

  const forTrials = withTrialFiles(draft);
  const staged = await stageDraft(forTrials, toolchain);
  const trials: Guess[][][] = [];
  for (const alike of groupBy(guesses, ({ target }) => target.includes).values()) {
    const failed = await uncompilable(staged, alike);
    for (const [{ target }, error] of failed) reasons.set(target, whyUncompilable(error));
    const byTarget = groupBy(
      alike.filter((guess) => !failed.has(guess)),
      ({ target }) => target,
    );
    trials.push(...chunksOf([...byTarget.values()], FUNCTIONS_IN_A_TRIAL));
  }
  if (trials.length === 0) return { fitted: [], reasons };

  onActivity?.('building trials of the plain signatures');
  const probes = trials.map((trial, index) => {
    const name = `trial_${index}`;
    return { name, code: trialCode(name, trial.flat()), final: true, inputs: 1 };
  });
  using builds = scratchFolder();
  const openBench = await buildBenches(await stageDraft({ ...forTrials, probes }, toolchain), builds.path);

  const limit = pLimit(workers.threads);
  const fitAll = async (trial: Guess[][], index: number): Promise<Fitted[]> => {
    using bench = await openBench(`trial_${index}`);
    const fitted: Fitted[] = [];
    for (const own of trial) {
      const { target } = own[0] as Guess;
      onActivity?.(`trying ways to call ${target.name}`);
      const result = await fitProbe(bench, own);
      const [error] = typeof result === 'string' ? [] : await errorsIn(staged, codeOf('alone', [result]));
      if (typeof result === 'string') reasons.set(target, result);
      else if (error) reasons.set(target, `its probe does not compile: ${error.message}`);
      else fitted.push(result);
    }
    return fitted;
  };
  const fitted = (await allInOrder(trials.map((trial, index) => limit(fitAll, trial, index)))).flat();
  for (const { target } of fitted) reasons.delete(target);
  return { fitted, reasons };
}

function withTrialFiles(draft: Draft): Draft {
  const extras = {
    'probes/buffers.h': asset('c/buffers.h'),
    'probes/te_trial.h': asset('c/te_trial.h'),
    'include/te_trial.c': asset('c/te_trial.c'),
  };
  return { ...draft, extras };
}

/** Debug information shows the fields of a struct that its header hides. */
function whyUncompilable(error: string): string {
  const [, opaque] = /incomplete (?:definition of )?type '(?:const )?([^']+)'/.exec(error) ?? [];
  return opaque ? `it works on a ${opaque}, which is opaque` : `its probe does not compile: ${error}`;
}
