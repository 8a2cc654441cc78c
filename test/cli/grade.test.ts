import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { newCli } from '../support/cli.js';
import { corpusWith, fixture, folderWith } from '../support/files.js';

const cli = newCli();
const [varint, right] = [fixture('varint'), fixture('right')];

test('a right translation is solved, on all the inputs that the corpus asks for', async () => {
  expect(await cli.json('grade', varint, right)).toMatchObject({
    exitCode: 0,
    verdict: 'solved',
    complete: true,
    progress: { translated: 1, compiling: 1, passing: 1, safe: 1 },
    probes: [
      { name: 'zigzag', status: 'passed', inputs: 100_000, excluded: 0 },
      { name: 'decode', status: 'passed', inputs: 1_000_000, excluded: 0 },
    ],
    provenance: { sandboxed: true, rustc: expect.stringContaining('rustc 1.') },
  });
});

test('a wrong one is unsolved, with a shrunk counterexample', async () => {
  const { exitCode, stdout } = await cli('grade', varint, fixture('wrong'));
  expect(exitCode).toBe(1);
  expect(stdout).toContain('  in = 80 80 80 80 00\n  read (emit 1)   C 5   Rust 0\n');
  expect(stdout).toContain('unsolved\ntranslated 100% · compiling 100% · passing 14% · safe 14%');
});

test('a counterexample comes with the command that replays it, until the fault is mended', async () => {
  const { stdout } = await cli('grade', varint, fixture('wrong'), '--probe', 'decode');
  const args = /again: translate-eval (.*)/.exec(stdout)[1].split(' ');
  const failed = { name: 'decode', status: 'failed', inputs: 1, counterexample: { draws: [{ value: '8080808000' }] } };
  expect(await cli.json(...args)).toMatchObject({ exitCode: 1, probes: [failed] });
  expect(await cli.json(...args.with(2, right))).toMatchObject({
    exitCode: 0,
    complete: false,
    probes: [{ status: 'passed', inputs: 1 }],
  });
  expect((await cli(...args.with(2, right))).stdout).toMatch(/^decode .*\n\nThat input passes now[^%]*$/);
});

test('one that does not build keeps the module that does', async () => {
  expect(await cli.json('grade', varint, fixture('partial'))).toMatchObject({
    exitCode: 1,
    verdict: 'unsolved',
    progress: { translated: 1, compiling: 10 / 21, passing: 3 / 21 },
    probes: [{ status: 'passed' }, { status: 'failed' }],
  });
});

test('the result records its flags: fewer inputs, the seed, and no sandbox', async () => {
  expect(
    await cli.json('grade', varint, right, '--inputs', '50', '--seed', '0', '--threads', '1', '--no-sandbox'),
  ).toMatchObject({
    verdict: 'solved',
    complete: false,
    probes: [{ inputs: 50 }, { inputs: 50 }],
    provenance: { seed: 0, sandboxed: false },
  });
});

describe('bad input', () => {
  const withC = (files, body = '') => corpusWith({ probes: { one: body }, files });
  test.each([
    ['a broken corpus.yaml', [folderWith({ 'corpus.yaml': 'name: [' }), right], /corpus.yaml:1: /],
    [
      'C that does not compile',
      [withC({ 'c/bad.c': 'int x = ;' }), right],
      /does not build \(c\/bad.c\).*expected expression/s,
    ],
    ['C that does not link', [withC({}, 'void absent(void); absent();'), right], /does not build.*absent/s],
    [
      'a probe that is misnamed',
      [withC({ 'c/project.h': '#define probe_one other' }), right],
      /must define: void probe_one/,
    ],
    ['no candidate', [varint, 'nowhere'], /nowhere is not a candidate/],
    [
      'an unknown probe',
      [varint, right, '--probe', 'decod'],
      /no probe "decod". The nearest is "decode", and there are zigzag, decode/,
    ],
    ['a count that is none', [varint, right, '--inputs', '-4'], /--inputs.*whole number/],
    ['an unknown counterexample', [varint, right, '--replay', 'abc'], /no counterexample abc/],
    ['an unknown flag', [varint, right, '--fast'], /unknown option '--fast'/],
  ])('%s gets one message and exit code 2', async (_, args, message) => {
    const { exitCode, stderr, error } = await cli.json('grade', ...args);
    expect({ exitCode, error }).toEqual({ exitCode: 2, error: expect.stringMatching(message) });
    expect(stderr).toMatch(message);
    expect(stderr.match(/^error: /gm)).toHaveLength(1);
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  test('a missing tool is our fault, with exit code 3', async () => {
    const bare = newCli({ PATH: `${dirname(process.execPath)}/none` });
    expect(await bare.json('grade', varint, right)).toMatchObject({
      exitCode: 3,
      verdict: 'error',
      progress: null,
      error: expect.stringContaining('clang'),
    });
  });
});
