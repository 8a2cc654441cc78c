import { posix } from 'node:path';
import { stage } from '../../../corpora/compile.js';
import type { Corpus } from '../../../corpora/corpus.js';
import type { Toolchain } from '../../../system/toolchain.js';
import { tryClang } from '../../add/staging.js';

/** One of clang's errors. Its places, as `path:line:column`, are its own and those in the macros that led to it. */
export type Complaint = { unit: string; message: string; places: string[] };

const FLAGS = [
  ...['-fsyntax-only', '-Wno-everything', '-Werror=implicit-function-declaration'],
  ...['-ferror-limit=0', '-fmacro-backtrace-limit=0', '-fno-spell-checking', '-fno-caret-diagnostics'],
  ...['-Xclang', '-fno-diagnostics-use-presumed-location'],
];

/** What clang has against these units of the corpus. A call of a function that is not declared counts. */
export async function complaintsAbout(corpus: Corpus, units: string[], toolchain: Toolchain): Promise<Complaint[]> {
  const cflags = corpus.cflags.filter((flag) => !/^-(w$|W(?![pl],)|pedantic)/.test(flag));
  const staged = await stage({ ...corpus, cflags }, toolchain);
  // Mostly it has nothing, and one run says so sooner.
  if (units.length > 1 && (await tryClang(staged, [...FLAGS, ...units])).ok) return [];
  const complaints: Complaint[] = [];
  for (const unit of units) {
    const { ok, stderr } = await tryClang(staged, [...FLAGS, unit]);
    const known = complaints.length;
    for (const [, path = '', at, kind, message = ''] of stderr.matchAll(/^(.*?)(:\d+:\d+): (?:fatal )?(\w+): (.*)/gm)) {
      if (kind === 'error') complaints.push({ unit, message, places: [] });
      if (kind === 'error' || message.startsWith('expanded from'))
        complaints.at(-1)?.places.push(posix.normalize(path) + at);
    }
    if (!ok && complaints.length === known) complaints.push({ unit, message: stderr.trim(), places: [] });
  }
  return complaints;
}
