import type { SyntaxNode } from 'tree-sitter';
import { type Analysis, reachedBy } from '../../corpora/analysis/link.js';
import { parseTree, type Span } from '../../corpora/analysis/syntax.js';
import type { Corpus } from '../../corpora/corpus.js';
import { groupBy } from '../../system/collections.js';
import { decodeSource } from '../../system/text.js';
import type { Candidate } from '../candidate.js';
import { nameOf, parseRust } from '../rust/parse.js';
import { type Dictionary, without } from './dictionary.js';
import { type Finder, mine } from './mine.js';

/** From the functions that a probe can reach, and the macros, types and tables that those use. */
export function mineC(corpus: Corpus, analysis: Analysis, probe: string): Dictionary {
  const functions = reachedBy(analysis, [probe]);
  const uses = new Set(functions.flatMap((each) => each.uses));
  const spans = groupBy(
    [...functions, ...analysis.declarations.filter((_, index) => uses.has(index))],
    ({ file }) => file,
  );
  const inFiles = corpus.files.flatMap(({ name, content }) =>
    spans.has(name) ? within(parseTree(decodeSource(content)), spans.get(name) ?? []) : [],
  );
  const inSource: Finder = (types) => inFiles.flatMap((find) => find(types));

  // The grammar leaves a macro's body unparsed.
  const macros = inSource(['preproc_arg']).map((body) => ({
    name: body.parent?.childForFieldName('name')?.text ?? '',
    tree: parseTree(`void f(void) { ${body.text.replace(/\\\r?\n/g, ' ')}\n; }`),
  }));
  const named = new Map([
    ...inSource(['enumerator']).flatMap(nameAndValue),
    ...macros.flatMap(({ name, tree }): [string, SyntaxNode][] => {
      const value = tree.descendantsOfType('expression_statement')[0]?.firstNamedChild;
      return value ? [[name, value]] : [];
    }),
  ]);
  const find: Finder = (types) => [...inSource(types), ...macros.flatMap(({ tree }) => tree.descendantsOfType(types))];
  return without(mine(find, { language: 'c', named }));
}

export function mineRust(sources: Candidate): Dictionary {
  const trees = Object.values(sources).map(parseRust);
  const find: Finder = (types) => trees.flatMap((tree) => tree.descendantsOfType(types));
  return without(mine(find, { language: 'rust', named: new Map(find(['const_item']).flatMap(nameAndValue)) }));
}

function nameAndValue(item: SyntaxNode): [string, SyntaxNode][] {
  const value = item.childForFieldName('value');
  return value ? [[nameOf(item) ?? '', value]] : [];
}

function within(root: SyntaxNode, spans: Span[]): Finder {
  return (types) =>
    spans.flatMap(({ firstLine, lastLine }) =>
      root.descendantsOfType(types, { row: firstLine - 1, column: 0 }, { row: lastLine, column: 0 }),
    );
}
