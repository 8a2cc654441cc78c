// @module-tag long
import { beforeAll, expect, test } from 'vitest';
import { readCandidate } from '../../graders/candidate.js';
import { grade } from '../../graders/grade.js';
import { groupBy } from '../../system/collections.js';
import { FAULTS } from '../fixtures/pitfalls/faults.js';
import { fixture } from '../support/files.js';
import { graderFor } from '../support/grading.js';

const right = await readCandidate(fixture('pitfalls/right'));

/** Each probe has a module to itself, so one build holds a fault for every probe. */
const byProbe = groupBy(FAULTS, ({ probe }) => probe);
const builds = [...groupBy(FAULTS, (fault) => byProbe.get(fault.probe).indexOf(fault)).values()];

let grader: Awaited<ReturnType<typeof graderFor>>;
beforeAll(async () => {
  grader = await graderFor(fixture('pitfalls'));
});

test('the right translation is solved, with no input excluded', async () => {
  const { verdict, probes } = await grade(grader, right, { seed: 1, inputs: 3000 });
  expect(verdict).toBe('solved');
  expect(probes.filter(({ excluded }) => excluded > 0)).toEqual([]);
});

test.each(builds.map((faults, index) => [index + 1, faults]))(
  'every fault of build %i is caught',
  async (_, faults) => {
    const candidate = { ...right };
    for (const fault of faults) {
      expect(candidate[fault.file].split(fault.old), fault.title).toHaveLength(2);
      candidate[fault.file] = candidate[fault.file].replace(fault.old, () => fault.new);
    }
    const probes = grader.corpus.probes.filter(({ name }) => faults.some(({ probe }) => probe === name));
    const result = await grade(grader, candidate, { seed: 1, probes, isRough: true });
    expect(result.build.errors).toEqual([]);
    const failed = result.probes.filter(({ status }) => status === 'failed').map(({ name }) => name);
    expect(faults.filter(({ probe }) => !failed.includes(probe)).map(({ title }) => title)).toEqual([]);
  },
);
