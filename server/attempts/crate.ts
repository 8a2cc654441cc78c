import { getBlob } from '../../store/blobs.js';
import { latestRow } from '../../store/latest.js';
import type { Store } from '../../store/schema.js';
import { NotFoundError } from '../../system/errors.js';
import type { Crate, CrateFile } from './schema.js';

/** The crate as it stood once an event had happened, or as it stands now. */
export async function readCrate(store: Store, attempt: string, at?: number): Promise<Crate> {
  const row = await latestRow(store, attempt, 'snapshot', at === undefined ? undefined : at + 1);
  return { sequence: row?.sequence ?? null, files: row ? JSON.parse(row.data).files : {} };
}

export async function readCrateFile(store: Store, { files }: Crate, path: string): Promise<CrateFile> {
  if (!Object.hasOwn(files, path)) throw new NotFoundError(`The crate had no file ${JSON.stringify(path)} then.`);
  return { path, text: (await getBlob(store, files[path] as string)).toString() };
}
