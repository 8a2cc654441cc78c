import { expect, test } from 'vitest';
import { createToken } from '../../../store/tokens.js';
import { cliOn, DATABASES, until } from '../../support/batch.js';
import { fixture } from '../../support/files.js';
import { served } from '../../support/served.js';
import { storeWithRun } from '../../support/store.js';

const CRATE = { 'src/lib.rs': '' };

/** A server that can grade nothing, since it finds no clang. A run has used the corpus `c`. */
async function setUp(database, ...args) {
  const { where, store } = await storeWithRun(database);
  const place = database === 'SQLite' ? { TRANSLATE_EVAL_HOME: where.replace('/results.sqlite', '') } : {};
  const cli = await cliOn(database === 'SQLite' ? database : where, { ...place, PATH: '/nowhere' });
  const [ada, bob] = [await createToken(store, 'ada', 'submitter'), await createToken(store, 'bob', 'submitter')];
  const start = async () => {
    const server = await served(cli, ...args);
    const submit = (token, more) =>
      server.api('/api/submissions', { token, body: { corpus: 'c', files: CRATE, ...more } });
    return { ...server, submit };
  };
  return { cli, store, ada, bob, start, ...(await start()) };
}

test('what is wrong is refused with its reason, and nothing of it is stored', async () => {
  const { api, submit, ada } = await setUp('SQLite');
  const withPath = (path) => ({ files: { ...CRATE, [path]: '' } });
  const many = Object.fromEntries(Array.from({ length: 500 }, (_, index) => [`src/m${index}.rs`, '']));
  const cases = [
    [withPath('src/../../x.rs'), 400, '".."'],
    [withPath('src//x.rs'), 400, 'empty'],
    [withPath('/tmp/x.rs'), 400, 'absolute'],
    [withPath('C:/x.rs'), 400, 'absolute'],
    [withPath('src\\x.rs'), 400, 'backslash'],
    [withPath('src/x\0.rs'), 400, 'control character'],
    [withPath('src/\ud800.rs'), 400, 'not Unicode'],
    [withPath('src/lib.rs/x.rs'), 400, 'a file too'],
    [withPath(`src/${'é'.repeat(99)}.rs`), 400, '200 bytes'],
    [{ files: { 'crate/src/lib.rs': '' } }, 400, 'no src/lib.rs'],
    [{ files: { 'src/lib.rs': '\ud800' } }, 400, 'Unicode'],
    [{ files: { ...CRATE, ...many } }, 413, '500 files'],
    [{ label: 'a/b' }, 400, 'label'],
    [{ corpus: fixture('varint') }, 404, 'no corpus'],
    [{ corpus: 'test/fixtures/varint' }, 404, 'no corpus'],
  ];
  for (const [body, status, words] of cases)
    expect(await submit(ada, body)).toMatchObject({ status, body: { error: expect.stringContaining(words) } });
  expect((await submit(undefined)).status).toBe(401);
  const asText = await api('/api/submissions', { token: ada, body: {}, headers: { 'content-type': 'text/plain' } });
  expect(asText).toMatchObject({ status: 415, body: { error: expect.stringContaining('application/json') } });
  expect((await api('/api/submissions')).status).toBe(401);
  expect((await api('/api/submissions', { token: ada })).body).toEqual({ total: 0, submissions: [] });
  const large = await submit(ada, { files: { 'src/lib.rs': ' '.repeat(4_000_000) } });
  expect(large).toMatchObject({ status: 413, body: { error: expect.stringContaining('4 MB') } });
});

test.for(DATABASES)('on %s the rate holds for requests at once, and after a restart', async (database) => {
  const { submit, start, process, ada, bob } = await setUp(database, '--submissions-per-hour', '2');
  const answers = await Promise.all(Array.from({ length: 8 }, () => submit(ada)));
  expect(answers.map(({ status }) => status).sort()).toEqual([202, 202, 429, 429, 429, 429, 429, 429]);

  process.kill('SIGKILL');
  const again = await start();
  const { status, headers } = await again.submit(ada);
  expect(status).toBe(429);
  expect(Number(headers.get('retry-after'))).toSatisfy((seconds) => seconds > 3000 && seconds <= 3600);
  expect((await again.submit(bob)).status).toBe(202);
  expect((await again.api('/api/submissions', { token: ada })).body.total).toBe(2);
});

test('the queue has a limit for each submitter, and one for all', async () => {
  const { store, submit, ada, bob } = await setUp('SQLite');
  const waiting = { corpus: 'c', ignored: '[]', crate: '{}', failures: 0, created_at: '2020', due_at: '9999' };
  const fill = (submitter, length) => {
    const rows = Array.from({ length }, (_, index) => ({ id: `${submitter}${index}`, submitter, ...waiting }));
    return store.insertInto('submissions').values(rows).execute();
  };
  await fill('ada', 30);
  expect(await submit(ada)).toMatchObject({ status: 429, body: { error: expect.stringContaining('30 submissions') } });
  await fill('others', 170);
  const { status, headers } = await submit(bob);
  expect([status, headers.get('retry-after')]).toEqual([503, '60']);
});

test('a machine that cannot grade gives an error, whose words are for whoever runs it', async () => {
  const { cli, api, submit, ada } = await setUp('SQLite');
  const { headers } = await submit(ada);
  const ended = await until(async () => {
    const { body } = await api(headers.get('location'), { token: ada });
    expect(body.state).toBe('errored');
    return body;
  });
  expect(ended).toMatchObject({ verdict: 'error', progress: null, grade: null });
  expect(ended.error).not.toContain('clang');
  const { attempts } = await cli.json('status', 'submissions');
  expect(attempts).toMatchObject([{ state: 'errored', error: expect.stringContaining('clang is missing') }]);
});
