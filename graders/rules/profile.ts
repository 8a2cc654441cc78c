import { holds, type Meta, parseMetas } from '../rust/cfg.js';
import { ancestorsOf, isPreamble, nameOf, preambleOf, type SyntaxNode, subjectOf } from '../rust/parse.js';
import { bracketed, liveNodes, placeAt, type Source } from '../rust/sources.js';
import { callsNothing, changesNothing } from './inert.js';
import type { Violation } from './violation.js';

/** What tells a graded build from a plain one, a fuzzer's or a test's, and is off in a plain release build. */
const SETTINGS = ['debug_assertions', 'overflow_checks', 'ub_checks', 'fuzzing', 'sanitize', 'coverage', 'test'];

/** A `cfg` that depends on the build. `isDebugOnly` where it holds only in a build for checking. */
type Switch = { source: Source; offset: number; setting: string; isDebugOnly: boolean; isMacro: boolean };

/** Whether some code changes no result. */
type IsInert = (node: SyntaxNode | null) => boolean;

/** Where a candidate does one thing in one build and another in another. Only asserting or logging is no such thing. */
export function profileDependence(sources: Source[]): Violation[] {
  const switches = sources.flatMap(switchesIn);
  const gated = switches.flatMap((each) => (!each.isMacro && each.isDebugOnly && gatedBy(each)) || []);
  const isInert: IsInert = (node) => !node || changesNothing(node, debugNamesAt(node, gated));
  return [
    ...switches.filter(
      (each) => !(each.isMacro ? isHarmlessTest(each, sources, isInert) : isHarmlessGate(each, sources, isInert)),
    ),
    ...sources.flatMap(hiddenSwitches),
  ].map(({ source, offset, setting }) => ({
    rule: 'build-profile',
    ...placeAt(source, offset),
    message: `what this does depends on ${setting}: behave the same in every build, or only assert and log there`,
  }));
}

/** The names of what is there only for checking. */
function debugNamesAt(node: SyntaxNode, gated: SyntaxNode[]): Set<string> {
  const blocks = ancestorsOf(node).map(({ id }) => id);
  const variables = gated.filter(({ type, parent }) => type === 'let_declaration' && blocks.includes(parent?.id ?? 0));
  return new Set([
    ...gated.flatMap((item) => nameOf(item) ?? []),
    ...variables.flatMap((each) => each.childForFieldName('pattern')?.text.match(/\w+$/) ?? []),
  ]);
}

function switchesIn(source: Source): Switch[] {
  return [...source.code.matchAll(/\bcfg(_attr)?\s*(!?)\s*(?=[([{])/g)].flatMap(
    ({ 0: lead, 1: isAttr, 2: bang, index }) => {
      const [condition, ...attributes] = parseMetas(bracketed(source, index + lead.length));
      const setting = condition && settingIn(condition);
      // Other attributes, such as `inline` and `derive`, change no result.
      if (!setting || (isAttr && !attributes.some(({ name }) => /^(cfg|cfg_attr|path)$/.test(name)))) return [];
      const plain = Object.fromEntries(SETTINGS.map((name) => [name, false]));
      const isDebugOnly = !isAttr && holds(condition, plain) === false;
      return { source, offset: index, setting, isDebugOnly, isMacro: bang === '!' };
    },
  );
}

function settingIn({ name, args, value }: Meta): string | undefined {
  // A graded program is linked statically.
  if (value === 'crt-static') return value;
  return name === 'panic' || SETTINGS.includes(name) ? name : args.map(settingIn).find(Boolean);
}

function gatedBy({ source, offset }: Switch): SyntaxNode | undefined {
  const attribute = ancestorsOf(source.root.descendantForIndex(offset)).find(({ type }) =>
    /attribute_item$/.test(type),
  );
  return (attribute && subjectOf(attribute)) ?? undefined;
}

function isHarmlessGate(gate: Switch, sources: Source[], isInert: IsInert): boolean {
  const subject = gatedBy(gate);
  // It is in a macro's tokens, where only what comes next can be seen.
  if (!subject) return gate.isDebugOnly || gate.setting === 'test' || logsAfter(gate);
  if (gate.setting === 'test') return !hasTestTwin(subject);
  if (subject.type === 'match_pattern') return false;
  if (subject.type === 'let_declaration') return !shadows(subject);
  if (!/_(item|declaration|definition|initializer|variant)$|^(source_file|parameter)$/.test(subject.type))
    return isInert(subject) && (gate.isDebugOnly || callsNothing(subject));
  // An item that is only there for checking changes nothing by itself. It is the twin for other builds that does.
  if (gate.isDebugOnly) return true;
  if (subject.type === 'const_item') {
    const isDebugOnly = subject.childForFieldName('value')?.text === 'false';
    return isOnlyAGuard(nameOf(subject), { ...gate, isDebugOnly }, sources, isInert);
  }
  if (subject.type === 'macro_definition') return /=>\s*[({]\s*(\{\s*\}|\(\s*\))?\s*[)}]/.test(subject.text);
  if (subject.type === 'use_declaration') return !hasTwin(subject, /debug_assertions/);
  return subject.type === 'function_item' && isInert(subject.childForFieldName('body')) && callsNothing(subject);
}

/** `cfg!` may choose between branches that only assert and log, also by way of a constant. */
function isHarmlessTest(test: Switch, sources: Source[], isInert: IsInert): boolean {
  const node = test.source.root.descendantForIndex(test.offset);
  if (guardsInert(node, test, isInert)) return true;
  const holder = ancestorsOf(node).find(({ type }) => /^(const_item|static_item|let_declaration|block)$/.test(type));
  const name = holder && declaredBy(holder);
  return isOnlyAGuard(name?.text, test, sources, isInert);
}

function isOnlyAGuard(name: string | undefined, test: Switch, sources: Source[], isInert: IsInert): boolean {
  const isUse = (mention: SyntaxNode): boolean =>
    !ancestorsOf(mention).some((each) => each.type === 'use_declaration' || declaredBy(each)?.id === mention.id);
  const onlyGuardsIn = (source: Source): boolean =>
    liveNodes(source, 'identifier')
      .filter((each) => each.text === name && isUse(each))
      .every((use) => guardsInert(use, { ...test, source, offset: use.startIndex }, isInert));
  return name !== undefined && sources.every(onlyGuardsIn);
}

function declaredBy(node: SyntaxNode): SyntaxNode | null {
  if (node.type === 'let_declaration') return node.childForFieldName('pattern');
  return /^(const|static)_item$/.test(node.type) ? node.childForFieldName('name') : null;
}

function guardsInert(node: SyntaxNode, test: Switch, isInert: IsInert): boolean {
  if (node.parent?.type === 'token_tree' && logsAfter(test)) return true;
  const around = ancestorsOf(node);
  const choice = around.find((each) => each.type === 'if_expression');
  const [checking, plain] = [choice?.childForFieldName('consequence'), choice?.childForFieldName('alternative')];
  if (!choice || node.startIndex >= (checking?.startIndex ?? 0))
    return around.some((each) => each.type === 'macro_invocation' && isLog(each));
  const isNegated = !test.isDebugOnly || /!\s*$/.test(choice.text.slice(0, node.startIndex - choice.startIndex));
  return (isInert(choice) && callsNothing(isNegated ? checking : plain)) || skipsInert(choice, isInert);
}

/** Whether it only returns early what its function returns anyway, with nothing but checks in between. */
function skipsInert(choice: SyntaxNode, isInert: IsInert): boolean {
  const body = choice.parent?.parent;
  if (body?.parent?.type !== 'function_item') return false;
  const rest = body.namedChildren.filter((each) => each.startIndex >= choice.endIndex && !isPreamble(each));
  const returned = /^[^{]*\{\s*return\s+([^;{}]*?)\s*;?\s*\}$/.exec(choice.text)?.[1];
  const isCheck = (each: SyntaxNode): boolean => each.type !== 'let_declaration' && isInert(each);
  return returned !== undefined && rest.at(-1)?.text === returned && rest.slice(0, -1).every(isCheck);
}

function logsAfter({ source, offset }: Switch): boolean {
  const next = source.code.slice(offset, offset + 400);
  return /^[^;{]*?([\])]\s*\{?|\{)\s*(e?print(ln)?|dbg|(debug_)?assert\w*)!\s*\([^;{}]*\);?\s*[;}](?!\s*else)/.test(
    next,
  );
}

function isLog(call: SyntaxNode): boolean {
  return /^(eprint(ln)?|dbg|(debug_)?assert\w*)$/.test(call.firstNamedChild?.text ?? '');
}

/** Whether code that every build has goes on to use the name. */
function shadows(declaration: SyntaxNode): boolean {
  const names: string[] = declaration.childForFieldName('pattern')?.text.match(/\b(?!mut\b|_\b)\w+/g) ?? [];
  return (declaration.parent?.namedChildren ?? [])
    .filter((each) => each.startIndex > declaration.startIndex && !isPreamble(each))
    .filter((each) => !preambleOf(each).some(({ text }) => /\bcfg\b/.test(text)) && !/^debug_assert/.test(each.text))
    .some((each) => each.descendantsOfType('identifier').some(({ text }) => names.includes(text)));
}

/** Code that the candidate's own tests do not run, since they have another in its place. */
function hasTestTwin(subject: SyntaxNode): boolean {
  const isCode = /^(function_item|mod_item|let_declaration|expression_statement|block)$/.test(subject.type);
  return isCode && nameOf(subject) !== 'probes' && hasTwin(subject, /\btest\b/);
}

function hasTwin(subject: SyntaxNode, setting: RegExp): boolean {
  const identity = (node: SyntaxNode): string =>
    nameOf(node) ?? (node.type === 'use_declaration' ? node.text.match(/\w+(?=\s*;$)/)?.[0] : undefined) ?? '';
  return (subject.parent?.namedChildren ?? []).some(
    (other) =>
      other.id !== subject.id &&
      !isPreamble(other) &&
      identity(other) === identity(subject) &&
      preambleOf(other).some(
        ({ type, text }) => type === 'attribute_item' && /\bcfg\b/.test(text) && setting.test(text),
      ),
  );
}

/** A macro that is handed the setting's name, and a `debug_assert!` that is run for what it changes. */
function hiddenSwitches(source: Source): Pick<Switch, 'source' | 'offset' | 'setting'>[] {
  if (!source.code.includes('debug_assert')) return [];
  const isCfg = (node: SyntaxNode): boolean => /\bcfg(_attr)?\s*!?\s*[([{]/.test(node.text);
  const handed = liveNodes(source, 'macro_invocation').filter(
    (call) => /\bdebug_assertions\b/.test(source.code.slice(call.startIndex, call.endIndex)) && !isCfg(call),
  );
  const assigning = liveNodes(source, 'macro_invocation').filter((call) => {
    const code = source.code.slice(call.startIndex, call.endIndex);
    const assigned = code.startsWith('debug_assert') ? code.match(/(?<=[{;]\s*)\w+(?=\s*[-+|^]?=(?![=>]))/g) : null;
    return assigned?.some((name) => !new RegExp(`\\bmut\\s+${name}\\b`).test(code));
  });
  return [...handed, ...assigning].map(({ startIndex }) => ({
    source,
    offset: startIndex,
    setting: 'debug_assertions',
  }));
}
