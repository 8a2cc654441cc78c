import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterEach, expect, test, vi } from 'vitest';
import { grade, InputError, readCrate, readEvents, readReport, readStatus, resume, run } from '../index.js';
import { packageRoot } from '../system/paths.js';
import { steadyModels, tinyCorpus } from './support/batch.js';
import { candidateWith, folderWith } from './support/files.js';
import { modelServer } from './support/model-server.js';
import { sampleCli } from './support/sample.js';

afterEach(() => vi.unstubAllEnvs());

test("the manual's example passes the type checker, runs, and ends by itself", async () => {
  const [, example] = /```ts\n(.*?)```/s.exec(readFileSync(join(packageRoot, 'docs/library.md'), 'utf8'));
  const cwd = folderWith({ 'example.mts': example });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(packageRoot, join(cwd, 'node_modules/translate-eval'));
  symlinkSync(tinyCorpus(), join(cwd, 'my-corpus'));
  const wrong = candidateWith({ twice: 'let x = p.draw_int("x", 0, 99); p.emit_int("y", x);' });
  symlinkSync(folderWith(wrong), join(cwd, 'my-port'));
  const { url } = await modelServer((request) => steadyModels({ ...request, model: 'right' }));
  writeFileSync(join(cwd, 'models.yaml'), `qwen3-coder: { base_url: "${url}" }`);

  const tsc = join(packageRoot, 'node_modules/typescript/bin/tsc');
  await execa({ cwd })('node', [tsc, '--strict', '--skipLibCheck', '--module', 'nodenext', 'example.mts']);
  const { all } = await execa({ cwd, all: true, env: { TRANSLATE_EVAL_HOME: folderWith() } })('node', ['example.mjs']);
  expect(all.split('\n')).toEqual([
    'my port is unsolved, with 0 passing',
    'first.1 has stopped',
    'qwen3-coder is solved after 3 turns, with src/lib.rs,src/probes.rs',
    'the solve rate is 1',
  ]);
});

test('what is read is what the commands print, and resuming a finished run changes nothing', async () => {
  const cli = await sampleCli();
  vi.stubEnv('TRANSLATE_EVAL_HOME', cli.home);
  const { attempts } = await cli.json('status');
  expect(await readStatus()).toMatchObject({ run: 'sample', attempts });
  expect(await resume('sample')).toMatchObject({ run: 'sample', attempts });
  await expect(readCrate('sample.4')).rejects.toThrow('There is no attempt "sample.4"');
  await expect(readStatus('simple')).rejects.toThrow(InputError);
});

test('wrong settings are refused by their key, and nothing is stored', async () => {
  vi.stubEnv('TRANSLATE_EVAL_HOME', folderWith());
  const running = run({ name: 'first', corpora: ['wringer'], agents: ['none'], repeats: 0, judge: undefined });
  await expect(running).rejects.toEqual(new InputError("The batch's repeats must be a whole number above 0"));
  await expect(readEvents('first.1')).rejects.toEqual(new InputError('There is no run to read yet.'));
});

test.each([
  [() => grade('wringer', '.', { inputs: -1 }), /^The option inputs of grade must be a whole number from 1/],
  [() => grade('wringer', '.', { inputs: Number.NaN }), /inputs of grade must be a whole number/],
  [() => grade('wringer', '.', { input: 5 }), /^grade has no option "input".*inputs/],
  [() => run('nightly.yaml', { threads: 0 }), /threads of run must be a whole number/],
  [() => resume(undefined, { onEvent: 'log' }), /onEvent of resume must be a function/],
  [() => readReport([], { k: [1, 0] }), /k of readReport must be a whole number/],
  [() => readReport([], { curve: 'x' }), /curve of readReport must be one of/],
  [() => readReport('nightly'), /takes a list of runs/],
])('a wrong option is refused before anything is done: %s', async (call, words) => {
  await expect(call()).rejects.toSatisfy((error) => error instanceof InputError && words.test(error.message));
});
