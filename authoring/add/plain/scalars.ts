import { type CType, declare, leavesOf, type Scalar } from '../api/types.js';
import { type Dial, flagsOf, literal, scalarKnob } from './knobs.js';

/** In a trial, fresh outputs are left uninitialised, so that MSan can tell what the function writes. */
export type Style = { dial: Dial; isTrial: boolean };

export function drawVariable(type: CType, name: string, style: Style): string[] {
  if (type.kind !== 'struct') return [`${declare(type.spelling, name)} = ${drawScalar(type as Scalar, name, style)};`];
  const draws = leavesOf(type).map(
    (leaf) => `${name}${leaf.path} = ${drawScalar(leaf.type, name + leaf.path, style)};`,
  );
  return [`${declare(type.spelling, name)} = {0};`, ...draws];
}

export function drawScalar(type: Scalar, label: string, { dial, isTrial }: Style): string {
  const [low, high] = dial(scalarKnob(type));
  const draw = (from: string | undefined, to: string | undefined): string =>
    `te_draw_int(p, "${label}", ${from}, ${to})`;
  if (type.kind === 'int') return draw(low, high);
  if (type.kind === 'float') {
    const [any, thousandths] = [`te_draw_float(p, "${label}")`, `${draw(low, high)} / 1000.0`];
    return isTrial ? `${high} ? ${thousandths} : ${any}` : high === '0' ? any : thousandths;
  }
  const names = type.members.map(({ name }) => name);
  const isDense = type.members.every(({ value }, index) => value === (type.members[0]?.value ?? 0) + index);
  if (isDense && !isTrial && !flagsOf(type)) return draw(names[Number(low)], names[Number(high)]);
  const list = names.join(', ').length < 60 ? names.join(', ') : `\n${names.map((name) => `  ${name},\n`).join('')}`;
  const member = `(${type.spelling}[]){${list}}[${draw(low, high)}]`;
  const mask = flagsOf(type);
  if (!mask) return member;
  const flags = `${draw(low, high)} & 0x${mask.toString(16)}`;
  return isTrial ? `${high} == ${mask} ? ${flags} : ${member}` : high === literal(BigInt(mask)) ? flags : member;
}
