import { applyEdits, type Edit } from '../../graders/rust/edit.js';
import { nameOf, parseRust, preambleOf, type SyntaxNode } from '../../graders/rust/parse.js';
import { reachable } from '../../system/collections.js';
import type { Module } from './modules.js';
import type { Unit } from './unit.js';

export type Linked = {
  modules: Module[];
  /** The symbol of each probe's function, by the probe's name. */
  entries: Map<string, string>;
  /** What the C defines and the Rust lacks. */
  missing: string[];
};

/** Where a module defines or declares a symbol. The range is that of the attribute which names it, and may be empty. */
type Mention = Omit<Edit, 'text'> & { symbol: string; isFunction: boolean };

type Scanned = Module & { exports: Mention[]; imports: Mention[] };

/** The modules that one executable could take its symbols from. The first to define a symbol wins. */
type Program = { members: Scanned[]; identifierOf: (member: Scanned) => string };

/**
 * Each C probe is linked by itself against the project's archive, and may define what the project or another probe
 * does. Here all share one executable, so every symbol gets its module's name, and is resolved as it was for the C.
 */
export function link(modules: Module[], name: (unit: Unit) => Module): Linked {
  const scanned = modules.map(scan);
  const project = scanned.filter(({ probe }) => !probe);
  const linked = project.map((member) => resolved(member, { members: project, identifierOf: (m) => m.identifier }));
  const entries = new Map<string, string>();

  for (const own of scanned) {
    const { probe } = own;
    if (!probe || !exports(own, `probe_${probe}`)) continue;
    const members = [own, ...project];
    const copies = new Map(dependantsOf(own, members).map((member) => [member, name({ ...member, probe }).identifier]));
    const program: Program = { members, identifierOf: (member) => copies.get(member) ?? member.identifier };
    linked.push(...[own, ...copies.keys()].map((member) => ({ ...resolved(member, program), probe })));
    entries.set(probe, `${own.identifier}.probe_${probe}`);
  }
  return { modules: linked, entries, missing: scanned.flatMap(missingFrom) };
}

/** The project's modules that a probe needs and that use what it defines. It must have copies of its own of those. */
function dependantsOf(probe: Scanned, members: Scanned[]): Scanned[] {
  const needs = new Map(
    members.map((member) => [member, member.imports.flatMap(({ symbol }) => definerOf(symbol, member, members) ?? [])]),
  );
  const needed = [...reachable([probe], (member) => needs.get(member) ?? [])];
  const dependants = reachable([probe], (used) => needed.filter((member) => needs.get(member)?.includes(used)));
  return [...dependants].filter((member) => member !== probe);
}

function resolved(module: Scanned, { members, identifierOf }: Program): Module {
  const identifier = identifierOf(module);
  const definitions = module.exports.map((mention) => ({
    ...mention,
    text: `#[unsafe(export_name = "${identifier}.${mention.symbol}")]`,
  }));
  const declarations = module.imports.flatMap((mention) => {
    const { symbol, isFunction } = mention;
    const definer = definerOf(symbol, module, members);
    if (!definer) return [];
    const standIn = `support.left_out_${isFunction ? 'function' : 'data'}`;
    const target = exports(definer, symbol) ? `${identifierOf(definer)}.${symbol}` : standIn;
    return { ...mention, text: `#[link_name = "${target}"] ` };
  });
  return { ...module, identifier, rust: applyEdits(module.rust, [...definitions, ...declarations]) };
}

/** Nothing, where the symbol is the system's. c2rust only declares a function that it cannot translate, a static too. */
function definerOf(symbol: string, user: Scanned, members: Scanned[]): Scanned | undefined {
  return user.symbols.local.includes(symbol) ? user : members.find(({ symbols }) => symbols.external.includes(symbol));
}

function exports(module: Scanned, name: string): boolean {
  return module.exports.some(({ symbol }) => symbol === name);
}

function missingFrom(module: Scanned): string[] {
  const { name, rust, symbols, imports } = module;
  if (rust === '' && symbols.external.length > 0) return [`all of ${name}`];
  const external = symbols.external.filter((symbol) => !exports(module, symbol));
  const local = symbols.local.filter((symbol) => imports.some((mention) => mention.symbol === symbol));
  return [...external, ...local].map((symbol) => `${symbol} in ${name}`);
}

function scan(module: Module): Scanned {
  const items = parseRust(module.rust).descendantsOfType(['function_item', 'function_signature_item', 'static_item']);
  const isForeign = (item: SyntaxNode): boolean => item.parent?.parent?.type === 'foreign_mod_item';
  return {
    ...module,
    exports: items.filter((item) => !isForeign(item) && namingAttribute(item)).map(mentionOf),
    imports: items.filter(isForeign).map(mentionOf),
  };
}

function mentionOf(item: SyntaxNode): Mention {
  const attribute = namingAttribute(item);
  return {
    symbol: attribute?.descendantsOfType('string_content')[0]?.text ?? nameOf(item) ?? '',
    isFunction: item.type !== 'static_item',
    start: (attribute ?? item).startIndex,
    end: attribute?.endIndex ?? item.startIndex,
  };
}

function namingAttribute(item: SyntaxNode): SyntaxNode | undefined {
  return preambleOf(item).find(({ text }) => /^#\[(unsafe\()?(no_mangle|export_name|link_name)\b/.test(text));
}
