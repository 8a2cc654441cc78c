import { posix } from 'node:path';
import { type Candidate, CRATE_ROOT, PROGRAM_ROOT } from '../candidate.js';
import { bytesOf } from '../mine/literals.js';
import { ancestorsOf, nameOf } from './parse.js';
import { attributeValues, bracketed, readSource, type Source, STRING } from './sources.js';

/** `folder` is where the files of its modules lie. */
type Named = { file: string; folder: string; isProbes: boolean };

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
    const source = known.find((each) => each.file === file && each.text === text) ?? readSource(file, text, isProbes);
    sources.set(file, source);
    for (const named of filesNamedBy(source, folder)) visit(named);
  };
  for (const file of [CRATE_ROOT, ...(isProgram ? [PROGRAM_ROOT] : [])])
    visit({ file, folder: 'src', isProbes: false });
  for (const file of compiled) visit({ file, folder: folderOf(file), isProbes: /^src\/probes[./]/.test(file) });
  return [...sources.values()];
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
