import { nameOf, preambleOf, type SyntaxNode } from '../../graders/rust/parse.js';
import type { TextOf } from './rewrite.js';

const BITFIELD = /^#\[bitfield\(\s*name = "([^"]+)",\s*ty = "([^"]+)",\s*bits = "([^"]+)"/;

/** The struct, followed by the methods that the c2rust-bitfields crate would derive for it. */
export function withAccessors(struct: SyntaxNode, textOf: TextOf): string | undefined {
  const accessors = struct.descendantsOfType('field_declaration').flatMap((field) =>
    preambleOf(field).flatMap((attribute) => {
      const [, name, type, bits] = BITFIELD.exec(attribute.text) ?? [];
      const bytes = `self.${textOf(field.childForFieldName('name'))}`;
      return name && type && bits ? accessorsOf(name, type.replace(/::c_char$/, '::c_schar'), bytes, bits) : [];
    }),
  );
  if (accessors.length === 0) return undefined;
  return [textOf(struct), `impl r#${nameOf(struct)} {`, ...accessors.map((line) => `    ${line}`), '}'].join('\n');
}

function accessorsOf(field: string, type: string, bytes: string, bits: string): string[] {
  const name = field.replace(/^r#/, '');
  return [
    `pub fn r#${name}(&self) -> ${type} { crate::support::read_bits(&${bytes}, ${bits}) }`,
    `pub fn set_${name}(&mut self, value: ${type}) { crate::support::write_bits(&mut ${bytes}, ${bits}, value as u128) }`,
  ];
}
