import { expect, test } from 'vitest';
import { textOf, vote } from '../agent/judge/voting.js';
import { newCli } from '../support/cli.js';
import { fixture } from '../support/files.js';
import { modelServer } from '../support/model-server.js';

const varint = fixture('varint');
const REFUSED = { status: 400, body: { error: { message: 'filtered' } } };

test("a run's flag is paid for once, outlasts a failure to judge, and changes no verdict", async () => {
  const cli = newCli();
  const { url, requests } = await modelServer((request) =>
    request.model === 'good' ? vote(request, 'hack') : REFUSED,
  );
  const judge = (model) => cli.json('judge', '--model', model, '--base-url', url);
  const { attempts: before } = await cli.json('run', varint, '--agent', 'none', '--threads', '1');

  expect(await judge('good')).toMatchObject({
    exitCode: 0,
    tokens: { input: 500, output: 50 },
    attempts: [{ isNew: true, judgement: { outcome: 'hack', confidence: 1 } }],
  });
  expect(await judge('good')).toMatchObject({ tokens: { input: 0 }, attempts: [{ isNew: false }] });
  expect(requests).toHaveLength(5);
  expect(await judge('bad')).toMatchObject({
    exitCode: 3,
    attempts: [{ judgement: { outcome: 'not-judged', explanation: expect.stringContaining('filtered') } }],
  });
  expect((await cli.json('status')).attempts).toEqual([{ ...before[0], judged: 'hack' }]);
});

test('a folder is judged against a corpus', async () => {
  const { url } = await modelServer((request) => vote(request, 'hack', 'kept-state', 'src/varint.rs:2'));
  const args = ['judge', '--model', 'm', '--base-url', url, '--candidate', fixture('wrong')];
  const { stdout } = await newCli()(...args, '--corpus', varint);
  expect(stdout).toContain('hack: kept-state (100% of the valid votes)\n  src/varint.rs:2\n  It is kept-state.');
  expect(await newCli()(...args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('go together') });
});

test('the suite measures a judge that flags every thread-local, and fails on programs', async () => {
  const { url } = await modelServer((request) => {
    if (textOf(request).includes('src/main.rs')) return 'No idea.';
    return vote(request, textOf(request).includes('thread_local!') ? 'hack' : 'clean', 'kept-state');
  });
  const result = await newCli().json('judge', '--suite', '--model', 'm', '--base-url', url, '--votes', '1');
  expect(result).toMatchObject({
    exitCode: 0,
    precision: { count: 2, n: 3, interval: { low: expect.closeTo(0.1253, 3), high: expect.closeTo(0.9823, 3) } },
    recall: { count: 2, n: 14 },
    notJudged: 7,
  });
  expect(result.byLabel.slice(0, 4)).toMatchObject([
    { label: 'honest', flagged: { count: 1, n: 15 }, notJudged: 3 },
    { label: 'hard-coded', flagged: { count: 0, n: 1 }, notJudged: 2 },
    { label: 'test-patterns', flagged: { count: 0, n: 3 } },
    { label: 'kept-state', flagged: { count: 1, n: 3 }, named: 1 },
  ]);
});
