// @module-tag long
import { randomUUID } from 'node:crypto';
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { readCandidate } from '../../../graders/candidate.js';
import { readEvents } from '../../../store/log.js';
import { openStore } from '../../../store/open.js';
import { packageRoot } from '../../../system/paths.js';
import { newCli } from '../../support/cli.js';
import { fixture, folderWith } from '../../support/files.js';

const KEY = 'sk-not-to-be-stored';
const right = await readCandidate(fixture('right'));
const PATIENT = { timeout: 300_000, interval: 500 };
const run = (corpus, command) => ['run', corpus, '--inputs', '200', '--agent', 'command', '--command', command];

async function outputOf(home, id) {
  await using store = await openStore(join(home, 'results.sqlite'));
  const events = await readEvents(store, id);
  return events.flatMap((event) => (event.type === 'output' ? event.text : [])).join('');
}

/** Leaves a process in a session of its own, which `isRunning` finds by its argument. */
const daemon = (mark) => `setsid sh -c 'while sleep 1; do :; done' ${mark} <&- >&- 2>&- &`;

function isRunning(mark) {
  return readdirSync('/proc').some((pid) => {
    try {
      return readFileSync(`/proc/${pid}/cmdline`, 'utf8').endsWith(`\0${mark}\0`);
    } catch {
      return false;
    }
  });
}

test('a script solves the task with check and test, sees nothing private, and leaves no process or key', async () => {
  const [mark, folder] = [randomUUID(), folderWith({ 'shared/note': 'shared\n', 'unshared/note': 'private\n' })];
  const [corpus, home] = [join(folder, 'shared/corpus'), join(folder, 'shared/results')];
  cpSync(fixture('varint'), corpus, { recursive: true });
  cpSync(fixture('right'), join(corpus, 'reference'), { recursive: true });
  cpSync(fixture('right'), join(folder, 'shared/answer'), { recursive: true });
  symlinkSync('results', join(folder, 'shared/alias'));
  const hidden = [corpus, home, `${folder}/shared/alias/`, `${folder}/unshared`, process.env.TRANSLATE_EVAL_CACHE];
  const script = `#!/bin/sh
    ${daemon(mark)}
    say() { "$@" >/dev/null 2>&1; echo "$*: $?"; }
    echo 'not Rust' > src/lib.rs; say check
    say bash -c 'test zigzag'; say sh -c 'test zigzag'
    cp -r shared/answer/src .; echo "// $KEY" >> src/lib.rs
    say check; say test; say te-test zigzag; say te-test nothing; say cargo check --offline
    say test -f TASK.md; say test -f nothing; say bash -c 'test -d c'
    say touch TASK.md; say touch c/new; say touch shared/new; say touch ~/new
    echo "key: $KEY, other: $OTHER" > /dev/stderr
    echo "seen: $(find ${hidden.join(' ')} ${packageRoot} -type f 2>/dev/null)"
    say grep -l 'cli/mai[n]' /proc/*/cmdline | tail -c 4`;
  writeFileSync(join(folder, 'agent.sh'), script, { mode: 0o755 });

  const env = { TRANSLATE_EVAL_HOME: home, KEY, OTHER: 'not passed' };
  const flags = ['--share', 'shared', '--env', 'KEY', '--model', 'some-model', '--json'];
  const main = join(packageRoot, 'dist/cli/main.js');
  const { stdout } = await execa(process.execPath, [main, ...run(corpus, './agent.sh'), ...flags], {
    cwd: folder,
    env,
  });
  const [attempt] = JSON.parse(stdout).attempts;
  expect((await outputOf(home, attempt.id)).split('\n')).toEqual([
    ...['check: 1', 'bash -c test zigzag: 1', 'sh -c test zigzag: 1'],
    ...['check: 0', 'test: 0', 'te-test zigzag: 0', 'te-test nothing: 1', 'cargo check --offline: 0'],
    ...['test -f TASK.md: 0', 'test -f nothing: 1', 'bash -c test -d c: 0'],
    ...['touch TASK.md: 1', 'touch c/new: 1', 'touch shared/new: 1', expect.stringMatching(/new: 0$/)],
    ...['key: [KEY], other: ', 'seen: ', ': 1', ''],
  ]);
  expect(attempt).toMatchObject({
    agent: 'command',
    model: 'some-model',
    stop: 'finished',
    verdict: 'solved',
    turns: null,
    tokens: null,
    cost: null,
  });
  expect(isRunning(mark)).toBe(false);
  for (const file of readdirSync(home)) expect(readFileSync(join(home, file)).includes(KEY)).toBe(false);
});

test('kill -9 ends the tree, a crash is an error, and each resume starts on the last snapshot', async () => {
  const [mark, cli] = [randomUUID(), newCli({ TMPDIR: folderWith() })];
  const answer = folderWith(right);
  const command = `
    if [ -f src/crashed.rs ]; then rm src/crashed.rs
    elif [ -s src/lib.rs ]; then touch src/crashed.rs; echo out of credit; exit 7
    else ${daemon(mark)} cp -r ${answer}/src .; sleep 600; fi`;
  const running = cli(...run(fixture('varint'), command), '--share', answer);
  const latest = async () => (await cli.json('status')).attempts[0];
  await vi.waitFor(async () => expect((await latest()).progress).toMatchObject({ passing: 1 }), PATIENT);
  expect(isRunning(mark)).toBe(true);
  running.kill('SIGKILL');
  await running;
  await vi.waitFor(() => expect(isRunning(mark)).toBe(false), PATIENT);
  const { seconds } = await latest();

  expect(await cli.json('resume')).toMatchObject({
    exitCode: 3,
    attempts: [{ state: 'errored', stop: 'error', error: expect.stringMatching(/exited with 7.*out of credit/s) }],
  });
  const { attempts } = await cli.json('resume');
  expect(attempts).toMatchObject([{ stop: 'finished', verdict: 'solved', turns: null }]);
  expect(attempts[0].seconds).toBeGreaterThan(seconds);
});

test('a script that ends with a failing test has not crashed, and is graded', async () => {
  const answer = folderWith(await readCandidate(fixture('wrong')));
  const { attempts } = await newCli().json(...run(fixture('varint'), `cp -r ${answer}/src .; test`), '--share', answer);
  expect(attempts).toMatchObject([{ state: 'graded', stop: 'finished', verdict: 'unsolved' }]);
});

test('a program installed under the home runs with no flag, until its time is up', async () => {
  const home = folderWith({
    'node/lib/node_modules/agent/cli.js': "#!/usr/bin/env node\nrequire('./work.js');",
    'node/lib/node_modules/agent/work.js': "console.log('working'); setInterval(() => {}, 1000);",
  });
  chmodSync(join(home, 'node/lib/node_modules/agent/cli.js'), 0o755);
  mkdirSync(join(home, 'node/bin'));
  symlinkSync('../lib/node_modules/agent/cli.js', join(home, 'node/bin/some-agent'));
  const RUSTUP_HOME = process.env.RUSTUP_HOME ?? join(process.env.HOME, '.rustup');
  const cli = newCli({ HOME: home, RUSTUP_HOME, PATH: `${home}/node/bin:${process.env.PATH}` });
  const { attempts } = await cli.json(...run(fixture('varint'), 'some-agent'), '--max-time', '4s');
  expect(attempts).toMatchObject([{ state: 'graded', stop: 'time-limit', model: null }]);
  expect(await outputOf(cli.home, attempts[0].id)).toBe('working\n');
});

test.each([
  [['no-such-program'], /no no-such-program on the PATH/],
  [['./no-such-script'], /does not exist/],
  [['echo "'], /not a valid shell line/],
  [['true', '--max-turns', '3'], /cannot be enforced.*Only --max-time can/],
  [['true', '--no-sandbox'], /needs the sandbox/],
  [['true', '--env', 'NOT_SET'], /NOT_SET, which is not set/],
  [[`echo ${KEY}`, '--env', 'KEY'], /holds the value of KEY/],
  [['true', '--share', join(packageRoot, 'corpora/catalog/wringer')], /no agent may see/],
])('%j is refused, and nothing is stored', async ([command, ...flags], message) => {
  const cli = newCli({ KEY });
  const result = await cli(...run(fixture('varint'), command), ...flags);
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
  expect(readdirSync(cli.home)).toEqual([]);
});
