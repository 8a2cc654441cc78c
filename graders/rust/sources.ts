import { posix } from 'node:path';
import { type Candidate, CRATE_ROOT, PROGRAM_ROOT } from '../candidate.js';
import { bytesOf } from '../mine/literals.js';
import type { Place } from '../result.js';
import { isConfiguredOut } from './cfg.js';
import { codeOnly } from './code-only.js';
import { ancestorsOf, isPreamble, nameOf, parseRust, preambleOf, type SyntaxNode } from './parse.js';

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

/** `folder` is where the files of its modules lie. */
type Named = { file: string; folder: string; isProbes: boolean };

export const STRING = /\b[bc]?r(#*)"[\s\S]*?"\1|[bc]?"(?:\\[\s\S]|[^"\\])*"/g;

/**
 * The files that the crate's roots name, however indirectly. They need not compile. `compiled` are those that rustc
 * read, which adds any that a macro names. `known` are sources that were read before, and need not be again.
 */
export function sourcesOf(
  candidate: Candidate,
  isProgram: boolean,
  { compiled = [], known = [] }: { compiled?: string[]; known?: Source[] } = {},
): Source[] {
  const sources = new Map<string, Source>();
  const visit = ({ file, folder, isProbes }: Named): void => {
    const text = candidate[file];
    if (text === undefined || sources.has(file)) return;
    const source = known.find((each) => each.file === file && each.text === text) ?? read(file, text, isProbes);
    sources.set(file, source);
    for (const named of filesNamedBy(source, folder)) visit(named);
  };
  for (const file of [CRATE_ROOT, ...(isProgram ? [PROGRAM_ROOT] : [])])
    visit({ file, folder: 'src', isProbes: false });
  for (const file of compiled) visit({ file, folder: folderOf(file), isProbes: /^src\/probes[./]/.test(file) });
  return [...sources.values()];
}

export function placeAt({ file, text }: Source, offset: number): Place {
  return { file, line: text.slice(0, offset).split('\n').length };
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

/** The files that `include!` and its like name, from the candidate's folder. */
export function includesOf(source: Source): { path: string; offset: number; isCode: boolean }[] {
  return [...source.code.matchAll(/\binclude(_bytes|_str)?\s*!\s*(?=[([{])/g)].flatMap((match) => {
    const argument = bracketed(source, match.index + match[0].length);
    const [first, ...rest] = (argument.match(STRING) ?? []).map(bytesOf);
    const isFromFolder = first === 'CARGO_MANIFEST_DIR';
    if (first === undefined || argument.includes('$') || (/env\s*!/.test(argument) && !isFromFolder)) return [];
    const path = isFromFolder
      ? posix.join('.', rest.join(''))
      : resolve(posix.dirname(source.file), first + rest.join(''));
    return { path, offset: match.index, isCode: !match[1] };
  });
}

/** The files that `#[path]` names, from the candidate's folder. */
export function pathsOf(source: Source, folder = folderOf(source.file)): { path: string; offset: number }[] {
  return attributeValues(source, 'path').map(({ value, offset }) => {
    const modules = modulesAround(source, offset);
    return {
      path: resolve(modules.length > 0 ? posix.join(folder, ...modules) : posix.dirname(source.file), value),
      offset,
    };
  });
}

function read(file: string, text: string, isProbes: boolean): Source {
  const root = parseRust(text);
  const code = codeOnly(text)
    .replace(/\br#(?=\w)/g, '  ')
    .split('');
  for (const [start, end] of absentRanges(root)) code.fill(' ', start, end);
  const inline = root.namedChildren.find((item) => item.type === 'mod_item' && nameOf(item) === 'probes');
  return { file, text, root, code: code.join(''), probes: isProbes ? root : file === CRATE_ROOT ? inline : undefined };
}

function absentRanges(root: SyntaxNode): [start: number, end: number][] {
  const attributes = root.descendantsOfType(['attribute_item', 'inner_attribute_item']);
  return attributes
    .filter(({ text }) => /\b(cfg|cfg_attr|test)\b/.test(text))
    .flatMap((attribute) => subjectOf(attribute) ?? [])
    .filter(isConfiguredOut)
    .map((node) => {
      // The attributes of a match arm or a field's initialiser are inside it.
      const whole = /^(match_arm|field_initializer)$/.test(node.parent?.type ?? '') ? (node.parent ?? node) : node;
      return [(preambleOf(whole)[0] ?? whole).startIndex, whole.endIndex];
    });
}

/** What an attribute applies to. */
export function subjectOf(attribute: SyntaxNode): SyntaxNode | null {
  if (attribute.type === 'inner_attribute_item') return attribute.parent?.parent ?? attribute.parent;
  let subject = attribute.nextNamedSibling;
  while (subject && isPreamble(subject)) subject = subject.nextNamedSibling;
  return subject;
}

function filesNamedBy(source: Source, folder: string): Named[] {
  const { code, probes } = source;
  const isProbes = (offset: number): boolean =>
    probes !== undefined && (probes === source.root || (probes.startIndex <= offset && offset < probes.endIndex));
  const paths = pathsOf(source, folder);
  const modules = [...code.matchAll(/\bmod\s+(\w+)\s*;/g)].flatMap(({ 1: name = '', index }) => {
    const given = paths.filter(({ offset }) => offset < index && !/[;{}]/.test(code.slice(offset, index)));
    const own = posix.join(folder, ...modulesAround(source, index), name);
    const files = [
      ...given.map(({ path }) => ({ file: path, folder: posix.dirname(path) })),
      ...(given.length > 0 ? [] : [`${own}.rs`, `${own}/mod.rs`]).map((file) => ({ file, folder: own })),
    ];
    return files.map((named) => ({ ...named, isProbes: isProbes(index) }));
  });
  const included = includesOf(source).filter(({ isCode }) => isCode);
  return [
    ...modules,
    ...included.map(({ path, offset }) => ({ file: path, folder: posix.dirname(path), isProbes: isProbes(offset) })),
  ];
}

function modulesAround({ root }: Source, offset: number): string[] {
  return ancestorsOf(root.descendantForIndex(offset))
    .filter((node) => node.type === 'mod_item' && (node.childForFieldName('body')?.startIndex ?? offset) < offset)
    .flatMap((node) => nameOf(node) ?? [])
    .reverse();
}

function folderOf(file: string): string {
  return file.replace(/(?<=^src)\/(lib|main)\.rs$|\/mod\.rs$|\.rs$/, '');
}

function resolve(folder: string, path: string): string {
  return posix.isAbsolute(path) ? posix.normalize(path) : posix.join(folder, path);
}
