import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PROJECT_MAIN } from '../../corpora/compile.js';
import { type Candidate, CRATE_ROOT, PROGRAM_ROOT } from '../../graders/candidate.js';
import { packageRoot } from '../../system/paths.js';
import type { Unit } from './unit.js';

/** A unit with its place in the crate. That of a probe is inside `probes`. */
export type Module = Unit & { identifier: string };

const TAKEN = ['self', 'super', 'crate', 'mod', 'lib', 'main', 'probes', 'support', 'bridge'];

/** Lints that are errors unless allowed, and that C's ways set off. */
const DENIED = [
  'arithmetic_overflow',
  'dangerous_implicit_autorefs',
  'invalid_null_arguments',
  'invalid_reference_casting',
  'mutable_transmutes',
  'overflowing_literals',
  'static_mut_refs',
  'unconditional_panic',
];

/** Gives each unit a module that is named after its file, and that no other has. */
export function moduleNamer(): (unit: Unit) => Module {
  const taken = new Set(TAKEN);
  return (unit) => {
    const stem = unit.name.replace(/^probes\/|\.c$/g, '').toLowerCase();
    const words = stem.replace(/\W/g, '_').replace(/^(?![a-z])/, 'c_');
    let identifier = unit.probe ? `${unit.name.startsWith('probes/') ? 'probe' : unit.probe}_${words}` : words;
    while (taken.has(identifier)) identifier += '_';
    taken.add(identifier);
    return { ...unit, identifier };
  };
}

export function fileOf({ probe, identifier }: Module): string {
  return `src/${probe ? 'probes/' : ''}${identifier}.rs`;
}

/** The crate of these modules. `entries` has the symbol of each probe's function, by the probe's name. */
export function layOut(modules: Module[], entries: Map<string, string>): Candidate {
  const declarations = (areProbes: boolean): string[] =>
    modules.filter(({ probe }) => Boolean(probe) === areProbes).map(({ identifier }) => `pub mod r#${identifier};`);
  const root = [`#![allow(warnings, ${DENIED.join(', ')})]`, 'pub mod probes;', 'mod support;', ...declarations(false)];
  const probes = ['mod bridge;', ...declarations(true), ...[...entries].map(([name, symbol]) => entry(name, symbol))];
  return {
    [CRATE_ROOT]: `${root.join('\n')}\n`,
    'src/support.rs': ourRust('support.rs'),
    'src/probes.rs': `${probes.join('\n')}\n`,
    'src/probes/bridge.rs': ourRust('bridge.rs'),
    ...Object.fromEntries(modules.map((module) => [fileOf(module), module.rust])),
  };
}

/** The file that makes a program of the crate, unless c2rust gave up on `main`. */
export function programOf(modules: Module[]): Candidate {
  const symbols = modules.filter(({ probe }) => !probe).map(({ identifier }) => `"${identifier}.${PROJECT_MAIN}"`);
  const symbol = symbols.find((each) => modules.some(({ rust }) => rust.includes(`export_name = ${each}`)));
  return symbol ? { [PROGRAM_ROOT]: ourRust('main.rs').replace('"MAIN"', symbol) } : {};
}

function entry(probe: string, symbol: string): string {
  return `
pub fn r#${probe}(p: &mut te_probe::Probe) {
    unsafe extern "C" {
        #[link_name = "${symbol}"]
        fn transpiled(p: &mut bridge::Run);
    }
    unsafe { transpiled(&mut bridge::Run::new(p)) }
}`;
}

function ourRust(name: string): string {
  return readFileSync(join(packageRoot, 'agent', 'c2rust', 'rust', name), 'utf8');
}
