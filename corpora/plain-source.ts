import { posix } from 'node:path';
import type { Files } from '../system/files.js';
import { withoutMark, withPlainBreaks } from '../system/saved-text.js';

export const SOURCE_NAME = /\.(c|h|inc|inl|def)$/i;
const INCLUDE = /^[ \t]*#[ \t]*include(?:_next)?[ \t]*[<"]([^>"\n]+)/gm;

/**
 * The C among these files, by its name or because other C includes it, as one text however it was saved. Other files
 * may be data, and keep their bytes.
 */
export function withPlainSources(files: Files): Files {
  const plain = { ...files };
  const paths = Object.keys(files);
  const others = paths.filter((path) => !SOURCE_NAME.test(path));
  const sources = new Set(paths.filter((path) => SOURCE_NAME.test(path)));
  for (const path of sources) {
    const content = plainSource(files[path] as Buffer);
    plain[path] = content;
    for (const [, name = ''] of others.length > 0 ? content.toString('latin1').matchAll(INCLUDE) : []) {
      for (const other of others) if (posix.basename(other) === posix.basename(name)) sources.add(other);
    }
  }
  return plain;
}

/** Without a byte-order mark, and with `\n` for each line break that clang sees. The bytes of its literals stay. */
export function plainSource(saved: Buffer): Buffer {
  const bytes = withoutMark(saved);
  return bytes.includes('\r') ? Buffer.from(withPlainBreaks(bytes.toString('latin1')), 'latin1') : bytes;
}
