import { type Document, isMap, isNode, isScalar, isSeq, Lexer, Parser, parseDocument, visit, type YAMLMap } from 'yaml';
import { InputError } from './errors.js';
import { knownSpelling } from './nearest.js';
import { DEEPEST_DATA, lineAt, type Refuse } from './saved-text.js';
import { requireModestAliases } from './yaml-aliases.js';

/** What comes along from a web page. To YAML it is plain text, so its own error would name something else. */
const PASTED = [
  [/^```/, 'this is a Markdown fence. Remove its lines.'],
  [/(^-?|:)\u00a0|\u00a0$/m, 'this line has a no-break space (U+00A0). Put a plain space in its place.'],
] as const;

/** Parses what a user wrote. In the `failsafe` schema every scalar is text. An error names the file and the line. */
export function parseYaml(text: string, path: string, schema: 'failsafe' | 'core' = 'failsafe'): Document {
  const refuse: Refuse = (offset, problem) => {
    throw new InputError(`${path}:${lineAt(text, offset)}: ${problem}`);
  };
  const tooDeep = offsetBeyondDeepest(text);
  if (tooDeep !== undefined) refuse(tooDeep, `this nests deeper than the limit of ${DEEPEST_DATA} levels.`);

  // The library's own check of keys takes quadratic time.
  const options = { schema, merge: true, stringKeys: schema === 'core', uniqueKeys: false, prettyErrors: false };
  const document = parseDocument(text, options);
  refusePasted(document, text, refuse);
  for (const { pos, message } of document.errors) refuse(pos[0], message);
  requireModestAliases(document.contents, refuse);
  visit(document, {
    Map(_, map) {
      rejoinNumbers(map);
      requireUniqueKeys(map, refuse);
    },
  });
  return document;
}

/** Where the value at this path starts, or failing that its nearest parent. Its keys may be spelled otherwise. */
export function offsetOf(node: unknown, [step, ...rest]: PropertyKey[]): number {
  const child = step === undefined ? undefined : childOf(node, step);
  if (isNode(child)) return offsetOf(child, rest);
  return (isNode(node) && node.range?.[0]) || 0;
}

function childOf(node: unknown, step: PropertyKey): unknown {
  if (isSeq(node)) return node.get(step, true);
  if (!isMap(node)) return undefined;
  const keys = node.items.map(({ key }) => String(key));
  const key = keys.includes(String(step)) ? String(step) : knownSpelling(String(step), keys);
  const pair = node.items.find((each) => String(each.key) === key);
  return pair?.value ?? pair?.key;
}

/** Found before a document is composed, which recurses. */
function offsetBeyondDeepest(text: string): number | undefined {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    Array.from(parser.next(lexeme));
    // The document and a scalar are on the stack too.
    if (parser.stack.length > DEEPEST_DATA + 2) return parser.offset;
  }
  return undefined;
}

function refusePasted(document: Document, text: string, refuse: Refuse): void {
  visit(document, {
    Scalar(_, { type, range }) {
      if (type !== 'PLAIN' || !range) return;
      for (const [pattern, problem] of PASTED) {
        const found = text.slice(range[0], range[1]).search(pattern);
        if (found >= 0) refuse(range[0] + found, problem);
      }
    },
  });
}

function requireUniqueKeys(map: YAMLMap, refuse: Refuse): void {
  const seen = new Set<unknown>();
  for (const key of map.items.map((pair) => pair.key).filter(isScalar)) {
    if (seen.has(key.value)) refuse(key.range?.[0] ?? 0, `keys must be unique, and "${key.source}" is given twice.`);
    seen.add(key.value);
  }
}

/** To YAML, `{ inputs: 1,000,000 }` is `inputs: 1` and two keys without a value. */
function rejoinNumbers(map: YAMLMap): void {
  let number: unknown;
  map.items = map.items.filter(({ key, value }) => {
    const isDigits = isScalar(key) && key.type === 'PLAIN' && value === null && /^\d[\d.]*$/.test(key.source ?? '');
    if (isDigits && key.range && isScalar(number) && number.range?.[1] === key.range[0] - 1) {
      number.value = number.source = `${number.source},${key.source}`;
      number.range[1] = key.range[1];
      return false;
    }
    number = value;
    return true;
  });
}
