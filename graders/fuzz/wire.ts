/** Little-endian numbers and length-prefixed bytes, as runtime/src/wire.rs reads and writes them. */

export function u32(value: number): Buffer {
  const buffer = Buffer.alloc(4);
  buffer.writeUInt32LE(value);
  return buffer;
}

export function i64(value: bigint | number): Buffer {
  const buffer = Buffer.alloc(8);
  buffer.writeBigInt64LE(BigInt.asIntN(64, BigInt(value)));
  return buffer;
}

export function f64(value: number): Buffer {
  const buffer = Buffer.alloc(8);
  buffer.writeDoubleLE(value);
  return buffer;
}

export function bytes(...parts: Uint8Array[]): Buffer {
  const whole = Buffer.concat(parts);
  return Buffer.concat([u32(whole.length), whole]);
}

export function list(items: Uint8Array[][]): Buffer {
  return Buffer.concat([u32(items.length), ...items.flat()]);
}

export class Reader {
  #rest: Buffer;

  constructor(buffer: Buffer) {
    this.#rest = buffer;
  }

  u32(): number {
    return this.#take(4).readUInt32LE();
  }

  i64(): bigint {
    return this.#take(8).readBigInt64LE();
  }

  f64(): number {
    return this.#take(8).readDoubleLE();
  }

  bytes(): Buffer {
    return this.#take(this.u32());
  }

  text(): string {
    return this.bytes().toString();
  }

  /** A count, and then that many items. */
  list<T>(item: () => T): T[] {
    return Array.from({ length: this.u32() }, item);
  }

  /** Items up to the end. */
  all<T>(item: (reader: Reader) => T): T[] {
    const items: T[] = [];
    while (this.#rest.length > 0) items.push(item(this));
    return items;
  }

  #take(length: number): Buffer {
    const taken = this.#rest.subarray(0, length);
    this.#rest = this.#rest.subarray(length);
    return taken;
  }
}
