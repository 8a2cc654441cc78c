import { scratchFolder } from '../system/files.ts';
import { type CargoResult, cargoCheck } from './build/cargo.ts';
import type { Candidate } from './candidate.ts';
import type { Grader } from './grader.ts';

/** What `cargo check` says of a candidate as it is. Unsafe code shows as a warning. */
export async function check({ toolchain, runtime }: Grader, candidate: Candidate): Promise<CargoResult> {
  using scratch = scratchFolder();
  return await cargoCheck({ toolchain, runtime, folder: scratch.path }, candidate);
}
