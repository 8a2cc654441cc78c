import { readFiles } from '../../system/files.js';
import { fixture } from './files.js';

/** A fixture's folder, as the API takes it. */
export async function filesOf(name) {
  const files = await readFiles(fixture(name), ['**']);
  return Object.fromEntries(Object.entries(files).map(([path, content]) => [path, content.toString()]));
}
