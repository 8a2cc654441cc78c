import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { hasCode, InputError, messageOf } from '../system/errors.js';
import { homeFolder } from '../system/paths.js';
import type { Store } from './schema.js';

/** The PostgreSQL database that many machines share, if the user has named one. */
export function databaseUrl(): string | undefined {
  const url = process.env.TRANSLATE_EVAL_DB?.trim();
  if (!url) return undefined;
  if (isPostgres(url)) return url;
  // What was given may hold a password, so it is not repeated.
  throw new InputError('TRANSLATE_EVAL_DB must look like postgres://USER:PASSWORD@HOST/DATABASE.');
}

export function storeExists(): boolean {
  return databaseUrl() !== undefined || existsSync(sqlitePath());
}

/** Opens the store at a URL or a path, creating or upgrading it if need be. Any number of processes may have it open. */
export async function openStore(where: string = databaseUrl() ?? sqlitePath()): Promise<Store & AsyncDisposable> {
  const store = isPostgres(where)
    ? await (await import('./postgres.js')).openPostgres(where)
    : await (await import('./sqlite.js')).openSqlite(where);
  return Object.assign(store, { [Symbol.asyncDispose]: () => store.destroy() });
}

export function sqlitePath(): string {
  const path = join(homeFolder(), 'results.sqlite');
  try {
    statSync(path);
  } catch (error) {
    // Only an absent store means that there are no results yet.
    if (hasCode(error, 'ENOENT')) return path;
    const cause = hasCode(error, 'ENOTDIR') ? 'it is not a folder' : messageOf(error);
    throw new InputError(`Cannot keep results in ${homeFolder()}: ${cause}. Set TRANSLATE_EVAL_HOME to a folder.`);
  }
  return path;
}

function isPostgres(where: string): boolean {
  return /^postgres(ql)?:\/\//.test(where);
}
