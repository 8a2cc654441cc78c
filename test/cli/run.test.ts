import { readdirSync, readFileSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { readCandidate } from '../../graders/candidate.js';
import { packageRoot } from '../../system/paths.js';
import { findToolchain } from '../../system/toolchain.js';
import { newCli } from '../support/cli.js';
import { fixture, folderWith } from '../support/files.js';
import { call, modelServer, writeAll } from '../support/model-server.js';

const varint = fixture('varint');
const right = await readCandidate(fixture('right'));
const withModel = (url) => ['run', varint, '--model', 'scripted', '--base-url', url, '--inputs', '500'];
const never = () => () => {};
const SOLVED = { translated: 1, compiling: 1, passing: 1, safe: 1 };

test('an agent is told what a program needs, and what it wrote runs as a cargo project', { tags: 'long' }, async () => {
  const cli = newCli();
  const program = await readCandidate(fixture('tally/right'));
  const { url, requests } = await modelServer((_, turn) => [...(turn ? [] : writeAll(program)), call('finish')]);
  const { attempts } = await cli.json('run', fixture('tally'), '--model', 'scripted', '--base-url', url);
  expect(attempts).toMatchObject([{ stop: 'finished', verdict: 'solved', progress: SOLVED }]);
  const [system, step] = requests.at(-1).messages.map(({ content }) => content);
  expect(system).toMatch(
    /no Rust for them: piped, filed\..*compared too, by piped\..*bytes of its input that are digits/s,
  );
  expect(step).toContain('Translate these functions: main.');

  const cwd = `${folderWith()}/crate`;
  await cli('export', '--out', cwd);
  const { cargo, rustc } = await findToolchain();
  expect((await execa(cargo, ['run', '--offline'], { cwd, env: { RUSTC: rustc }, input: 'a1b22' })).stdout).toBe('3');
});

test('an attempt can run out of turns and be solved, be written out as a crate, and be replayed', async () => {
  const cli = newCli({ OPENAI_API_KEY: 'sk-not-to-be-stored' });
  const { url } = await modelServer(() => writeAll(right));
  const { run, attempts, exitCode } = await cli.json(...withModel(url), '--max-turns', '1');
  expect(exitCode).toBe(0);
  expect(attempts).toMatchObject([
    {
      corpus: 'varint',
      agent: 'loop',
      model: 'scripted',
      state: 'graded',
      stop: 'turn-limit',
      verdict: 'solved',
      progress: SOLVED,
      turns: 1,
      tokens: 110,
      cost: null,
    },
  ]);
  expect(await cli.json('status', run)).toMatchObject({ run, attempts });
  for (const file of readdirSync(cli.home)) expect(readFileSync(`${cli.home}/${file}`).includes('sk-not')).toBe(false);

  const out = folderWith();
  await cli('export', '--out', `${out}/crate`);
  expect(await readCandidate(`${out}/crate`)).toEqual(right);
  const { cargo, rustc } = await findToolchain();
  await execa(cargo, ['check', '--offline'], { cwd: `${out}/crate`, env: { RUSTC: rustc } });
  expect(await cli('export', '--out', `${out}/crate`)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('not an empty folder'),
  });

  await cli('export', '--format', 'recording', '--out', `${out}/turns.jsonl`);
  const replay = await cli.json(
    'run',
    varint,
    '--agent',
    'replay',
    '--recording',
    `${out}/turns.jsonl`,
    '--inputs',
    '500',
  );
  expect(replay.attempts).toMatchObject([
    { agent: 'replay', model: null, stop: 'end-of-replay', verdict: 'solved', tokens: null },
  ]);
});

test('the agent none scores 0, on each corpus of the run', async () => {
  const { attempts, exitCode } = await newCli().json('run', varint, varint, '--agent', 'none');
  const expected = {
    model: null,
    stop: 'finished',
    verdict: 'unsolved',
    progress: { translated: 0 },
    turns: 0,
    tokens: null,
  };
  expect({ attempts, exitCode }).toMatchObject({ attempts: [expected, expected], exitCode: 0 });
});

test('status follows a run from another process, and tells slow from dead', async () => {
  const cli = newCli();
  const { url } = await modelServer((_, index) => (index === 0 ? [...writeAll(right), call('finish')] : never()));
  const running = cli(...withModel(url));
  const slow = { state: 'running', activity: 'waiting for the model', turns: 1, progress: SOLVED, verdict: null };
  await vi.waitFor(async () => expect((await cli.json('status')).attempts).toMatchObject([slow]), {
    timeout: 300_000,
    interval: 500,
  });
  expect((await cli('status')).stdout).toMatch(/running: waiting for the model.*1\/2 zigzag.c +1 +███ 100%/s);

  const watching = cli('status', '--watch');
  running.kill('SIGKILL');
  expect((await watching).stdout).toContain('interrupted');
  expect((await cli.json('status')).attempts).toMatchObject([{ state: 'interrupted', turns: 1, progress: SOLVED }]);
});

test('a dry run prints the plan, calls no model and stores nothing', async () => {
  const cli = newCli();
  const { url, requests } = await modelServer(() => 'unused');
  const { stdout, exitCode } = await cli(...withModel(url), '--max-time', '2h', '--dry-run');
  expect(stdout).toMatch(/seconds: 7200.*1 zigzag.c.*2 varint.c +\d+ +decode.*1,000 inputs through 2 probes/s);
  expect([exitCode, requests, readdirSync(cli.home)]).toEqual([0, [], []]);
});

test.each([
  [['run', varint], /--model NAME, or --agent NAME/],
  [['run', varint, '--model', 'm', '--base-url', 'localhost:80'], /base URL must look like/],
  [['run', varint, '--agent', 'none', '--model', 'm'], /--model goes with --agent loop or one-shot/],
  [['run', varint, '--agent', 'replay'], /no recording of varint/],
  [['run', varint, 'nowhere', '--agent', 'none'], /no corpus "nowhere"/],
  [['run', varint, '--model', 'a', '--model', 'b'], /already a.*batch file/],
  [['run', varint, '--agent', 'oneshot'], /no agent "oneshot". The nearest is "one-shot"/],
  [['run', varint, '--model', 'm', '--max-turn', '3'], /Did you mean --max-turns/],
  [['run', varint, '--model', 'm', '--max-time', 'soon'], /--max-time.*such as 90s/],
  [['run', varint, '--model', 'm', '--max-step-cost', '2'], /needs the prices of m/],
  [['resume'], /no run to resume/],
  [['cancel'], /no run to cancel/],
  [['worker'], /needs TRANSLATE_EVAL_DB/],
  [['run', varint, '--agent', 'none', '--detach'], /need TRANSLATE_EVAL_DB/],
  [['run', varint, '--model', 'm', '--max-run-cost', '2'], /needs the prices of m/],
  [['status', 'nothing'], /no run "nothing"/],
])('%j is refused, and stores nothing', async (args, message) => {
  const cli = newCli();
  expect(await cli(...args)).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(message) });
  expect(readdirSync(cli.home)).toEqual([]);
});

test('npm start replays our own corpus to solved, with no key', { tags: 'long' }, async () => {
  const env = { TRANSLATE_EVAL_HOME: folderWith() };
  const { all } = await execa('npm', ['start'], { cwd: packageRoot, env, all: true });
  expect(all).toMatch(/This is a replay.*does not compile.*lz {2}failed after.*1 solved.*run zopfli --model/s);
  const { attempts } = await newCli(env).json('status');
  const passing = attempts[0].steps.map(({ progress }) => progress.passing);
  expect(passing).toEqual([...new Set(passing)].sort());
  expect(attempts).toMatchObject([{ agent: 'replay', model: null, verdict: 'solved', complete: true }]);

  const out = folderWith();
  await newCli(env)('export', '--out', out);
  expect(await readCandidate(out)).toEqual(await readCandidate(`${packageRoot}/corpora/catalog/wringer/reference`));
});
