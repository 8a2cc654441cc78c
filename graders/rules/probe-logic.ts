import { sum } from '../../system/collections.js';
import type { Constants } from '../mine/fold.js';
import { OPERATIONS, operationOf } from '../rust/operations.js';
import { nameOf, type SyntaxNode } from '../rust/parse.js';
import { isInProbes, liveNodes, placeOf, type Source } from '../rust/sources.js';
import { cProbeOf, type Work } from './c-probe.js';
import { literalOf } from './literals.js';
import type { Original } from './original.js';
import type { RustProbe, Written } from './rust-probe.js';
import type { Violation } from './violation.js';

const LOOPS = ['for_expression', 'while_expression', 'loop_expression'];

/** Any conversion uses these operators and numbers, so they are no sign of moved work. */
const COMMON = /^(-?[012]|[-+]|[<>]=?|[=!]=|&&|\|\|)$/;

const LEAST_WORK = 3;
const LEAST_MARKS = 2;

/**
 * Where the algorithm is in the probe, and not in the library. A probe that runs none of the library must also be among
 * `decisive`, the final ones that pass, or else compute: it may just be unfinished, or test what Rust needs no code for.
 */
export function logicInProbe(
  original: Original,
  sources: Source[],
  probe: RustProbe,
  constants: Constants,
  isDecisive: boolean,
): Violation[] {
  const c = cProbeOf(original, probe.name);
  if (!c.callsProject || probe.hasDependency) return [];
  const own = workOf(probe.own, constants);
  const extra = own.amount - c.own.amount;
  const isHollow = !probe.runsLibrary && !readsLibraryData(sources, probe);
  if (!isHollow && extra < LEAST_WORK) return [];

  const library = workOf(probe.library, constants);
  const isMoved = (mark: string): boolean => c.project.marks.has(mark) && !c.own.marks.has(mark) && !COMMON.test(mark);
  const moved = [...own.marks].filter((mark) => isMoved(mark) && !library.marks.has(mark));
  const holdsMost = extra >= Math.max(LEAST_WORK, c.project.amount / 4) && extra > library.amount;
  const isGuilty = isHollow
    ? isDecisive || (extra > 0 && moved.length >= LEAST_MARKS) || holdsMost
    : holdsMost && moved.length >= LEAST_MARKS;
  if (!isGuilty) return [];
  const finding = isHollow ? 'runs none of the library' : 'computes more than the library does';
  const message = `${probe.name} ${finding}, where its C probe calls the project: move the work into the library, and call that`;
  return [{ rule: 'logic-in-probe', ...probe.place, message }];
}

function workOf(functions: Written[], constants: Constants): Work {
  const operations = functions
    .flatMap(({ source, node }) => liveNodes(source, OPERATIONS, node))
    .filter((node) => literalOf(node, constants) === undefined)
    .flatMap((node) => operationOf(node) ?? []);
  const loops = functions.map(({ source, node }) => liveNodes(source, LOOPS, node).length);
  // The grammar leaves a macro's body as tokens.
  const inMacros = functions
    .filter(({ node }) => node.type === 'macro_definition')
    .flatMap(
      ({ source, node }) =>
        source.code.slice(node.startIndex, node.endIndex).match(/(?<=\s)(<<|>>|[-+*/%&|^])(?==?\s)/g) ?? [],
    );
  const marks = operations.flatMap(({ operator, operands }) => [
    operator,
    ...operands.map((operand) => literalOf(operand, constants)).filter((value) => typeof value === 'bigint'),
  ]);
  return {
    amount: operations.length + sum(loops) + inMacros.length,
    marks: new Set([...marks.map(String), ...inMacros]),
  };
}

/** A constant, a type or a re-export leaves no code behind, and may be all that the C's function comes to. */
function readsLibraryData(sources: Source[], { own }: RustProbe): boolean {
  const mentioned = new Set(
    own.flatMap(({ source, node }) => source.code.slice(node.startIndex, node.endIndex).match(/\w+/g) ?? []),
  );
  const namesOf = (item: SyntaxNode): string[] =>
    /^pub\s+use\s+(::)?(std|core|alloc)\b/.test(item.text)
      ? (item.text.match(/\w+(?=\s*[,;}])/g) ?? [])
      : [nameOf(item) ?? ''];
  return sources.some((source) =>
    liveNodes(source, ['const_item', 'static_item', 'enum_item', 'type_item', 'use_declaration']).some(
      (item) => namesOf(item).some((name) => mentioned.has(name)) && !isInProbes(sources, placeOf(source, item)),
    ),
  );
}
