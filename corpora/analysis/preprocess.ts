import { readFile } from 'node:fs/promises';
import { posix } from 'node:path';
import { compileObjects, type Staged } from '../compile.js';

/**
 * By path and number, the lines that hold code or a `#define` once the `#if` branches that are not compiled have gone.
 * Their macros are expanded, each use on one line.
 */
export async function linesKept(
  staged: Staged,
  units: string[],
  folder: string,
): Promise<Map<string, Map<number, string>>> {
  const kept = new Map(staged.corpus.files.map(({ path }) => [path, new Map<number, string>()]));
  for (const output of await compileObjects(staged, units, ['-E', '-dD'], folder)) {
    let [lines, number]: [Map<number, string> | undefined, number] = [undefined, 0];
    for (const text of (await readFile(output, 'utf8')).split('\n')) {
      const [, next, path] = /^# (\d+) "(.*)"/.exec(text) ?? [];
      if (path !== undefined) [lines, number] = [kept.get(posix.normalize(path)), Number(next) - 1];
      else if (text.trim() !== '') lines?.set(number, text);
      number++;
    }
  }
  return kept;
}
