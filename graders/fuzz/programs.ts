import { join } from 'node:path';
import type { Corpus, Probe } from '../../corpora/corpus.js';
import type { Job, Limits, Sandbox } from '../../system/sandbox.js';
import type { Flavour, Oracle } from '../oracle/build.js';

/** `describing` runs a program probe without its program, to tell what the candidate's must be given. */
export type SideName = Flavour | 'candidate' | 'describing';

/** How to start each side of one probe. Plain data, since it travels to the workers. */
export type Programs = {
  probe: string;
  sandbox: Sandbox;
  jobs: Partial<Record<SideName, Job>>;
  /** Whether the probe tests the project's `main`. */
  isProgram: boolean;
  /** Whether the candidate is a build of the C, which needs no allowance for a slower translation. */
  isCandidateC?: boolean;
};

export type OracleSetup = Pick<Corpus, 'waive' | 'probes'> & {
  oracle: Oracle;
  sandbox: Sandbox;
  /** Whether the C may start other programs. Only then can the candidate. */
  startsPrograms: boolean;
};

const MIB = 1024 * 1024;

/** The runtime's traces take up this much address space. */
const TRACE_SPACE = 128 * MIB;

const C_LIMITS: Limits = { memoryBytes: 512 * MIB + TRACE_SPACE, stackBytes: 8 * MIB, fileBytes: 256 * MIB };

/** Many times the C's, so that a translation is free to be less thrifty. */
const RUST_LIMITS: Limits = { ...C_LIMITS, memoryBytes: 4096 * MIB + TRACE_SPACE, stackBytes: 256 * MIB };

/** Sanitizers reserve terabytes of address space, and their frames are larger. */
const SANITIZER_LIMITS: Limits = { ...RUST_LIMITS, memoryBytes: undefined };

/** They go on after a report, so that a waived one hides no other. The shim ends the run at the first that counts. */
const SANITIZER_OPTIONS = 'halt_on_error=0:symbolize=0:print_summary=1:max_allocation_size_mb=512';

/** Otherwise glibc returns a probe's tables to the kernel after each input, and faults them in again. */
const GLIBC_TUNABLES = `glibc.malloc.trim_threshold=${64 * MIB}:glibc.malloc.mmap_threshold=${16 * MIB}`;

/** Clang's names for checks whose reports call them something else. */
const REPORTED_AS: Record<string, string[]> = {
  'array-bounds': ['out-of-bounds-index'],
  bounds: ['out-of-bounds-index'],
  shift: ['invalid-shift-exponent'],
  'shift-exponent': ['invalid-shift-exponent'],
  integer: ['invalid-shift-exponent', 'integer-divide-by-zero'],
  undefined: ['invalid-shift-exponent', 'float-cast-overflow', 'integer-divide-by-zero', 'out-of-bounds-index'],
};

/** A program that prints without end soon meets this, and the whole of a shorter output fits a trace. */
const C_PROGRAM_FILE_BYTES = 32 * MIB;

type Extras = {
  /** The executable that serves the probe: a Rust harness, or another build of the C. */
  candidate?: string;
  /** The Rust program that the harness runs for a program probe. */
  program?: string;
  profileFolder?: string;
  /** The exploring side may write there, and explores the candidate if one is given. */
  findsFolder?: string;
};

export function setupOf(
  { waive, probes }: Corpus,
  oracle: Oracle,
  sandbox: Sandbox,
  startsPrograms = false,
): OracleSetup {
  return { oracle, sandbox, waive, probes, startsPrograms };
}

export function programsFor(setup: OracleSetup, probe: string, extras: Extras = {}): Programs {
  const { oracle, sandbox, waive } = setup;
  const { candidate, program, profileFolder, findsFolder } = extras;
  const settings = setup.probes.find(({ name }) => name === probe)?.program;
  const server = (executable: string, limits: Limits, env: Record<string, string> = {}): Job => ({
    command: [executable, probe],
    cwd: '/tmp',
    readable: [executable],
    isFirst: true,
    limits,
    env: { GLIBC_TUNABLES, ...env },
  });
  const job: typeof server = (...args) => (settings ? running(server(...args), settings) : server(...args));
  const sanitized = (flavour: 'address' | 'memory'): Job | undefined => {
    if (waive.includes(flavour)) return undefined;
    return job(join(oracle[flavour], probe), SANITIZER_LIMITS, {
      ASAN_OPTIONS: `${SANITIZER_OPTIONS}:detect_leaks=0:detect_odr_violation=0:quarantine_size_mb=16`,
      // What a library prints is no result.
      MSAN_OPTIONS: `${SANITIZER_OPTIONS}:check_printf=${settings ? 1 : 0}`,
      UBSAN_OPTIONS: 'symbolize=0:print_summary=1:report_error_type=1',
      TE_WAIVED: `,${waive.flatMap((check) => REPORTED_AS[check] ?? check).join(',')},`,
    });
  };
  const jobs: Programs['jobs'] = {
    plain: job(join(oracle.plain, probe), C_LIMITS),
    address: sanitized('address'),
    memory: sanitized('memory'),
    exploring: job(join(oracle.exploring, probe), C_LIMITS),
  };
  if (candidate && settings && program) {
    // Exploring needs the C probe beside the Rust. It judges nothing, and nothing but inputs comes out of it.
    const host = findsFolder ? join(oracle.exploring, probe) : candidate;
    jobs.candidate = running(server(host, RUST_LIMITS), settings, program);
    jobs.describing = server(join(oracle.plain, probe), C_LIMITS);
  } else if (candidate) {
    jobs.candidate = job(candidate, RUST_LIMITS);
  }
  if (jobs.candidate && !setup.startsPrograms) jobs.candidate = withoutPrograms(jobs.candidate);
  const explored = jobs.candidate ?? jobs.exploring;
  if (findsFolder && explored) jobs.exploring = { ...explored, fresh: [findsFolder] };
  if (profileFolder) {
    const env = { LLVM_PROFILE_FILE: join(profileFolder, '%m.profraw') };
    jobs.coverage = { ...job(join(oracle.coverage, probe), SANITIZER_LIMITS, env), writable: [profileFolder] };
  }
  return { probe, sandbox, jobs, isProgram: settings !== undefined };
}

function withoutPrograms(job: Job): Job {
  return { ...job, hidesPrograms: true, env: { ...job.env, TE_NO_PROGRAMS: '1' } };
}

/** Has a side run a program for each input: this executable, or else its own `main`. See runtime/src/program/mod.rs. */
function running(job: Job, { stderr }: Required<Probe>['program'], executable?: string): Job {
  return {
    ...job,
    readable: [...(job.readable ?? []), ...(executable ? [executable] : [])],
    limits: { ...job.limits, fileBytes: C_PROGRAM_FILE_BYTES * (executable ? 2 : 1) },
    env: {
      ...job.env,
      TE_PROGRAM: executable ?? 'main',
      ...(stderr && { TE_STDERR: '1' }),
    },
  };
}
