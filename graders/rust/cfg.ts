import { codeOnly } from './code-only.js';
import { isPreamble, preambleOf, type SyntaxNode } from './parse.js';

/** `all(test, unix)`, say. Of `feature = "x"` it holds only the name. */
type Meta = { name: string; args: Meta[] };

/** What holds in every graded build. Anything else may go either way. */
const SETTINGS = new Map<string, boolean>([
  ...['true', 'unix'].map((name) => [name, true] as const),
  ...['false', 'test', 'feature', 'doc', 'doctest', 'clippy', 'miri', 'windows'].map((name) => [name, false] as const),
]);

/** Whether its own attributes surely keep this item, statement or file out of a graded build. */
export function isConfiguredOut(node: SyntaxNode): boolean {
  const inside = node.type === 'source_file' ? node : node.childForFieldName('body');
  const attributes = [
    ...(isPreamble(node) ? [] : preambleOf(node).filter(({ type }) => type === 'attribute_item')),
    ...(inside?.namedChildren.filter(({ type }) => type === 'inner_attribute_item') ?? []),
  ];
  return attributes.some(({ text }) => {
    const content = codeOnly(text).replace(/^[^[]*\[|\]$/g, '');
    return parseList(content.match(/[(),]|[^\s(),=]+/g) ?? []).some(removes);
  });
}

function removes({ name, args: [condition, ...attributes] }: Meta): boolean {
  if (!condition) return name === 'test';
  if (name === 'cfg_attr') return holds(condition) === true && attributes.some(removes);
  return name === 'cfg' && holds(condition) === false;
}

/** Undefined where it depends on the machine. */
function holds({ name, args }: Meta): boolean | undefined {
  const values = args.map(holds);
  const isOpen = values.includes(undefined);
  switch (name) {
    case 'all':
      return values.includes(false) ? false : isOpen ? undefined : true;
    case 'any':
      return values.includes(true) ? true : isOpen ? undefined : false;
    case 'not':
      return isOpen ? undefined : !values[0];
    default:
      return SETTINGS.get(name);
  }
}

/** Takes tokens up to the parenthesis that ends the list. */
function parseList(tokens: string[]): Meta[] {
  const list: Meta[] = [];
  for (let token = tokens.shift(); token !== undefined && token !== ')'; token = tokens.shift()) {
    if (token === '(') list.push({ name: list.pop()?.name ?? '', args: parseList(tokens) });
    else if (token !== ',') list.push({ name: token, args: [] });
  }
  return list;
}
