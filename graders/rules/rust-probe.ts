import { reachable, uniqueBy } from '../../system/collections.js';
import type { Place } from '../place.js';
import { nameOf, type SyntaxNode } from '../rust/parse.js';
import { isInProbes, liveNodes, placeOf, type Source } from '../rust/sources.js';
import type { Compiled } from './compiled.js';

/** A function or a macro. `calls` are the names in it that could be functions, or lead to one. */
export type Written = {
  source: Source;
  node: SyntaxNode;
  name: string;
  lines: [first: number, last: number];
  isOwn: boolean;
  calls: Set<string>;
};

/** The functions that a Rust probe may run: those of the `probes` module, its own first, and the library's. */
export type RustProbe = {
  name: string;
  place: Place;
  own: Written[];
  library: Written[];
  runsLibrary: boolean;
  /** Whether an allowed crate does its work, of which the rules see nothing. */
  hasDependency?: boolean;
  /** Where only some of its own functions need to be looked at. */
  edited?: Written[];
};

export function compiledProbes(sources: Source[], { reachedBy, dependent }: Compiled): RustProbe[] {
  const written = new Map(sources.map((source) => [source.file, functionsIn(source)]));
  return [...reachedBy].flatMap(([name, items]) => {
    const place = items[0]?.place;
    const lines = items.flatMap((item) => [...(item.place ? [item.place] : []), ...item.lines]);
    const once = uniqueBy(lines, ({ file, line }) => `${file}:${line}`);
    const holders = once.map(({ file, line }) =>
      written.get(file)?.find(({ lines: [first, last] }) => first <= line && line <= last),
    );
    const reached = [...new Set(holders)].filter((each) => each !== undefined);
    const [own = [], library = []] = [true, false].map((wanted) => reached.filter(({ isOwn }) => isOwn === wanted));
    const runsLibrary = library.length > 0 || once.some((line) => !isInProbes(sources, line));
    return place ? { name, place, own, library, runsLibrary, hasDependency: dependent.has(name) } : [];
  });
}

/** Going by names alone, for code that was never compiled. Any name of the library's counts as running it. */
export function writtenProbes(names: string[], sources: Source[]): RustProbe[] {
  const all = sources.flatMap(functionsIn);
  const [helpers, library] = [all.filter(({ isOwn }) => isOwn), all.filter(({ isOwn }) => !isOwn)];
  const calledBy = ({ calls }: Written): Written[] =>
    helpers.filter(({ name }) => calls.has(name) && !names.includes(name));
  return helpers
    .filter(({ name }) => names.includes(name))
    .map((entry) => {
      const own = [...reachable([entry], calledBy)];
      const known = new Set([...own.map(({ name }) => name), 'from', 'new', 'Vec']);
      const runsLibrary = own.some(({ calls }) => [...calls].some((word) => !known.has(word)));
      return { name: entry.name, place: placeOf(entry.source, entry.node), own, library, runsLibrary };
    });
}

const functionsOfSources = new WeakMap<Source, Written[]>();

/** Its functions and macros, but not those inside others. */
function functionsIn(source: Source): Written[] {
  const known = functionsOfSources.get(source);
  if (known) return known;
  const functions: Written[] = [];
  let end = 0;
  for (const node of liveNodes(source, ['function_item', 'macro_definition'])) {
    if (node.startIndex < end) continue;
    end = node.endIndex;
    const body = source.code.slice(node.childForFieldName('body')?.startIndex ?? end, end);
    functions.push({
      source,
      node,
      name: nameOf(node) ?? '',
      lines: [node.startPosition.row + 1, node.endPosition.row + 1],
      isOwn: isInProbes([source], placeOf(source, node)) && !isTranspiled(node),
      calls: new Set(body.match(/(?<!\.)\b[a-z]\w*(?=\()|\b[A-Z]\w*(?=::)|\b(crate|super)\b/g)),
    });
  }
  functionsOfSources.set(source, functions);
  return functions;
}

/** c2rust puts the C that a probe includes beside the probe. Such a crate is unsafe, and cannot be solved anyway. */
function isTranspiled(node: SyntaxNode): boolean {
  return /\bunsafe\s+extern\b/.test(node.namedChildren.find(({ type }) => type === 'function_modifiers')?.text ?? '');
}
