import { isByte, leavesOf } from '../api/types.js';
import { block } from './block.js';
import type { Call, Output } from './call.js';

/**
 * What a trial saw of one input. An integer stands under its expression. For an output `x` there are `x.set`, `x.size`
 * and `x.zero` (see c/te_trial.h), and for a pointer also `x.inN`, if it points into buffer N or just past it.
 */
export type Notes = Record<string, number | undefined>;

/** The call, followed by C that notes what it did. */
export function withNotes(call: Call): string[] {
  const { lines, returns, outputs, lengths, allocations } = call;
  const checksum = outputs
    .filter(({ isFresh }) => !isFresh)
    .map((each) =>
      'size' in each
        ? `te_checksum(${each.name}, (${each.size}) * sizeof *${each.name})`
        : `te_checksum(&${each.name}, sizeof ${each.name})`,
    )
    .join(' + ');
  const notes = [
    ...(returns.kind === 'int' || returns.kind === 'enum' ? [note('result', '', 'result')] : []),
    ...lengths.map((length, index) => note(length, '', `te_lengths[${index}]`)),
    ...(checksum ? [note('changed', '', `te_before != ${checksum}`)] : []),
    ...outputsOf(call).flatMap((output) => noteOutput(output, call)),
    'te_end_notes();',
  ];
  return [
    ...lines.slice(0, -1),
    `int64_t te_before = te_is_noting() ? ${checksum || 0} : 0, te_lengths[] = {${[...lengths, 0].join(', ')}};`,
    'te_begin_call();',
    ...lines.slice(-1),
    // MSan checks what is emitted.
    ...leavesOf(returns).map(({ path }) => `te_emit_float(p, "result", result${path});`),
    ...block('if (te_is_noting())', notes),
    ...allocations.map((name) => `free(${name});`),
  ];
}

/** With the result, where that is a pointer. */
export function outputsOf({ returns, outputs }: Call): Output[] {
  if (returns.kind !== 'pointer') return outputs;
  return [...outputs, { kind: 'pointer', name: 'result', element: returns.to, isFresh: true }];
}

export function parseNotes(text: string): Notes[] {
  const lines = text.split('\n').filter(Boolean);
  return lines.map((line) =>
    Object.fromEntries([...line.matchAll(/([^\t]+)\t([^\t]+)\t/g)].map(([, key, value]) => [key, Number(value)])),
  );
}

function noteOutput(output: Output, { buffers }: Call): string[] {
  const { name, element } = output;
  const elementSize = isByte(element) ? '1' : `sizeof *${name}`;
  if ('size' in output) return [`te_note_array("${name}", ${name}, ${output.size}, ${elementSize});`];
  if (output.kind === 'one') {
    // A bit-field has no address, so each field is copied.
    const isSet = leavesOf(element).map(({ path, type }) => `te_is_set(&(${type.spelling}){${name}${path}})`);
    const value = element.kind === 'int' ? [`if (${isSet[0]}) ${note(name, '', name)}`] : [];
    return [note(name, '.set', isSet.join(' && ')), ...value];
  }
  const inside = buffers.map(({ start, size }, index) => {
    const offset = `(size_t)((const char *)${name} - (const char *)${start})`;
    return `if (${offset} <= (${size}) * sizeof *${start}) ${note(name, `.in${index}`, '1')}`;
  });
  const allocation = `te_note_allocation("${name}", ${name}, ${elementSize})`;
  return [
    note(name, '', `${name} != NULL`),
    ...(inside.length > 0 ? block(`if (!${allocation})`, inside) : [`${allocation};`]),
  ];
}

function note(name: string, fact: string, value: string): string {
  return `te_note("${name}", "${fact}", ${value});`;
}
