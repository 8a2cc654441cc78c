// @module-tag long
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { describeImport } from '../../../cli/views/import.js';
import { newCli } from '../../support/cli.js';
import { folderWith } from '../../support/files.js';

const CMAKE = `cmake_minimum_required(VERSION 3.10)
project(driver C)
add_executable(driver src/sample.c)
target_compile_definitions(driver PRIVATE NO_ARGS=3)
`;

const ECHO = `#include <stdio.h>
int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) printf("<%s>", argv[i]);
  for (int byte; (byte = getchar()) != EOF;) putchar(byte);
  if (argc == 1) fputs("no arguments\\n", stderr);
  return argc == 1 ? NO_ARGS : 0;
}
`;

const AWKWARD = { argv: ['', 'two words', 'a"b\\', 'line\nbreak', 'é'], stdin: '\n \0"q7Zk\n' };

const VECTORS = {
  awkward: { ...AWKWARD, stdout: { pattern: `${AWKWARD.argv.map((arg) => `<${arg}>`).join('')}${AWKWARD.stdin}` } },
  none: { rc: 3, stderr: { pattern: '(?i)^NO \\w+$', is_regex: true } },
  ub: { has_ub: 'overflow' },
  wrong: { stdin: 'a\n', stdout: { pattern: 'a' } },
};

// It is wrong on one invocation, which it knows by a hash so that neither mining nor exploring can find it.
const RUST = `use std::io::{Read, Write};
use std::os::unix::ffi::OsStringExt;
fn main() {
    let args: Vec<_> = std::env::args_os().skip(1).map(OsStringExt::into_vec).collect();
    let mut out: Vec<u8> = args.iter().flat_map(|arg| [b"<", &arg[..], b">"].concat()).collect();
    std::io::stdin().read_to_end(&mut out).unwrap();
    if out.iter().fold(0u32, |hash, &byte| hash.wrapping_mul(31).wrapping_add(byte.into())) != HASH {
        std::io::stdout().write_all(&out).unwrap();
    }
    std::io::stdout().flush().unwrap();
    if args.is_empty() {
        eprintln!("no arguments");
        std::process::exit(3);
    }
}
const HASH: u32 = ${Buffer.from(VECTORS.awkward.stdout.pattern).reduce((hash, byte) => (hash * 31 + byte) % 2 ** 32, 0)};
`;

const cli = newCli();
let source: string;
let out: string;
let report: Awaited<ReturnType<typeof cli.json>>;
beforeAll(async () => {
  const vectors = Object.entries(VECTORS).map(([name, json]) => [
    `B1/echo/test_vectors/${name}.json`,
    JSON.stringify(json),
  ]);
  source = folderWith({
    'B1/echo/test_case/CMakeLists.txt': CMAKE,
    'B1/echo/test_case/src/sample.c': ECHO,
    ...Object.fromEntries(vectors),
    'B1/sum_lib/test_case/src/lib.c': '',
    'B2/echo/test_case/src/main.c': ECHO,
    'B2/echo/test_vectors/cut.json': '{',
  });
  out = join(folderWith(), 'my corpora');
  report = await cli.json('corpus', 'import', source, '--out', out);
});

test('a tree gives a corpus for each program case, and the reason for each other', () => {
  expect(report.cases).toMatchObject([
    { name: 'B1-echo', status: 'imported', corpus: join(out, 'B1-echo') },
    { name: 'sum_lib', status: 'skipped', reason: expect.stringContaining('library case') },
    { name: 'B2-echo', status: 'refused', reason: expect.stringContaining('cut.json:1: it is not JSON') },
  ]);
  expect(readdirSync(out)).toEqual(['B1-echo']);
  expect(report.exitCode).toBe(2);
});

test('vectors are checked against the C, with the flags of its build', () => {
  const differences = [
    'rc: expected 0, got 3',
    'stdout: expected "a", got "a\\n"',
    'stderr: expected "", got "no arguments\\n"',
  ];
  expect(report.cases[0].vectors).toEqual([
    { name: 'awkward.json', status: 'passed' },
    { name: 'none.json', status: 'passed' },
    { name: 'ub.json', status: 'skipped', reason: 'it has undefined behaviour (overflow)' },
    { name: 'wrong.json', status: 'failed', differences },
  ]);
  expect(describeImport(report)).toContain('3 cases: 1 imported, 1 skipped, 1 refused. 4 vectors: 2 passed, 1 failed');
  expect(describeImport(report)).toContain(`Next: translate-eval corpus check '${out}/`);
});

test('one case becomes the folder itself, and a vector that the C fails is named and exits with 1', async () => {
  const corpus = folderWith();
  const { stdout, exitCode } = await cli('corpus', 'import', join(source, 'B1/echo'), '--out', corpus);
  expect(stdout).toContain('the C fails wrong.json\n    rc: expected 0, got 3');
  expect(exitCode).toBe(1);
  expect(readdirSync(corpus)).toEqual(['c', 'corpus.yaml', 'probes', 'seeds']);
});

test('a folder with no case, and one that is taken, are refused', async () => {
  expect(await cli('corpus', 'import', out, '--out', folderWith())).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('There is no TRACTOR case'),
  });
  expect(await cli('corpus', 'import', source, '--out', out)).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('is not an empty folder'),
  });
});

test("a candidate meets each vector's exact invocation, however few inputs are asked for", async () => {
  const manifest = join(out, 'B1-echo/corpus.yaml');
  writeFileSync(manifest, readFileSync(manifest, 'utf8').replace('inputs: 200000', 'inputs: 1'));
  const candidate = folderWith({ 'src/lib.rs': '', 'src/main.rs': RUST });
  const { stdout, exitCode } = await cli('grade', join(out, 'B1-echo'), candidate, '--threads', '1');
  expect(stdout).toContain(String.raw`"" "two words" "a\"b\\" "line\nbreak" "\xc3\xa9"`);
  expect(stdout).toContain(String.raw`"\n \x00\"q7Zk\n"`);
  expect(exitCode).toBe(1);
});
