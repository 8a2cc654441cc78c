import { type Corpus, isProgram } from '../corpora/corpus.js';
import { scratchFolder } from '../system/files.js';
import type { Toolchain } from '../system/toolchain.js';
import { type CargoResult, cargoCheck } from './build/cargo.js';
import { buildRuntime } from './build/runtime.js';
import type { Candidate } from './candidate.js';

/** What `cargo check` says of a candidate as it is. Unsafe code shows as a warning. */
export async function check(toolchain: Toolchain, corpus: Corpus, candidate: Candidate): Promise<CargoResult> {
  const runtime = await buildRuntime(toolchain, 'candidate');
  using scratch = scratchFolder();
  return await cargoCheck({ toolchain, runtime, folder: scratch.path, isProgram: isProgram(corpus) }, candidate);
}
