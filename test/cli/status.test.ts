import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { appendEvents } from '../../store/log.js';
import { packageRoot } from '../../system/paths.js';
import { newCli } from '../support/cli.js';
import { assignmentOf, START, storeWithRun, turn } from '../support/store.js';

const LONG = 'a-provider/a-model-with-a-very-long-name-instruct-2026-01-';
const STEP = 'a_module_with_a_long_name.c, part 2 of 3';

async function busyRun(count) {
  const cli = newCli();
  const assignments = Array.from({ length: count }, (_, index) => {
    const endpoint = { name: `${LONG}0${index % 3}`, model: 'm', baseUrl: 'http://127.0.0.1:9' };
    return assignmentOf(
      { agent: 'one-shot', endpoint, limits: { attempt: {}, step: {} } },
      'a-corpus-with-a-long-name',
    );
  });
  const { store, ids, take } = await storeWithRun(`${cli.home}/results.sqlite`, assignments);
  const begun = [START, { type: 'plan', steps: Array(12).fill(STEP) }, { type: 'step', title: STEP }];
  await appendEvents(store, await take(ids.at(-1)), [...begun, turn({ input: 12e6, output: 1 }, { cost: 123.45 })]);
  const error = { type: 'error', message: `\x1b[2J${'The endpoint said no. '.repeat(9)}`, isRetried: false };
  await appendEvents(store, await take(ids.at(-2)), [error]);
  await store
    .updateTable('attempts')
    .set({ activity: 'fuzzing '.repeat(20) })
    .execute();
  return cli;
}

const widest = (text) => Math.max(...text.split('\n').map((line) => line.length));

test('a thousand attempts fit on a page of 80 columns, with what needs attention among them', async () => {
  const cli = await busyRun(1000);
  const { stdout } = await cli('status');
  expect(widest(stdout)).toBeLessThanOrEqual(80);
  expect(stdout.split('\n').length).toBeLessThan(45);
  expect(stdout).toContain('998 planned · 1 running · 0 graded · 1 errored');
  expect(stdout).toMatch(/^ 999 .* errored\n +\ufffd\[2JThe endpoint said no/m);
  expect(stdout).toMatch(/^1000 .* 1\/12 .* 1 +12M +\$123.45\n +a_module.*: fuzzing.*, idle 0:\d\d$/m);
  expect(stdout).toMatch(/1 worker: \S+ has 2/);

  expect((await cli('status', '--all')).stdout.split('\n').length).toBeGreaterThan(1000);
  for (const attempt of ['999', '1000']) {
    expect(widest((await cli('status', '--attempt', attempt)).stdout)).toBeLessThanOrEqual(80);
  }
});

test('a terminal gets colour, unless NO_COLOR is set', async () => {
  const { home } = await busyRun(3);
  const command = `'${process.execPath}' '${join(packageRoot, 'dist/cli/main.js')}' status`;
  const onTerminal = async (more) => {
    const env = { PATH: process.env.PATH, TERM: 'xterm-256color', TRANSLATE_EVAL_HOME: home, ...more };
    return (await execa('script', ['-qec', command, '/dev/null'], { env, extendEnv: false })).stdout;
  };
  expect(await onTerminal({})).toContain('\x1b[31merrored');
  expect(await onTerminal({ NO_COLOR: '1' })).not.toContain('\x1b');
});
