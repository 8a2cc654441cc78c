import { join } from 'node:path';
import type { Toolchain } from '../../system/toolchain.js';

/** What makes a program that libFuzzer can explore. See runtime/c/explore.c. */

const TRACED = ['switch', ...[1, 2, 4, 8].flatMap((bytes) => [`cmp${bytes}`, `const_cmp${bytes}`])];

export const CLANG_FLAGS = ['-fsanitize=fuzzer-no-link'];

export const RUSTC_FLAGS = [
  '-Cpasses=sancov-module',
  ...['level=3', 'inline-8bit-counters', 'pc-table', 'trace-compares'].map(
    (flag) => `-Cllvm-args=-sanitizer-coverage-${flag}`,
  ),
  // Otherwise short strings are compared inline, and only after the tracing has been added.
  '-Cllvm-args=-max-loads-per-memcmp=0',
  // A branch that is merged into another, or made a select, has no counter of its own.
  '-Cllvm-args=-simplifycfg-branch-fold-threshold=0',
  '-Cllvm-args=-phi-node-folding-threshold=0',
  '-Crelocation-model=static',
];

export function exploringObjects(runtime: string): string[] {
  return ['explore.o', 'survive.o'].map((name) => join(runtime, name));
}

/** What the C or the Rust of a program needs besides. */
export function programTracer(runtime: string): string {
  return join(runtime, 'explore-program.o');
}

export function linkerFlags({ libFuzzer }: Toolchain, runtime: string): string[] {
  return [
    ...exploringObjects(runtime),
    '-Wl,--wrap=exit',
    ...TRACED.map((name) => `-Wl,--wrap=__sanitizer_cov_trace_${name}`),
    ...['-Wl,--whole-archive', libFuzzer.interceptors, '-Wl,--no-whole-archive', libFuzzer.driver],
    ...['-no-pie', '-l:libstdc++.a', '-lm', '-lc', '-lgcc'],
  ];
}
