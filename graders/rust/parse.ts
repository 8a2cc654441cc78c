import Parser, { type SyntaxNode } from 'tree-sitter';
import Rust from 'tree-sitter-rust';

export type { SyntaxNode };

const parser = new Parser();
parser.setLanguage(Rust as Parser.Language);

/** Offsets in the tree are offsets in `source`, in UTF-16 units. */
export function parseRust(source: string): SyntaxNode {
  // The grammar is older than edition 2024, takes any `&raw` for the start of `&raw const`, and `as T <=` for the
  // start of a generic type. It is given spellings of the same length that it knows.
  const known = source
    .replace(/\bunsafe(\s+)extern(?=\s*("\w+"\s*)?\{)/g, 'extern$1      ')
    .replace(/(&\s*)raw\b(?!\s+(const|mut)\b)/g, '$1r_w')
    .replace(/(\bas\s+(?:\*(?:mut|const)\s+)*[\w:]+\s*)<=/g, '$1>=');
  const tree = parser.parse(known, undefined, { bufferSize: known.length + 1 });
  // A node reads its text from `input`.
  return Object.assign(tree, { input: source }).rootNode;
}

/** The node's parent, that one's parent, and so on. */
export function ancestorsOf(node: SyntaxNode): SyntaxNode[] {
  const ancestors: SyntaxNode[] = [];
  for (let parent = node.parent; parent; parent = parent.parent) ancestors.push(parent);
  return ancestors;
}

/** The attributes and comments that stand before an item, and go with it. */
export function preambleOf(item: SyntaxNode): SyntaxNode[] {
  const preamble: SyntaxNode[] = [];
  for (let node = item.previousSibling; node && isPreamble(node); node = node.previousSibling) preamble.unshift(node);
  return preamble;
}

export function isPreamble(node: SyntaxNode): boolean {
  return node.type === 'attribute_item' || (isComment(node) && !/^\/[/*]!/.test(node.text));
}

export function isComment(node: SyntaxNode): boolean {
  return node.type === 'line_comment' || node.type === 'block_comment';
}

export function nameOf(item: SyntaxNode): string | undefined {
  return item.childForFieldName('name')?.text.replace(/^r#/, '');
}

/** Asking a node for its parent or its children is slow, so code that asks again and again keeps the answers. */
export function remembering<T>(ask: (node: SyntaxNode) => T): (node: SyntaxNode) => T {
  const answers = new WeakMap<SyntaxNode, T>();
  return (node) => {
    if (!answers.has(node)) answers.set(node, ask(node));
    return answers.get(node) as T;
  };
}

/** What an attribute applies to. */
export function subjectOf(attribute: SyntaxNode): SyntaxNode | null {
  if (attribute.type === 'inner_attribute_item') return attribute.parent?.parent ?? attribute.parent;
  let subject = attribute.nextNamedSibling;
  while (subject && isPreamble(subject)) subject = subject.nextNamedSibling;
  return subject;
}

export function isProbesModule(item: SyntaxNode): boolean {
  return item.type === 'mod_item' && nameOf(item) === 'probes';
}
