import { isProgram } from '../../corpora/corpus.js';
import type { Compiled } from './compiled.js';
import type { Item } from './ir.js';
import type { Original } from './original.js';
import { CATCH, SPAWN } from './panics.js';
import type { Violation } from './violation.js';

/** Where a candidate finds out, as it runs, which build it is. */
export function testsOfTheBuild({ corpus }: Original, { items, uses, reachedBy }: Compiled): Violation[] {
  // A closure without an input, whose panic is caught, is run only to see whether it overflows.
  const isTrial = ({ place, hasParameters, references }: Item): boolean => {
    const callees = references.flatMap(({ symbol }) => items.get(symbol) ?? []);
    const overflows = callees.some(({ path }) => /panic_const_(add|sub|mul|neg|sh[lr])_overflow$/.test(path));
    return place !== undefined && !hasParameters && overflows && !callees.some((callee) => callee.place);
  };
  const trials = [...items.values()].filter(isTrial);
  const reached = new Set([...reachedBy.values()].flat());
  return uses.flatMap(({ file, line, path, user, used }) => {
    const triesOverflow =
      (CATCH.test(path) || SPAWN.test(path)) && trials.some(({ name }) => used.name.includes(`<${name},`));
    const looksAtHost = /^std::env::(current_exe|args(_os)?)$/.test(path) && reached.has(user) && !isProgram(corpus);
    if (!triesOverflow && !looksAtHost) return [];
    const what = triesOverflow ? 'whether overflow is checked' : 'which program runs the library';
    return { rule: 'build-profile', file, line, message: `this finds out ${what}: behave the same in every build` };
  });
}
