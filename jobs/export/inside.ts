import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Files } from '../../system/files.js';
import { sha256 } from '../../system/hash.js';

const LONGEST_NAME_BYTES = 255;

/** Whatever their paths say, the files land inside the folder. No write is left pending when the process exits. */
export function writeInside(folder: string, files: Files<string | Buffer>): void {
  for (const [path, content] of Object.entries(files)) {
    const place = join(folder, ...path.split('/').map(fileName));
    mkdirSync(dirname(place), { recursive: true });
    writeFileSync(place, content);
  }
}

/** Any text as the name of one file. An ordinary name stays as it is, and any other gets a hash to keep it apart. */
export function fileName(text: string): string {
  const isPlain = !/^\.{0,2}$|[/\\\p{Cc}\p{Cs}]/u.test(text) && Buffer.byteLength(text) <= LONGEST_NAME_BYTES;
  return isPlain ? text : `${sha256(JSON.stringify(text)).slice(0, 12)}-${text.slice(-60).replace(/[^\w.-]/g, '_')}`;
}
