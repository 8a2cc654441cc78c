import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { InputError } from '../../system/errors.js';
import { pathFolders } from '../../system/programs.js';
import { startTethered } from '../../system/tether.js';
import type { CommandSettings } from '../settings.js';
import type { Task } from '../task.js';
import { type Folders, SHELL_START_FILE } from './folders.js';
import { mountFlags } from './mounts.js';
import { viewFor } from './view.js';

/** `exited` gives the exit code, or null if it was killed from outside. Disposing ends all of its processes. */
export type Program = AsyncDisposable & { exited: Promise<number | null> };

/**
 * Sends all output to descriptor 3, and the exit code to standard error. Node's own pipes are sockets, on which
 * `> /dev/stderr` fails.
 */
const THROUGH_A_PIPE = '{ "$@" 2>&1 3>&-; echo $? >&2; } | /bin/cat >&3';

/** Starts the command in namespaces of its own, all but the network's. When its shell exits, the rest are killed. */
export function startProgram(
  task: Task,
  settings: CommandSettings,
  folders: Folders,
  variables: Record<string, string>,
  onOutput: (text: string) => void,
): Program {
  const { sandbox, cargo, clang, folders: compilers } = task.toolchain;
  if (sandbox.bwrap === null) throw new InputError('--agent command needs the sandbox. Leave out --no-sandbox.');
  // rustup's proxies would find no toolchain in a fresh home.
  const path = [...compilers.filter((folder) => folder === dirname(cargo)), ...pathFolders(), '/usr/bin', '/bin'];
  const startFile = join(folders.tools, SHELL_START_FILE);

  const confined = [
    ...[sandbox.prlimit, '--core=0', '--', sandbox.bwrap],
    ...['--unshare-all', '--share-net', '--die-with-parent', '--cap-drop', 'ALL'],
    ...mountFlags(viewFor(task, settings, folders, path)),
    ...['--chdir', folders.workspace, '--'],
    // In a process group of its own, its `kill 0` cannot reach the tether.
    ...['setsid', '/bin/sh', '-c', '. "$BASH_ENV"; eval "shift; $1"', 'sh', settings.command],
  ];
  const env = {
    HOME: homedir(),
    LANG: 'C.UTF-8',
    TERM: 'dumb',
    RUSTFLAGS: `-Clinker=${clang}`,
    ...variables,
    // Both make a shell prefer our `test` to its own: dash looks for builtins where its path says %builtin.
    BASH_ENV: startFile,
    PATH: [join(folders.tools, 'bin'), '%builtin', ...path].join(':'),
  };
  const launch = { file: '/bin/sh', args: ['-c', THROUGH_A_PIPE, 'sh', ...confined], cwd: '/', env, extendEnv: false };
  const { ended, socket, kill } = startTethered(launch, { hasSocket: true });
  socket?.setEncoding('utf8').on('data', onOutput);

  const exited = ended.then(({ stderr }) => (/^\d+$/.test(stderr) ? Number(stderr) : null));
  return {
    exited,
    async [Symbol.asyncDispose]() {
      kill();
      await exited;
    },
  };
}
