import { posix } from 'node:path';
import type { Files } from '../../system/files.js';
import { linesOf } from '../../system/text.js';
import type { Citation } from './exchange.js';
import { mentionsIn } from './mentions.js';

/** A model that repeats itself must not make an answer of any size. */
const QUOTED = { citations: 100, lines: 20, characters: 200 };

/** Each place that a text cites, checked against the files. `read` settles a bare name that several files have. */
export function citationsIn(text: string, files: Files<string>, read: string[]): Citation[] {
  const paths = Object.keys(files);
  const lines = new Map<string, string[]>();
  return mentionsIn(text, paths).map((mention, index): Citation => {
    const [path, ...others] = pathsMeantBy(mention.path, paths, read);
    if (!path || others.length > 0) return { ...mention, problem: path ? 'ambiguous-file' : 'no-such-file', quote: [] };

    const [{ from, to }, all] = [mention, lines.get(path) ?? linesOf(files[path] ?? '')];
    lines.set(path, all);
    if (from < 1 || to < from || to > all.length) return { ...mention, path, problem: 'no-such-line', quote: [] };
    const quoted = index < QUOTED.citations ? all.slice(from - 1, Math.min(to, from - 1 + QUOTED.lines)) : [];
    return { ...mention, path, problem: null, quote: quoted.map(shortened) };
  });
}

function pathsMeantBy(written: string, paths: string[], read: string[]): string[] {
  const name = posix.normalize(written).replace(/^\//, '');
  if (paths.includes(name)) return [name];
  const all = paths.filter((path) => path.endsWith(`/${name}`));
  const seen = all.filter((path) => read.includes(path));
  return seen.length > 0 ? seen : all;
}

function shortened(line: string): string {
  return line.length > QUOTED.characters ? `${line.slice(0, QUOTED.characters).toWellFormed()}…` : line.trimEnd();
}
