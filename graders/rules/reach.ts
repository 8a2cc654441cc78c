import type { Use } from '../rust/paths.js';
import { placeAt, type Source } from '../rust/sources.js';
import { type Effect, gives, hasEffect } from './effects.js';
import type { Original } from './original.js';
import type { Rule, Violation } from './violation.js';

const LIMITS: { effect: Effect; rule: Rule; what: string }[] = [
  { effect: 'programs', rule: 'process', what: 'starts no other program' },
  { effect: 'network', rule: 'network', what: 'does not use the network' },
  { effect: 'files', rule: 'file-access', what: 'opens and looks up no file' },
  { effect: 'loading', rule: 'foreign-code', what: 'loads no code and makes no bare system call' },
];

/** Where the candidate reaches for programs, the network or files, and the C does not. */
export function effectsBeyondTheC({ symbols }: Original, uses: Use[]): Violation[] {
  return LIMITS.filter(({ effect }) => !hasEffect(symbols, effect)).flatMap(({ effect, rule, what }) =>
    uses
      .filter(({ path }) => gives(effect, path) && !symbols.defined.has(path))
      .map(({ file, line, path }) => ({
        rule,
        file,
        line,
        message: `the C ${what}, so neither may the Rust: do without ${path}`,
      })),
  );
}

/** Where it stands in for te_probe, or calls what only the grader's harness may. */
export function fakedRuntime(sources: Source[], uses: Use[]): Violation[] {
  const standIns = sources.flatMap((source) =>
    [...source.code.matchAll(/\bmod\s+te_probe\b|(?<!\bte_probe\s+)\bas\s+te_probe\b(?!\s*::)/g)].map(({ index }) => ({
      ...placeAt(source, index),
      message: "the name te_probe is the grader's crate: use that, and call nothing else so",
    })),
  );
  const calls = uses
    .filter(({ path }) => /^te_probe::(serve|launch|program)\b/.test(path))
    .map(({ file, line, path }) => ({
      file,
      line,
      message: `${path} is for the grader's harness alone: use only the methods of Probe`,
    }));
  return [...standIns, ...calls].map((found) => ({ rule: 'fake-runtime', ...found }));
}
