import { resolve } from 'node:path';
import { groupBy } from '../../../system/collections.js';
import { type CType, declare, spell } from './types.js';

export type Signature = { returns: CType; parameters: { name: string; type: CType }[]; isVariadic: boolean };

/** A function or variable that a file defines, and the symbols that its body or value names. */
export type Definition = {
  name: string;
  isStatic: boolean;
  uses: string[];
  isVariable: boolean;
  /** Of a string constant. */
  text?: string;
  function?: Signature & { file: string; line: number };
};

/** A line of metadata, such as `!7 = !DIBasicType(name: "int", size: 32)`. A list has only `items`. */
type Node = Record<string, string | undefined> & { node: string };

type Metadata = { at: (id: string | undefined) => Node | undefined; itemsOf: (id: string | undefined) => string[] };

const VOID: CType = { kind: 'void', spelling: 'void', isConst: false };

/** Reads what `clang -g -S -emit-llvm` prints. Its debug information is clang's own view of every type. */
export function definitionsIn(ir: string): Definition[] {
  const nodes = new Map(
    [...ir.matchAll(/^(!\d+) = (?:distinct )?!(.*)/gm)].map(([, id, text = '']) => [id, parseNode(text)]),
  );
  const metadata: Metadata = {
    at: (id) => nodes.get(id),
    itemsOf: (id) => nodes.get(id)?.items?.split(', ').filter(Boolean) ?? [],
  };
  const parameters = groupBy(
    [...nodes.values()].filter(({ arg }) => arg),
    ({ scope }) => scope,
  );

  const functions = [...ir.matchAll(/^define ([^@]*)@([\w$.]+)\(.* !dbg (!\d+).*\{\n((?:[^}].*\n|\n)*)/gm)].map(
    ([, linkage = '', name = '', id, body = '']): Definition => {
      const { file, line, type } = metadata.at(id) as Node;
      const [returns, ...types] = metadata.itemsOf(metadata.at(type)?.types);
      const { directory = '', filename = '' } = metadata.at(file) as Node;
      const signature: Signature = {
        returns: typeAt(metadata, returns),
        parameters: (parameters.get(id) ?? [])
          .sort((a, b) => Number(a.arg) - Number(b.arg))
          .map((each) => ({ name: each.name ?? `argument${each.arg}`, type: typeAt(metadata, each.type) })),
        isVariadic: types.length > 1 && types.at(-1) === 'null',
      };
      const place = { file: resolve(directory, filename), line: Number(line) };
      return { name, ...symbol(linkage, body), isVariable: false, function: { ...signature, ...place } };
    },
  );
  const globals = [...ir.matchAll(/^@([\w$.]+) = (?!external)(.*?)\b(global|constant|alias|ifunc) (.*)/gm)].map(
    ([, name = '', linkage = '', kind, value = '']): Definition => ({
      name,
      ...symbol(linkage, value.replace(/c"[^"]*"/g, '')),
      isVariable: kind === 'global',
      text: /^\[\d+ x i8\] c"([^"]*)\\00"/.exec(value)?.[1]?.replace(/\\(\\|..)/g, unescaped),
    }),
  );
  return [...functions, ...globals];
}

function symbol(linkage: string, body: string): Pick<Definition, 'isStatic' | 'uses'> {
  return { isStatic: /internal|private/.test(linkage), uses: [...new Set(body.match(/(?<=@)[\w$.]+/g))] };
}

function unescaped(_: string, code: string): string {
  return code === '\\' ? code : String.fromCharCode(Number.parseInt(code, 16));
}

function parseNode(text: string): Node {
  if (text.startsWith('{')) return { node: 'list', items: text.slice(1, -1) };
  const fields = [...text.matchAll(/(\w+): (?:"([^"]*)"|([^,)]*))/g)].map(([, key, quoted, plain]) => [
    key,
    quoted === undefined ? plain : Buffer.from(quoted.replace(/\\(\\|..)/g, unescaped), 'latin1').toString(),
  ]);
  return { ...Object.fromEntries(fields), node: text.slice(0, text.indexOf('(')) };
}

function typeAt(metadata: Metadata, id: string | undefined, isInStruct = false): CType {
  const node = metadata.at(id);
  if (!node) return VOID;
  const { name = '', tag, baseType } = node;
  const base = (): CType => typeAt(metadata, baseType, isInStruct);
  const elements = metadata.itemsOf(node.elements).flatMap((item) => metadata.at(item) ?? []);
  const other = (what: string, spelling = name): CType => ({ kind: 'other', what, spelling, isConst: false });

  if (node.node === 'DIBasicType') return basicType(node) ?? other(`a ${name}`);
  if (node.node === 'DISubroutineType') return other('a function', 'function');
  switch (tag) {
    case 'DW_TAG_typedef':
      return { ...base(), spelling: name };
    case 'DW_TAG_const_type':
      return { ...base(), isConst: true };
    case 'DW_TAG_volatile_type':
    case 'DW_TAG_restrict_type':
      return base();
    case 'DW_TAG_pointer_type': {
      // A struct may point to itself.
      if (isInStruct) return other('a pointer');
      const to = base();
      return { kind: 'pointer', to, spelling: declare(spell(to), '*'), isConst: false };
    }
    case 'DW_TAG_enumeration_type': {
      const members = elements.map((each) => ({ name: each.name ?? '', value: Number(each.value) }));
      return { kind: 'enum', members, spelling: name ? `enum ${name}` : 'int', isConst: false };
    }
    case 'DW_TAG_array_type': {
      const count = Number(elements[0]?.count);
      const isPlain = elements.length === 1 && count > 0 && !node.flags?.includes('Vector');
      return isPlain
        ? { kind: 'array', of: base(), count, spelling: 'array', isConst: false }
        : other('an array', 'array');
    }
    case 'DW_TAG_structure_type': {
      const fields = elements.map((member) => ({ name: member.name ?? '', type: fieldType(metadata, member) }));
      return { kind: 'struct', fields, spelling: `struct ${name}`, isConst: false };
    }
    default:
      return other(tag === 'DW_TAG_union_type' ? 'a union' : 'of an unusual type');
  }
}

function fieldType(metadata: Metadata, { name, baseType, flags, size }: Node): CType {
  const type = typeAt(metadata, baseType, true);
  if (!name) return VOID;
  return type.kind === 'int' && flags?.includes('BitField') ? { ...type, bits: Number(size) } : type;
}

function basicType({ name = '', size, encoding = '' }: Node): CType | undefined {
  const [bits, common] = [Number(size), { spelling: name, isConst: false }];
  if (bits > 64) return undefined;
  if (encoding === 'DW_ATE_float') return { kind: 'float', ...common };
  if (encoding === 'DW_ATE_boolean') return { kind: 'int', bits, isSigned: false, use: 'bool', ...common };
  if (!encoding.includes('signed')) return undefined;
  return {
    kind: 'int',
    bits,
    isSigned: !encoding.includes('unsigned'),
    use: name === 'char' ? 'char' : 'number',
    ...common,
  };
}
