import { CRATE_ROOT } from '../candidate.js';
import { bytesOf } from '../mine/literals.js';
import { lineAt, type Place } from '../place.js';
import { configuredOutIn } from './cfg.js';
import { codeOnly } from './code-only.js';
import { isProbesModule, parseRust, preambleOf, type SyntaxNode } from './parse.js';

/** A file that is part of the crate. */
export type Source = {
  file: string;
  text: string;
  root: SyntaxNode;
  /** The text with spaces for its comments and literals, for what `cfg` leaves out, and for each `r#`. */
  code: string;
  /** What of it belongs to the `probes` module: the whole, a module inside it, or nothing. */
  probes: SyntaxNode | undefined;
};

export const STRING = /\b[bc]?r(#*)"[\s\S]*?"\1|[bc]?"(?:\\[\s\S]|[^"\\])*"/g;

export function readSource(file: string, text: string, isProbes: boolean): Source {
  const root = parseRust(text);
  const code = codeOnly(text)
    .replace(/\br#(?=\w)/g, '  ')
    .split('');
  for (const [start, end] of absentRanges(root)) code.fill(' ', start, end);
  const inline = root.namedChildren.find(isProbesModule);
  return { file, text, root, code: code.join(''), probes: isProbes ? root : file === CRATE_ROOT ? inline : undefined };
}

export function placeAt({ file, text }: Source, offset: number): Place {
  return { file, line: lineAt(text, offset) };
}

export function placeOf({ file }: Source, node: SyntaxNode): Place {
  return { file, line: node.startPosition.row + 1 };
}

export function isInProbes(sources: Source[], { file, line }: Place): boolean {
  const probes = sources.find((source) => source.file === file)?.probes;
  return probes !== undefined && probes.startPosition.row < line && line <= probes.endPosition.row + 1;
}

/** For what the compiler reports without a place. The likeliest pattern comes first. */
export function firstMention(sources: Source[], ...patterns: RegExp[]): Place {
  for (const pattern of patterns) {
    const source = sources.find(({ code }) => pattern.test(code));
    if (source) return placeAt(source, source.code.search(pattern));
  }
  return { file: CRATE_ROOT, line: 1 };
}

/** The nodes of these types that a graded build has. */
export function liveNodes({ root, code }: Source, types: string | string[], within = root): SyntaxNode[] {
  const isLiteral = (node: SyntaxNode): boolean => /^(raw_string|string|char)_literal$/.test(node.type);
  const isLive = (node: SyntaxNode): boolean => /\S/.test(code.slice(node.startIndex, node.endIndex));
  return within.descendantsOfType(types).filter((node) => isLive(isLiteral(node) ? (node.parent ?? node) : node));
}

/** The text inside the bracket that opens at this offset. */
export function bracketed({ code, text }: Source, open: number): string {
  const brackets = /[([{]|([)\]}])/g;
  brackets.lastIndex = open;
  let depth = 0;
  for (const bracket of code.matchAll(brackets)) {
    depth += bracket[1] ? -1 : 1;
    if (depth === 0) return text.slice(open + 1, bracket.index);
  }
  return '';
}

/** The values that attributes give this key, as `path = "a.rs"` does. Each is with its key's offset. */
export function attributeValues(source: Source, key: string): { value: string; offset: number }[] {
  return [...source.code.matchAll(new RegExp(`#\\s*!?\\s*\\[[^\\]]*?\\b(?=${key}\\s*=)`, 'g'))].map((match) => {
    const offset = match.index + match[0].length;
    return { value: bytesOf(source.text.slice(offset, offset + 4096).match(STRING)?.[0] ?? ''), offset };
  });
}

function absentRanges(root: SyntaxNode): [start: number, end: number][] {
  return configuredOutIn(root).map((node) => {
    // The attributes of a match arm or a field's initialiser are inside it.
    const whole = /^(match_arm|field_initializer)$/.test(node.parent?.type ?? '') ? (node.parent ?? node) : node;
    return [(preambleOf(whole)[0] ?? whole).startIndex, whole.endIndex];
  });
}
