import type { Duplex } from 'node:stream';
import { execa } from 'execa';

export type Launch = {
  file: string;
  args: string[];
  cwd?: string;
  env?: Record<string, string | undefined>;
  /** `false` gives it only `env`. */
  extendEnv?: boolean;
  timeoutMs?: number;
};

export type Ended = {
  ok: boolean;
  stdout: string;
  stderr: string;
  /** `exit code 1`, `SIGKILL` or `timed out`, or why it could not start. */
  how: string;
  exitCode: number | undefined;
  timedOut: boolean;
};

export type Tethered = {
  ended: Promise<Ended>;
  /** Its file descriptor 3, if one was asked for. */
  socket: Duplex | undefined;
  /** Kills it, and all of its process group. */
  kill: () => void;
};

/** The exit code for a program that is not there. */
export const NOT_FOUND = 127;

/**
 * Beside the program, a guard waits for descriptor 4 to close and then kills their process group. The kernel closes it
 * however we die. bubblewrap's own --die-with-parent is not enough: it holds only once bubblewrap has started.
 */
const GUARD = '(exec <&- >&- 2>&- 3>&-; read -r _ <&4; kill -s KILL 0) & exec "$@" 4<&-';

/** Starts a program that cannot outlive this process, in a session of its own and so without a terminal. */
export function startTethered({ file, args, timeoutMs, ...options }: Launch, { hasSocket = false } = {}): Tethered {
  const subprocess = execa('/bin/sh', ['-c', GUARD, 'sh', file, ...args], {
    ...options,
    stdio: ['ignore', hasSocket ? 'ignore' : 'pipe', 'pipe', hasSocket ? 'pipe' : 'ignore', 'pipe'],
    buffer: { fd3: false, fd4: false },
    maxBuffer: 256_000_000,
    timeout: timeoutMs,
    detached: true,
    reject: false,
  });
  const [, , , socket, tether] = subprocess.stdio as unknown as (Duplex | null)[];
  const kill = (): void => void tether?.destroy();
  subprocess.once('exit', kill);
  const ended = subprocess.then(({ failed, stdout = '', stderr, exitCode, signal, timedOut, originalMessage }) => {
    const how = timedOut
      ? 'timed out'
      : (signal ?? (exitCode === undefined ? originalMessage : `exit code ${exitCode}`));
    return { ok: !failed, stdout, stderr, how: how ?? '', exitCode, timedOut };
  });
  return { ended, socket: socket ?? undefined, kill };
}
