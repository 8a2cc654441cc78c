import { existsSync, lstatSync, readlinkSync, realpathSync, statSync } from 'node:fs';
import { dirname, isAbsolute, join, resolve } from 'node:path';
import { isWithin } from './private-paths.js';

export type Link = { path: string; target: string };

/** What a program sees of this machine. Of two paths the deeper one decides, and of equal ones the later field. */
export type View = {
  /** Empty, writable, and gone afterwards. */
  fresh: string[];
  readable: string[];
  writable: string[];
  /** Real paths. */
  hidden: string[];
  /** Made where nothing else is. */
  links: Link[];
};

type Mount = { path: string; flags: string[]; shows?: 'readable' | 'writable'; isMask?: boolean };

/** bubblewrap's flags for a view. Everything is mounted at its real path alone, so no second name evades a mask. */
export function mountFlags(view: View): string[] {
  const [readable, writable] = [view.readable.filter(exists), view.writable.filter(exists)];
  const wanted: Mount[] = [
    ...realPaths(view.fresh.filter(exists)).map((path) => ({ path, flags: ['--tmpfs', path] })),
    ...realPaths(readable).map((path): Mount => ({ path, flags: ['--ro-bind', path, path], shows: 'readable' })),
    ...realPaths(writable).map((path): Mount => ({ path, flags: ['--bind', path, path], shows: 'writable' })),
    ...view.hidden.map((path) => ({ path, flags: mask(path), isMask: true })),
    { path: '/proc', flags: ['--proc', '/proc'] },
    { path: '/dev', flags: ['--dev', '/dev'] },
  ];
  const mounts: Mount[] = [];
  const isShown = (path: string): boolean => mounts.findLast((each) => isWithin(path, each.path))?.shows !== undefined;
  for (const mount of wanted.sort((a, b) => a.path.length - b.path.length)) {
    if (!mount.isMask || isShown(mount.path)) mounts.push(mount);
  }

  const links: Link[] = [];
  const all = [...[...view.fresh.filter(exists), ...readable, ...writable].flatMap(linksTo), ...view.links];
  for (const link of all.sort((a, b) => a.path.length - b.path.length)) {
    const isTaken =
      (isShown(link.path) && lstatSync(link.path, { throwIfNoEntry: false })) ||
      mounts.some(({ path }) => isWithin(path, link.path)) ||
      links.some(({ path }) => isWithin(link.path, path));
    if (!isTaken) links.push(link);
  }
  return [...mounts.flatMap(({ flags }) => flags), ...links.flatMap(({ path, target }) => ['--symlink', target, path])];
}

/** Every symbolic link on the way to a path that exists, each at its real place. */
export function linksTo(path: string): Link[] {
  if (path === dirname(path)) return [];
  const before = linksTo(dirname(path));
  const place = join(realpathSync(dirname(path)), path.slice(dirname(path).length));
  if (!lstatSync(place).isSymbolicLink()) return before;
  const target = readlinkSync(place);
  const next = isAbsolute(target) ? resolve(target) : resolve(dirname(place), target);
  return [...before, { path: place, target }, ...(exists(next) ? linksTo(next) : [])];
}

function mask(path: string): string[] {
  return statSync(path).isDirectory() ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path];
}

function exists(path: string): boolean {
  return existsSync(path);
}

function realPaths(paths: string[]): string[] {
  return [...new Set(paths.map((path) => realpathSync(path)))];
}
