import type { Tape, Value } from './inputs.js';
import { bytes, f64, i64, Reader, u32 } from './wire.js';

/** Values as runtime/src/tape.rs reads and writes them. */

export type Bounded = (Value | { type: 'skip' }) & { min: bigint; max: bigint };

const TYPES = ['int', 'float', 'bytes', 'text', 'skip'] as const;

export function encodeTape(tape: Tape): Buffer {
  return Buffer.concat(
    tape.flatMap(({ type, value, min = 0n, max = 0n }) => [
      u32(TYPES.indexOf(type)),
      i64(min),
      i64(max),
      type === 'int' ? i64(value) : type === 'float' ? f64(value) : bytes(value),
    ]),
  );
}

export function decodeTape(encoded: Buffer): Tape {
  return new Reader(encoded).all(decodeValue) as Tape;
}

export function decodeValue(reader: Reader): Bounded {
  const [type = 'skip', min, max] = [TYPES[reader.u32()], reader.i64(), reader.i64()];
  if (type === 'skip') return { type, min, max };
  if (type === 'int') return { type, min, max, value: reader.i64() };
  if (type === 'float') return { type, min, max, value: reader.f64() };
  return { type, min, max, value: reader.bytes() };
}
