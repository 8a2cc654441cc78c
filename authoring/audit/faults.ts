import { type Analysis, reachedBy } from '../../corpora/analysis/link.js';
import { parseTree, type Span } from '../../corpora/analysis/syntax.js';
import type { CFile, Corpus } from '../../corpora/corpus.js';
import { hashOf } from '../../system/hash.js';
import type { Edit } from './edits.js';
import { isQuietMacro } from './quiet.js';
import type { Named } from './report.js';
import { editsIn } from './walk.js';

/** One edit to one file. `function` may also name a macro, a table or a type. */
export type Fault = Edit & { id: string; file: CFile; line: number; function: string; isInFunction: boolean };

/** A part of a file to plant faults in. Of a function, only the `lines` are compiled. */
type Site = Span & { name: string; lines?: number[] };

/** Every fault in the project's functions that a final probe may call, and in the declarations that those use. */
export function listFaults(corpus: Corpus, analysis: Analysis): Fault[] {
  const finals = corpus.probes.filter(({ final }) => final).map(({ name }) => name);
  const functions = reachedBy(analysis, finals).filter(({ role }) => role === 'project');
  const used = new Set(functions.flatMap(({ uses }) => uses));
  const declarations = analysis.declarations
    .filter(({ role, kind }, index) => used.has(index) && role === 'project' && kind !== 'prototype')
    .map(({ names, ...declaration }) => ({ ...declaration, name: names[0] ?? '' }))
    .filter(({ kind, name }) => kind !== 'macro' || !isQuietMacro(name));

  return corpus.files.flatMap((file) => {
    const sites = [...functions, ...declarations].filter((site) => site.file === file.name);
    return sites.length > 0 ? faultsIn(file, sites) : [];
  });
}

/** One character for each byte, so that an edit leaves any encoding as it was. */
export function textOf({ content }: CFile): string {
  return content.toString('latin1');
}

export function faultyText({ file, start, end, replacement }: Fault): string {
  const text = textOf(file);
  return text.slice(0, start) + replacement + text.slice(end);
}

export function namedOf({ id, file, line, function: name, kind }: Fault): Named {
  return { id, file: file.name, line, function: name, kind };
}

function faultsIn(file: CFile, sites: Site[]): Fault[] {
  const text = textOf(file);
  const lineStarts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const occurrences = new Map<string, number>();
  return editsIn(parseTree(text)).flatMap((edit) => {
    const line = lineStarts.findLastIndex((start) => start <= edit.start) + 1;
    const site = sites.find(({ firstLine, lastLine, lines }) =>
      lines ? lines.includes(line) : firstLine <= line && line <= lastLine,
    );
    if (!site) return [];
    // No position is in the id, so it outlasts edits to other functions, and to layout.
    const texts = [text.slice(edit.start, edit.end), edit.replacement].map((each) => each.replace(/\s+/g, ''));
    const what = hashOf([file.name, site.name, ...texts]);
    const occurrence = occurrences.get(what) ?? 0;
    occurrences.set(what, occurrence + 1);
    const id = hashOf([what, occurrence]).slice(0, 10);
    return { ...edit, id, file, line, function: site.name, isInFunction: site.lines !== undefined };
  });
}
