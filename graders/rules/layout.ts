import { join } from 'node:path';
import { cargoCheckAlone } from '../build/cargo.js';
import type { Crate } from '../build/crate-folder.js';
import { isError } from '../build/diagnostics.js';
import { type Candidate, CRATE_ROOT } from '../candidate.js';
import { applyEdits, removal } from '../rust/edit.js';
import { isProbesModule, parseRust } from '../rust/parse.js';
import type { Violation } from './violation.js';

/** The compiler decides this, so that neither a macro nor a renamed import gets round it. */
export async function dependenceOnProbes(crate: Crate, compiled: Candidate): Promise<Violation[]> {
  const root = compiled[CRATE_ROOT] ?? '';
  const declarations = parseRust(root).namedChildren.filter(isProbesModule);
  const withoutProbes = { ...compiled, [CRATE_ROOT]: applyEdits(root, declarations.map(removal)) };
  const { diagnostics } = await cargoCheckAlone({ ...crate, folder: join(crate.folder, 'alone') }, withoutProbes);
  return diagnostics.filter(isError).flatMap(({ location, message }) => {
    const rule = 'only the probes module may name te_probe, and the crate must build without that module';
    return location
      ? { rule: 'layout' as const, file: location.file, line: location.line, message: `${rule} (${message})` }
      : [];
  });
}
