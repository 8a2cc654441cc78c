import { join } from 'node:path';
import { plainSource } from '../../corpora/plain-source.js';
import type { OnActivity } from '../../graders/grader.js';
import { InputError } from '../../system/errors.js';
import { readFiles } from '../../system/files.js';
import type { Toolchain } from '../../system/toolchain.js';
import { corpusFiles, type Draft, requireFreeFolder, writeCorpus } from '../add/corpus-folder.js';
import { releaseDate } from '../add/origin.js';
import { definesFunction } from '../add/sources/headers.js';
import { findSources, type Sources } from '../add/sources/sources.js';
import { stageDraft } from '../add/staging.js';
import { C_FOLDER, type Case, findCases, VECTORS_FOLDER } from './cases.js';
import { probeFor } from './probe.js';
import type { CaseReport, Import } from './report.js';
import { tryVectors } from './try-vectors.js';
import { readVectors } from './vectors.js';

export type ImportOptions = { out: string; released?: string; license?: string; onActivity?: OnActivity };

const LIBRARY =
  'it is a library case, whose vectors go through a C ABI that a safe translation need not have. ' +
  `\`corpus add\` can make a corpus of its ${C_FOLDER} folder`;

/** Makes a corpus of each of TRACTOR's program cases in `source`. Among many, one that is wrong stops no other. */
export async function importCases(source: string, toolchain: Toolchain, options: ImportOptions): Promise<Import> {
  const cases = findCases(source);
  requireFreeFolder(options.out);
  const reports: CaseReport[] = [];
  for (const [index, each] of cases.entries()) {
    options.onActivity?.(`importing ${each.name}, case ${index + 1} of ${cases.length}`);
    const isAlone = each.folder === source;
    const out = isAlone ? options.out : join(options.out, each.name);
    try {
      reports.push(await importCase(each, toolchain, { ...options, out }));
    } catch (error) {
      if (isAlone || !(error instanceof InputError)) throw error;
      reports.push({ name: each.name, source: each.folder, status: 'refused', reason: error.message });
    }
  }
  return { cases: reports };
}

async function importCase(
  { name, folder, isLibrary }: Case,
  toolchain: Toolchain,
  { out, released, license }: ImportOptions,
): Promise<CaseReport> {
  if (isLibrary) return { name, source: folder, status: 'skipped', reason: LIBRARY };
  const vectors = readVectors(join(folder, VECTORS_FOLDER));
  const project = { name, folder: join(folder, C_FOLDER) };
  const sources = await programIn(project.folder, toolchain);
  released ??= releaseDate(project, Object.keys(sources.files));
  const draft: Draft = { name, released, license, sources, ...probeFor(vectors.filter((each) => 'argv' in each)) };
  const tried = await tryVectors(await stageDraft(draft, toolchain), vectors);
  writeCorpus(out, corpusFiles(draft));
  const notes = [...sources.notes, ...leftOutOf(sources)];
  return { name, source: folder, status: 'imported', corpus: out, vectors: tried, notes };
}

async function programIn(folder: string, toolchain: Toolchain): Promise<Sources> {
  // Left to itself, the search would take a program such as sample.c for an example.
  const mains = Object.entries(await readFiles(folder, ['**/*.c'])).flatMap(([path, code]) =>
    definesFunction(plainSource(code).toString('latin1'), 'main') ? path : [],
  );
  const sources = await findSources(folder, toolchain, { main: mains.length === 1 ? mains[0] : undefined });
  if (sources.main) return sources;
  throw new InputError([`${folder} has no main that can be used.`, ...leftOutOf(sources)].join('\n'));
}

function leftOutOf({ leftOut }: Sources): string[] {
  return leftOut.map(({ file, reason }) => `${file} is left out: ${reason}.`);
}
