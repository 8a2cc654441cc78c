// @module-tag long
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { query, startPostgres } from '../../scripts/postgres.js';
import { packageRoot } from '../../system/paths.js';
import { batchFile, cliOn, essence, steadyModels, tinyCorpus, until } from '../support/batch.js';
import { folderWith } from '../support/files.js';
import { call, modelServer } from '../support/model-server.js';
import { descendantsOf } from '../support/processes.js';

const WORKER = ['worker', '--lock-time', '3s', '--threads', '1'];

test('60 attempts end once each, as if undisturbed, while workers are killed and paused and PostgreSQL restarts', async () => {
  const server = await startPostgres();
  onTestFinished(server[Symbol.asyncDispose]);
  const corpus = tinyCorpus();
  // The 60 need 180 answers. Those past a ration are slow, so that the fastest machine has work left for the last blow.
  let ration = Infinity;
  const { url } = await modelServer((request, index) => sleep(index < ration ? 200 : 3000, steadyModels(request)));
  const batch = { corpora: [corpus], models: ['right', 'wrong', 'lazy'], base_url: url, concurrency: 6 };
  const calm = await cliOn('SQLite');
  const expected = (await calm.json('run', batchFile(batch))).attempts;
  expect(expected.map(({ verdict }) => verdict)).toEqual(['solved', 'unsolved', 'unsolved']);

  const cli = await cliOn(server.url, { TMPDIR: folderWith() });
  expect(await cli.json('run', batchFile({ ...batch, repeats: 20 }), '--detach')).toMatchObject({
    counts: { planned: 60 },
  });
  rmSync(corpus, { recursive: true });
  const hire = () => cli.start(...WORKER, '--attempts', '2', '--verdicts', '1');
  const workers = [hire(), hire(), hire()];

  const count = async (from) => Number((await query(server.url, `select count(*) from ${from}`))[0].count);
  const heldBy = ({ pid }) => count(`attempts join workers on workers.id = worker where pid = ${pid}`);
  const replace = (signal) => async (index) => {
    workers[index].kill(signal);
    expect((await workers[index]).exitCode).toBe(signal === 'SIGTERM' ? 0 : undefined);
    workers[index] = hire();
  };
  const pause = async (index) => {
    workers[index].kill('SIGSTOP');
    await until(async () => expect(await heldBy(workers[index])).toBe(0));
    workers[index].kill('SIGCONT');
  };
  const restart = (signal) => async () => {
    await server.stop(signal);
    await sleep(2000);
    await server.start();
  };
  const blows = [
    replace('SIGKILL'),
    pause,
    restart('SIGQUIT'),
    replace('SIGKILL'),
    replace('SIGTERM'),
    restart('SIGINT'),
    pause,
  ];
  const chances = fc.sample(fc.noBias(fc.tuple(fc.nat(2), fc.nat(500))), { seed: 5, numRuns: blows.length });
  for (const [number, blow] of blows.entries()) {
    const [index, delay] = chances[number];
    ration = 40 + 17 * number;
    await until(async () => expect(await count("attempts where state = 'graded'")).toBeGreaterThan(3 * number));
    await sleep(delay);
    await until(async () => expect(await heldBy(workers[index])).toBeGreaterThan(0));
    await blow(index);
  }
  ration = Infinity;

  const { attempts } = await cli.json('status', '--watch');
  expect(attempts).toHaveLength(60);
  let takenOver = 0;
  for (const [index, attempt] of attempts.entries()) {
    const { id, repeat: _repeat, seconds: _seconds, ...same } = expected[index % 3];
    expect(attempt).toMatchObject(same);
    const events = await cli.eventsOf(attempt.id);
    expect(essence(events)).toEqual(essence(await calm.eventsOf(id)));
    takenOver += Number(events.filter(({ type }) => type === 'start').length > 2);
  }
  expect(takenOver).toBeGreaterThan(2);
  expect(workers.map(({ exitCode }) => exitCode)).toEqual([null, null, null]);
});

test('a worker that wakes after losing its attempt writes nothing more to it, and SIGTERM hands one back', async () => {
  const cli = await cliOn('PostgreSQL');
  const { url, requests } = await modelServer(async (request, index) => {
    if (index === 0) first.kill('SIGSTOP');
    if (index === 1) second.kill('SIGTERM');
    await sleep(300);
    return index === 0 ? [call('write_file', { path: 'src/lib.rs', content: '// stale' })] : steadyModels(request);
  });
  await cli('run', batchFile({ corpora: [tinyCorpus()], models: 'right', base_url: url }), '--detach');
  const first = cli.start(...WORKER);
  await until(() => expect(requests).toHaveLength(1));

  // With so long a lock, only handing back can free the attempt in time.
  const second = cli.start('worker', '--lock-time', '1h');
  expect((await second).exitCode).toBe(0);
  expect((await cli.json('status')).attempts).toMatchObject([{ turns: 1, worker: null }]);

  first.kill('SIGCONT');
  expect((await cli.json('status', '--watch')).attempts).toMatchObject([{ verdict: 'solved', turns: 3 }]);
  expect(JSON.stringify(await cli.eventsOf('demo.1'))).not.toContain('stale');
  expect(requests).toHaveLength(4);
});

test('a worker that lacks a key leaves those attempts to others', async () => {
  const { url } = await modelServer(steadyModels);
  const cli = await cliOn('PostgreSQL');
  const batch = { corpora: [tinyCorpus()], agents: ['one-shot', 'none'], models: 'm' };
  await cli('run', batchFile(batch, { m: { base_url: url, key_variable: 'RARE_KEY' } }), '--detach');
  expect((await cli('status')).stdout).toContain('No worker is at it');

  expect(await cli('worker', '--until-idle')).toMatchObject({
    exitCode: 0,
    stderr: expect.stringMatching(/leaving .* Set RARE_KEY/),
  });
  expect((await cli.json('status')).attempts).toMatchObject([{ state: 'planned' }, { state: 'graded' }]);
  await (await cliOn(cli.where, { RARE_KEY: 'key' }))('worker', '--until-idle');
  expect((await cli.json('status')).counts.graded).toBe(2);
});

test('an attempt that loses its worker goes before those that have not begun, which are queued if no one has', async () => {
  const cli = await cliOn('PostgreSQL');
  const { url, requests } = await modelServer(() => () => {});
  await cli(
    'run',
    batchFile({ corpora: [tinyCorpus()], models: 'm', base_url: url, repeats: 3, concurrency: 1 }),
    '--detach',
  );
  // As if `run` had died between storing and queueing.
  await query(cli.where, 'drop schema bullmq cascade');

  for (const [index, signal] of ['SIGKILL', 'SIGINT', 'SIGKILL'].entries()) {
    const worker = cli.start(...WORKER);
    await until(() => expect(requests).toHaveLength(index + 1));
    worker.kill(signal);
    await worker;
  }
  expect((await cli.json('status')).attempts.map(({ state }) => state)).toEqual(['interrupted', 'planned', 'planned']);
});

test('a worker whose disk fills up hands its attempt back with no error, and ends', async () => {
  const [cli, disk] = [await cliOn('PostgreSQL'), folderWith()];
  const { url } = await modelServer((request) => {
    const [inside] = descendantsOf(sick.pid);
    expect(() => writeFileSync(`/proc/${inside}/root${disk}/ballast`, Buffer.alloc(120e6))).toThrow('ENOSPC');
    return steadyModels(request);
  });
  await cli(
    'run',
    batchFile({ corpora: [tinyCorpus()], agents: 'one-shot', models: 'wrong', base_url: url }),
    '--detach',
  );
  const onSmallDisk = ['--dev-bind', '/', '/', '--die-with-parent', '--size', '110000000', '--tmpfs', disk];
  const command = [process.execPath, join(packageRoot, 'dist/cli/main.js'), 'worker', '--until-idle'];
  const sick = execa('bwrap', [...onSmallDisk, ...command], { env: { ...cli.env, TMPDIR: disk }, reject: false });
  expect(await sick).toMatchObject({ exitCode: 3, stderr: expect.stringContaining('less than 100 MB free') });

  await cli('worker', '--until-idle');
  expect((await cli.json('status')).attempts).toMatchObject([{ verdict: 'unsolved', turns: 1 }]);
  expect((await cli.eventsOf('demo.1')).map(({ type }) => type)).not.toContain('error');
});
