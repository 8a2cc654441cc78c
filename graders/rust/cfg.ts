import { bytesOf } from '../mine/literals.js';
import { isPreamble, preambleOf, type SyntaxNode, subjectOf } from './parse.js';

/** `all(test, unix)`, say, or `feature = "x"`. */
export type Meta = { name: string; args: Meta[]; value?: string };

/** What holds in every graded build. Anything else may go either way. */
const SETTINGS = new Map<string, boolean>([
  ...['true', 'unix'].map((name) => [name, true] as const),
  ...['false', 'test', 'feature', 'doc', 'doctest', 'clippy', 'miri', 'windows'].map((name) => [name, false] as const),
]);

const VALUES = new Map([
  ['target_os', 'linux'],
  ['target_family', 'unix'],
]);

const META_TOKEN = /\/\/[^\n]*|\/\*[\s\S]*?\*\/|r(#*)"[\s\S]*?"\1|"(?:\\[\s\S]|[^"\\])*"|[(),]|[^\s(),="/]+/g;

/** Whether its own attributes surely keep this item, statement or file out of a graded build. */
export function isConfiguredOut(node: SyntaxNode): boolean {
  const inside = node.type === 'source_file' ? node : node.childForFieldName('body');
  const attributes = [
    ...(isPreamble(node) ? [] : preambleOf(node).filter(({ type }) => type === 'attribute_item')),
    ...(inside?.namedChildren.filter(({ type }) => type === 'inner_attribute_item') ?? []),
  ];
  return attributes.some(({ text }) => parseMetas(text.replace(/^[^[]*\[|\]$/g, '')).some(removes));
}

/** All in a file that `cfg` or `#[test]` keeps out of a graded build. */
export function configuredOutIn(root: SyntaxNode): SyntaxNode[] {
  return root
    .descendantsOfType(['attribute_item', 'inner_attribute_item'])
    .filter(({ text }) => /\b(cfg|cfg_attr|test)\b/.test(text))
    .flatMap((attribute) => subjectOf(attribute) ?? [])
    .filter(isConfiguredOut);
}

/** What stands between an attribute's brackets, or those of `cfg!`. */
export function parseMetas(text: string): Meta[] {
  return parseList((text.match(META_TOKEN) ?? []).filter((token) => !token.startsWith('/')));
}

function removes({ name, args: [condition, ...attributes] }: Meta): boolean {
  if (!condition) return name === 'test';
  if (name === 'cfg_attr') return holds(condition) === true && attributes.some(removes);
  return name === 'cfg' && holds(condition) === false;
}

/** Undefined where it depends on the machine. `assumed` settings go before those of a graded build. */
export function holds({ name, args, value }: Meta, assumed: Record<string, boolean> = {}): boolean | undefined {
  const values = args.map((arg) => holds(arg, assumed));
  const isOpen = values.includes(undefined);
  switch (name) {
    case 'all':
      return values.includes(false) ? false : isOpen ? undefined : true;
    case 'any':
      return values.includes(true) ? true : isOpen ? undefined : false;
    case 'not':
      return isOpen ? undefined : !values[0];
    default:
      if (Object.hasOwn(assumed, name)) return assumed[name];
      return VALUES.has(name) ? VALUES.get(name) === value : SETTINGS.get(name);
  }
}

/** Takes tokens up to the parenthesis that ends the list. */
function parseList(tokens: string[]): Meta[] {
  const list: Meta[] = [];
  for (let token = tokens.shift(); token !== undefined && token !== ')'; token = tokens.shift()) {
    if (token === '(') list.push({ name: list.pop()?.name ?? '', args: parseList(tokens) });
    else if (token.includes('"')) list.push({ name: list.pop()?.name ?? '', args: [], value: bytesOf(token) });
    else if (token !== ',') list.push({ name: token.replace(/^r#/, ''), args: [] });
  }
  return list;
}
