// @module-tag long
import { expect, test } from 'vitest';
import { addUpload } from '../../../jobs/curation/upload.js';
import { openStore } from '../../../store/open.js';
import { until } from '../../support/batch.js';
import { newCli } from '../../support/cli.js';
import { sampleCli } from '../../support/sample.js';
import { newToken, served } from '../../support/served.js';
import { storeWithRun } from '../../support/store.js';
import { filesOf } from '../../support/uploads.js';

const varint = await filesOf('varint');
const withYaml = (from, to) => ({ ...varint, 'corpus.yaml': varint['corpus.yaml'].replace(from, to) });
const withLine = (line) => withYaml('probes:', `${line}\nprobes:`);

test('an upload can name nothing outside itself, and an error names its own files', async () => {
  const { store } = await storeWithRun('SQLite');
  const add = (files) => addUpload(store, { files, curator: 'cleo' });
  const cases = [
    [withLine('source: { git: { url: ./elsewhere, ref: main } }'), 'fetches nothing'],
    ...['../*.c', '/elsewhere/*.c', '"{c,/elsewhere}/*.c"', "'.\\./*.c'"].map((pattern) => [
      withYaml('c/*.c', pattern),
      'may lead outside',
    ]),
    ...['-I/elsewhere', '-isystem/elsewhere', '-I..', '-include, /elsewhere.h', '"@flags"'].map((flags) => [
      withLine(`cflags: [${flags}]`),
      'may lead outside',
    ]),
    [withLine('workloads: { w: { probe: decode, draws: { in: { file: ../x } } } }'), 'outside the corpus'],
    [withYaml('2026-12-25', 'soon'), /^corpus.yaml:2: released must be a date/],
    [withYaml('zigzag:', 'absent:'), 'there is no probes/absent.c'],
    [withYaml('c/*.c, c/*.h', 'src/*.c'), 'No file in the upload matches'],
    [{ 'varint/corpus.yaml': '' }, 'no corpus.yaml'],
  ];
  for (const [files, words] of cases) await expect(add(files)).rejects.toThrow(words);
  expect(await add(withYaml('varint', 'zopfli'))).toEqual({ taken: 'zopfli' });
  expect(await add(withLine('cflags: [-Ic/sub, -DHALF=1/2, -lm]'))).toMatchObject({ state: 'checking' });
});

test('C that does not build is refused with the reason, and what was submitted to it ends in an error', async () => {
  const cli = newCli();
  const { api } = await served(cli);
  const [token, viewer] = await Promise.all([newToken(cli, 'cleo', 'curator'), newToken(cli, 'vic', 'viewer')]);
  const files = { ...varint, 'c/varint.c': 'int broken = ;' };
  expect((await api('/api/corpora', { body: { files } })).status).toBe(401);
  expect((await api('/api/corpora', { token: viewer, body: { files } })).status).toBe(403);
  expect((await api('/api/corpora/zopfli/seeds', { token: viewer, body: {} })).status).toBe(403);
  expect((await api('/api/corpora', { token, body: { files: { ...files, '../x': '' } } })).status).toBe(400);

  const upload = (await api('/api/corpora', { token, body: { files } })).headers.get('location');
  const offer = { token, body: { corpus: 'varint', files: { 'src/lib.rs': '' } } };
  const submission = (await api('/api/submissions', offer)).headers.get('location');
  await until(async () => expect((await api(submission, { token })).body.state).toBe('errored'));
  expect((await api(upload, { token })).body).toMatchObject({
    state: 'refused',
    findings: [
      { of: 'varint', level: 'failure', message: expect.stringMatching(/does not build.*expected expression/s) },
    ],
  });
  expect((await api('/api/submissions', offer)).status).toBe(404);
});

test("other C cannot take the name of a run's corpus", async () => {
  await using store = await openStore(`${(await sampleCli()).home}/results.sqlite`);
  const add = (files) => addUpload(store, { files, curator: 'cleo' });
  expect(await add({ ...varint, 'c/zigzag.c': '' })).toEqual({ taken: 'varint' });
  expect(await add(varint)).toMatchObject({ state: 'checking' });
});

test("a seed for a run's corpus reaches earlier submissions by regrade, and they never become the latest run", async () => {
  const cli = await sampleCli();
  const { api } = await served(cli);
  const token = await newToken(cli, 'cleo', 'curator');
  const { body } = await api('/api/submissions', { token, body: { corpus: 'varint', files: await filesOf('wrong') } });
  const read = async () => (await api(`/api/submissions/${body.id}`, { token })).body;
  await until(async () => expect((await read()).state).toBe('graded'));
  expect((await cli.json('status')).run).toBe('sample');
  expect((await api('/api/runs')).body.runs.map(({ run }) => run)).toEqual(['sample', 'submissions']);

  const seeded = await api('/api/corpora/varint/seeds', {
    token,
    body: { seeds: [{ probe: 'decode', content: 'a' }] },
  });
  await cli('regrade', 'submissions', '--inputs', '100');
  expect((await read()).corpusVersion).toBe(seeded.body.version);
});
