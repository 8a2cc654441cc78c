import { readdirSync, readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { exposureOf } from '../../../server/access/exposure.js';
import { appendEvents } from '../../../store/log.js';
import { cliOn, DATABASES } from '../../support/batch.js';
import { newCli } from '../../support/cli.js';
import { newToken, served } from '../../support/served.js';
import { assignmentOf, START, storeWithRun } from '../../support/store.js';

/** Unlike fetch, this sends whatever headers it is given. */
const statusWith = (url, headers, method = 'GET') =>
  new Promise((resolve, reject) => {
    request(url, { headers, method }, (response) => resolve(response.resume().statusCode))
      .on('error', reject)
      .end();
  });

test('on loopback anyone may look, but no foreign name or page may', async () => {
  const { url, api } = await served(newCli());
  expect((await api('/api/me')).body).toEqual({ name: null, role: 'viewer' });
  const { host, port } = new URL(url);
  const cases = [
    [{ host: `localhost:${port}` }, 200],
    [{ host: '[::1]:9000' }, 200],
    [{ origin: url }, 200],
    [{ cookie: 'translate_eval_token=of-another-server' }, 200],
    [{ 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' }, 200],
    [{ 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'script' }, 403],
    [{ host: `rebound.test:${port}` }, 403],
    [{ host: `localhost.rebound.test:${port}` }, 403],
    [{ host: `127.0.0.1.rebound.test:${port}`, origin: `http://127.0.0.1.rebound.test:${port}` }, 403],
    [{ host: 'rebound.test', 'x-forwarded-host': host }, 403],
    [{ origin: 'http://other.test' }, 403],
    [{ origin: 'http://127.0.0.1:1' }, 403],
    [{ origin: 'null' }, 403],
    [{ authorization: 'Bearer te_wrong' }, 401],
  ];
  for (const path of ['/', '/api/me']) {
    const statuses = await Promise.all(cases.map(([headers]) => statusWith(url + path, headers)));
    expect(cases.map(([headers], index) => [headers, statuses[index]])).toEqual(cases);
  }
  expect((await api('/')).headers.get('content-security-policy')).toContain("default-src 'self'");
});

test.each(DATABASES)('on %s a token works until it is revoked, and is kept only as a hash', async (database) => {
  const cli = await cliOn(database);
  const token = await newToken(cli, 'ada', 'curator');
  const { api } = await served(cli, '--require-token');
  expect((await api('/api/me', { token })).body).toEqual({ name: 'ada', role: 'curator' });
  expect(await cli('token', 'create', 'ada')).toMatchObject({ exitCode: 2, stdout: '' });
  for (const name of readdirSync(cli.home)) expect(readFileSync(join(cli.home, name)).includes(token)).toBe(false);

  await cli('token', 'revoke', 'ada');
  expect((await api('/api/me', { token })).status).toBe(401);
  expect((await api('/api/me', { token: await newToken(cli, 'ada', 'viewer') })).body.role).toBe('viewer');
  expect((await cli('token', 'list')).stdout).toMatch(/^name.*\nada +curator +[\d-]+ +[\d-]+\nada +viewer +[\d-]+$/);
});

test("behind a proxy's name, everything needs a token", async () => {
  const cli = newCli();
  const token = await newToken(cli, 'ada', 'viewer');
  const { url, api } = await served(cli, '--allow-host', 'Eval.test');
  const [asset] = /\/assets\/[^"]+/.exec((await api('/', { token })).body);
  for (const path of ['/', asset, '/api/openapi.json', '/api/me', '/metrics']) {
    expect([path, (await api(path)).status, (await api(path, { token })).status]).toEqual([path, 401, 200]);
  }
  expect(await statusWith(url, { authorization: `Bearer ${token}`, origin: 'https://eval.test' })).toBe(200);

  const nextOf = async (next) => {
    const form = { method: 'POST', body: new URLSearchParams({ token, next }), redirect: 'manual' };
    return (await fetch(`${url}/sign-in`, form)).headers.get('location');
  };
  const wanted = ['/runs/a?b=c', '//other.test', '/\\other.test', '/\t/other.test', 'http://other.test'];
  expect(await Promise.all(wanted.map(nextOf))).toEqual(['/runs/a?b=c', '/', '/', '/', '/']);
});

test('any address but loopback needs a token, and answers to addresses but not to foreign names', () => {
  const addresses = ['127.0.0.1', '127.8.0.1', '::1', '::ffff:127.0.0.1', '0.0.0.0', '::', '192.0.2.7'];
  const needsToken = addresses.filter((host) => exposureOf(host, { host }).needsToken);
  expect(needsToken).toEqual(['0.0.0.0', '::', '192.0.2.7']);
  const { answersTo } = exposureOf('0.0.0.0', { host: '0.0.0.0' });
  expect(['192.0.2.7', '[2001:db8::1]', 'localhost', 'rebound.test'].map(answersTo)).toEqual([true, true, true, false]);
});

test("while an agent's command runs, a caller without a token sees how it goes, but nobody's work", async () => {
  const cli = newCli();
  const limits = { attempt: {}, step: {} };
  const settings = { agent: 'command', command: 'true', folder: '/', share: [], shareWritable: [], env: [], limits };
  const { store, ids, take } = await storeWithRun(join(cli.home, 'results.sqlite'), [assignmentOf(settings)]);
  const token = await newToken(cli, 'ada', 'viewer');
  const { api } = await served(cli);
  const statuses = (options) =>
    Promise.all(
      ['/api/runs/demo', '/metrics', `/api/attempts/${ids[0]}/events`, '/api/search?q=fn'].map(
        async (path) => (await api(path, options)).status,
      ),
    );
  const claim = await take(ids[0]);
  await appendEvents(store, claim, [START]);
  await store
    .updateTable('workers')
    .set({ seen_at: new Date(Date.now() + 600_000).toISOString() })
    .execute();
  expect(await statuses()).toEqual([200, 200, 401, 401]);
  expect(await statuses({ token })).toEqual([200, 200, 200, 200]);
  await appendEvents(store, claim, [{ type: 'stop', reason: 'finished' }]);
  expect(await statuses()).toEqual([200, 200, 200, 200]);
});

test('a port that is taken is a wrong call, and a signal is a clean end', async () => {
  const cli = newCli();
  const { url, process } = await served(cli);
  const second = await cli('serve', '--port', new URL(url).port);
  expect(second).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('it is in use') });
  process.kill('SIGTERM');
  expect((await process).exitCode).toBe(0);
});
