import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import {
  chmod,
  copyFile,
  lstat,
  lutimes,
  mkdir,
  readdir,
  readFile,
  readlink,
  symlink,
  writeFile,
} from 'node:fs/promises';
import { dirname, isAbsolute, join, relative, resolve } from 'node:path';
import { glob } from 'tinyglobby';
import { plainSource, SOURCE_NAME } from '../../../corpora/plain-source.js';
import type { Toolchain } from '../../../system/toolchain.js';

/** A project that a build may do with as it likes. `root` lies in `work`, which is all that the sandbox can write. */
export type Copy = { origin: string; work: string; root: string; paths: string[]; toolchain: Toolchain };

/** With an earlier build's products in place, make would compile nothing. */
const NOT_COPIED = /^(\.git|\.hg|\.svn|node_modules|CMakeFiles|CMakeCache\.txt|.*\.(o|lo|la|a|so|obj))$/;

const LARGEST_FILE = 32 * 1024 * 1024;

export async function copyProject(origin: string, work: string, toolchain: Toolchain, only?: string[]): Promise<Copy> {
  const root = join(work, 'project');
  await mkdir(root);
  const paths: string[] = [];
  // All get one time, so that make does not regenerate `configure` after a checkout.
  const time = new Date(Date.now() - 60_000);
  for (const path of only ? await glob(only, { cwd: origin }) : await pathsIn(origin)) {
    const [from, to] = [join(origin, path), join(root, path)];
    const found = await lstat(from);
    await mkdir(found.isDirectory() ? to : dirname(to), { recursive: true });
    if (found.isSymbolicLink()) {
      const target = pathWithin(origin, resolve(dirname(from), await readlink(from)));
      if (target === undefined) continue;
      await symlink(join(root, target), to);
    } else if (found.isFile() && found.size <= LARGEST_FILE) {
      await (SOURCE_NAME.test(path) ? writeFile(to, plainSource(await readFile(from))) : copyFile(from, to));
      await chmod(to, found.mode | 0o600);
    } else continue;
    await lutimes(to, time, time);
    paths.push(path);
  }
  return { origin, work, root, paths: paths.sort(), toolchain };
}

/** The relative path, if this lies in the folder. */
export function pathWithin(folder: string, path: string): string | undefined {
  const way = relative(folder, path);
  return way === '..' || way.startsWith('../') || isAbsolute(way) ? undefined : way;
}

/** A build can leave a link that leads out of the sandbox, and such a file counts as absent. */
export function readCopied({ work, root }: Copy, path: string): Buffer | undefined {
  const file = resolve(root, path);
  const isOurs = existsSync(file) && pathWithin(work, realpathSync(file)) !== undefined && statSync(file).isFile();
  return isOurs ? readFileSync(file) : undefined;
}

export function textOf(copy: Copy, path: string): string {
  return readCopied(copy, path)?.toString('latin1') ?? '';
}

async function pathsIn(origin: string, folder = ''): Promise<string[]> {
  const paths: string[] = [];
  for (const entry of await readdir(join(origin, folder), { withFileTypes: true })) {
    if (NOT_COPIED.test(entry.name)) continue;
    const path = join(folder, entry.name);
    paths.push(path, ...(entry.isDirectory() ? await pathsIn(origin, path) : []));
  }
  return paths;
}
