import { isUtf8 } from 'node:buffer';
import { whole } from '../system/figures.js';
import { count, indent, percent } from '../system/text.js';
import { describeInvocation, quoteBytes } from './describe-program.js';
import type { Counterexample, Grade, ProbeResult, Progress, ShownValue } from './result.js';

/** Grades in words. People and agents read the same ones. */

const MOST_DRAWS_SHOWN = 40;
const MOST_BYTES_SHOWN = 96;
const MOST_PLACES_SHOWN = 10;

export function describeProgress(progress: Progress): string {
  return Object.entries(progress)
    .map(([name, fraction]) => `${name} ${percent(fraction)}`)
    .join(' · ');
}

/** `width` lines up the names of several probes. */
export function describeProbe(probe: ProbeResult, width = 0): string {
  const { status, inputs, distinct, exhaustive, skipped, exclusions, reason, counterexample } = probe;
  const name = probe.name.padEnd(width);
  if (counterexample) {
    const { bytes, shrunkFrom } = counterexample;
    const shrunk = bytes < shrunkFrom ? ` (shrunk from ${count(shrunkFrom, 'byte')})` : '';
    return `${name}  failed after ${count(inputs, 'input')}${shrunk}\n${indent(describeCounterexample(counterexample))}`;
  }
  if (status !== 'passed') return `${name}  ${status}: ${reason}`;
  const notes = [
    ...(exhaustive ? ['exhaustive: it draws no others'] : [describeDistinct(distinct, inputs)]),
    ...(skipped > 0 ? [`${whole(skipped)} more skipped`] : []),
    ...Object.entries(exclusions).map(([why, amount]) => `${whole(amount)} excluded for ${why} in the C`),
    ...(reason ? [reason] : []),
  ];
  return `${name}  passed ${count(inputs, 'input')}${notes.length > 0 ? ` (${notes.join('; ')})` : ''}`;
}

function describeDistinct(distinct: number, inputs: number): string {
  const about = `about ${distinct.toLocaleString('en-US', { maximumSignificantDigits: 2 })} distinct`;
  return distinct < inputs / 2 ? `warning: only ${about}, fewer than half` : about;
}

/** What is wrong besides the probes: the build, the rules and unsafe code. One paragraph each. */
export function describeFindings({ build, violations, unsafe }: Grade, mostErrors: number): string[] {
  const paragraph = (title: string, lines: string[], most: number): string[] =>
    lines.length > 0 ? [`${title}\n${indent(firstFew(lines, most).join('\n'))}`] : [];
  return [
    ...paragraph('The crate does not build as it is:', build.errors, mostErrors),
    ...paragraph(
      'So that the rest could be tested, this was left out:',
      build.salvaged.map(({ file, line, what }) => `${file}:${line}  ${what}`),
      MOST_PLACES_SHOWN,
    ),
    ...paragraph(
      'Rules broken:',
      violations.map(({ file, line, message }) => `${file}:${line}  ${message}`),
      MOST_PLACES_SHOWN,
    ),
    ...paragraph(
      'Unsafe code:',
      unsafe.map(({ file, line }) => `${file}:${line}`),
      MOST_PLACES_SHOWN,
    ),
  ];
}

function describeCounterexample(counterexample: Counterexample): string {
  return [...describeInput(counterexample), ...describeFailure(counterexample)].join('\n');
}

export function describeInput({ draws, invocation }: Counterexample): string[] {
  return invocation ? aligned(describeInvocation(invocation)) : describeDraws(draws);
}

export function describeFailure({ kind, message, invocation, difference, after }: Counterexample): string[] {
  const lines = difference ? describeDifference(difference, ['C', 'Rust'], invocation !== undefined) : [];
  if (kind !== 'mismatch' || !difference) lines.push(message);
  if (after) {
    lines.push(
      `It passes alone, and fails after ${count(after.inputs, 'other input')}: the Rust keeps state between calls.`,
    );
    lines.push(...after.last.flatMap((earlier) => ['earlier:', ...describeDraws(earlier).map(indent)]));
  }
  return lines;
}

export function describeDraws(draws: ShownValue[]): string[] {
  return aligned(draws.map((draw) => [draw.name, describeValue(draw)]));
}

function aligned(pairs: [label: string, value: string][]): string[] {
  const width = Math.max(...pairs.slice(0, MOST_DRAWS_SHOWN).map(([label]) => label.length));
  return firstFew(
    pairs.map(([label, value]) => `${label.padEnd(width)} = ${value}`),
    MOST_DRAWS_SHOWN,
  );
}

export function describeDifference(
  { index, c, rust }: NonNullable<Counterexample['difference']>,
  [left, right]: [string, string],
  isProgram = false,
): string[] {
  const label = `${(c ?? rust)?.name}${isProgram ? '' : ` (emit ${index + 1})`}`;
  const excerpt = isProgram ? quoteBytes : describeBytes;
  const shown = (value: ShownValue): string =>
    value.type === 'bytes' ? excerpt(Buffer.from(value.value, 'hex'), 0, MOST_BYTES_SHOWN) : describeValue(value);
  if (c?.type !== 'bytes' || rust?.type !== 'bytes') {
    const typed = (value: ShownValue | null): string =>
      value
        ? `${c && rust && c.type !== rust.type && value.type !== 'skip' ? `${value.type} ` : ''}${shown(value)}`
        : 'nothing';
    return [`${label}   ${left} ${typed(c)}   ${right} ${typed(rust)}`];
  }
  const [expected, actual] = [Buffer.from(c.value, 'hex'), Buffer.from(rust.value, 'hex')];
  const firstOdd = expected.findIndex((byte, at) => byte !== actual[at]);
  const at = firstOdd < 0 ? expected.length : firstOdd;
  const from = at < MOST_BYTES_SHOWN / 2 ? 0 : at - 8;
  const side = (bytes: Buffer): string => excerpt(bytes, from, isProgram ? MOST_BYTES_SHOWN : MOST_BYTES_SHOWN / 2);
  return [
    `${label} differs at byte ${at}`,
    `  ${left.padEnd(right.length)} ${side(expected)}`,
    `  ${right} ${side(actual)}`,
  ];
}

function describeValue({ type, value }: ShownValue): string {
  if (type === 'skip') return 'skipped';
  if (type === 'int' || type === 'float') return value;
  const bytes = Buffer.from(value, 'hex');
  const isReadable = type === 'text' && bytes.length <= MOST_BYTES_SHOWN && isUtf8(bytes);
  return isReadable ? JSON.stringify(bytes.toString()) : describeBytes(bytes, 0, MOST_BYTES_SHOWN);
}

/** In hexadecimal, with a long run of one byte as `00×300`. */
function describeBytes(bytes: Buffer, from: number, most: number): string {
  if (bytes.length === 0) return '(empty)';
  const parts: string[] = [];
  let at = from;
  while (at < bytes.length && parts.length < most) {
    let end = at;
    while (bytes[end] === bytes[at]) end++;
    const length = end - at >= 8 ? end - at : 1;
    parts.push(`${bytes.toString('hex', at, at + 1)}${length > 1 ? `×${length}` : ''}`);
    at += length;
  }
  const isWhole = from === 0 && at === bytes.length;
  return `${from > 0 ? '… ' : ''}${parts.join(' ')}${at < bytes.length ? ' …' : ''}${isWhole ? '' : ` (${count(bytes.length, 'byte')})`}`;
}

function firstFew(lines: string[], most: number): string[] {
  return lines.length > most ? [...lines.slice(0, most), `… and ${lines.length - most} more`] : lines;
}
