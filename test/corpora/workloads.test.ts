import { expect, test } from 'vitest';
import { loadCorpus } from '../../corpora/corpus.js';
import { valuesOf } from '../../graders/speed/values.js';
import { packCorpus, unpackCorpus } from '../../jobs/stored-corpus.js';
import { putBlobs } from '../../store/blobs.js';
import { openStore } from '../../store/open.js';
import { folderWith } from '../support/files.js';

const load = (workloads) =>
  loadCorpus(
    folderWith({
      'corpus.yaml': `name: tiny\nreleased: 2026-01-02\nfiles: c/*\nprobes: { all: { final: true }, part: }\n${workloads}`,
      'c/a.c': 'abc',
      'data/more': 'de',
      'data/empty': '',
      'probes/all.c': '',
      'probes/part.c': '',
    }),
  );
const withDraws = (draws) => `workloads:\n  one:\n    probe: all\n    inputs: 3\n    draws: ${draws}`;

test('values are filled, repeated, joined and cut from files, and travel with a corpus whose hash they change', async () => {
  const corpus = await load(
    withDraws(`
      level: <-1..1>
      list: ['[', { text: '<é|ü>, ', size: 11 }, <b> a < b | c > d]
      pixels: { hex: ff <00|0a>, size: 4 }
      whole: { file: ./data/more }
      pieces: { file: [a.c, data/more], size: 7 }`),
  );
  const values = valuesOf(corpus.workloads[0]);
  const distinct = (draw, encoding) => [...new Set(values.get(draw).map((value) => value.toString(encoding)))].sort();
  expect(distinct('level')).toEqual(['-1', '0', '1']);
  expect(distinct('list')).toEqual(['é, é', 'é, ü', 'ü, é', 'ü, ü'].map((two) => `[${two}, <b> a < b | c > d`));
  expect(distinct('pixels', 'hex')).toEqual(['ff00ff00', 'ff00ff0a', 'ff0aff00', 'ff0aff0a']);
  expect(distinct('whole')).toEqual(['de']);
  expect(values.get('pieces').slice(0, 3).map(String)).toEqual(['abcdeab', 'cdeabcd', 'eabcdea']);

  expect(corpus.hash).not.toBe((await load('workloads:')).hash);
  await using store = await openStore(`${folderWith()}/results.sqlite`);
  const { stored, blobs } = packCorpus(corpus);
  await putBlobs(store, blobs);
  expect(valuesOf((await unpackCorpus(store, stored)).workloads[0])).toEqual(values);
});

test.each([
  ['workloads: { one: { probe: part } }', /yaml:5: workloads.one.probe must be a final probe.*There are all/],
  ['workloads: [one]', /yaml:5: workloads must be a map/],
  [withDraws('{ x: <9..1> }'), /yaml:9: workloads.one.draws.x.*<9..1>, which must start at its lower end/],
  [withDraws('{ x: { hex: 0g } }'), /must be pairs of hexadecimal digits.*"0g"/],
  [withDraws('{ x: { text: a, file: a.c } }'), /must have one of "text", "hex" and "file"/],
  [withDraws('{ x: { text: a, sise: 5 } }'), /unknown key "sise". The nearest is "size"/],
  [withDraws('{ x: { file: b.c } }'), /workload one names "b.c", which is neither in the corpus's folder/],
  [withDraws('{ x: { file: data/../../x } }'), /outside the corpus's folder/],
  [withDraws('{ x: { file: data/empty } }'), /which is empty/],
])('%j is refused', async (workloads, message) => {
  await expect(load(workloads)).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
});
