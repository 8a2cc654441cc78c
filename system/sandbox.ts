import { existsSync, lstatSync, readlinkSync, realpathSync } from 'node:fs';
import { EvaluatorError } from './errors.js';
import { cacheFolder, homeFolder, packageRoot } from './paths.js';
import { type Launch, startTethered } from './tether.js';

/** The programs that confine a job. Without `bwrap` only the limits hold. */
export type Sandbox = { prlimit: string; bwrap: string | null };

export type Limits = { cpuSeconds?: number; memoryBytes?: number; stackBytes?: number; fileBytes?: number };

/** A program to run, and all that it may see beyond the system's own programs and libraries. */
export type Job = {
  command: [file: string, ...args: string[]];
  cwd?: string;
  env?: Record<string, string>;
  readable?: string[];
  writable?: string[];
  /** Empty folders to write to, of which nothing reaches the disk. Without the sandbox they are the real ones. */
  fresh?: string[];
  /** Makes it the sandbox's first process, which nothing else in there can signal. See graders/runtime/src/sandbox. */
  isFirst?: boolean;
  limits?: Limits;
  /** Ends it after so long, with `timedOut`. Load changes how long a job takes, so no verdict may rest on this. */
  wallSeconds?: number;
  /** Leaves out the system's programs, among which the very one that is being translated may be. */
  hidesPrograms?: boolean;
};

export type Finished = { ok: boolean; stdout: string; stderr: string; timedOut?: true };

const SYSTEM_LIBRARIES = ['/usr/lib', '/usr/lib64', '/lib', '/lib64', '/etc/ld.so.cache'];
const SYSTEM_PATHS = [...SYSTEM_LIBRARIES, '/usr/bin', '/usr/libexec', '/usr/include', '/bin', '/etc/alternatives'];

/** Limits are on CPU time, which load does not change. This only ends a job that waits for ever. */
const WALL_CLOCK_BACKSTOP_MS = 2 * 60 * 60 * 1000;

/** Runs a job to its end. A job that fails is a result; one that cannot start is an error. */
export async function runJob(sandbox: Sandbox, job: Job): Promise<Finished> {
  const launch = {
    ...confine(sandbox, job),
    timeoutMs: job.wallSeconds ? job.wallSeconds * 1000 : WALL_CLOCK_BACKSTOP_MS,
  };
  const { ok, stdout, stderr, how, timedOut } = await startTethered(launch).ended;
  if (timedOut && job.wallSeconds) return { ok, stdout, stderr, timedOut };
  if (!ok && (!/^(exit code|SIG)/.test(how) || neverRan(stderr)))
    throw new EvaluatorError(`Could not run ${job.command[0]}: ${stderr || how}`);
  return { ok, stdout, stderr };
}

/** Whether these are the words of what starts a job, and not of the job. */
export function neverRan(stderr: string): boolean {
  return /^(bwrap|prlimit|sh|warden): /.test(stderr);
}

/** Runs a job whose failure can only be ours, and returns its output. `failure` follows the program's name. */
export async function runOwnJob(sandbox: Sandbox, job: Job, failure: string): Promise<string> {
  const { ok, stdout, stderr } = await runJob(sandbox, job);
  if (!ok) throw new EvaluatorError(`${job.command[0]} ${failure}:\n${stderr}`);
  return stdout;
}

/** What to give `startTethered` so that the job runs in the sandbox. Paths mean the same inside as outside. */
export function confine({ prlimit, bwrap }: Sandbox, job: Job): Launch {
  const isolation = bwrap === null ? [] : [bwrap, ...isolationFlags(job), '--'];
  return {
    file: prlimit,
    args: [...limitFlags(job.limits ?? {}), '--', ...isolation, ...job.command],
    cwd: job.cwd ?? '/',
    env: { PATH: '/usr/bin:/bin', ...job.env },
    extendEnv: false,
  };
}

function limitFlags(limits: Limits): string[] {
  const { cpuSeconds: cpu, memoryBytes: as, stackBytes: stack, fileBytes: fsize } = limits;
  return Object.entries({ core: 0, cpu, as, stack, fsize })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `--${name}=${value}`);
}

function isolationFlags(job: Job): string[] {
  const { cwd = '/', readable = [], writable = [], fresh = [], hidesPrograms, isFirst } = job;
  const holders = holdersInTmp([...readable, ...writable, ...fresh]);
  return [
    // Tethering has given it a session without a terminal. One more would take it out of the guard's reach.
    ...['--unshare-all', '--die-with-parent', '--cap-drop', 'ALL', ...(isFirst ? ['--as-pid-1'] : [])],
    ...(hidesPrograms ? SYSTEM_LIBRARIES : SYSTEM_PATHS).filter((path) => existsSync(path)).flatMap(systemMount),
    ...['--proc', '/proc', '--dev', '/dev'],
    ...['/tmp', ...holders, ...privateSystemFolders()].flatMap((folder) => ['--tmpfs', folder]),
    ...readable.flatMap((path) => ['--ro-bind', path, path]),
    ...writable.flatMap((path) => ['--bind', path, path]),
    ...fresh.flatMap((folder) => ['--tmpfs', folder]),
    // Through /proc/self/mem, safe Rust could write machine code over itself.
    ...['/proc', '/dev', '/', ...holders, ...privateSystemFolders()].flatMap((folder) => ['--remount-ro', folder]),
    ...['--chdir', cwd],
  ];
}

/** The folders of /tmp that only lead to mounts. As plain ones they could be renamed, and a mount replaced. */
function holdersInTmp(mounts: string[]): string[] {
  const holders = mounts.flatMap((path) => /^\/tmp\/[^/]+(?=\/.)/.exec(path)?.[0] ?? []);
  return [...new Set(holders)].filter((holder) => !mounts.includes(holder));
}

function systemMount(path: string): string[] {
  return lstatSync(path).isSymbolicLink() ? ['--symlink', readlinkSync(path), path] : ['--ro-bind', path, path];
}

/** A global npm install lies under /usr/lib, and holds reference translations. */
function privateSystemFolders(): string[] {
  return [packageRoot, cacheFolder(), homeFolder()]
    .filter((folder) => existsSync(folder))
    .map((folder) => realpathSync(folder))
    .filter((folder) => SYSTEM_PATHS.some((path) => folder.startsWith(`${path}/`)));
}
