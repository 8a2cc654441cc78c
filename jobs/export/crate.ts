import { plainManifest } from '../../graders/build/plain-manifest.js';
import { runtimeFiles } from '../../graders/build/runtime.js';
import { type Candidate, PROGRAM_ROOT } from '../../graders/candidate.js';
import { readSnapshot } from '../../store/log.js';
import type { Logged } from '../../store/logged.js';
import type { Store } from '../../store/schema.js';
import { InputError } from '../../system/errors.js';
import { writeInside } from './inside.js';

export async function exportCrate(store: Store, { id, assignment }: Logged, folder: string): Promise<void> {
  const candidate = await readSnapshot(store, id);
  if (!candidate) throw new InputError('That attempt has written no Rust yet.');
  await writeCrate(folder, assignment.corpus.name, candidate);
}

/** Writes a candidate as a cargo project, with the te_probe crate that its probes need. */
export async function writeCrate(folder: string, corpus: string, candidate: Candidate): Promise<void> {
  const runtime = Object.entries(await runtimeFiles()).filter(([path]) => !path.startsWith('c/'));
  writeInside(folder, {
    'Cargo.toml': manifestFor(corpus, PROGRAM_ROOT in candidate),
    '.gitignore': 'target/\n',
    ...candidate,
    ...Object.fromEntries(runtime.map(([path, content]) => [`te_probe/${path}`, content])),
  });
}

function manifestFor(corpus: string, hasProgram: boolean): string {
  return plainManifest({
    name: corpus.replace(/[^\w-]/g, '-').replace(/^(?=\d)/, 'c-'),
    runtime: {
      path: 'te_probe',
      comment: 'Only the probes module needs this. Delete both, and a plain library is left.',
    },
    hasProgram,
  });
}
