import { join, relative, resolve } from 'node:path';
import { reachable, uniqueBy } from '../../system/collections.js';
import { EvaluatorError } from '../../system/errors.js';
import { readFiles } from '../../system/files.js';
import { isNewEnough } from '../../system/rust.js';
import { cargo, gradingFlags } from '../build/cargo.js';
import { type Crate, HARNESS_FILE, hasProgram } from '../build/crate-folder.js';
import type { Candidate } from '../candidate.js';
import type { Use } from '../rust/paths.js';
import { type Ir, type Item, parseIr } from './ir.js';

/** What the compiler knows of a candidate, once every name is resolved and every macro expanded. */
export type Compiled = Ir & {
  /** What its own functions take from elsewhere. */
  uses: (Use & { user: Item; used: Item })[];
  /** Those of its own functions that each probe may run, by the probe's name. The first is the probe's own. */
  reachedBy: Map<string, Item[]>;
  /** The probes that run code of an allowed crate. */
  dependent: Set<string>;
  /** The files and environment variables that the build read. */
  read: { files: string[]; variables: string[] };
};

/** Under `cargo check` no machine code is made, so this costs little. Only v0 symbols spell out their types. */
const FLAGS = [
  '--emit=llvm-ir',
  '--cap-lints=allow',
  '-Copt-level=0',
  '-Cdebug-assertions=off',
  '-Cdebuginfo=1',
  '-Cstrip=none',
  '-Ccodegen-units=1',
  '-Cno-prepopulate-passes',
  '-Csymbol-mangling-version=v0',
];

/** The oldest rustc that is known to give a binary's IR under `cargo check`. 1.85 needs the library built. */
const CHECKS_BINARIES = '1.95';

/** What is built is never run, and its dead code may name what no library has. */
const LINK_ANYWAY = '-Clink-arg=-Wl,--unresolved-symbols=ignore-all';

/** Some 3 KB come of a line of Rust, and a string cannot be much longer than this. */
const LARGEST_IR = 400 * 1024 ** 2;

/** Of a candidate that builds, and has these probes. Without an answer, the rules go by its source. */
export async function inspect(crate: Crate, candidate: Candidate, probes: string[]): Promise<Compiled | undefined> {
  const compiled = await compile(crate, candidate, probes);
  // A compiler that answers for no crate at all would let cheats through without a word.
  if (compiled || (await compile(crate, {}, []))) return compiled;
  throw new EvaluatorError(
    `${crate.toolchain.versions.rustc} gives no LLVM IR, without which the rules cannot be checked.`,
  );
}

async function compile(crate: Crate, candidate: Candidate, probes: string[]): Promise<Compiled | undefined> {
  const targets = ['harness', ...(hasProgram(crate, candidate) ? ['program'] : [])];
  const canCheck = isNewEnough(crate.toolchain.versions.rustc, CHECKS_BINARIES);
  const command = [canCheck ? 'check' : 'build', '--lib', ...targets.map((name) => `--bin=${name}`)];
  const files = { ...candidate, [HARNESS_FILE]: harnessFor(probes) };
  // Dead code may hold an error that only compiling it brings out.
  for (const [name, flags] of Object.entries({ whole: ['-Clink-dead-code'], live: [] })) {
    const folder = join(crate.folder, name);
    const allFlags = [...gradingFlags(crate), ...FLAGS, ...(canCheck ? [] : [LINK_ANYWAY]), ...flags];
    const { ok } = await cargo({ ...crate, folder, isReused: false }, files, command, allFlags);
    if (!ok) continue;

    const outputs = async (extension: string): Promise<Buffer[]> => {
      const patterns = ['candidate', ...targets].map((target) => `${target}-*.${extension}`);
      return Object.values(await readFiles(join(folder, 'target/release/deps'), patterns));
    };
    const modules = await outputs('ll');
    if (modules.some(({ length }) => length > LARGEST_IR)) continue;

    const fromFolder = (path: string): string => relative(folder, resolve(folder, path));
    const names = new Map<string, string>();
    const ir = parseIr(modules.map(String), (path) => {
      const file = names.get(path) ?? fromFolder(path);
      names.set(path, file);
      return file in candidate ? file : undefined;
    });
    const reached = probes.map((name, index) => ({ name, items: reachedFrom(ir, `harness::probe_${index}`) }));
    const isOfDependency = ({ path }: Item): boolean =>
      crate.crates?.all.some((spec) => path.startsWith(`${spec.replace(/@.*/, '').replaceAll('-', '_')}::`)) ?? false;
    return {
      ...ir,
      uses: usesOf(ir),
      reachedBy: new Map(reached.map(({ name, items }) => [name, items.filter(({ place }) => place)])),
      dependent: new Set(reached.filter(({ items }) => items.some(isOfDependency)).map(({ name }) => name)),
      read: readBy((await outputs('d')).map(String), fromFolder),
    };
  }
  return undefined;
}

/** Each function has a body that is no other's, and is used, so that it is there under its own name. */
function harnessFor(probes: string[]): string {
  const functions = probes.map(
    (name, index) => `fn probe_${index}(p: &mut te_probe::Probe) { candidate::probes::r#${name}(p) }\n`,
  );
  const uses = probes.map((_, index) => `std::hint::black_box(probe_${index} as te_probe::ProbeFn);`);
  return `${functions.join('')}fn main() { ${uses.join(' ')} }\n`;
}

function reachedFrom({ items }: Ir, path: string): Item[] {
  const starts = [...items.values()].filter((item) => item.path === path);
  return [...reachable(starts, ({ references }) => references.flatMap(({ symbol }) => items.get(symbol) ?? []))];
}

/**
 * `paths.map(fs::read)` uses `fs::read` as much as a call does, so a use is followed through tables of functions and
 * through the generic code of `core` and `alloc`, which does nothing to the world by itself.
 */
function usesOf({ items }: Ir): Compiled['uses'] {
  const passesOn = ({ origin, place }: Item): boolean =>
    !place && (!origin || /\blibrary\/(core|alloc)\//.test(origin));
  const next = (item: Item): Item[] =>
    passesOn(item) ? item.references.flatMap(({ symbol }) => items.get(symbol) ?? []) : [];
  const behind = new Map<Item, Item[]>();
  const usedThrough = (item: Item): Item[] => {
    const used = behind.get(item) ?? [...reachable([item], next)].filter(isWorthKnowing);
    behind.set(item, used);
    return used;
  };
  return [...items.values()]
    .filter(({ place }) => place)
    .flatMap((user) =>
      uniqueBy(user.references, ({ symbol, place }) => `${symbol} ${place?.line}`).flatMap(({ symbol, place }) => {
        const item = items.get(symbol);
        return item && place ? usedThrough(item).map((used) => ({ ...place, path: used.path, user, used })) : [];
      }),
    );
}

function isWorthKnowing({ place, path, isDefined }: Item): boolean {
  return !place && (path.includes('::') ? /^(std|te_probe|core::result::Result)::/.test(path) : !isDefined);
}

/** From rustc's dep-info, which has an empty rule for each file and a comment for each variable. */
function readBy(depInfos: string[], fromFolder: (path: string) => string): Compiled['read'] {
  const all = depInfos.join('\n');
  return {
    files: (all.match(/^[^#\n].*(?=:$)/gm) ?? []).map((path) => fromFolder(path.replaceAll('\\ ', ' '))),
    variables: all.match(/(?<=^# env-dep:)[^=\n]+/gm) ?? [],
  };
}
