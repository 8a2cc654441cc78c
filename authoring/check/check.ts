import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Corpus, Probe } from '../../corpora/corpus.js';
import { programsFor } from '../../graders/fuzz/programs.js';
import { openSides } from '../../graders/fuzz/side.js';
import { buildSubject, type Machinery, type OnActivity, type Subject } from '../../graders/grader.js';
import { allInOrder } from '../../system/collections.js';
import { buildUnoptimised } from './builds.js';
import { measureCoverage } from './coverage.js';
import { findingsOf } from './findings.js';
import { resultsOf } from './one-result.js';
import type { Check, CheckedProbe } from './report.js';
import { countsOf, type Sampling, sampleProbe } from './sampling.js';
import { CLOCK_TICK_MS, findOptimisationEffect, findState, findVariation } from './stability.js';
import { measureVariety } from './variety.js';
import { checkWorkloads } from './workloads.js';

/** Finds out whether a corpus is fit to grade with, from its C alone. */
export async function checkCorpus(corpus: Corpus, machinery: Machinery, onActivity?: OnActivity): Promise<Check> {
  const subject = await buildSubject(corpus, machinery, onActivity);
  const limit = pLimit(machinery.workers.threads);
  const place = ({ name }: Probe): string =>
    `${name}, probe ${corpus.probes.findIndex((probe) => probe.name === name) + 1} of ${corpus.probes.length}`;

  const samplings = await allInOrder(
    corpus.probes.map((probe) =>
      limit(() => {
        onActivity?.(`exploring and sampling the C with ${place(probe)}`);
        return sampleProbe(subject, probe);
      }),
    ),
  );

  onActivity?.(`building the C of ${corpus.name} at -O0`);
  const [unoptimised] = await Promise.all([buildUnoptimised(subject.staged), sleep(CLOCK_TICK_MS)]);
  const probes = await allInOrder(
    samplings.map((sampling) =>
      limit(() => {
        onActivity?.(`repeating the inputs of ${place(sampling.probe)}`);
        return checkProbe(subject, sampling, `${unoptimised}/${sampling.probe.name}`);
      }),
    ),
  );

  const workloads = await checkWorkloads(subject, onActivity);

  onActivity?.('measuring what the final probes reach');
  const finals = samplings.filter(({ probe }) => probe.final);
  return {
    corpus: corpus.name,
    corpusHash: corpus.hash,
    sandboxed: subject.setup.sandbox.bwrap !== null,
    fit: [...probes, ...workloads].every(({ findings }) => findings.every(({ level }) => level !== 'failure')),
    probes,
    workloads,
    coverage: await measureCoverage(subject, finals),
  };
}

async function checkProbe(subject: Subject, sampling: Sampling, unoptimised: string): Promise<CheckedProbe> {
  const { probe, sample, pool } = sampling;
  const runs = [...sample, ...pool];
  using sides = openSides(programsFor(subject.setup, probe.name, { candidate: unoptimised }));

  const variation = await findVariation(sides, runs);
  // A result that varies differs in every other comparison too.
  const optimisation = variation ? undefined : await findOptimisationEffect(sides, runs);
  const state = variation ? undefined : await findState(sides, runs);
  const results = await resultsOf(sides, sampling);
  const variety = await measureVariety(sides, sampling);

  const measured = { sample: countsOf(sample), pool: countsOf(pool), variety };
  const findings = findingsOf({ ...measured, variation, optimisation, state, results });
  return { name: probe.name, final: probe.final, ...measured, findings };
}
