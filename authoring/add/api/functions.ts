import { availableParallelism } from 'node:os';
import { relative } from 'node:path';
import pLimit from 'p-limit';
import { withoutComments } from '../../../corpora/comments.js';
import type { Staged } from '../../../corpora/compile.js';
import type { CFile } from '../../../corpora/corpus.js';
import { groupBy, reachable, uniqueBy } from '../../../system/collections.js';
import { InputError } from '../../../system/errors.js';
import { cut, decodeSource, indent } from '../../../system/text.js';
import { definesFunction } from '../sources/headers.js';
import { foundInLibc } from '../sources/libc.js';
import { compileToIr } from '../staging.js';
import { type Definition, definitionsIn, type Signature } from './debug-info.js';
import { declaringHeaders, includeLines } from './includes.js';
import type { CType } from './types.js';

/** `bound` is the 16 of `key[16]`, which the type has lost. */
export type Parameter = { name: string; type: CType; bound?: string };

export type ProjectFunction = Omit<Signature, 'parameters'> & {
  name: string;
  /** As a corpus's reports call it. */
  file: string;
  parameters: Parameter[];
  /** Its first lines, up to its body. */
  heading: string;
  /** Whether callers outside the project are meant to have it. */
  isPublic: boolean;
  isDeclared: boolean;
  /** What a probe needs so as to call it. */
  includes: string;
  /** All that it may run or read, however indirectly: its own definition, the project's others, and libc's names. */
  reaches: Definition[];
  libc: string[];
  /** What it needs that neither the project nor libc has. */
  missing: string[];
};

type Placed = Definition & { unit: CFile };

/** The functions of a staged project, as clang compiled them. */
export async function readFunctions(staged: Staged): Promise<ProjectFunction[]> {
  const files = staged.corpus.files.filter(({ role }) => role === 'project');
  const all = await definitionsOf(staged, files);
  const named = groupBy(all, ({ name }) => name);
  const meant = (user: Placed, name: string): Placed | undefined =>
    named.get(name)?.find(({ unit }) => unit === user.unit) ?? named.get(name)?.find(({ isStatic }) => !isStatic);
  const used = new Map(all.map((user) => [user, user.uses.flatMap((name) => meant(user, name) ?? [])]));

  const own = all.flatMap((definition) => {
    const home = files.find(
      ({ path }) => definition.function && path === relative(staged.root, definition.function.file),
    );
    return home && definition.function ? { ...definition.function, definition, home } : [];
  });
  const once = uniqueBy(own, ({ home, definition }) => `${home.path}:${definition.name}`);
  const linked = new Set(all.flatMap(({ name, isStatic, unit }) => (isStatic || unit.path.endsWith('.h') ? [] : name)));
  const declared = await declaringHeaders(staged, [...new Set(once.map(({ definition }) => definition.name))], linked);
  const outside = (user: Placed): string[] =>
    user.uses.filter((name) => !meant(user, name) && !name.startsWith('llvm.'));
  const inLibc = await foundInLibc(staged.toolchain, all.flatMap(outside));

  return once.map(({ definition, home, line, returns, parameters, isVariadic }): ProjectFunction => {
    const { name, isStatic, unit } = definition;
    const reaches = [...reachable([definition], (user) => used.get(user) ?? [])];
    const header = isStatic && home.path.endsWith('.c') ? undefined : declared.get(name);
    const isCalled = all.some(
      (user) => user.name !== 'main' && user !== definition && used.get(user)?.includes(definition),
    );
    const isHidden = isStatic ? !header?.includes || /^_|__/.test(name) : !header && declared.size > 0;
    const isHelper = isHidden || header?.isPrivate;
    const needs = [...new Set(reaches.flatMap(outside))];
    const heading = headingAt(home, line);
    return {
      name,
      file: home.name,
      returns,
      parameters: parameters.map((parameter) => ({ ...parameter, bound: boundIn(heading, parameter.name) })),
      isVariadic,
      heading,
      isPublic: !isHelper || (!isStatic && !isCalled),
      isDeclared: header !== undefined,
      includes: header?.includes ?? includeLines(staged.corpus, unit),
      reaches,
      libc: needs.filter((each) => inLibc.has(each)),
      missing: needs.filter((each) => !inLibc.has(each)),
    };
  });
}

async function definitionsOf(staged: Staged, files: CFile[]): Promise<Placed[]> {
  const limit = pLimit(availableParallelism());
  const read = async (units: CFile[]): Promise<Placed[]> =>
    (await Promise.all(units.map((unit) => limit(compile, staged, unit)))).flat();
  const compiled = await read(files.filter(({ path }) => path.endsWith('.c')));
  const seen = new Set(compiled.flatMap((each) => (each.function ? relative(staged.root, each.function.file) : [])));
  const headers = files.filter(
    ({ path, content }) => path.endsWith('.h') && !seen.has(path) && definesFunction(decodeSource(content)),
  );
  return [...compiled, ...(await read(headers))];
}

async function compile(staged: Staged, unit: CFile): Promise<Placed[]> {
  // That flag brings out static functions that nothing calls, but some system headers cannot bear it.
  let result = await compileToIr(staged, unit, ['-femit-all-decls']);
  if (!result.ok) result = await compileToIr(staged, unit);
  if (!result.ok && unit.path.endsWith('.c')) {
    const problem = `${unit.name} does not compile with the one set of flags that a corpus has for all its files`;
    throw new InputError(`${problem}:\n${indent(cut(result.stderr, 2000))}`);
  }
  return definitionsIn(result.stdout).map((definition) => ({ ...definition, unit }));
}

function headingAt({ content }: CFile, line: number): string {
  const lines = decodeSource(content)
    .split('\n')
    .slice(line - 1, line + 20);
  return (withoutComments(lines.join('\n')).split('{')[0] ?? '').replace(/\s+/g, ' ').trim();
}

function boundIn(heading: string, parameter: string): string | undefined {
  return (
    new RegExp(`\\b${parameter} ?\\[ ?(?:(?:static|const|restrict)\\b ?)*([^\\]]*)\\]`).exec(heading)?.[1]?.trim() ||
    undefined
  );
}
