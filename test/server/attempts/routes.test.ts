import { afterAll, beforeEach, expect, test } from 'vitest';
import { readCandidate } from '../../../graders/candidate.js';
import { eventPageSchema } from '../../../server/attempts/events.js';
import * as schemas from '../../../server/attempts/schema.js';
import { readEvents } from '../../../store/log.js';
import { openStore } from '../../../store/open.js';
import { fixture } from '../../support/files.js';
import { attempt, settingsOf, storeRun } from '../../support/results.js';
import { sampleCli } from '../../support/sample.js';
import { startServer } from '../../support/served.js';

const SECRET = 'hunter2';
const DOOR = `http://ada:${SECRET}@127.0.0.1:9/v1?key=${SECRET}`;

let server = null;
const get = async (path) => (await server.api(`/api/attempts/${path}`)).body;
const sequencesOf = async (id, type) => (await get(`${id}/events?type=${type}`)).events.map((each) => each.sequence);

// Only inside a test can the sample be made.
beforeEach(async () => {
  if (server) return;
  const cli = await sampleCli();
  await using store = await openStore(`${cli.home}/results.sqlite`);
  const verdict = (await readEvents(store, 'sample.3')).at(-1).grade;
  const lines = (amount, word) => Array.from({ length: amount }, (_, line) => `// ${word} ${line}\n`).join('');
  const { limits } = settingsOf('any');
  const snapshot = (files) => ({ type: 'snapshot', files });
  await storeRun(store, 'odd', [
    attempt(
      settingsOf('keyed', { baseUrl: DOOR, headers: { authorization: SECRET }, body: { key: SECRET } }),
      'c',
      { type: 'restored', refused: verdict },
      { type: 'error', message: `Got no answer at ${DOOR}: 401 for ${SECRET}`, isRetried: false },
    ),
    attempt({ agent: 'command', command: SECRET, folder: SECRET, share: [], shareWritable: [], env: [], limits }, 'c'),
    attempt(
      'rewriter',
      'c',
      snapshot({ 'src/gone.rs': 'one', 'src/lib.rs': lines(20_000, 'before') }),
      snapshot({ 'src/lib.rs': lines(20_000, 'after') }),
    ),
  ]);
  server = await startServer(cli);
});
afterAll(() => server.process.kill('SIGKILL'));

test.each([
  ['', schemas.attemptSchema],
  ['/events', eventPageSchema],
  ['/outline', schemas.outlineSchema],
  ['/curve', schemas.curveSchema],
  ['/functions', schemas.functionsSchema],
  ['/crate', schemas.crateSchema],
  ['/crate/diff', schemas.diffSchema],
  ['/counterexamples/verdict', schemas.counterexamplesSchema],
  ['/counterexamples/practice', schemas.counterexamplesSchema],
  ['/questions', schemas.questionsSchema],
])('attempts/ID%s has just what its schema says, and no seed or key', async (path, schema) => {
  for (const id of ['sample.2', 'sample.3', 'odd.1', 'odd.2']) {
    const answer = await get(id + path);
    expect(schema.parse(answer)).toEqual(answer);
    expect(JSON.stringify(answer)).not.toMatch(new RegExp(`"seed"|${SECRET}`));
  }
  expect((await server.api(`/api/attempts/sample.9${path}`)).status).toBe(404);
});

test('an error still says which endpoint failed, and how', async () => {
  expect(await get('odd.1')).toMatchObject({
    state: 'errored',
    error: 'Got no answer at http://127.0.0.1:9/v1: 401 for [hidden]',
  });
  expect(JSON.stringify((await server.api('/api/attempts?run=odd')).body)).not.toContain(SECRET);
});

test('the curve has each grade with what was spent until then', async () => {
  const { points } = await get('sample.1/curve');
  expect(
    points.map(({ turns, tokens, progress, provisional }) => [turns, tokens, progress.passing, provisional]),
  ).toEqual([
    [2, 220, 3 / 21, true],
    [3, 330, 1, true],
    [5, 550, 1, false],
  ]);
  expect(points.map(({ sequence }) => sequence)).toEqual(await sequencesOf('sample.1', 'grade'));
});

test('a C function comes with the Rust that stands for it, under whatever name', async () => {
  const { functions } = await get('sample.1/functions');
  const { c, rust } = functions.find(({ name }) => name === 'varint_decode');
  expect(c).toMatchObject({
    file: 'varint.c',
    firstLine: 4,
    text: expect.stringMatching(/^size_t varint_decode.*\n}$/s),
  });
  expect(rust).toMatchObject({ file: 'src/varint.rs', text: expect.stringMatching(/^pub fn read_first.*\n}$/s) });
});

test('a file can be read as it stood at any event, and a snapshot as a diff', async () => {
  const [right, wrong] = await Promise.all(['right', 'wrong'].map((name) => readCandidate(fixture(name))));
  const [[failed], snapshots] = [await sequencesOf('sample.1', 'grade'), await sequencesOf('sample.1', 'snapshot')];
  const path = 'src/varint.rs';
  expect((await get(`sample.1/crate/file?path=${path}&at=${failed}`)).text).toBe(wrong[path]);
  expect((await get(`sample.1/crate/file?path=${path}`)).text).toBe(right[path]);

  const diffs = await Promise.all(snapshots.map((at) => get(`sample.1/crate/diff?at=${at}`)));
  const changed = diffs.flatMap(({ files }) => files).filter(({ change }) => change !== 'added');
  expect(changed).toMatchObject([{ path, added: 1, removed: 1, isCut: false }]);
  expect(changed[0].hunks[0].lines.join('\n')).toMatch(/^-.*take\(4\).*\n\+.*take\(5\)/m);
});

test('a huge rewrite is counted in full and shown in part', async () => {
  const { files } = await get('odd.3/crate/diff');
  expect(files).toMatchObject([
    { path: 'src/gone.rs', change: 'deleted', removed: 1, isCut: false, hunks: [{ lines: ['-one'] }] },
    { path: 'src/lib.rs', change: 'changed', added: 20_000, removed: 20_000, isCut: true },
  ]);
  expect(files[1].hunks[0].lines.join('').length).toBeLessThanOrEqual(300_000);
});

test('a counterexample that was mended is of practice alone', async () => {
  const described = { input: 'in = 80 80 80 80 00', failure: expect.stringContaining('C 5   Rust 0') };
  const found = [{ probe: 'decode', described }];
  expect((await get('sample.1/counterexamples/practice')).counterexamples).toMatchObject(found);
  expect((await get('sample.1/counterexamples/verdict')).counterexamples).toEqual([]);
  expect((await get('sample.3/counterexamples/verdict')).counterexamples).toMatchObject(found);
});

test.each([
  ['sample.1/crate/file?path=../../results.sqlite', 404],
  ['sample.1/crate/file?path=constructor', 404],
  ['sample.1/crate/file?path=src/lib.rs&at=0', 404],
  ['sample.1/crate/file', 400],
  ['sample.1/crate?at=99999999999', 400],
  ['sample.1/events?limit=0', 400],
  ['sample.1/events?after=soon', 400],
  ['sample.1/events?type=gossip', 400],
  ['careful', 404],
])('%s is refused with %i and a reason', async (path, status) => {
  expect(await server.api(`/api/attempts/${path}`)).toMatchObject({ status, body: { error: expect.any(String) } });
});
