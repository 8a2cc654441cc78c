import type { Constants } from '../mine/fold.js';
import { OPERATIONS } from '../rust/operations.js';
import type { SyntaxNode } from '../rust/parse.js';
import { liveNodes, placeOf } from '../rust/sources.js';
import { alters } from './alterations.js';
import { cProbeOf } from './c-probe.js';
import { type Flow, flowOf } from './flow.js';
import type { Original } from './original.js';
import type { Context } from './patch-context.js';
import type { RustProbe } from './rust-probe.js';
import { isSpecialCase } from './special-cases.js';
import type { Violation } from './violation.js';

/** Where a probe treats some input apart, or alters what the library returned, and its C probe does not. */
export function patchedResults(original: Original, probe: RustProbe, constants: Constants): Violation[] {
  const c = cProbeOf(original, probe.name);
  if (!c.callsProject) return [];
  // Following values is slow, and most probes have nothing to follow them for.
  let flow: Flow | undefined;
  const context: Context = {
    original,
    constants,
    c,
    get flow(): Flow {
      flow ??= flowOf(probe);
      return flow;
    },
  };
  return (probe.edited ?? probe.own).flatMap(({ source, node }) => {
    const found = (nodes: SyntaxNode[], what: string): Violation[] =>
      nodes.map((each) => ({
        rule: 'patched-result',
        ...placeOf(source, each),
        message: `${probe.name} ${what}, and its C probe does not: emit what the library returns, and mend that if it is wrong`,
      }));
    const choices = liveNodes(source, ['if_expression', 'match_arm'], node);
    const operations = liveNodes(source, OPERATIONS, node);
    return [
      ...found(
        choices.filter((each) => isSpecialCase(each, context)),
        'treats some values apart here',
      ),
      ...found(
        operations.filter((each) => alters(each, context)),
        'computes a result here',
      ),
    ];
  });
}
