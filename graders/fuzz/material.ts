import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sha256 } from '../../system/hash.js';
import type { Dictionary } from '../mine/dictionary.js';
import { bytes, f64, i64, list, Reader, u32 } from './wire.js';

/** What the runtime makes inputs from. The pool's tapes are encoded, and the first `favoured` are mutated most. */
export type Material = Dictionary & { pool: Uint8Array[]; favoured: number };

/** Returns the file's path. Its name is its hash, and so stands for it in the cache's keys. */
export async function saveMaterial(folder: string, material: Material): Promise<string> {
  const { numbers, floats, words, classes, pool, favoured } = material;
  const latin1 = (text: string): Buffer[] => [bytes(Buffer.from(text, 'latin1'))];
  const encoded = Buffer.concat([
    list(numbers.map((number) => [i64(number)])),
    list(floats.map((float) => [f64(float)])),
    list(words.map(latin1)),
    list(classes.map(latin1)),
    list(pool.map((tape) => [bytes(tape)])),
    u32(favoured),
  ]);
  const path = join(folder, sha256(encoded));
  await writeFile(path, encoded);
  return path;
}

export async function readMaterial(path: string): Promise<Material> {
  const reader = new Reader(await readFile(path));
  return {
    numbers: reader.list(() => reader.i64()),
    floats: reader.list(() => reader.f64()),
    words: reader.list(() => reader.bytes().toString('latin1')),
    classes: reader.list(() => reader.bytes().toString('latin1')),
    pool: reader.list(() => reader.bytes()),
    favoured: reader.u32(),
  };
}
