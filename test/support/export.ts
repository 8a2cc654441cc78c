import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { openStore } from '../../store/open.js';
import { folderWith } from './files.js';
import { storeRun } from './results.js';

/** Exports to a new place of this name, and returns its path. */
export async function exported(cli, name, ...args) {
  const out = join(folderWith(), name);
  expect(await cli('export', ...args, '--out', out)).toMatchObject({ exitCode: 0, stderr: '' });
  return out;
}

/** The text of each file, by its path in the folder. */
export function textsIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(paths.sort().map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}

export const linesIn = (text) => text.split('\n').slice(0, -1).map(JSON.parse);

export async function addRun(cli, name, attempts) {
  await using store = await openStore(cli.where ?? `${cli.home}/results.sqlite`);
  await storeRun(store, name, attempts);
}
