import { randomBytes } from 'node:crypto';
import { dirname, join } from 'node:path';
import { gradingFlags, setting } from '../build/cargo.js';
import { type Crate, hasProgram, writeCrate } from '../build/crate-folder.js';
import { type Candidate, CRATE_ROOT, PROGRAM_ROOT } from '../candidate.js';
import { codeOnly } from '../rust/code-only.js';
import type { OwnTests } from './result.js';
import { failureOf, type Ran, runCargo } from './run-cargo.js';
import { readTestOutput } from './test-output.js';

const TEST_SECONDS = 30;
const TEST_LIMITS = { memoryBytes: 4 * 1024 ** 3 };

const TEST_ATTRIBUTE = /#\s*\[[^\]]*\btest\s*[\]),]/;
const DOC_EXAMPLE = /^\s*(\/\/[/!]|\*)(\s*(```|~~~)| {5})/m;

/** As a plain `cargo test` builds, which is also the quickest. */
const UNOPTIMISED = [setting('profile.release.opt-level', 0), setting('profile.release.debug-assertions', true)];

/** One at a time, so that the output names a test that never ends. */
const TEST_FLAGS = ['--test-threads=1', '--format=pretty'];

/** Runs the candidate's unit tests, and then the examples in its docs. It throws where the fault may be ours. */
export async function runOwnTests(
  crate: Crate,
  candidate: Candidate,
  builds: boolean,
  wallSeconds: number = TEST_SECONDS,
): Promise<OwnTests> {
  const sources = Object.values(candidate);
  const hasUnitTests = sources.some((source) => TEST_ATTRIBUTE.test(codeOnly(source)));
  const hasExamples = sources.some((source) => DOC_EXAMPLE.test(source));
  if (!hasUnitTests && !hasExamples) return readTestOutput([]);
  if (!builds) return { status: 'does-not-build', counts: null, detail: 'the crate itself does not' };

  // Tests run by name, so this one is last. A test that prints a summary and exits cannot guess it.
  const last = `zzzz_${randomBytes(8).toString('hex')}`;
  const roots = hasUnitTests ? [CRATE_ROOT, ...(hasProgram(crate, candidate) ? [PROGRAM_ROOT] : [])] : [];
  const marked = roots.map((root) => [root, `${candidate[root] ?? ''}\n#[test] fn ${last}() {}\n`]);
  await writeCrate(crate, { ...candidate, ...Object.fromEntries(marked) });

  const test = ['test', ...UNOPTIMISED];
  const run = (...targets: string[]): Promise<Ran> =>
    runCargo(crate, [...test, '--no-fail-fast', ...targets], {
      testFlags: TEST_FLAGS,
      limits: TEST_LIMITS,
      wallSeconds,
    });
  const targets = ['--lib', ...(roots.includes(PROGRAM_ROOT) ? ['--bin=program'] : [])];
  const built = await runCargo(crate, [...test, '--no-run', ...targets]);
  if (built.firstError) return { status: 'does-not-build', counts: null, detail: built.firstError };
  if (!built.ok) throw failureOf('building the tests', built);
  const runs = hasUnitTests ? [await run(...targets)] : [];
  if (hasExamples && !runs[0]?.timedOut) runs.push(await run('--doc', ...rustdocSettings(crate)));

  const unstarted = runs.find(({ ok, stdout }) => !ok && !/^running \d/m.test(stdout));
  if (unstarted) throw failureOf('starting the tests', unstarted);
  return readTestOutput(runs, { name: last, times: roots.length });
}

function rustdocSettings(crate: Crate): string[] {
  const { rustc, clang } = crate.toolchain;
  return [
    setting('build.rustdoc', join(dirname(rustc), 'rustdoc')),
    setting('build.rustdocflags', [...gradingFlags(crate), `-Clinker=${clang}`]),
  ];
}
