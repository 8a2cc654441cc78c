import type { Place } from '../place.js';
import { liveNodes, placeAt, type Source } from './sources.js';

/** The use of something from outside the crate: `std::fs::File::open`, say, or a symbol such as `fopen`. */
export type Use = Place & { path: string };

type Import = { path: string; name: string };

const OUTSIDE = /^(std|core|te_probe)::/;
const IMPORT = /\buse\s[^;]*;|\bextern\s+crate\s[^;]*;/g;

/**
 * What a file uses of the standard library and te_probe, going by its own imports. That is a guess, for code that
 * does not compile, and it errs towards finding nothing.
 */
export function usesIn(source: Source): Use[] {
  const imports = [...source.code.matchAll(IMPORT)].flatMap(([text]) =>
    importsIn(text.replace(/^(use|extern\s+crate)|;$/g, '').match(/\w+|[{},*]/g) ?? []),
  );
  const body = source.code.replace(IMPORT, (text) => ' '.repeat(text.length));
  const declared = new Set(body.match(/(?<=\b(?:mod|struct|enum|type|trait|fn|let|mut)\s+)\w+/g));

  const meanings = (path: string, depth = 0): string[] => {
    const [first = '', ...rest] = path.split('::');
    const named = imports.filter(({ name, path: target }) => name === first && target !== first);
    if (depth > 4 || (named.length === 0 && declared.has(first))) return [];
    if (named.length > 0) {
      const found = named.map((each) => meanings([each.path, ...rest].join('::'), depth + 1));
      return found.every(({ length }) => length > 0) ? found.flat() : [];
    }
    if (OUTSIDE.test(`${first}::`)) return [path];
    // A glob of one of the crate's own modules could be where the name is from.
    const globs = imports.filter(({ name }) => name === '*' && depth === 0);
    const found = globs.map((glob) => meanings(`${glob.path}::${path}`, depth + 1));
    return found.every(({ length }) => length > 0) ? found.flat() : [];
  };

  const paths = [...body.matchAll(/(?<![\w.$]|\.\s+|\w\s*::\s*)\w+(?:\s*::\s*\w+)*(?=\s*(?:\(|::\s*<))/g)];
  return paths.flatMap(({ 0: written, index }) =>
    meanings(written.replace(/\s/g, '')).map((path) => ({
      file: source.file,
      path,
      // Few are ever asked for theirs, and counting lines is slow.
      get line(): number {
        return placeAt(source, index).line;
      },
    })),
  );
}

/** The symbols that a file's `extern` blocks declare. */
export function importedSymbols(source: Source): Use[] {
  return liveNodes(source, 'foreign_mod_item').flatMap(({ startIndex, endIndex }) => {
    const items = source.code.slice(startIndex, endIndex).matchAll(/[^;]*?\b(?:fn|static(?:\s+mut)?)\s+(\w+)[^;]*/g);
    return [...items].map(({ 0: item, 1: name = '', index }) => {
      const start = startIndex + index;
      const path = /link_name\s*=\s*"([^"]*)"/.exec(source.text.slice(start, start + item.length))?.[1] ?? name;
      return { ...placeAt(source, start + item.search(/\b(fn|static)\b/)), path };
    });
  });
}

/** Takes tokens up to the brace that ends the list. */
function importsIn(tokens: string[], prefix: string[] = []): Import[] {
  const imports: Import[] = [];
  let [path, name]: [string[], string | undefined] = [prefix, undefined];
  for (;;) {
    const token = tokens.shift();
    if (token === undefined || token === '}' || token === ',') {
      if (name) imports.push({ path: path.join('::'), name });
      if (token !== ',') return imports;
      [path, name] = [prefix, undefined];
    } else if (token === '{') {
      imports.push(...importsIn(tokens, path));
      name = undefined;
    } else if (token === 'as') name = tokens.shift();
    else if (token === '*') name = token;
    else if (token === 'self' && path.length > 0) name = path.at(-1);
    else [path, name] = [[...path, token], token];
  }
}
