import { createHash } from 'node:crypto';
import { type Choose, fillTemplate } from '../../corpora/template.js';
import type { Part, Workload } from '../../corpora/workloads.js';
import { groupBy } from '../../system/collections.js';
import { InputError } from '../../system/errors.js';

/** A probe may draw one name many times in an input, so a short value has this many fillings to pick from. */
const SHORT = { fillings: 1024, bytes: 64 << 10 };

/** What the runtime's trace holds, with room for the names. */
const MOST_BYTES = 32 << 20;

export const TOO_LARGE = 'its inputs come to more than 32 MiB. Ask for fewer';

/** For each named draw, a value for each input. They are the same on every run. */
export function valuesOf({ inputs, parts: all }: Workload): Map<string, Buffer[]> {
  let allBytes = 0;
  const listOf = (draw: string, parts: Part[]): Buffer[] => {
    const choose = chooserFor(draw);
    const values: Buffer[] = [];
    for (let bytes = 0; values.length < inputs || (values.length < SHORT.fillings && bytes < SHORT.bytes); ) {
      const value = Buffer.concat(parts.map((part) => bytesOf(part, values.length, choose)));
      values.push(value);
      bytes += value.length;
      allBytes += value.length;
      if (allBytes > MOST_BYTES) throw new InputError(TOO_LARGE);
    }
    return values;
  };
  return new Map([...groupBy(all, ({ draw }) => draw)].map(([draw, parts]) => [draw, listOf(draw, parts)]));
}

function bytesOf({ kind, content, size }: Part, index: number, choose: Choose): Uint8Array {
  if (kind === 'file') return size === undefined ? content : pieceOf(content, index * size, size);
  const template = Buffer.from(content).toString();
  const fill = (): Buffer => {
    const text = fillTemplate(template, choose);
    return kind === 'hex' ? Buffer.from(text.replace(/\s/g, ''), 'hex') : Buffer.from(text);
  };
  const fillings = [fill()];
  // An empty filling counts as a byte, so that this ends.
  for (let room = (size ?? 0) - (fillings[0] as Buffer).length; room > 0; ) {
    const next = fill();
    room -= Math.max(1, next.length);
    if (room >= 0) fillings.push(next);
  }
  return Buffer.concat(fillings);
}

/** After its end, the file starts again. */
function pieceOf(file: Uint8Array, start: number, size: number): Buffer {
  const offset = start % file.length;
  const head = file.subarray(offset, offset + size);
  return Buffer.concat([head, Buffer.alloc(size - head.length, file)]);
}

/** Choices that follow from the seed alone. */
function chooserFor(seed: string): Choose {
  let [noise, used, blocks] = [Buffer.alloc(0), 0, 0];
  return (most) => {
    if (used === noise.length) {
      [noise, used] = [createHash('shake128', { outputLength: 4096 }).update(`${blocks++} ${seed}`).digest(), 0];
    }
    used += 8;
    return noise.readBigUInt64LE(used - 8) % (most + 1n);
  };
}
