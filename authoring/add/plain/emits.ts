import { type CType, isByte, isChar, leavesOf } from '../api/types.js';
import { block } from './block.js';
import type { Call, Output } from './call.js';
import { type Condition, conditionsOf, extentOf } from './extents.js';
import { type Notes, outputsOf } from './notes.js';

/** Functions that make an array shorter in place, and return its new length. What lies past that is spare. */
const SHORTENS = /dedup|uniq|remove|filter|compact|strip|trim|decode|unescape|squeeze|erase|delete/i;

/**
 * The second half of a probe: C that emits what a caller can rely on, going by what the function was seen to do.
 * Or else why that cannot be told.
 */
export function writeEmits(target: string, call: Call, seen: Notes[]): string[] | string {
  const outputs = outputsOf(call);
  const hasEffect = outputs.some(({ isFresh }) => isFresh) || seen.some(({ changed }) => changed);
  if (call.returns.kind === 'void' && !hasEffect) return 'it returns nothing and changes none of its arguments';

  const lines = emitValue(call.returns, 'result');
  const frees = [...call.allocations];
  // A length comes before what it measures.
  for (const output of outputs.toSorted((a, b) => Number(b.kind === 'one') - Number(a.kind === 'one'))) {
    const { name } = output;
    const emits = output.kind === 'pointer' ? emitPointer(output, call, seen) : emitOutput(output, target, call, seen);
    if (!emits) return `no rule says how much of ${name === 'result' ? 'its result' : name} a caller can rely on`;
    lines.push(...emits);
    const given = seen.filter((notes) => notes[name]);
    const isAllocated = given.length > 0 && given.every((notes) => notes[`${name}.size`] !== undefined);
    if (output.kind === 'pointer' && isAllocated && !output.element.isConst) frees.push(name);
  }
  return [...lines, ...frees.map((name) => `free(${name});`)];
}

function emitOutput(output: Output, target: string, call: Call, seen: Notes[]): string[] | undefined {
  const { name, element, isFresh } = output;
  const isSet = (notes: Notes): boolean => !!notes[`${name}.set`];
  if (isFresh && !seen.some(isSet)) return undefined;
  if (!('size' in output)) {
    const when = conditionsOf(call).find(({ holds }) => seen.some(holds) && seen.filter(holds).every(isSet));
    return isFresh ? when && provided(when, emitValue(element, name)) : emitValue(element, name);
  }

  const asText = [`emit_text(p, "${name}", ${name}, ${output.size});`];
  if (output.kind === 'text') return asText;
  if (!isFresh) {
    const isLength = ({ result = -1, ...notes }: Notes): boolean =>
      result >= 0 && result <= (notes[`${name}.size`] ?? 0);
    const shortens = SHORTENS.test(target) && seen.every(isLength) && seen.some(({ result = 0 }) => result > 1);
    return emitArray(element, name, shortens ? 'result' : output.size);
  }
  const extent = extentOf(output, call, seen);
  if (extent) return provided(extent.when, extent.count ? emitArray(element, name, extent.count) : asText);
  // It starts as zeros, so what is not written is the same on both sides.
  return output.isRoomy ? emitArray(element, name, output.size) : undefined;
}

function emitPointer(output: Output, call: Call, seen: Notes[]): string[] | undefined {
  const { name, element } = output;
  const given = seen.filter((notes) => notes[name]);
  const home = call.buffers.find((_, index) => given.length > 0 && given.every((notes) => notes[`${name}.in${index}`]));
  if (home) {
    const offset =
      element.spelling !== home.element.spelling
        ? `(const uint8_t *)${name} - (const uint8_t *)${home.start}`
        : `${name} - ${home.start}`;
    return [`te_emit_int(p, "${name}_offset", ${name} ? ${offset} : -1);`];
  }

  const ifGiven = (lines: string[]): string[] => [
    `te_emit_int(p, "has_${name}", ${name} != NULL);`,
    ...block(`if (${name})`, lines),
  ];
  const asText = [`te_emit_bytes(p, "${name}", ${name}, strlen(${isChar(element) ? '' : '(const char *)'}${name}));`];
  const allocated = given.filter((notes) => notes[`${name}.size`] !== undefined);
  const extent = allocated.length > 0 ? extentOf(output, call, allocated) : undefined;
  if (extent) return ifGiven(provided(extent.when, extent.count ? emitArray(element, name, extent.count) : asText));
  if (isChar(element) && allocated.every((notes) => notes[`${name}.zero`] !== undefined)) return ifGiven(asText);
  const isOne = element.kind === 'struct' && given.length > 0 && allocated.length === 0;
  return isOne ? ifGiven(emitValue(element, `${name}[0]`, name)) : undefined;
}

function provided({ code }: Condition, lines: string[]): string[] {
  return code ? block(`if (${code})`, lines) : lines;
}

function emitArray(element: CType, name: string, count: string): string[] {
  if (isByte(element)) return [`te_emit_bytes(p, "${name}", ${name}, ${count});`];
  return block(`for (size_t i = 0; i < ${count}; i++)`, emitValue(element, `${name}[i]`, name));
}

function emitValue(type: CType, value: string, label = value): string[] {
  return leavesOf(type).map(
    ({ path, type }) => `te_emit_${type.kind === 'float' ? 'float' : 'int'}(p, "${label}${path}", ${value}${path});`,
  );
}
