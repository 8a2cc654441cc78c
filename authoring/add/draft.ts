import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { EvaluatorError, InputError } from '../../system/errors.js';
import type { Draft } from './corpus-folder.js';
import { type Origin, releaseDate } from './origin.js';
import type { Sources } from './sources/sources.js';
import { loadDraft } from './staging.js';

const LICENCE_FILE = /^(licen[cs]e|copying|copyright|unlicense)\b/i;

/** A corpus with no probes yet. Its C is pinned where a fetch gives the very same files, and copied otherwise. */
export async function startDraft(origin: Origin, sources: Sources, name = origin.name): Promise<Draft> {
  const draft: Draft = {
    name,
    released: releaseDate(origin, Object.keys(sources.files)),
    license: licenceOf(sources),
    sources,
    probes: [],
  };
  const copied = { ...draft, extras: licenceFiles(origin.folder) };
  if (!origin.commit?.url.includes(':')) return copied;

  const { url, ref } = origin.commit;
  const hasSecret = /^https?:\/\/[^/]*@/.test(url);
  const pinned = { ...draft, git: { url, ref } };
  if (!hasSecret && (await canBeFetched(pinned))) return pinned;
  const why = hasSecret ? 'the URL holds credentials' : 'fetching the commit does not give the same files';
  return {
    ...copied,
    sources: { ...sources, notes: [...sources.notes, `The C is copied and not pinned, since ${why}.`] },
  };
}

async function canBeFetched(draft: Draft): Promise<boolean> {
  try {
    await loadDraft(draft);
    return true;
  } catch (error) {
    if (error instanceof InputError || error instanceof EvaluatorError) return false;
    throw error;
  }
}

function licenceOf({ files }: Sources): string | undefined {
  const stated = Object.values(files).flatMap(
    (content) => /SPDX-License-Identifier: *([\w.+() -]*[\w+)])/.exec(content.toString())?.[1] ?? [],
  );
  return new Set(stated).size === 1 ? stated[0] : undefined;
}

/** They go with a copy of the C. */
function licenceFiles(folder: string): Record<string, Buffer> {
  const found = readdirSync(folder, { withFileTypes: true }).filter(
    (entry) => entry.isFile() && LICENCE_FILE.test(entry.name),
  );
  return Object.fromEntries(found.map(({ name }) => [name, readFileSync(join(folder, name))]));
}
