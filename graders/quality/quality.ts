import { join } from 'node:path';
import { messageOf } from '../../system/errors.js';
import { type Crate, hasProgram } from '../build/crate-folder.js';
import { type Candidate, PROGRAM_ROOT } from '../candidate.js';
import type { Grader } from '../grader.js';
import type { Grade } from '../result.js';
import { findingsIn, runClippy } from './clippy.js';
import { runOwnTests } from './own-tests.js';
import type { Quality } from './result.js';
import { measureSource } from './source.js';
import { translationOf } from './translation.js';

/** It never throws: a measure that fails is null, with its reason. */
export async function measureQuality(
  { corpus }: Pick<Grader, 'corpus'>,
  crate: Crate,
  given: Candidate,
  { build }: { build: Pick<Grade['build'], 'ok'> },
): Promise<Quality> {
  const reasons: Quality['reasons'] = {};
  const taken = async <T>(name: keyof typeof reasons, measure: () => T | Promise<T>): Promise<T | null> => {
    try {
      return await measure();
    } catch (error) {
      reasons[name] ??= messageOf(error);
      return null;
    }
  };
  const within = (name: string): Crate => ({ ...crate, folder: join(crate.folder, name) });
  const candidate = only(given, (file) => file !== PROGRAM_ROOT || hasProgram(crate, given));

  const [linted, tests] = await Promise.all([
    taken('clippy', () => runClippy(within('clippy'), candidate, build.ok)),
    taken('tests', () => runOwnTests(within('own-tests'), candidate, build.ok)),
  ]);
  // A file that the compiler never read could pad the lines.
  const compiled = only(candidate, (file) => linted?.files.has(file) ?? true);
  const translation = await taken('source', () => translationOf(compiled));
  const source = translation && (await taken('source', () => measureSource(translation, corpus)));
  const clippy = linted && (await taken('clippy', () => findingsIn(translation ?? [], linted.diagnostics)));
  return { source, clippy, tests, reasons };
}

function only(candidate: Candidate, isKept: (file: string) => boolean): Candidate {
  return Object.fromEntries(Object.entries(candidate).filter(([file]) => isKept(file)));
}
