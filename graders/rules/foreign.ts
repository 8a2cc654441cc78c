import { uniqueBy } from '../../system/collections.js';
import { CRATE_ROOT } from '../candidate.js';
import type { Place } from '../place.js';
import { parseMetas } from '../rust/cfg.js';
import { importedSymbols } from '../rust/paths.js';
import { attributeValues, bracketed, firstMention, placeAt, type Source } from '../rust/sources.js';
import type { Compiled } from './compiled.js';
import { type Original, textOf } from './original.js';
import type { Violation } from './violation.js';

type Found = Place & { message: string };

type Named = Place & { name: string };

/** Every Rust program is linked against these anyway. */
const LIBC_PARTS = ['c', 'm', 'pthread', 'dl', 'rt', 'util', 'gcc_s'];

/** What the compiler and the unwinder bring. */
const BUILT_IN = /^(__|_Unwind_|rust_eh_personality$)/;

/** A path, or the symbol of a static. The standard library has the mangling that it was shipped with. */
const OF_RUST = /::|^_R|^_ZN\d+(std|core|alloc)\d/;

const OF_THE_RUNTIME = /^(LLVMFuzzer|__sanitizer_|__wrap_|_ZN\d+(te_probe|std|core|alloc)|_R.*(te_probe|_3std|_4core))/;

/** Code that is not the candidate's Rust, or that takes the place of what the grader links. A call of libc is neither. */
export function foreignCode(original: Original, sources: Source[], compiled?: Compiled): Violation[] {
  const exported = [...sources.flatMap(exportsIn), ...(compiled ? exportsOf(compiled) : [])];
  return [
    ...sources.flatMap((source) => linkedLibraries(original, source)),
    ...foreignSymbols(original, sources, new Set(exported.map(({ name }) => name)), compiled),
    ...displacedSymbols(original, exported),
    ...sections(original, sources, compiled),
    ...assembly(original, sources, compiled),
  ].map((found) => ({ rule: 'foreign-code', ...found }));
}

function linkedLibraries({ corpus }: Original, source: Source): Found[] {
  return [...source.code.matchAll(/#\s*\[[^\]]*?\blink\s*(?=\()/g)].flatMap(({ 0: lead, index }) => {
    const library = parseMetas(bracketed(source, index + lead.length)).find(({ name }) => name === 'name')?.value;
    if (library === undefined || LIBC_PARTS.includes(library) || corpus.cflags.includes(`-l${library}`)) return [];
    return { ...placeAt(source, index), message: `the library ${library} may not be linked: translate what you need` };
  });
}

function foreignSymbols({ symbols }: Original, sources: Source[], own: Set<string>, compiled?: Compiled): Found[] {
  const isForeign = (name: string): boolean => !own.has(name) && !symbols.libc.has(name) && !symbols.needed.has(name);
  const declared = sources.flatMap(importedSymbols).filter(({ path }) => symbols.defined.has(path));
  const used = (compiled?.uses ?? []).filter(
    ({ path, used }) => !OF_RUST.test(path) && !used.isDefined && !declared.some((each) => each.path === path),
  );
  return [...declared, ...used]
    .filter(({ path }) => isForeign(path) && (symbols.defined.has(path) || !BUILT_IN.test(path)))
    .map(({ file, line, path }) => ({
      file,
      line,
      message: `${path} is ${symbols.defined.has(path) ? "the C project's own" : 'neither in the crate nor in libc'}: write it in Rust`,
    }));
}

function displacedSymbols({ symbols }: Original, exported: Named[]): Found[] {
  return uniqueBy(exported, ({ name }) => name)
    .filter(({ name }) => (symbols.libc.has(name) || OF_THE_RUNTIME.test(name)) && !symbols.defined.has(name))
    .map(({ file, line, name }) => ({
      file,
      line,
      message: `exporting ${name} replaces it for libc and the grader too: leave out no_mangle or export_name`,
    }));
}

function exportsIn(source: Source): Named[] {
  const unmangled = source.code.matchAll(/#\s*\[[^\]]*\bno_mangle\b[^;{]*?\b(?:fn|static(?:\s+mut)?)\s+(\w+)/g);
  return [
    ...[...unmangled].map(({ 1: name = '', index }) => ({ ...placeAt(source, index), name })),
    ...attributeValues(source, 'export_name').map(({ value, offset }) => ({ ...placeAt(source, offset), name: value })),
  ];
}

/** What is written elsewhere, as an inline function of `core` is, is no export under whichever mangling. */
function exportsOf({ items }: Compiled): Named[] {
  return [...items.values()]
    .filter(({ isDefined, symbol }) => isDefined && !/^_R.*(9candidate|7program|7harness)| |^main$/.test(symbol))
    .filter(({ place, symbol, origin }) => place || !(origin || symbol.startsWith('_R')))
    .map(({ place = { file: CRATE_ROOT, line: 1 }, symbol }) => ({ ...place, name: symbol }));
}

/** c2rust puts a function in `.init_array` to set up the statics that Rust cannot, and for the C's constructors. */
function sections(original: Original, sources: Source[], compiled?: Compiled): Found[] {
  const written = sources.flatMap((source) =>
    attributeValues(source, 'link_section')
      .filter(({ offset }) => !/^[^=]*=[^=]*=\s*\[\s*\w*run_static_initializers\b/.test(source.code.slice(offset)))
      // Those for other systems.
      .filter(({ value }) => !/^(\.CRT\$|__DATA,)/.test(value))
      .map(({ value, offset }) => ({ ...placeAt(source, offset), name: value })),
  );
  const made = [...(compiled?.items.values() ?? [])].flatMap(({ section, place, references: [first] }) => {
    const target = first && compiled?.items.get(first.symbol);
    if (!section || section.startsWith('.debug') || target?.path.endsWith('run_static_initializers')) return [];
    const where = place ?? target?.place ?? { file: CRATE_ROOT, line: 1 };
    return written.some(({ name }) => name === section) ? [] : { ...where, name: section };
  });
  const isInC = (name: string): boolean =>
    textOf(original).includes(`"${name}"`) ||
    (/^\.(init|fini)_array/.test(name) && /\(\s*_*(con|de)structor/.test(textOf(original)));
  return [...written, ...made]
    .filter(({ name }) => !isInC(name))
    .map(({ file, line, name }) => ({
      file,
      line,
      message: `nothing may be put in the section ${name}: leave out link_section`,
    }));
}

function assembly(original: Original, sources: Source[], compiled?: Compiled): Found[] {
  const written = sources.flatMap((source) =>
    /\barch\b/.test(source.code)
      ? [...source.code.matchAll(/(?<!macro_rules!\s*)\b(global_|naked_)?asm\s*!(?!=)/g)].map(({ index }) =>
          placeAt(source, index),
        )
      : [],
  );
  const inFunctions = [...(compiled?.items.values() ?? [])].flatMap((item) => item.assembly);
  const global =
    compiled?.hasGlobalAssembly && written.length === 0 ? [firstMention(sources, /\b(global|naked)_asm\b/)] : [];
  const places = [...written, ...inFunctions, ...global];
  if (places.length === 0 || hasAssembly(original)) return [];
  return places.map((place) => ({
    ...place,
    message: 'the C has no assembly, so neither may the Rust: write it in Rust',
  }));
}

function hasAssembly(original: Original): boolean {
  return /\b_*asm_*\s*(_*(volatile|inline|goto)_*\s*)*\(/.test(textOf(original));
}
