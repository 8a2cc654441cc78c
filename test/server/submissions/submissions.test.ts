// @module-tag long
import { afterAll, beforeAll, expect, test } from 'vitest';
import { readEvents } from '../../../store/log.js';
import { openStore } from '../../../store/open.js';
import { until } from '../../support/batch.js';
import { newCli } from '../../support/cli.js';
import { descendantsOf, isRunning } from '../../support/processes.js';
import { newToken, startServer } from '../../support/served.js';
import { filesOf } from '../../support/uploads.js';

// One story, in order: a curator adds varint, two people submit to it, and the curator adds a seed.
const cli = newCli();
const [tokens, ids] = [{}, {}];
let server = await startServer(cli);
let firstVersion = '';

const as = (name, path, body) => server.api(path, { token: tokens[name], body });
const submit = (name, files, more) => as(name, '/api/submissions', { corpus: 'varint', files, ...more });
const reach = (name, id, state) =>
  until(async () => {
    const { body } = await as(name, `/api/submissions/${id}`);
    if (body.state !== 'errored') expect(body.state).toBe(state);
    return body;
  });

beforeAll(async () => {
  const roles = Object.entries({ ada: 'submitter', bob: 'submitter', cleo: 'curator' });
  await Promise.all(roles.map(async ([name, role]) => (tokens[name] = await newToken(cli, name, role))));
});
afterAll(() => void server.process.kill('SIGKILL'));

test('a submission to a new corpus is accepted at once, and waits for the check', async () => {
  const files = await filesOf('varint');
  files['corpus.yaml'] = files['corpus.yaml'].replace(/inputs: \d+/g, 'inputs: 5000');
  const added = await as('cleo', '/api/corpora', { files });
  expect(added).toMatchObject({ status: 202, body: { name: 'varint', state: 'checking', curator: 'cleo' } });
  firstVersion = added.body.version;

  const right = { ...(await filesOf('right')), 'build.rs': 'fn main() { panic!() }' };
  right['src/lib.rs'] = `\ufeff// As an old Mac saves it.\r${right['src/lib.rs'].replaceAll('\n', '\r')}`;
  const { status, headers, body } = await submit('ada', right);
  expect([status, headers.get('location')]).toEqual([202, `/api/submissions/${body.id}`]);
  expect(body).toMatchObject({ state: 'queued', attempt: null, verdict: null, grade: null, ignored: ['build.rs'] });
  ids.right = body.id;

  await until(async () => expect((await as('cleo', added.headers.get('location'))).body.state).not.toBe('checking'));
  expect((await as('cleo', '/api/corpora/varint/upload')).body).toMatchObject({ state: 'ready' });
  expect((await as('ada', '/api/corpora/varint')).body).toMatchObject({ origin: 'curator', check: { fit: true } });
  expect((await as('cleo', '/api/corpora', { files })).status).toBe(409);
});

test('killing the server loses neither one that is being graded nor one that was just accepted', async () => {
  await reach('ada', ids.right, 'grading');
  ids.wrong = (await submit('bob', await filesOf('wrong'), { label: 'v1' })).body.id;
  const children = descendantsOf(server.process.pid);
  server.process.kill('SIGKILL');
  expect(children).not.toEqual([]);
  await until(() => expect(children.filter(isRunning)).toEqual([]));

  server = await startServer(cli);
  expect(await reach('ada', ids.right, 'graded')).toMatchObject({
    verdict: 'solved',
    corpusVersion: firstVersion,
    progress: { passing: 1 },
    grade: { complete: true, probes: [{ status: 'passed' }, { name: 'decode', status: 'passed', inputs: 5000 }] },
  });
  expect(await reach('bob', ids.wrong, 'graded')).toMatchObject({ verdict: 'unsolved', error: null });
});

test("a submitter sees only their own, with practice's counterexample and nothing of the verdict's inputs", async () => {
  const { body } = await as('bob', `/api/submissions/${ids.wrong}`);
  await using store = await openStore(`${cli.home}/results.sqlite`);
  const [practice, verdict] = (await readEvents(store, body.attempt)).flatMap(({ grade }) => grade ?? []);
  expect(practice.provenance.seed).toBe(0);
  const { counterexample } = practice.probes[1];
  expect(counterexample.kind).toBe('mismatch');
  const failed = { name: 'decode', final: true, status: 'failed', inputs: null, reason: null, counterexample };
  expect(body.grade.probes[1]).toEqual(failed);
  expect(JSON.stringify(body)).not.toContain(String(verdict.provenance.seed));

  expect((await as('ada', `/api/submissions/${ids.wrong}`)).status).toBe(404);
  expect((await as('bob', `/api/attempts/${body.attempt}`)).status).toBe(403);
  expect((await as('ada', '/api/submissions')).body).toMatchObject({ total: 1, submissions: [{ id: ids.right }] });
});

test("status and the ranking have them under their submitters' names", async () => {
  const { attempts } = await cli.json('status', 'submissions');
  expect(attempts.map(({ agent, model, verdict }) => [agent, model, verdict])).toEqual([
    ['submission', 'ada', 'solved'],
    ['submission', 'bob/v1', 'unsolved'],
  ]);
  const { entrants } = (await as('bob', '/api/ranking')).body;
  expect(entrants.map(({ name }) => name)).toEqual(['ada (submission)', 'bob/v1 (submission)']);
});

test('a seed makes a new version, whose grades catch what no search would find', async () => {
  const needle = Buffer.from('a744e1f29b3d58600e17', 'hex');
  const seed = { probe: 'decode', content: { base64: needle.toString('base64') } };
  const addSeeds = (...seeds) => as('cleo', '/api/corpora/varint/seeds', { seeds });
  expect(await addSeeds(seed, { probe: 'zigzag', content: '1' })).toMatchObject({
    status: 400,
    body: { error: 'A seed fits no draw: zigzag draws no bytes or text.' },
  });
  const { body } = await addSeeds(seed, seed);
  expect(body).toMatchObject({ added: 1, seeds: 1 });
  expect(body.version).not.toBe(firstVersion);
  expect((await addSeeds(seed)).body).toEqual({ ...body, added: 0 });

  const digest = needle.reduce((sum, byte) => BigInt.asUintN(64, (sum ^ BigInt(byte)) * 0x100000001b3n), 7n);
  const files = await filesOf('right');
  files['src/varint.rs'] = files['src/varint.rs'].replace(
    'let mut code = 0;',
    `let digest = input.iter().fold(7u64, |sum, &byte| (sum ^ u64::from(byte)).wrapping_mul(0x100000001b3));
    let mut code = 2 * u32::from(digest == ${digest}) << 24;`,
  );
  const graded = await reach('bob', (await submit('bob', files)).body.id, 'graded');
  expect(graded).toMatchObject({ verdict: 'unsolved', corpusVersion: body.version });
  expect(graded.grade.probes[1].counterexample.draws[0].value).toBe(needle.toString('hex'));
  expect((await as('bob', '/api/ranking')).body.changedCorpora).toEqual(['varint']);
});
