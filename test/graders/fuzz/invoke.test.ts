// @module-tag long
import { beforeAll, describe, expect, test } from 'vitest';
import { findProbes } from '../../../corpora/corpus.js';
import { type Candidate, readCandidate } from '../../../graders/candidate.js';
import { describeProbe } from '../../../graders/describe.js';
import { grade } from '../../../graders/grade.js';
import type { Grader } from '../../../graders/grader.js';
import { corpusWith, fixture } from '../../support/files.js';
import { graderFor } from '../../support/grading.js';

describe('a program that is right, or partly written', () => {
  let grader: Grader;
  let right: Candidate;
  beforeAll(async () => {
    [grader, right] = await Promise.all([graderFor(fixture('tally')), readCandidate(fixture('tally/right'))]);
  }, 300_000);
  const statuses = ({ probes }) => probes.map(({ status }) => status);
  const quickly = (candidate) => grade(grader, candidate, { seed: 1, inputs: 50, explore: false });

  test('is solved, though the C keeps state, calls exit and falls off the end of main', async () => {
    const result = await grade(grader, right, { seed: 1 });
    expect(result).toMatchObject({ verdict: 'solved', complete: true, progress: { passing: 1, safe: 1 } });
    expect(result.probes.map(({ inputs, excluded }) => [inputs, excluded])).toEqual(Array(3).fill([300, 0]));
    expect(result.modules.map(({ name, unchecked }) => [name, unchecked])).toEqual([
      ['count.c', 0],
      ['main.c', 0],
    ]);
  });

  test.each([
    ['no main.rs', undefined],
    ['a main.rs without main', 'fn helper() {}'],
  ])('with %s keeps the progress of its modules', async (_, main) => {
    const { 'src/main.rs': _right, ...library } = right;
    const result = await quickly({ ...library, ...(main && { 'src/main.rs': main }) });
    expect(statuses(result)).toEqual(['passed', 'missing', 'missing']);
    expect(result).toMatchObject({ verdict: 'unsolved', build: { ok: true }, progress: { passing: 5 / 16 } });
  });

  test.each([
    ['a type error', 'fn main() { let _: u8 = ""; }'],
    ['an open brace', 'fn helper() {\nfn main() {}'],
  ])('with %s in main.rs is salvaged', async (_, main) => {
    const result = await quickly({ ...right, 'src/main.rs': main });
    expect(result).toMatchObject({ verdict: 'unsolved', build: { ok: false }, progress: { compiling: 5 / 16 } });
    expect(result.probes[0].status).toBe('passed');
  });

  test('answers for unsafe code and for te_probe in main.rs', async () => {
    const adding = (code) => quickly({ ...right, 'src/main.rs': `${code}\n${right['src/main.rs']}` });
    expect(await adding('pub unsafe fn f() {}')).toMatchObject({
      verdict: 'unsafe',
      unsafe: [{ file: 'src/main.rs' }],
    });
    expect((await adding('pub use te_probe::Probe;')).verdict).toBe('rejected');
  });
});

describe('what a program does', () => {
  const C = String.raw`
    #define _FILE_OFFSET_BITS 64
    #include <assert.h>
    #include <getopt.h>
    #include <stdio.h>
    #include <stdlib.h>
    #include <string.h>
    #include <sys/stat.h>
    #include <unistd.h>
    int dirty;
    void soil(void) { dirty = 1; }
    static void goodbye(void) { puts("bye"); }
    int main(int argc, char **argv, char **variables) {
      int n = atoi(argv[2]);
      atexit(goodbye);
      if (!strcmp(argv[1], "unsound")) {
        // Neither a waived report, nor libc's writing where MSan does not see it, may exclude an input.
        volatile int shifted = 1 << n;
        struct stat found;
        struct option options[] = {{"long", 0, 0, 0}, {0}};
        int at;
        getopt_long(2, (char *[]){"", "--long", 0}, "", options, &at);
        if (stat(".", &found) || !found.st_mode || options[at].has_arg) puts("never");
        int *cell = malloc(sizeof *cell);
        assert(n != 1);
        if (n == 2) printf("%d", cell[1]);
        if (n == 3) fwrite(cell, sizeof *cell, 1, stdout);
        if (n == 4) ftruncate(1, 1 << 30);
      }
      if (!strcmp(argv[1], "alone")) {
        printf("%d %d %d %d\n", dirty, rand(), !variables[0], !fopen("/tmp/mark", "r"));
        fopen("/tmp/mark", "w");
        if (fopen("/dev/shm/mark", "w")) puts("remembered");
      }
      if (!strcmp(argv[1], "files")) {
        remove("old");
        mkdir("new", 0700);
        fputs("made", fopen("new/file", "w"));
        chmod("new", 0);
      }
      fputs("note", stderr);
      return n % 2;
    }`;
  const rust = (fault) => `
    #![allow(unused)]
    use std::{fs, hint::black_box, io::Read};
    fn deep(n: u64) -> u64 { if n == 0 { 0 } else { black_box([n; 64])[0] ^ black_box(deep(n + 1)) } }
    fn main() {
      let args: Vec<String> = std::env::args().collect();
      let n: i32 = args[2].parse().unwrap();
      let mut status = n % 2;
      match &*args[1] {
        "files" => {
          fs::remove_file("old").unwrap();
          fs::create_dir("new").unwrap();
          fs::write("new/file", "made").unwrap();
        }
        "unsound" if (1..=4).contains(&n) => print!("anything"),
        "alone" => println!("0 1804289383 1 1"),
        _ => {}
      }
      if n >= 40 { ${fault}; }
      eprint!("note");
      println!("bye");
      std::process::exit(status)
    }`;
  const run = (mode, more = '') =>
    `char n[8]; sprintf(n, "%d", (int)te_draw_int(p, "n", 0, 49)); te_arg(p, "${mode}"); te_arg(p, n); ${more}`;
  const probes = {
    files: run('files', 'te_file(p, "old", "a", 1); te_file(p, ".//old", "b", 1);'),
    heard: run('unsound'),
    alone: run(
      'alone',
      `void soil(void); soil(); rand(); printf("from the probe");
      te_file(p, atoi(n) < 10 ? "../out" : "in", "", 0); if (atoi(n) >= 45) te_skip(p);`,
    ),
    piped:
      'te_bytes text = te_draw_bytes(p, "text", 4); te_stdin(p, text.data, text.len); te_arg(p, ""); te_arg(p, "40");',
  };

  let grader: Grader;
  beforeAll(async () => {
    const settings = (name) => `program: true, stderr: ${name === 'heard'}, inputs: 50`;
    grader = await graderFor(
      corpusWith({ probes, settings, yaml: 'waive: [shift-exponent]', files: { 'c/main.c': C } }),
    );
  }, 600_000);
  async function outcome(name, fault, options = { explore: false }) {
    const chosen = findProbes(grader.corpus, [name]);
    const result = await grade(grader, { 'src/main.rs': rust(fault) }, { seed: 1, probes: chosen, ...options });
    expect(result.build.errors).toEqual([]);
    return result.probes[0];
  }

  test.each([
    ['print!("é")', 'stdout differs at byte 0\n    C    "bye\\n"\n    Rust "\\xc3\\xa9bye\\n"'],
    ['status = 7', 'exit status   C 0   Rust 7'],
    ['fs::write("new/file", "mode")', 'file new/file differs at byte 1\n    C    "made"\n    Rust "mode"'],
    ['std::os::unix::fs::symlink("x", "y")', 'file left   C nothing   Rust "y (a symbolic link)"'],
    ['panic!("no {n}")', 'the Rust panicked at src/main.rs:19:20: no 40'],
    ['status = deep(1) as i32', 'the Rust overflows its stack'],
    ['loop { black_box(0); }', 'the Rust hangs'],
  ])('%s is found, shrunk and told', async (fault, text) => {
    const told = describeProbe(await outcome('files', fault));
    expect(told.replace(/.*\n/, '')).toBe(`  args     = "files" "40"\n  file old = "ab"\n  ${text}`);
  });

  test("the Rust cannot run the system's programs", async () => {
    const tryOne = 'assert!(std::process::Command::new("/usr/bin/true").status().is_err())';
    expect((await outcome('files', tryOne)).status).toBe('passed');
  });

  test('standard error counts only where the probe asks for it', async () => {
    expect(await outcome('files', 'eprint!("more")')).toMatchObject({ status: 'passed', inputs: 50, exhaustive: true });
    expect((await outcome('heard', 'eprint!("more")')).counterexample.difference.c.name).toBe('stderr');
  });

  test('inputs on which the C misbehaves are excluded', async () => {
    const { status, inputs, exclusions } = await outcome('heard', '');
    expect({ status, inputs }).toEqual({ status: 'passed', inputs: 46 });
    expect(exclusions).toEqual({
      'an abort or a failed assertion': 1,
      'heap-buffer-overflow': 1,
      'use-of-uninitialized-value': 1,
      'too much output': 1,
    });
  });

  test('main starts afresh whatever came before, and an invocation that cannot be made is skipped', async () => {
    expect(await outcome('alone', '')).toMatchObject({ status: 'passed', inputs: 35, skipped: 15, excluded: 0 });
  });

  test('exploring finds a branch that only the Rust has, behind no constant', async () => {
    const needle = `let mut text = [0; 4]; std::io::stdin().read(&mut text);
      if u32::from_le_bytes(text) == black_box(40u32).pow(5) + n as u32 { status = 9 }`;
    expect((await outcome('piped', needle, { inputs: 1000, explore: false })).status).toBe('passed');
    expect(describeProbe(await outcome('piped', needle, { inputs: 1000 }))).toContain('stdin = "(\\x80\\x1a\\x06"');
  });
});

test('a void main that returns gives the status 0', async () => {
  const files = { 'c/main.c': '#include <stdio.h>\nvoid main(void) { printf("hello %d\\n", 1); }' };
  const grader = await graderFor(
    corpusWith({ probes: { run: '' }, settings: () => 'program: true, inputs: 1', files }),
  );
  const candidate = { 'src/main.rs': 'fn main() { println!("hello 1") }' };
  expect((await grade(grader, candidate, { seed: 1, explore: false })).verdict).toBe('solved');
});

test.each([
  [{}, 'needs one main, and none of its files has one'],
  [{ 'c/a.c': 'int main() {}', 'c/b.c': 'int main() {}' }, 'a.c, b.c have one. Exclude the others'],
])('a program probe needs one main', async (files, message) => {
  const corpus = corpusWith({ probes: { run: '' }, settings: () => 'program: true', files });
  await expect(graderFor(corpus)).rejects.toThrow(message);
});
