import { groupBy, reachable } from '../../system/collections.js';
import type { Place } from '../place.js';
import { isInProbes, type RustFunction } from '../rust/functions.js';

/** The functions that hold or call unsafe code, or `'all'` where some of it cannot be put down to a counterpart. */
export function taintedBy(
  unsafe: Place[],
  functions: RustFunction[],
  counterparts: RustFunction[],
): Set<RustFunction> | 'all' {
  const callers = callersIn(functions);
  const tainted = new Set<RustFunction>();
  for (const { file, line } of unsafe) {
    const holders = functions.filter((each) => each.file === file && each.firstLine <= line && line <= each.lastLine);
    const affected = reachable(holders, (callee) => callers.get(callee) ?? []);
    const mayRunAnywhere = [...affected].some((each) => each.isTraitMethod && !counterparts.includes(each));
    if (mayRunAnywhere || !counterparts.some((each) => affected.has(each))) return 'all';
    for (const each of affected) tainted.add(each);
  }
  return tainted;
}

/** Calls are matched by name, and a doubtful one counts. */
function callersIn(functions: RustFunction[]): Map<RustFunction, RustFunction[]> {
  const named = groupBy(functions, ({ name }) => name);
  const calls = functions.flatMap((caller) =>
    caller.mentions.flatMap(({ name, qualifier }) => {
      const candidates = (named.get(name) ?? []).filter((callee) => isInProbes(caller) || !isInProbes(callee));
      const qualified = candidates.filter(({ owner, module }) => qualifier === (owner ?? module.at(-1)));
      const isOthersType = /^[A-Z]\w/.test(qualifier ?? '') && qualifier !== 'Self';
      const callees = qualifier && (qualified.length > 0 || isOthersType) ? qualified : candidates;
      return callees.map((callee) => ({ caller, callee }));
    }),
  );
  const byCallee = [...groupBy(calls, ({ callee }) => callee)];
  return new Map(byCallee.map(([callee, group]) => [callee, group.map(({ caller }) => caller)]));
}
