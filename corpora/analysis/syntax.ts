import Parser, { type SyntaxNode } from 'tree-sitter';
import C from 'tree-sitter-c';

/** Lines count from 1, and both ends are included. */
export type Span = { firstLine: number; lastLine: number };

/** Something at a file's top level other than a function's definition. Its span includes its comment. */
export type Declared = Span & {
  kind: 'type' | 'macro' | 'global' | 'prototype';
  names: string[];
  mentions: string[];
};

export type ParsedFile = {
  declarations: Declared[];
  /** For the function whose braces are on these lines: where its comment starts, and the outer names that it uses. */
  describeFunction: (body: Span) => { firstLine: number; mentions: string[] };
};

const parser = new Parser();
parser.setLanguage(C as Parser.Language);

const NAME_NODES = ['identifier', 'type_identifier'];
const TAGGED_TYPES = ['struct_specifier', 'union_specifier', 'enum_specifier'];

export function parseTree(source: string): SyntaxNode {
  return parser.parse(withoutCommentsInMacros(source), undefined, { bufferSize: source.length + 1 }).rootNode;
}

export function parseC(source: string): ParsedFile {
  const root = parseTree(source);
  const definitions = root.descendantsOfType('function_definition');
  return {
    declarations: declarationsIn(root),
    describeFunction: ({ firstLine: bodyLine, lastLine }) => {
      const definition = definitions.find((node) => node.childForFieldName('body')?.startPosition.row === bodyLine - 1);
      // Macros can hide a definition from the parser, but not the names on its lines.
      const firstLine = definition ? spanOf(definition).firstLine : bodyLine;
      const within = (types: string[]): SyntaxNode[] =>
        root.descendantsOfType(types, { row: firstLine - 1, column: 0 }, { row: lastLine, column: 0 });
      return { firstLine, mentions: outerNames(within) };
    },
  };
}

/** The outer names that this function uses, if the source defines it. */
export function mentionsOfFunction(source: string, name: string): string[] {
  return parseTree(source)
    .descendantsOfType('function_definition')
    .filter((definition) => declaratorsOf(definition).some((declarator) => nameOf(declarator)?.text === name))
    .flatMap((definition) => outerNames((types) => definition.descendantsOfType(types)));
}

/** The grammar ends a macro at its first comment. Spaces take their place, so that no position moves. */
function withoutCommentsInMacros(source: string): string {
  const blank = (comment: string): string => comment.replace(/.(?=.)/g, ' ').replace(/.(?=\r?\n)/g, '\\');
  const withoutComments = (macro: string): string =>
    macro.replace(/"(?:\\.|[^"\\\n])*"|\/\*[\s\S]*?\*\//g, (token) =>
      token.startsWith('"') ? token : `${blank(token).slice(0, -1)} `,
    );
  return source.replace(/^[ \t]*#[ \t]*define\b(?:"(?:\\.|[^"\\\n])*"|\/\*[\s\S]*?\*\/|\\\r?\n|.)*/gm, withoutComments);
}

function declarationsIn(parent: SyntaxNode): Declared[] {
  return parent.namedChildren.flatMap((node): Declared[] => {
    if (node.type === 'function_definition') return [];
    const kind = kindOf(node);
    if (!kind) return declarationsIn(node);
    return [
      { kind, ...spanOf(node), names: namesDeclaredBy(node), mentions: namesIn(node.descendantsOfType(MENTIONS)) },
    ];
  });
}

function kindOf(node: SyntaxNode): Declared['kind'] | undefined {
  if (node.type === 'preproc_def' || node.type === 'preproc_function_def') return 'macro';
  if (node.type === 'type_definition' || TAGGED_TYPES.includes(node.type)) return 'type';
  if (node.type === 'declaration')
    return node.childrenForFieldName('declarator').some(isFunction) ? 'prototype' : 'global';
  return undefined;
}

function namesDeclaredBy(node: SyntaxNode): string[] {
  const definedTags = node.descendantsOfType(TAGGED_TYPES).filter((tag) => tag.childForFieldName('body'));
  const named = [node, ...definedTags, ...node.descendantsOfType('enumerator')];
  const names = [...named.map((each) => each.childForFieldName('name')), ...declaratorsOf(node).map(nameOf)];
  return [...new Set(names.flatMap((name) => name?.text ?? []))];
}

function declaratorsOf(node: SyntaxNode): SyntaxNode[] {
  return node.childrenForFieldName('declarator');
}

function nameOf(declarator: SyntaxNode): SyntaxNode | null {
  if (NAME_NODES.includes(declarator.type)) return declarator;
  const isWrapped = declarator.type === 'parenthesized_declarator';
  const inner = isWrapped ? declarator.lastNamedChild : declarator.childForFieldName('declarator');
  return inner && nameOf(inner);
}

/** True for `int *f(void)`, and false for `int (*f)(void)`. */
function isFunction(declarator: SyntaxNode): boolean {
  return nameOf(declarator)?.parent?.type === 'function_declarator';
}

/** A macro's body is one unparsed `preproc_arg`. */
const MENTIONS = [...NAME_NODES, 'preproc_arg'];

function namesIn(nodes: SyntaxNode[]): string[] {
  return [...new Set(nodes.flatMap((node) => node.text.match(/\b[A-Za-z_]\w*/g) ?? []))];
}

/** Mentioning a function counts as calling it, which is how function pointers join the call graph. */
function outerNames(within: (types: string[]) => SyntaxNode[]): string[] {
  const locals = new Set(
    within(['declaration', 'parameter_declaration'])
      .filter((declaration) => !declaration.text.startsWith('extern'))
      .flatMap(declaratorsOf)
      .filter((declarator) => !isFunction(declarator))
      .map((declarator) => nameOf(declarator)?.text),
  );
  const couldBeLocal = (node: SyntaxNode): boolean =>
    node.type === 'identifier' && node.parent?.type !== 'call_expression' && locals.has(node.text);
  return namesIn(within(MENTIONS).filter((node) => !couldBeLocal(node)));
}

function spanOf(node: SyntaxNode): Span {
  let first = node;
  while (isCommentAbove(first.previousSibling, first)) first = first.previousSibling;
  return { firstLine: first.startPosition.row + 1, lastLine: lastRow(node) + 1 };
}

function isCommentAbove(comment: SyntaxNode | null, node: SyntaxNode): comment is SyntaxNode {
  if (comment?.type !== 'comment' || comment.endPosition.row < node.startPosition.row - 1) return false;
  const before = comment.previousSibling;
  return !before || lastRow(before) < comment.startPosition.row;
}

/** A directive's node takes in its line break. */
function lastRow({ endPosition }: SyntaxNode): number {
  return endPosition.column === 0 ? endPosition.row - 1 : endPosition.row;
}
