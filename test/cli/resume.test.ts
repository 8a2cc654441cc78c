// @module-tag long
import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { readCandidate } from '../../graders/candidate.js';
import { functionPairs } from '../../jobs/function-pairs.js';
import { readEvents } from '../../store/log.js';
import { openStore } from '../../store/open.js';
import { essence } from '../support/batch.js';
import { newCli } from '../support/cli.js';
import { fixture, folderWith } from '../support/files.js';
import { call, modelServer, writeAll } from '../support/model-server.js';
import { descendantsOf, isRunning } from '../support/processes.js';

const [right, wrong] = await Promise.all(['right', 'wrong'].map((name) => readCandidate(fixture(name))));
const running = (url, corpus = fixture('varint')) => [
  'run',
  corpus,
  '--model',
  'm',
  '--base-url',
  url,
  '--inputs',
  '200',
];
const until = (check) => vi.waitFor(check, { timeout: 300_000, interval: 5 });

async function eventsIn({ home }) {
  await using store = await openStore(`${home}/results.sqlite`);
  const { id } = await store.selectFrom('attempts').select('id').executeTakeFirstOrThrow();
  return await readEvents(store, id);
}

const TURNS = {
  'Step 1': [[call('list_files')], 'Let me think.', [call('finish')]],
  'Step 2': [
    [...writeAll(wrong), call('check'), call('test', { probe: 'decode' })],
    [call('edit_file', { path: 'src/varint.rs', old: '', new: '// Appended once.\n' }), call('test')],
    [call('finish')],
  ],
  repair: [[call('edit_file', { path: 'src/varint.rs', old: 'take(4)', new: 'take(5)' })], [call('finish')]],
};

/** It goes by the conversation alone, so it answers a repeated request as it did before. */
function steadyModel({ messages }) {
  const [, turns] = Object.entries(TURNS).find(([title]) => messages[1].content.split('\n')[0].includes(title));
  return turns[messages.filter(({ role }) => role === 'assistant').length];
}

test('an attempt that is killed at random moments ends as an undisturbed one does', async () => {
  const [calm, stormy] = [newCli(), newCli({ TMPDIR: folderWith() })];
  const undisturbed = await modelServer(steadyModel);
  const [expected] = (await calm.json(...running(undisturbed.url))).attempts;
  expect(expected).toMatchObject({ verdict: 'solved', turns: 8, tokens: 880 });

  const { url, requests } = await modelServer(steadyModel);
  const kills = fc.sample(fc.noBias(fc.tuple(fc.constantFrom('SIGKILL', 'SIGINT'), fc.nat(1000))), {
    seed: 4,
    numRuns: 8,
  });
  for (const [index, [signal, share]] of kills.entries()) {
    const committed = index === 0 ? 0 : (await eventsIn(stormy)).filter(({ type }) => type === 'turn').length;
    const before = requests.length;
    const victim = index === 0 ? stormy(...running(url)) : stormy('resume');
    let said = '';
    victim.stderr.on('data', (chunk) => {
      said += chunk;
    });
    await Promise.race([
      victim,
      until(() => expect(requests.length > before || (committed === 8 && said !== '')).toBe(true)),
    ]);
    await sleep(2500 * (share / 1000) ** 3);
    const family = descendantsOf(victim.pid);
    victim.kill(signal);
    await victim;
    await until(() => expect(family.filter(isRunning)).toEqual([]));

    // It asked for the first turn that the log lacked, and went on exactly as the undisturbed one.
    const asked = requests.slice(before).map(({ messages }) => messages);
    expect(asked).toEqual(
      undisturbed.requests.slice(committed, committed + asked.length).map(({ messages }) => messages),
    );
  }

  const { attempts, exitCode } = await stormy.json('resume');
  const { id: _id, seconds: _seconds, ...same } = expected;
  expect({ attempts, exitCode }).toMatchObject({ attempts: [same], exitCode: 0 });
  const events = await eventsIn(stormy);
  expect(essence(events)).toEqual(essence(await eventsIn(calm)));
  expect(events.filter(({ type }) => type === 'start').length).toBeGreaterThan(3);
});

test("an endpoint's failure is not the model's, and one of two processes goes on from it", async () => {
  const [cli, corpus] = [newCli(), folderWith()];
  cpSync(fixture('varint'), corpus, { recursive: true });
  const revoked = { status: 401, body: { error: { message: 'That key was revoked.' } } };
  const first = await modelServer((_, index) => (index === 0 ? writeAll(right) : revoked));
  expect(await cli.json(...running(first.url, corpus))).toMatchObject({
    exitCode: 3,
    attempts: [{ state: 'errored', stop: 'error', verdict: 'error', turns: 1 }],
    stderr: expect.stringContaining('That key was revoked.'),
  });
  expect(await cli('regrade')).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('no grade yet') });

  // It goes on with the corpus that it began with.
  appendFileSync(`${corpus}/c/zigzag.c`, '#error');

  const moved = await modelServer(() => [call('finish')]);
  const files = folderWith({ 'other.yaml': 'm: { model: other }', 'mended.yaml': 'm: { temperature: 0.5 }' });
  expect((await cli('resume', '--models', `${files}/other.yaml`)).stderr).toContain('the attempt began with m');
  const again = () => cli('resume', '--base-url', moved.url, '--models', `${files}/mended.yaml`);
  const both = await Promise.all([again(), again()]);
  expect(both.map(({ exitCode }) => exitCode)).toEqual([0, 0]);
  expect(moved.requests.map(({ temperature }) => temperature)).toEqual([0.5, 0.5]);
  expect((await cli.json('status')).attempts).toMatchObject([
    { state: 'graded', stop: 'finished', verdict: 'solved', turns: 3, tokens: 330, error: null },
  ]);

  // The corpus turns out to have been wrong, and is mended.
  cpSync(fixture('varint'), corpus, { recursive: true });
  writeFileSync(`${corpus}/c/zigzag.c`, `\n\n\n${readFileSync(`${corpus}/c/zigzag.c`)}`);
  const [{ id, grades }] = (await cli.json('regrade', '--inputs', '100')).attempts;
  expect(grades.map(({ verdict }) => verdict)).toEqual(['solved', 'solved']);
  expect(grades[1].corpusHash).not.toBe(grades[0].corpusHash);
  await using store = await openStore(`${cli.home}/results.sqlite`);
  const { c } = (await functionPairs(store, id)).find(({ name }) => name === 'zigzag_decode');
  expect(c.text).toMatch(/^int32_t zigzag_decode.*}$/s);
  expect(moved.requests).toHaveLength(2);
});
