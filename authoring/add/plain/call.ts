import type { Parameter, ProjectFunction } from '../api/functions.js';
import { type CType, declare, isByte, isChar, isNumber, leavesOf, type Scalar, spell } from '../api/types.js';
import { block } from './block.js';
import { BLOCK_KNOB, CAPACITY_KNOB, COUNT_KNOB, lengthKnob } from './knobs.js';
import { isLengthIn, type Reading, type Role } from './readings.js';
import { drawScalar, drawVariable, type Style } from './scalars.js';

/** The first half of a probe: C that draws the arguments and calls the function, and what it leaves to look at. */
export type Call = {
  lines: string[];
  /** The type of the variable `result`. */
  returns: CType;
  outputs: Output[];
  /** What a returned pointer may point into. `size` counts elements. */
  buffers: { start: string; size: string; element: CType }[];
  /** Expressions for the lengths of the inputs. */
  lengths: string[];
  allocations: string[];
};

/** A variable that the function may have written. A `fresh` one had no value before. */
export type Output = { name: string; element: CType; isFresh: boolean } & (
  | { kind: 'one' | 'pointer' }
  | { kind: 'array' | 'text'; size: string; isRoomy?: boolean }
);

type Writing = Call & Style & { nameOf: (parameter: Parameter) => string; declared: Set<Parameter> };

const RESERVED = ['p', 'i', 'result', 'free', 'calloc', 'malloc', 'strlen', 'padded', 'emit_text'];

const BYTE: CType = { kind: 'int', bits: 8, isSigned: false, use: 'number', spelling: 'uint8_t', isConst: false };

export function writeCall(target: ProjectFunction, { roles }: Reading, style: Style): Call {
  const { name, parameters, returns } = target;
  const nameOf = (each: Parameter): string =>
    [...RESERVED, name].includes(each.name) ? `${each.name}_arg` : each.name;
  const call: Call = { lines: [], returns, outputs: [], buffers: [], lengths: [], allocations: [] };
  const writing: Writing = { ...call, ...style, nameOf, declared: new Set() };

  // How much room an output gets depends on the inputs.
  const needsRoom = (each: Parameter): number => {
    const role = roles.get(each);
    return Number((role?.kind === 'array' && role.flow === 'out') || (role?.kind === 'text' && !!role.hasRoom));
  };
  const args = new Map<Parameter, string>();
  for (const parameter of parameters.toSorted((a, b) => needsRoom(a) - needsRoom(b))) {
    const [role, variable] = [roles.get(parameter), nameOf(parameter)];
    if (role) args.set(parameter, writePointer(writing, parameter, role));
    else args.set(parameter, parameter.type.kind === 'pointer' ? `&${variable}` : variable);
    if (!role && !isLengthIn(roles, parameter)) call.lines.push(...drawVariable(parameter.type, variable, style));
  }
  const expression = `${name}(${parameters.map((each) => args.get(each)).join(', ')});`;
  call.lines.push('', returns.kind === 'void' ? expression : `${declare(returns.spelling, 'result')} = ${expression}`);
  return call;
}

/** Returns the argument. */
function writePointer(writing: Writing, parameter: Parameter, role: Role): string {
  const { lines, outputs, buffers, isTrial } = writing;
  const name = writing.nameOf(parameter);
  const { to } = parameter.type as Extract<CType, { kind: 'pointer' }>;
  const element = to.kind === 'void' ? BYTE : to;
  switch (role.kind) {
    case 'one':
      if (role.flow !== 'out') lines.push(...drawVariable(to, name, writing));
      else lines.push(`${declare(to.spelling, name)}${isTrial ? '' : to.kind === 'struct' ? ' = {0}' : ' = 0'};`);
      if (role.flow !== 'in') outputs.push({ kind: 'one', name, element, isFresh: role.flow === 'out' });
      return `&${name}`;
    case 'pointer':
    case 'cursor': {
      const [text, pointee] = [`${name}_text`, to.kind === 'pointer' ? to.to : to];
      if (role.kind === 'cursor') {
        drawText(writing, text, name);
        buffers.push({ start: text, size: `strlen(${text}) + 1`, element: pointee });
      }
      lines.push(`${declare(to.spelling, name)} = ${role.kind === 'cursor' ? `(${to.spelling})${text}` : 'NULL'};`);
      outputs.push({ kind: 'pointer', name, element: pointee, isFresh: true });
      return `&${name}`;
    }
    case 'text':
      return writeText(writing, name, element, role);
    case 'array':
      if (role.flow === 'out') return writeOutputArray(writing, name, element, role);
      return isByte(to) ? writeBytes(writing, name, element, role) : writeArray(writing, name, element, role);
  }
}

function writeText(
  writing: Writing,
  name: string,
  element: CType,
  { flow, length, hasRoom }: Role & { kind: 'text' },
): string {
  const text = flow === 'in' ? name : `${name}_text`;
  const lengthOfText = drawText(writing, text, name, hasRoom ? undefined : length);
  if (flow === 'in') {
    const start = isChar(element) ? name : `(${spell(element)} *)${name}`;
    writing.buffers.push({ start, size: `${lengthOfText} + 1`, element });
    return start;
  }
  let size = `${lengthOfText} + 1`;
  if (hasRoom && !length) size = roomySize(writing, name);
  if (hasRoom && length) size = lengthVariable(writing, length, () => `${size} + te_draw_int(p, "spare", 0, 100)`);
  allocate(writing, name, element, size, `padded(${text}, ${lengthOfText}, ${size})`);
  writing.outputs.push({ kind: 'text', name, element, size, isFresh: false });
  return name;
}

/** Returns the expression for its length. */
function drawText(writing: Writing, variable: string, label: string, length?: Parameter): string {
  const [low, high] = writing.dial(lengthKnob(length && lengthType(length)));
  const size = `strlen(${variable})`;
  writing.lines.push(
    `const char *${variable} = te_draw_text(p, "${label}", ${high});`,
    ...skipBelow(writing, size, low),
  );
  writing.lengths.push(size);
  if (length) lengthVariable(writing, length, () => size);
  return size;
}

function writeBytes(
  writing: Writing,
  name: string,
  element: CType,
  { flow, length, bound }: Role & { kind: 'array' },
): string {
  const { lines, dial, declared } = writing;
  const givesLength = length && !declared.has(length);
  const drawn = givesLength && flow === 'in' ? name : `${name}_bytes`;
  const [low, high] = givesLength
    ? dial(lengthKnob(lengthType(length)))
    : ['0', length ? writing.nameOf(length) : (bound ?? dial(BLOCK_KNOB)[1])];
  lines.push(`te_bytes ${drawn} = te_draw_bytes(p, "${name}", ${high});`, ...skipBelow(writing, `${drawn}.len`, low));
  const size = givesLength ? lengthVariable(writing, length, () => `${drawn}.len`) : high;
  if (givesLength) writing.lengths.push(size);

  if (drawn === name) {
    const start = /^(uint8_t|unsigned char)$/.test(element.spelling)
      ? `${name}.data`
      : `(${spell(element)} *)${name}.data`;
    writing.buffers.push({ start, size, element });
    return start;
  }
  allocate(writing, name, element, size, `padded(${drawn}.data, ${drawn}.len, ${size})`);
  if (flow === 'both') writing.outputs.push({ kind: 'array', name, element, size, isFresh: false });
  return name;
}

function writeArray(
  writing: Writing,
  name: string,
  element: CType,
  { flow, length, bound }: Role & { kind: 'array' },
): string {
  const { dial, nameOf } = writing;
  const size = length
    ? lengthVariable(writing, length, () => `te_draw_int(p, "${nameOf(length)}", ${dial(COUNT_KNOB).join(', ')})`)
    : (bound ?? dial(BLOCK_KNOB)[1]);
  if (length && !writing.lengths.includes(size)) writing.lengths.push(size);
  allocate(writing, name, element, size, `calloc(${size}, sizeof *${name})`);
  const draws = leavesOf(element).map(
    ({ path, type }) => `${name}[i]${path} = ${drawScalar(type, name + path, writing)};`,
  );
  writing.lines.push(...block(`for (size_t i = 0; i < ${size}; i++)`, draws));
  if (flow === 'both') writing.outputs.push({ kind: 'array', name, element, size, isFresh: false });
  return name;
}

function writeOutputArray(
  writing: Writing,
  name: string,
  element: CType,
  { length, bound }: Role & { kind: 'array' },
): string {
  const drawCapacity = (of: Parameter): string => {
    const [low] = writing.dial(CAPACITY_KNOB);
    const type = lengthType(of);
    const high = type.kind === 'int' && type.bits < 32 ? '127' : room(writing, 4, 128);
    return `te_draw_int(p, "${writing.nameOf(of)}", ${low}, ${high})`;
  };
  const size = length
    ? lengthVariable(writing, length, () => drawCapacity(length))
    : (bound ?? roomySize(writing, name));
  allocate(
    writing,
    name,
    element,
    size,
    writing.isTrial ? `malloc((${size}) * sizeof *${name})` : `calloc(${size}, sizeof *${name})`,
  );
  writing.outputs.push({ kind: 'array', name, element, size, isFresh: true, isRoomy: !length && !bound });
  return name;
}

/** Declares the length unless another buffer has, and returns a variable that the call does not change. */
function lengthVariable({ lines, outputs, declared, nameOf }: Writing, length: Parameter, value: () => string): string {
  const [name, type] = [nameOf(length), lengthType(length)];
  const fixed = length.type.kind === 'pointer' ? `${name}_before` : name;
  if (declared.has(length)) return fixed;
  declared.add(length);
  lines.push(`${declare(type.spelling, fixed)} = ${value()};`);
  if (fixed !== name) {
    lines.push(`${declare(type.spelling, name)} = ${fixed};`);
    outputs.push({ kind: 'one', name, element: type, isFresh: false });
  }
  return fixed;
}

function lengthType({ type }: Parameter): Scalar {
  return (type.kind === 'pointer' && isNumber(type.to) ? type.to : type) as Scalar;
}

function roomySize(writing: Writing, name: string): string {
  writing.lines.push(`size_t ${name}_room = ${room(writing, 8, 1024)};`);
  return `${name}_room`;
}

function room({ lengths }: Writing, factor: number, more: number): string {
  return [...lengths.map((length) => `${factor} * ${length}`), more].join(' + ');
}

function allocate(writing: Writing, name: string, element: CType, size: string, value: string): void {
  writing.lines.push(`${declare(element.spelling, `*${name}`)} = ${value};`);
  writing.buffers.push({ start: name, size, element });
  writing.allocations.push(name);
}

function skipBelow({ allocations }: Writing, length: string, least: string): string[] {
  if (least === '0') return [];
  return block(`if (${length} < ${least})`, [...allocations.map((name) => `free(${name});`), 'te_skip(p);', 'return;']);
}
