import { posix } from 'node:path';
import { groupBy, uniqueBy } from '../../system/collections.js';
import { EvaluatorError } from '../../system/errors.js';
import { readFiles } from '../../system/files.js';
import { isExecutable } from '../../system/programs.js';
import { clippyBeside } from '../../system/rust.js';
import { checkCommand, setting } from '../build/cargo.js';
import { type Crate, writeCrate } from '../build/crate-folder.js';
import type { Diagnostic } from '../build/diagnostics.js';
import type { Candidate } from '../candidate.js';
import { codeOnly } from '../rust/code-only.js';
import type { ClippyFindings } from './result.js';
import { failureOf, runCargo } from './run-cargo.js';
import { summaryOf } from './sites.js';
import { type Counted, linesOfCode } from './translation.js';

/** `files` are those that the compiler read. */
export type Linted = { diagnostics: Diagnostic[]; files: Set<string> };

const NO_CODE = 'there is no code';

/** Runs clippy's default lints, whatever the candidate's attributes ask for. It throws where it cannot. */
export async function runClippy(crate: Crate, candidate: Candidate, builds: boolean): Promise<Linted> {
  const driver = clippyBeside(crate.toolchain.rustc);
  if (!Object.values(candidate).some((source) => codeOnly(source).trim())) throw new EvaluatorError(NO_CODE);
  if (!builds) throw new EvaluatorError('the crate does not build');
  if (!isExecutable(driver)) throw new EvaluatorError('clippy is not installed; see translate-eval doctor');

  await writeCrate(crate, Object.fromEntries(Object.entries(candidate).map((entry) => entry.map(unawareOfClippy))));
  const command = [...checkCommand(crate, candidate), setting('build.rustc-workspace-wrapper', driver)];
  const ran = await runCargo(crate, command, { flags: ['--force-warn=clippy::all'] });
  if (!ran.ok) throw failureOf('clippy', ran);

  const names = new Map(Object.keys(candidate).map((file) => [unawareOfClippy(file), file]));
  const ownName = (path: string): string => names.get(posix.normalize(path)) ?? path;
  return {
    diagnostics: ran.diagnostics.map(({ location, ...rest }) => ({
      ...rest,
      location: location && { ...location, file: ownName(location.file) },
    })),
    files: new Set((await filesRead(crate)).map(ownName)),
  };
}

/** The findings that lie in the translation. Each counts once, though the library and the program may share a file. */
export function findingsIn(translation: Counted[], diagnostics: Diagnostic[]): ClippyFindings {
  const lines = linesOfCode(translation);
  if (lines === 0) throw new EvaluatorError(NO_CODE);
  const linesOf = new Map(translation.map(({ file, text }) => [file, text.split('\n')]));
  const found = diagnostics.flatMap(({ code, location }) => {
    const isCounted = location && linesOf.get(location.file)?.[location.line - 1]?.trim();
    return isCounted && code?.startsWith('clippy::') ? { lint: code.replace('clippy::', ''), ...location } : [];
  });
  const distinct = uniqueBy(found, (finding) => JSON.stringify(finding));
  const lints = [...groupBy(distinct, ({ lint }) => lint)]
    .map(([lint, findings]) => ({ lint, ...summaryOf(findings, ({ file, line }) => ({ file, line })) }))
    .sort((a, b) => b.count - a.count);
  return { count: distinct.length, perThousandLines: (1000 * distinct.length) / lines, lints };
}

/**
 * `--force-warn` overrides every lint level, but not `cfg(not(clippy))`, `#[clippy::msrv]` or `#[automatically_derived]`.
 * Under the name of another tool that rustc knows, these mean nothing.
 */
function unawareOfClippy(text: string): string {
  return text.replace(/\bclippy\b/g, 'rustfmt').replace(/\bautomatically_derived\b/g, 'rustfmt::skip');
}

async function filesRead({ folder }: Crate): Promise<string[]> {
  const rules = Object.values(await readFiles(folder, ['target/release/deps/{candidate,program}-*.d'])).join('\n');
  return (rules.match(/^src\/.*(?=:$)/gm) ?? []).map((path) => path.replaceAll('\\ ', ' '));
}
