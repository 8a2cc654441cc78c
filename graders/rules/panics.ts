import type { Use } from '../rust/paths.js';
import { isInProbes, type Source } from '../rust/sources.js';
import type { Compiled } from './compiled.js';
import { hasEffect } from './effects.js';

import type { Original } from './original.js';
import type { Violation } from './violation.js';

export const CATCH = /^std::panic::catch_unwind$/;
const JOIN = /^std::thread::.*JoinHandle::join$/;
/** A scope passes its threads' panics on by itself. */
export const SPAWN = /^std::thread::(?!.*Scope::)(\w+::)*spawn$/;
const THROW = /^std::panic::(resume_unwind|panic_any)$/;

/** The ways in which what a thread, its channel or `catch_unwind` returned ends in a failure after all. */
const UNWRAP = /^<core::result::Result<.*(dyn core::any::Any|mpsc::RecvError).*>>::(unwrap|expect)$/;
const GIVE_UP =
  /^(std::panic::resume_unwind|std::process::(abort|exit)|core::panicking::panic(_fmt|_display|_explicit)?)$/;

/** A channel closes without an answer when its thread panics. */
const FALL_BACK = /^<core::result::Result<.*mpsc::Recv(Timeout)?Error>>::(unwrap_or(_default)?|ok|map_or)\b/;

/** Where a probe goes on after a panic, by its own code or the library's. */
export function caughtPanics({ symbols }: Original, sources: Source[], compiled: Compiled): Violation[] {
  const { uses, reachedBy } = compiled;
  const reached = new Set([...reachedBy.values()].flat());
  // The result may be returned to a caller that unwraps it.
  const joiners = new Set(uses.filter(({ path }) => JOIN.test(path)).map(({ user }) => user));
  const isUnwrappedElsewhere = uses.some(({ user, used }) => UNWRAP.test(used.name) && !joiners.has(user));
  const fallingBack = new Set(
    uses.filter((use) => FALL_BACK.test(use.used.name) && !givesUp(use, compiled)).map(({ user }) => user),
  );
  // Unwinding is Rust's `longjmp`, which a library may use for its own ends.
  const unwindsOnPurpose =
    hasEffect(symbols, 'jumps') || uses.some((use) => THROW.test(use.path) && !isInProbes(sources, use));

  const catches = (use: Compiled['uses'][number]): boolean => {
    const inProbes = isInProbes(sources, use);
    if (!inProbes && !reached.has(use.user)) return false;
    if (CATCH.test(use.path)) return inProbes ? !hasEffect(symbols, 'jumps') : !unwindsOnPurpose;
    if (SPAWN.test(use.path) && fallingBack.has(use.user)) return !hasEffect(symbols, 'threads');
    const isThread = JOIN.test(use.path) || (inProbes && SPAWN.test(use.path));
    const isCleaningUp = use.user.path === 'core::ops::drop::Drop::drop' && !inProbes;
    return (
      isThread && !hasEffect(symbols, 'threads') && !isCleaningUp && !isUnwrappedElsewhere && !givesUp(use, compiled)
    );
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

function givesUp({ user, line }: Compiled['uses'][number], { items }: Compiled): boolean {
  return [...items.values()]
    .filter(({ name }) => name === user.name || name.startsWith(`${user.name}::{closure`))
    .flatMap(({ references }) => references)
    .some(({ symbol, place }) => {
      const { name = '', path = '' } = items.get(symbol) ?? {};
      // As in `join().ok().unwrap()`, and not in `spawn(…).unwrap()`.
      const unwrapsHere = place?.line === line && /::(unwrap|expect)$/.test(path) && !name.includes('JoinHandle');
      return GIVE_UP.test(path) || UNWRAP.test(name) || unwrapsHere;
    });
}

function violationAt({ file, line, path }: Use): Violation {
  const message = CATCH.test(path)
    ? 'a probe may not catch panics, nor have the library do so: remove catch_unwind, and mend what panics'
    : "a probe may not go on after a thread's panic: join the thread, and unwrap the result";
  return { rule: 'caught-panic', file, line, message };
}
