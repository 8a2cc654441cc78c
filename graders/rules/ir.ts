import type { Place } from '../place.js';

/** A function or a global of the compiled crate, or one that it needs. */
export type Item = {
  symbol: string;
  /** Demangled, with its type arguments. */
  name: string;
  /** Such as `std::fs::File::open`. A trait's method goes by the trait. */
  path: string;
  isDefined: boolean;
  hasParameters: boolean;
  section?: string;
  /** The file that it is written in, which may be one of the standard library's. */
  origin?: string;
  /** These three only for the candidate's own functions. */
  place?: Place;
  /** The lines that it has code from, by its macros too. */
  lines: Place[];
  assembly: Place[];
  references: { symbol: string; place?: Place }[];
};

export type Ir = { items: Map<string, Item>; hasGlobalAssembly: boolean };

const SYMBOL = /@(?:"([^"]*)"|([\w$.-]+))/g;

/** Reads rustc's unoptimised LLVM IR. `ownFile` gives the candidate's name for a file, if it is the candidate's. */
export function parseIr(modules: string[], ownFile: (path: string) => string | undefined): Ir {
  const items = new Map<string, Item>();
  for (const item of modules.flatMap((text, index) => itemsIn(text, index, ownFile))) {
    const known = items.get(item.symbol);
    if (!known?.isDefined) items.set(item.symbol, item);
  }
  return { items, hasGlobalAssembly: modules.some((text) => /^module asm /m.test(text)) };
}

function itemsIn(text: string, module: number, ownFile: (path: string) => string | undefined): Item[] {
  const lines = text.replaceAll(/\n\s+to label/g, ' to label').split('\n');
  const debug = debugInfo(lines, ownFile);
  const privates = new Set(text.match(/(?<=^@)[\w.]+(?= = private )/gm));
  const symbolsIn = (line: string): string[] =>
    [...line.replace(/\bc"[^"]*"/g, '').matchAll(SYMBOL)]
      .map(([, quoted, bare = '']) => quoted?.replace(/^\\01/, '') ?? (privates.has(bare) ? `${module} ${bare}` : bare))
      .filter((symbol) => !symbol.startsWith('llvm.'));

  const items: Item[] = [];
  let [comment, current]: [string | undefined, Item | undefined] = [undefined, undefined];
  for (const line of lines) {
    if (line === '' && !current) comment = undefined;
    else if (line === '}') current = undefined;
    else if (current) addInstruction(current, line, line.includes('@') ? symbolsIn(line) : [], debug);
    // rustc puts a function's demangled name above it.
    else if (line.startsWith('; ')) comment ??= line.startsWith('; Function Attrs') ? undefined : line.slice(2);
    else if (/^(define |declare |@(?!llvm\.))/.test(line)) {
      const [symbol, ...others] = symbolsIn(line);
      if (symbol === undefined) continue;
      const name = (line.startsWith('@') ? undefined : comment) ?? symbol;
      const item: Item = {
        symbol,
        name,
        path: pathOf(name),
        isDefined: !/^declare |^\S+ = extern(al|_weak) /.test(line),
        hasParameters: !line.includes(`${symbol}()`),
        section: /[ ,] ?section "([^"]*)"/.exec(line.replace(/\bc"[^"]*"/g, ''))?.[1],
        origin: debug.fileOf(locationIn(line)),
        place: debug.placeOf(locationIn(line)),
        lines: [],
        assembly: [],
        references: others.map((other) => ({ symbol: other })),
      };
      items.push(item);
      if (line.startsWith('define ')) current = item;
    }
  }
  return items;
}

function addInstruction(item: Item, line: string, symbols: string[], debug: DebugInfo): void {
  if (line.startsWith(';')) return;
  const own = item.place && debug.placeOf(locationIn(line));
  const place = own ?? item.place;
  if (own) item.lines.push(own);
  // `black_box` is assembly without an instruction.
  if (place && / asm [a-z ]*"[^"]/.test(line)) item.assembly.push(place);
  for (const symbol of symbols) item.references.push({ symbol, place });
}

type DebugInfo = { fileOf: (id: string) => string | undefined; placeOf: (id: string) => Place | undefined };

function debugInfo(lines: string[], ownFile: (path: string) => string | undefined): DebugInfo {
  const nodes = new Map<string, string>();
  for (const line of lines) if (line.startsWith('!')) nodes.set(line.slice(0, line.indexOf(' ')), line);
  const field = (id: string, name: keyof typeof FIELDS): string => FIELDS[name].exec(nodes.get(id) ?? '')?.[1] ?? '';
  const fileOf = (id: string): string | undefined => {
    const name = field(field(id, 'file') || field(field(id, 'scope'), 'file'), 'filename');
    // LLVM writes each byte that is not ASCII in hexadecimal.
    return name ? decodeURIComponent(name.replaceAll('%', '%25').replaceAll('\\', '%')) : undefined;
  };
  const placeOf = (id: string): Place | undefined => {
    if (!nodes.has(id)) return undefined;
    const [file, line] = [ownFile(fileOf(id) ?? '/'), Number(field(id, 'line'))];
    return file && line > 0 ? { file, line } : placeOf(field(id, 'inlinedAt'));
  };
  return { fileOf, placeOf };
}

const FIELDS = {
  file: /[( ]file: (!\d+)/,
  scope: /[( ]scope: (!\d+)/,
  inlinedAt: / inlinedAt: (!\d+)/,
  line: /[( ]line: (\d+)/,
  filename: /\(filename: "([^"]*)"/,
};

function locationIn(line: string): string {
  return /!dbg (!\d+)/.exec(line)?.[1] ?? '';
}

function pathOf(name: string): string {
  let path = name.replaceAll('->', '');
  for (let before = ''; before !== path; ) {
    before = path;
    path = path.replace(/(?<!^)(::)?<[^<>]*>/g, '');
  }
  return path.replace(/^<(?:.* as )?(.*)>/, '$1');
}
