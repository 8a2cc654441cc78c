import { scratchFolder } from '../system/files.js';
import { type CargoResult, cargoCheck } from './build/cargo.js';
import type { Candidate } from './candidate.js';
import type { Grader } from './grader.js';

/** What `cargo check` says of a candidate as it is. Unsafe code shows as a warning. */
export async function check({ toolchain, runtime }: Grader, candidate: Candidate): Promise<CargoResult> {
  using scratch = scratchFolder();
  return await cargoCheck({ toolchain, runtime, folder: scratch.path }, candidate);
}
