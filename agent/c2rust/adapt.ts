import { PROJECT_MAIN } from '../../corpora/compile.js';
import { applyEdits, removal } from '../../graders/rust/edit.js';
import { ancestorsOf, nameOf, parseRust, preambleOf, type SyntaxNode } from '../../graders/rust/parse.js';
import { withAccessors } from './bitfields.js';
import { type Rules, rewrite } from './rewrite.js';

/** c2rust writes for nightly Rust of 2021, with crates of its own and no overflow checks. The grader has none of that. */
export function adapt(rust: string): string {
  return rewrite(declareVariadics(aliasExternTypes(rust)), { ...STABLE_2024, ...WRAPPING });
}

const STABLE_2024: Rules = {
  inner_attribute_item: () => '',
  attribute_item: ({ text }) =>
    /^#\[(linkage|thread_local|bitfield)\b/.test(text)
      ? ''
      : text
          .replace(/\bno_mangle\b|\b(export_name|link_section)\s*=\s*"[^"]*"/, 'unsafe($&)')
          .replace(/^(#\[derive\(.*),\s*BitfieldStruct/s, '$1'),
  use_declaration: ({ text }) => (/\b(c2rust_bitfields|libc)\b/.test(text) ? '' : undefined),
  struct_item: withAccessors,
  macro_invocation: (call) => (fallsOffMain(call) ? 'return 0' : undefined),
  foreign_mod_item: (block, textOf) => `unsafe ${textOf(block)}`,
  identifier: respelled,
  type_identifier: respelled,
  field_identifier: respelled,
  scoped_identifier: ({ text }) => (text === '::libc' ? 'crate::support::libc' : undefined),
};

/** C's `main` returns 0 at its end. We rename it, so c2rust puts a panic there. */
function fallsOffMain(call: SyntaxNode): boolean {
  const isInMain = ancestorsOf(call).some((node) => node.type === 'function_item' && nameOf(node) === PROJECT_MAIN);
  return isInMain && call.text.includes('Reached end of non-void function');
}

function respelled(name: SyntaxNode): string | undefined {
  if (name.text === 'gen') return 'r#gen';
  // Rust's c_char is unsigned on Arm, and the C is read with a signed one everywhere.
  return name.text === 'c_char' && name.previousSibling?.type === '::' ? 'c_schar' : undefined;
}

/** The grammar cannot parse an extern type, so these go first. They are only ever pointed to. */
function aliasExternTypes(rust: string): string {
  const externType = /^ *pub type ([\w#]+);\n/gm;
  const aliases = [...rust.matchAll(externType)].map(([, name]) => `pub type ${name} = ::core::ffi::c_void;\n`);
  return rust.replace(externType, '') + aliases.join('');
}

/** Stable Rust can call a variadic function but not define one. A declaration lets its callers compile. */
function declareVariadics(rust: string): string {
  const definitions = parseRust(rust)
    .descendantsOfType('variadic_parameter')
    .flatMap(({ parent }) => (parent?.parent?.type === 'function_item' ? parent.parent : []));
  const edits = definitions.map((definition) => {
    const field = (name: string): SyntaxNode | null => definition.childForFieldName(name);
    const types = field('parameters')?.namedChildren.flatMap((each) => each.childForFieldName('type') ?? []) ?? [];
    const parameters = [...types.map(({ text }) => `_: ${text}`), '...'].join(', ');
    const renaming = preambleOf(definition).find(({ text }) => text.startsWith('#[export_name'));
    const linkName = renaming?.text.replace('export_name', 'link_name') ?? '';
    const signature = `fn ${field('name')?.text}(${parameters}) -> ${field('return_type')?.text ?? '()'}`;
    return { ...removal(definition), text: `extern "C" { ${linkName} ${signature}; }` };
  });
  return applyEdits(rust, edits);
}

const OPERATIONS: Record<string, string> = { '+': 'add', '-': 'sub', '*': 'mul', '/': 'div', '%': 'rem' };

/** c2rust wraps only unsigned arithmetic. The tree has no types, so all the rest goes through generic functions. */
const WRAPPING: Rules = {
  binary_expression(node, textOf) {
    const [left, operator, right] = operandsOf(node);
    const operation = OPERATIONS[operator?.text ?? ''];
    if (!operation || isConstant(node)) return undefined;
    return `crate::support::${operation}(${textOf(left)}, ${textOf(right)})`;
  },
  compound_assignment_expr(node, textOf) {
    const [left, operator, right] = operandsOf(node);
    const operation = OPERATIONS[operator?.text.slice(0, -1) ?? ''];
    return (
      operation && `crate::support::update(crate::support::${operation}, ${textOf(right)}, &raw mut ${textOf(left)})`
    );
  },
  unary_expression(node, textOf) {
    const operand = node.lastNamedChild;
    if (node.firstChild?.type !== '-' || operand?.type.endsWith('_literal') || isConstant(node)) return undefined;
    return `crate::support::neg(${textOf(operand)})`;
  },
};

function operandsOf(node: SyntaxNode): (SyntaxNode | null)[] {
  return ['left', 'operator', 'right'].map((field) => node.childForFieldName(field));
}

/** Our generic functions call a trait's methods, which a constant or a static may not. */
function isConstant(node: SyntaxNode): boolean {
  return ancestorsOf(node).some(({ type }) => type === 'const_item' || type === 'static_item');
}
