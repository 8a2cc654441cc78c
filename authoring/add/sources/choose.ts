import { basename } from 'node:path';
import { InputError } from '../../../system/errors.js';
import { isAuxiliary, isBorrowed } from './auxiliary.js';
import { type Copy, textOf } from './copy.js';
import { definesFunction } from './headers.js';
import type { Compiled, LeftOut, Unit } from './units.js';

export type Wanted = {
  /** Only this function, with what it needs. */
  function?: string;
  /** The file whose `main` is the program, where there are several. */
  main?: string;
};

export type Choice = { units: Unit[]; main: string | undefined; leftOut: LeftOut[] };

export const UNNEEDED = 'nothing needs it';
export const UNBUILT = 'the build does not compile it';
export const AUXILIARY = 'it is a test, an example, a fuzzer or a benchmark';

/** The units that make one library, with one `main` at most, and link with nothing but the C library. */
export function chooseUnits(copy: Copy, compiled: Compiled, wanted: Wanted): Choice {
  const { units, failed } = compiled;
  const reasons = new Map(failed.map(({ file, reason }) => [file, isAuxiliary(file) ? AUXILIARY : reason]));
  let chosen: Unit[] = [];
  for (const root of rootsOf(copy, compiled, wanted)) {
    const main = chosen.find(hasMain);
    if (wanted.function && chosen.length > 0) break;
    if (chosen.some(({ file, includes }) => file === root.file || includes.includes(root.file))) continue;
    const linked = main && hasMain(root) ? `it is another program than ${main.file}` : link(root, chosen, compiled);
    if (typeof linked === 'string') reasons.set(root.file, linked);
    else chosen = linked;
  }

  const kept = new Set(chosen.flatMap(({ file, includes }) => [file, ...includes]));
  const otherwise = (file: string): string => {
    const unit = units.find((each) => each.file === file);
    if (unit ? isAside(unit) : isAuxiliary(file)) return AUXILIARY;
    return unit ? UNNEEDED : UNBUILT;
  };
  const leftOut = copy.paths
    .filter((file) => !kept.has(file) && (file.endsWith('.c') || reasons.has(file)))
    .map((file) => ({ file, reason: reasons.get(file) ?? otherwise(file) }));
  return { units: chosen, main: chosen.find(hasMain)?.file, leftOut };
}

/** The units that are wanted for their own sake. Where two clash, the earlier stays. */
function rootsOf(copy: Copy, { units, failed }: Compiled, wanted: Wanted): Unit[] {
  const named = units.find((unit) => unit.file === wanted.main && hasMain(unit));
  const programs = units.filter(hasMain).map(({ file }) => file);
  if (wanted.main && !named && !failed.some(({ file }) => file === wanted.main)) {
    throw new InputError(`--main must name a file with a main: ${programs.join(', ') || 'this project has none'}.`);
  }
  const project = basename(copy.origin).toLowerCase();
  const rank = (unit: Unit): number => {
    const stem = basename(unit.file, '.c').toLowerCase();
    if (isAside(unit)) return 6;
    if (unit.file.endsWith('.h')) return 5;
    if (!hasMain(unit)) return 4;
    return stem === 'main' || stem === project ? 1 : project.includes(stem) ? 2 : 3;
  };
  const size = (unit: Unit): number => (hasMain(unit) ? textOf(copy, unit.file).length : unit.includes.length);
  const ranked = units.toSorted((a, b) => rank(a) - rank(b) || size(b) - size(a));

  const { function: name } = wanted;
  if (name) {
    const all = named ? [named, ...ranked] : ranked;
    const compiled = all.filter(({ functions }) => functions.includes(name));
    // clang emits no static function that nothing calls.
    const written = all.filter(({ file, includes }) =>
      [file, ...includes].some((path) => definesFunction(textOf(copy, path), name)),
    );
    return compiled.length > 0 ? compiled : written;
  }
  const own = ranked.filter((unit) => !isAside(unit) && !isBorrowed(unit.file) && !(wanted.main && hasMain(unit)));
  if (named) return [named, ...own];
  const isAllThereIs =
    own.length === 0 &&
    copy.paths.every((path) => !/\.(c|h|cc|[ch]pp)$/.test(path) || isAuxiliary(path, { hasMain: true }));
  return isAllThereIs ? ranked : own;
}

/** `chosen` with the root and all that it needs, as a linker would pull it in, or else why that cannot be. */
function link(root: Unit, chosen: Unit[], { units, inLibc }: Compiled): Unit[] | string {
  const linked = [...chosen];
  const spare = units.filter((unit) => !hasMain(unit)).sort((a, b) => Number(isAside(a)) - Number(isAside(b)));
  const queue = [root];
  for (const unit of queue) {
    for (const other of linked) {
      const isShared = (name: string): boolean => unit.tentative.includes(name) || other.tentative.includes(name);
      const twice = unit.defines.find((name) => other.defines.includes(name) && !isShared(name));
      if (twice) return `${unit === root ? 'it' : unit.file} defines ${twice}, as ${other.file} does`;
    }
    linked.push(unit);
    const missing: string[] = [];
    for (const name of unit.needs) {
      const provides = ({ defines }: Unit): boolean => defines.includes(name);
      if (linked.some(provides) || queue.some(provides)) continue;
      const provider = spare.find(provides);
      if (provider && !(inLibc.has(name) && isAside(provider))) queue.push(provider);
      else if (!inLibc.has(name)) missing.push(name);
    }
    if (missing.length > 0) {
      const names = `${missing.slice(0, 3).join(', ')}${missing.length > 3 ? ' and more' : ''}`;
      return `it needs ${names}, from a library or a file that is missing`;
    }
  }
  return linked;
}

function hasMain({ defines }: Unit): boolean {
  return defines.includes('main');
}

function isAside(unit: Unit): boolean {
  return isAuxiliary(unit.file, { hasMain: hasMain(unit) }) || unit.defines.includes('LLVMFuzzerTestOneInput');
}
