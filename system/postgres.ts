import { join } from 'node:path';
import type { Finding } from './finding.js';
import { findProgram, namesIn, pathFolders } from './programs.js';

const DEBIAN_FOLDER = '/usr/lib/postgresql';

/** The server that the tests start. Debian keeps it off the PATH, in a folder for each version. */
export function findPostgres(): Finding {
  const newestFirst = namesIn(DEBIAN_FOLDER).sort((a, b) => Number(b) - Number(a));
  const path = findProgram('postgres', [
    ...newestFirst.map((version) => join(DEBIAN_FOLDER, version, 'bin')),
    ...pathFolders(),
  ]);
  if (path !== undefined) return { ok: true, path };
  return { ok: false, problem: 'PostgreSQL is missing, and the tests need it.', install: { packages: ['postgresql'] } };
}
