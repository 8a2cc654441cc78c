import type { ReactNode } from 'react';
import type { Grade } from '../../graders/result.js';
import { groupBy } from '../../system/collections.js';
import { functionKey, type Named } from '../attempt/addresses.js';
import { StateSign, stateOf } from '../attempt/function-state.js';
import { type Both, LETTERS, SIDES } from './sides.js';

type Graded = Named & Pick<Grade['functions'][number], 'progress'>;

/** One C function, as each side's grade has it, if it does. */
export type Match<Each extends Graded = Graded> = Named & Partial<Both<Each>> & { key: string };

/** By module and name, in A's order. A name that a module has twice gets `#2` the second time. */
export function matchFunctions<Each extends Graded>(functions: Both<Each[] | undefined>): Match<Each>[] {
  const matches = new Map<string, Match<Each>>();
  for (const side of SIDES) {
    for (const [shared, namesakes] of groupBy(functions[side] ?? [], functionKey)) {
      for (const [index, each] of namesakes.entries()) {
        const key = index === 0 ? shared : `${shared}#${index + 1}`;
        matches.set(key, { ...matches.get(key), key, module: each.module, name: each.name, [side]: each });
      }
    }
  }
  return [...matches.values()];
}

export function matchesOf({ a, b }: Both): Match[] {
  return matchFunctions({ a: a.grade?.functions, b: b.grade?.functions });
}

export function differs({ a, b }: Match): boolean {
  return (a && stateOf(a.progress)) !== (b && stateOf(b.progress));
}

/** The function's state in A, and then in B. */
export function Signs({ match }: { match: Match }): ReactNode {
  return (
    <span className="signs">
      {SIDES.map((side) => {
        const graded = match[side];
        return graded ? (
          <StateSign key={side} state={stateOf(graded.progress)} />
        ) : (
          <span key={side} className="state-sign" role="img" aria-label={`not graded in ${LETTERS[side]}`}>
            –
          </span>
        );
      })}
    </span>
  );
}
