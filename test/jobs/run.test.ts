// @module-tag long
import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { batchFile, cliOn, DATABASES, steadyModels, tinyCorpus, until, untilStatus } from '../support/batch.js';
import { call, modelServer } from '../support/model-server.js';

const corpora = [tinyCorpus()];
const refusal = (status, message) => ({ status, body: { error: { message } } });
const never = () => () => {};
const statesOf = ({ attempts }) => attempts.map(({ state }) => state).join(' ');

describe.each(DATABASES)('on %s', (database) => {
  test('running a batch again adds only what is missing, under the same conditions', async () => {
    const [cli, corpus] = [await cliOn(database), tinyCorpus()];
    const { url, requests } = await modelServer(steadyModels);
    const batch = { corpora: [corpus], agents: ['one-shot', 'none'], models: ['wrong'], base_url: url };
    const path = batchFile(batch);
    const first = await cli.json('run', path);
    expect(first).toMatchObject({ run: 'demo', exitCode: 0, counts: { graded: 2 } });

    batchFile({ ...batch, repeats: 2 }, {}, path);
    expect(await cli.json('run', path, '--dry-run')).toMatchObject({
      existing: 2,
      attempts: [{ repeat: 2 }, { repeat: 2 }],
    });
    const { attempts } = await cli.json('run', path);
    expect(attempts).toMatchObject([
      ...first.attempts,
      { agent: 'one-shot', repeat: 2, state: 'graded' },
      { agent: 'none' },
    ]);
    expect(await cli.json('run', path)).toMatchObject({ attempts, exitCode: 0 });
    expect(requests).toHaveLength(2);

    const refused = async (what) =>
      expect(await cli('run', path)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(what) });
    batchFile({ ...batch, repeats: 3 }, { wrong: { temperature: 1 } }, path);
    await refused("changed the model's settings since demo.1");
    appendFileSync(`${corpus}/c/project.h`, '\n');
    await refused('changed the content of the corpus');
    expect((await cli.json('status')).attempts).toEqual(attempts);

    const { stdout } = await cli('status', '--attempt', '1');
    expect(stdout).toMatch(/module +lines.*twice +failed after.*x = 50.*C 100 +Rust 101.*--replay/s);
  });

  test('each endpoint has its own concurrency, and an attempt or the whole run can be cancelled', async () => {
    const cli = await cliOn(database);
    let isAnswering = false;
    const script = (request) => (isAnswering ? steadyModels(request) : never());
    const [narrow, wide] = [await modelServer(script), await modelServer(script)];
    const models = { narrow: { base_url: narrow.url, concurrency: 1 }, wide: { base_url: wide.url } };
    const path = batchFile(
      { corpora, agents: 'one-shot', models: ['narrow', 'wide'], repeats: 3, concurrency: 2 },
      models,
    );
    const running = cli.start('run', path, '--json');
    const asked = () => [narrow.requests.length, wide.requests.length];
    await until(() => expect(asked()).toEqual([1, 2]));
    expect(statesOf(await cli.json('status'))).toBe('running running planned running planned planned');

    const changed = batchFile({ corpora, agents: 'one-shot', models: ['wide'], limits: { turns: 9 } }, models);
    expect((await cli('run', changed)).stderr).toContain('changed the limits since demo.2');

    expect(await cli.json('cancel', '--attempt', '1')).toMatchObject({ cancelled: ['demo.1'] });
    await until(() => expect(asked()).toEqual([2, 2]));
    expect((await cli.json('cancel')).cancelled).toHaveLength(5);
    const { stdout, exitCode } = await running;
    expect([JSON.parse(stdout).counts.cancelled, exitCode]).toEqual([6, 0]);

    isAnswering = true;
    expect((await cli.json('run', path)).counts.cancelled).toBe(6);
    expect(asked()).toEqual([2, 2]);
    expect((await cli.json('resume', '--cancelled')).counts.graded).toBe(6);
  });

  test('the cost cap stops new attempts, and leaves them resumable', async () => {
    const cli = await cliOn(database);
    const { url } = await modelServer(steadyModels);
    // A turn costs a dollar.
    const models = { m: { base_url: url, prices: { input: 10_000, output: 0 } } };
    const path = batchFile(
      { corpora, agents: 'one-shot', models: 'm', repeats: 4, concurrency: 1, max_run_cost: 2 },
      models,
    );
    const capped = { exitCode: 0, cost: 2, counts: { graded: 2, planned: 2 }, postponed: { 'cost-cap': 2 } };
    expect(await cli.json('run', path)).toMatchObject(capped);
    expect((await cli('status', '--watch')).stdout).toMatch(/\$2.00, cap \$2.00.*resume demo --max-run-cost/s);
    expect(await cli.json('resume')).toMatchObject(capped);
    expect(await cli.json('resume', '--max-run-cost', '9')).toMatchObject({ cost: 4, counts: { graded: 4 } });
  });

  test('an endpoint on which everything errors is given up early, and can be dropped from the batch', async () => {
    const cli = await cliOn(database);
    const revoked = await modelServer(() => refusal(401, 'That key was revoked.'));
    const models = { revoked: { base_url: revoked.url } };
    const path = batchFile({ corpora, agents: 'one-shot', models: ['revoked'], repeats: 40, concurrency: 1 }, models);
    expect(await cli.json('run', path)).toMatchObject({
      exitCode: 3,
      counts: { errored: 5, planned: 35 },
      postponed: { errors: 35 },
      stderr: expect.stringMatching(/demo.1 and 4 more: .*That key was revoked/),
    });
    expect(revoked.requests).toHaveLength(5);

    batchFile({ corpora, agents: 'none' }, models, path);
    const moved = { exitCode: 0, counts: { graded: 1 }, postponed: { 'not-in-batch': 35 }, resumable: 0 };
    expect(await cli.json('run', path)).toMatchObject(moved);
    expect(await cli.json('resume')).toMatchObject(moved);
    expect(revoked.requests).toHaveLength(5);
  });

  test('an outage that passes is retried, and ends no attempt and no batch', async () => {
    const cli = await cliOn(database);
    const { url, requests } = await modelServer((_, index) =>
      index < 5 ? refusal(503, 'Overloaded.') : [call('finish')],
    );
    const models = { m: { base_url: url, timeouts: { outage: 0 } } };
    const path = batchFile({ corpora, agents: 'one-shot', models: 'm', repeats: 6, concurrency: 1 }, models);
    expect(await cli.json('run', path)).toMatchObject({ exitCode: 0, verdicts: { unsolved: 6 } });
    const error = { type: 'error', message: expect.stringContaining('Overloaded'), isRetried: true };
    expect(await cli.eventsOf('demo.1')).toContainEqual(error);
    expect(requests).toHaveLength(11);
  });
});

test('a fault that lasts is retried only so often', async () => {
  const cli = await cliOn('SQLite');
  const { url, requests } = await modelServer(() => refusal(503, 'Overloaded.'));
  const path = batchFile({ corpora, models: 'm', retries: 1 }, { m: { base_url: url, timeouts: { outage: 0 } } });
  expect(await cli.json('run', path)).toMatchObject({
    exitCode: 3,
    attempts: [{ state: 'errored', verdict: 'error' }],
  });
  expect(requests).toHaveLength(2);
});

test('SIGTERM waits for the answer that is being paid for', async () => {
  const cli = await cliOn('SQLite');
  const { url, requests } = await modelServer(async (request) => {
    running.kill('SIGTERM');
    await sleep(500);
    return steadyModels(request);
  });
  const running = cli.start('run', batchFile({ corpora, models: 'right', base_url: url }));
  expect((await running).exitCode).toBe(143);
  await untilStatus(cli, { attempts: [{ state: 'interrupted', turns: 1 }] });
  expect(requests).toHaveLength(1);
});
