import type { Candidate } from '../candidate.js';
import { isConfiguredOut } from './cfg.js';
import { ancestorsOf, isComment, nameOf, parseRust, preambleOf, type SyntaxNode } from './parse.js';

export type RustFunction = {
  file: string;
  firstLine: number;
  lastLine: number;
  name: string;
  /** The path of its module. */
  module: string[];
  /** The type or trait that it belongs to. */
  owner: string | undefined;
  /** It implements a trait, so the compiler may call it where no call is written. */
  isTraitMethod: boolean;
  /** The C names in its `#[doc(alias)]`. */
  aliases: string[];
  isStub: boolean;
  /** The names in its body that could be functions, each with what stands before its `::`. */
  mentions: { name: string; qualifier: string | undefined }[];
};

/** The candidate's functions, in broken files too, but not its tests or whatever else `cfg` leaves out. */
export function functionsOf(candidate: Candidate): RustFunction[] {
  return Object.entries(candidate).flatMap(([file, source]) =>
    parseRust(source)
      .descendantsOfType('function_item')
      .filter((node) => ![node, ...ancestorsOf(node)].some(isConfiguredOut))
      .map((node) => describe(node, file)),
  );
}

export function isInProbes({ module }: RustFunction): boolean {
  return module[0] === 'probes';
}

export function qualifiedName({ module, owner, name }: RustFunction): string {
  return [...module, ...(owner ? [owner] : []), name].join('::');
}

export function isStubBody(body: SyntaxNode): boolean {
  const statements = body.namedChildren.filter((node) => !isComment(node) && node.type !== 'empty_statement');
  const last = statements.at(-1)?.text;
  if (last === undefined) return true;
  const givesUp =
    statements.length === 1 ? /^(\w+::)?(todo|unimplemented|panic|unreachable)!/ : /^(todo|unimplemented)!/;
  return givesUp.test(last);
}

function describe(node: SyntaxNode, file: string): RustFunction {
  const ancestors = ancestorsOf(node).reverse();
  const inlineModules = ancestors.flatMap((each) => (each.type === 'mod_item' && nameOf(each)) || []);
  const holder = ancestors.findLast((each) => each.type === 'impl_item' || each.type === 'trait_item');
  const body = node.childForFieldName('body') ?? node;
  return {
    file,
    firstLine: node.startPosition.row + 1,
    lastLine: node.endPosition.row + 1,
    name: nameOf(node) ?? '',
    module: [...moduleOfFile(file), ...inlineModules],
    owner: holder && (nameOf(holder) ?? holder.childForFieldName('type')?.text.match(/(\w+)(<.*)?$/s)?.[1]),
    isTraitMethod: Boolean(holder?.childForFieldName('trait')),
    aliases: attributesOf(node)
      .filter((attribute) => /^doc\(alias/.test(attribute))
      .flatMap((attribute) => attribute.match(/(?<=")\w+(?=")/g) ?? []),
    isStub: isStubBody(body),
    mentions: mentionsIn(body),
  };
}

function moduleOfFile(file: string): string[] {
  return file
    .replace(/^src\/|(^src\/lib|\/mod)?\.rs$/g, '')
    .split('/')
    .filter((part, index) => part !== '' && !(index === 0 && file === 'src/lib.rs'));
}

/** Without `#[`, `]` and white space. */
function attributesOf(item: SyntaxNode): string[] {
  const attributes = preambleOf(item).filter((node) => node.type === 'attribute_item');
  return attributes.map((attribute) => attribute.text.replace(/\s/g, '').slice(2, -1));
}

function mentionsIn(body: SyntaxNode): RustFunction['mentions'] {
  const isFieldAccess = (node: SyntaxNode): boolean =>
    node.type === 'field_identifier' && !/call_expression|generic_function/.test(node.parent?.parent?.type ?? '');
  const absent = body
    .descendantsOfType('attribute_item')
    .flatMap((attribute) => attribute.parent?.namedChildren.filter(isConfiguredOut) ?? []);
  const isAbsent = (node: SyntaxNode): boolean =>
    absent.some(({ startIndex, endIndex }) => startIndex <= node.startIndex && node.endIndex <= endIndex);
  return body
    .descendantsOfType(['identifier', 'field_identifier'])
    .filter((node) => !isFieldAccess(node) && !isAbsent(node))
    .map((node) => ({
      name: node.text.replace(/^r#/, ''),
      qualifier:
        node.previousSibling?.type === '::' ? node.previousSibling.previousSibling?.text.match(/\w+$/)?.[0] : undefined,
    }));
}
