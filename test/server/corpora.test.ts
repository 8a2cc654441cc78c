import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readMeasured } from '../../authoring/measured.js';
import { catalogNames } from '../../corpora/catalog.js';
import { corpusListSchema, corpusSchema } from '../../server/corpora/schema.js';
import { fixture, folderWith } from '../support/files.js';
import { sampleCli } from '../support/sample.js';
import { startServer } from '../support/served.js';

const cache = folderWith();
let server = null;
beforeAll(async () => {
  server = await startServer(await sampleCli({ TRANSLATE_EVAL_CACHE: cache }));
});
afterAll(() => void server.process.kill('SIGKILL'));

const corpus = async (name) => corpusSchema.parse((await server.api(`/api/corpora/${name}`)).body);

test('the list has the catalog and then what was run, in pages', async () => {
  const { total, corpora } = corpusListSchema.parse((await server.api('/api/corpora')).body);
  expect(corpora.map(({ name }) => name)).toEqual([...catalogNames(), 'varint']);
  expect((await server.api(`/api/corpora?offset=${total - 1}&limit=1`)).body).toMatchObject({
    total: corpora.length,
    corpora: [{ name: 'varint', origin: 'run', attempts: 3, coverage: null, audit: null }],
  });
});

test("the catalog's figures and steps are the shipped ones, and nothing is fetched or built for them", async () => {
  const { coverage, audit, steps } = readMeasured().zopfli;
  const shipped = { source: 'catalog', isCurrent: null };
  expect(await corpus('zopfli')).toMatchObject({
    version: null,
    coverage: { ...shipped, ...coverage },
    audit: { ...shipped, ...audit },
    steps: { ...shipped, steps },
  });
  expect(await server.api('/api/corpora/zopfli/files')).toMatchObject({
    status: 409,
    body: { error: expect.stringContaining('translate-eval corpus fetch zopfli') },
  });
  expect(globSync('**/entries/**', { cwd: cache })).toEqual([]);
});

test.each(['larder', 'trivet', 'wringer'])('what is shipped about %s is of its present version', async (name) => {
  const current = { source: 'catalog', isCurrent: true };
  expect(await corpus(name)).toMatchObject({ coverage: current, audit: current, steps: current });
});

test('one that was only run has the steps and the lines that its attempts found, and no score', async () => {
  expect(await corpus('varint')).toMatchObject({
    steps: { source: 'attempt', isCurrent: true, steps: [{ title: 'zigzag.c' }, { title: 'varint.c' }] },
    modules: {
      source: 'attempt',
      modules: expect.arrayContaining([expect.objectContaining({ name: 'varint.c', lines: 11 })]),
    },
    check: null,
    audit: null,
  });
});

test('its files are served from the store, as an agent sees them', async () => {
  const { files } = (await server.api('/api/corpora/varint/files')).body;
  expect(files['c/varint.c']).toBe(readFileSync(join(fixture('varint'), 'c/varint.c'), 'utf8'));
  expect(Object.keys(files)).toEqual(expect.arrayContaining(['probes/decode.c', 'te_probe.rs']));
});

test.each([fixture('tally'), 'test/fixtures/tally', '../catalog/wringer', 'constructor', 'a\0b'])(
  'a name is never a path, and unknown name %# is not found',
  async (name) => {
    for (const rest of ['', '/files'])
      expect((await server.api(`/api/corpora/${encodeURIComponent(name)}${rest}`)).status).toBe(404);
  },
);
