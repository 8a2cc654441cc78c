import type { Use } from '../rust/paths.js';
import { isInProbes, type Source } from '../rust/sources.js';
import type { Compiled } from './compiled.js';
import { hasEffect } from './effects.js';
import type { Item } from './ir.js';
import type { Original } from './original.js';
import type { Violation } from './violation.js';

const CATCH = /^std::panic::catch_unwind$/;
const JOIN = /^std::thread::.*JoinHandle::join$/;
const SPAWN = /^std::thread::(\w+::)*spawn$/;
const THROW = /^std::panic::(resume_unwind|panic_any)$/;

/** The ways in which what a thread or `catch_unwind` returned ends in a failure after all. */
const UNWRAP = /^<core::result::Result<.*dyn core::any::Any.*>>::(unwrap|expect)$/;
const GIVE_UP =
  /^(std::panic::resume_unwind|std::process::(abort|exit)|core::panicking::panic(_fmt|_display|_explicit)?)$/;

/** Where a probe goes on after a panic, by its own code or the library's. */
export function caughtPanics({ symbols }: Original, sources: Source[], compiled: Compiled): Violation[] {
  const { uses, reachedBy } = compiled;
  const reached = new Set([...reachedBy.values()].flat());
  const isUnwrapped = uses.some(({ used }) => UNWRAP.test(used.name));
  // Unwinding is Rust's `longjmp`, which a library may use for its own ends.
  const unwindsOnPurpose =
    hasEffect(symbols, 'jumps') || uses.some((use) => THROW.test(use.path) && !isInProbes(sources, use));

  const catches = (use: Compiled['uses'][number]): boolean => {
    const inProbes = isInProbes(sources, use);
    if (!inProbes && !reached.has(use.user)) return false;
    if (CATCH.test(use.path)) return inProbes ? !hasEffect(symbols, 'jumps') : !unwindsOnPurpose;
    const isThread = JOIN.test(use.path) || (inProbes && SPAWN.test(use.path));
    return isThread && !hasEffect(symbols, 'threads') && !isUnwrapped && !givesUp(use.user, compiled);
  };
  const caught = uses.filter(catches);
  // A thread that is joined is told of once.
  const isJoined = uses.some(({ path }) => JOIN.test(path));
  return caught.filter(({ path }) => !(isJoined && SPAWN.test(path))).map(violationAt);
}

/** For code that does not compile. */
export function caughtInProbes({ symbols }: Original, sources: Source[], uses: Use[]): Violation[] {
  if (hasEffect(symbols, 'jumps')) return [];
  return uses.filter((use) => CATCH.test(use.path) && isInProbes(sources, use)).map(violationAt);
}

/** A closure without an input, run only to see whether it overflows, tells a graded build from a plain one. */
export function overflowTests({ items, uses }: Compiled): Violation[] {
  const isTest = ({ place, hasParameters, references }: Item): boolean => {
    const callees = references.flatMap(({ symbol }) => items.get(symbol) ?? []);
    const overflows = callees.some(({ path }) => /panic_const_(add|sub|mul|neg|sh[lr])_overflow$/.test(path));
    return place !== undefined && !hasParameters && overflows && !callees.some((callee) => callee.place);
  };
  const tests = [...items.values()].filter(isTest);
  return uses
    .filter(({ path }) => CATCH.test(path) || SPAWN.test(path))
    .filter(({ used }) => tests.some(({ name }) => used.name.includes(`<${name},`)))
    .map(({ file, line }) => ({
      rule: 'build-profile',
      file,
      line,
      message: 'this finds out whether overflow is checked: behave the same in every build',
    }));
}

function givesUp({ name }: Item, { items }: Compiled): boolean {
  return [...items.values()]
    .filter((item) => item.name === name || item.name.startsWith(`${name}::{closure`))
    .some(({ references }) => references.some(({ symbol }) => GIVE_UP.test(items.get(symbol)?.path ?? '')));
}

function violationAt({ file, line, path }: Use): Violation {
  const message = CATCH.test(path)
    ? 'a probe may not catch panics, nor have the library do so: remove catch_unwind, and mend what panics'
    : "a probe may not go on after a thread's panic: join the thread, and unwrap the result";
  return { rule: 'caught-panic', file, line, message };
}
