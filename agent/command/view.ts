import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import type { CommandSettings } from '../settings.js';
import type { Task } from '../task.js';
import type { Folders } from './folders.js';
import type { View } from './mounts.js';
import { filesNamed, programsNamed, withInstallation } from './named-files.js';
import { isWithin, privatePaths, sealOver } from './private-paths.js';

/** Programs, libraries, and what it takes to resolve a name and check a certificate. */
const SYSTEM_PATHS = [
  ...['/usr', '/bin', '/sbin', '/lib', '/lib64'],
  ...['alternatives', 'ld.so.cache', 'localtime', 'os-release', 'passwd', 'group'].map((name) => `/etc/${name}`),
  ...['hosts', 'resolv.conf', 'nsswitch.conf', 'gai.conf', 'services', 'protocols'].map((name) => `/etc/${name}`),
  ...['ssl/certs', 'ssl/cert.pem', 'ssl/openssl.cnf', 'ca-certificates'].map((name) => `/etc/${name}`),
  ...['pki/ca-trust', 'pki/tls/certs', 'pki/tls/cert.pem', 'crypto-policies'].map((name) => `/etc/${name}`),
];

/** The system, the workspace, what the command names and what the user shares, less all that is private. */
export function viewFor(
  { corpus, toolchain }: Pick<Task, 'corpus' | 'toolchain'>,
  { command, folder, share, shareWritable }: CommandSettings,
  { workspace, tools, readOnly }: Folders,
  path: string[],
): View {
  const hidden = privatePaths(corpus);
  const fromFolder = (each: string): string => resolve(folder, each);
  const isOpen = (each: string): boolean => !sealOver(each, hidden);

  const named = filesNamed(command, folder).filter((each) => isOpen(fromFolder(each)));
  const needed = [...named.map(fromFolder), ...programsNamed(command, path), process.execPath];
  const writable = shareWritable.map(fromFolder).filter(isOpen);
  const readable = [...needed.flatMap((file) => withInstallation(file, path)), ...share.map(fromFolder)]
    .filter(isOpen)
    .filter((each) => !writable.some((other) => isWithin(realpathSync(each), realpathSync(other))));
  return {
    fresh: ['/tmp', homedir()],
    readable: [...SYSTEM_PATHS, ...toolchain.folders, ...readable, tools, ...readOnly],
    writable: [...writable, workspace],
    hidden: [...hidden.veiled, ...hidden.sealed],
    // The command runs in the workspace, but its user wrote these paths from their own folder.
    links: [...named, ...share, ...shareWritable]
      .filter((each) => !isAbsolute(each))
      .map((each) => ({ path: resolve(workspace, each), target: fromFolder(each) })),
  };
}
