/** A C type as clang sees it, with typedefs resolved. `spelling` is how the source names it, without `const`. */
export type CType = { spelling: string; isConst: boolean } & (
  | { kind: 'int'; bits: number; isSigned: boolean; use: 'number' | 'bool' | 'char' }
  | { kind: 'enum'; members: { name: string; value: number }[] }
  | { kind: 'float' }
  | { kind: 'pointer'; to: CType }
  | { kind: 'array'; of: CType; count: number }
  | { kind: 'struct'; fields: { name: string; type: CType }[] }
  | { kind: 'void' }
  | { kind: 'other'; what: string }
);

export type Scalar = Extract<CType, { kind: 'int' | 'enum' | 'float' }>;

/** A scalar within a value. `path` is empty for the value itself, or else like `.corner.x`. */
export type Leaf = { path: string; type: Scalar };

/** A larger struct is most likely some state, which no caller fills in. */
const MOST_LEAVES = 16;

/** The scalars of a scalar or a small plain struct. Any other type has none. */
export function leavesOf(type: CType, path = ''): Leaf[] {
  if (type.kind === 'int' || type.kind === 'enum' || type.kind === 'float') return [{ path, type }];
  let parts: Leaf[][] = [];
  if (type.kind === 'struct') parts = type.fields.map((field) => leavesOf(field.type, `${path}.${field.name}`));
  if (type.kind === 'array' && path && type.count <= MOST_LEAVES) {
    parts = Array.from({ length: type.count }, (_, index) => leavesOf(type.of, `${path}[${index}]`));
  }
  const isPlain = parts.every((part) => part.length > 0) && parts.flat().length <= MOST_LEAVES;
  return isPlain ? parts.flat() : [];
}

export function isPlain(type: CType): boolean {
  return leavesOf(type).length > 0;
}

/** Whether an array of these is just bytes. */
export function isByte(type: CType): boolean {
  return type.kind === 'void' || (type.kind === 'int' && type.bits === 8 && type.use !== 'bool');
}

export function isChar(type: CType): boolean {
  return type.kind === 'int' && type.use === 'char';
}

/** Whether it could be a length. */
export function isNumber(type: CType): type is Extract<CType, { kind: 'int' }> {
  return type.kind === 'int' && type.use === 'number';
}

export function spell(type: CType): string {
  return type.isConst && type.kind !== 'pointer' ? `const ${type.spelling}` : type.spelling;
}

/** `int n`, `char *s`. */
export function declare(spelling: string, name: string): string {
  return `${spelling}${spelling.endsWith('*') ? '' : ' '}${name}`;
}
