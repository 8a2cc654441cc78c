import { groupBy, reachable } from '../../system/collections.js';
import type { CFile } from '../corpus.js';
import type { Declared, Span } from './syntax.js';

type Placed = { file: CFile['name']; role: CFile['role'] };

type Declaration = Declared & Placed;

export type CFunction = Span &
  Placed & {
    /** `file:name`, since static functions may share a name. */
    id: string;
    name: string;
    isStatic: boolean;
    /** Its executable lines. */
    lines: number[];
    /** The functions that it calls or takes the address of, also by way of a macro or a global table. */
    calls: string[];
    /** The declarations that it needs, its own prototype included, as indices. */
    uses: number[];
  };

export type Analysis = { functions: CFunction[]; declarations: Declaration[] };

export type UnlinkedFunction = Omit<CFunction, 'calls' | 'uses'> & { mentions: string[] };

export type UnlinkedFile = { functions: UnlinkedFunction[]; declarations: Declaration[] };

export function functionId(file: string, name: string): string {
  return `${file}:${name}`;
}

/** Works out which function or declaration each mentioned name means. */
export function link(files: UnlinkedFile[]): Analysis {
  const functions = files.flatMap((file) => file.functions);
  const declarations = files.flatMap((file) => file.declarations);
  const functionsNamed = groupBy(functions, (each) => each.name);
  const declarationsNamed = groupBy(
    declarations.flatMap((declaration, index) => declaration.names.map((name) => ({ ...declaration, name, index }))),
    (each) => each.name,
  );

  return {
    declarations,
    functions: functions.map(({ mentions, ...caller }) => {
      const declarationsOf = (name: string): (Declaration & { index: number })[] =>
        visibleFrom(caller, declarationsNamed.get(name) ?? [], ({ kind }) => kind === 'global');
      const needed = (name: string): (Declaration & { index: number })[] =>
        declarationsOf(name).filter(({ kind }) => kind !== 'prototype' || name === caller.name);
      const mentionsOf = (name: string): string[] =>
        needed(name).flatMap((declaration) => (declaration.kind === 'prototype' ? [] : declaration.mentions));
      const names = [...reachable([caller.name, ...mentions], mentionsOf)];
      const callees = names.flatMap((name) => visibleFrom(caller, functionsNamed.get(name) ?? [], (f) => !f.isStatic));
      return {
        ...caller,
        calls: callees.map((callee) => callee.id).filter((id) => id !== caller.id),
        uses: [...new Set(names.flatMap(needed).map(({ index }) => index))].sort((a, b) => a - b),
      };
    }),
  };
}

/** For each function's id, that id and those of all that it may call, however indirectly. */
export function callClosures({ functions }: Analysis): Map<string, Set<string>> {
  const callsOf = new Map(functions.map(({ id, calls }) => [id, calls]));
  return new Map(functions.map(({ id }) => [id, reachable([id], (caller) => callsOf.get(caller) ?? [])]));
}

/** The functions that these probes may run, their own included. */
export function reachedBy(analysis: Analysis, probes: string[]): CFunction[] {
  const byId = new Map(analysis.functions.map((each) => [each.id, each]));
  const entries = analysis.functions.filter(({ name }) => probes.some((probe) => name === `probe_${probe}`));
  return [...reachable(entries, ({ calls }) => calls.flatMap((id) => byId.get(id) ?? []))];
}

/** Of the things with one name, those that C's scoping would let this file mean. */
function visibleFrom<T extends Placed>(user: Placed, candidates: T[], isExternal: (candidate: T) => boolean): T[] {
  const isHeader = (candidate: T): boolean => !candidate.file.endsWith('.c');
  const own = candidates.filter(({ file }) => file === user.file);
  const linked = candidates.filter((each) => each.role === 'project' || (user.role === 'probe' && isHeader(each)));
  if (own.length > 0) return [...new Set([...own, ...linked.filter(isHeader)])];
  const shared = linked.filter((each) => isHeader(each) || isExternal(each));
  // What is left is private to a .c file, which a probe may have included.
  return shared.length > 0 ? shared : linked;
}
