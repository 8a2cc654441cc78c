import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import type { Batch } from '../../graders/fuzz/inputs.js';
import type { Programs } from '../../graders/fuzz/programs.js';
import { openSides } from '../../graders/fuzz/side.js';
import { BATCH_LIMIT } from '../../graders/fuzz/time-limits.js';
import type { Toolchain } from '../../system/toolchain.js';

type Rival = { toolchain: Toolchain; corpus: string; folder: string; programs: Programs };

/** As cargo-fuzz instruments a crate, without its sanitizer. */
const SANCOV = ['level=4', 'inline-8bit-counters', 'pc-table', 'trace-compares'];

/** Builds libFuzzer's harness for a probe, and returns what runs it: on these batches, or on so many of its own inputs. */
export async function libFuzzerOn(rival: Rival, inputs: Batch[] | number): Promise<() => Promise<unknown>> {
  const { toolchain, corpus, folder, programs } = rival;
  const [rust, harness, given] = ['rust.a', programs.probe, 'inputs'].map((name) => join(folder, name)) as [
    string,
    string,
    string,
  ];
  const coverage = ['-Cpasses=sancov-module', ...SANCOV.map((flag) => `-Cllvm-args=-sanitizer-coverage-${flag}`)];
  const crate = ['--edition=2024', '--crate-type=staticlib', '-Copt-level=3', '-Coverflow-checks', '-Cpanic=abort'];
  await execa(toolchain.rustc, ['both-sides.rs', ...crate, ...coverage, '-o', rust], { cwd: corpus });
  const sides = [`-DC_SIDE=work_${programs.probe}`, `-DRUST_SIDE=rust_${programs.probe}`];
  const mode = typeof inputs === 'number' ? [] : ['-DGIVEN_INPUTS'];
  const sources = ['both-sides.c', 'c/work.c', rust];
  await execa(toolchain.clang, [...sources, ...sides, ...mode, '-O2', '-fsanitize=fuzzer', '-o', harness], {
    cwd: corpus,
  });

  const runs = typeof inputs === 'number' ? inputs : await writeInputs(programs, inputs, given);
  const stdin = typeof inputs === 'number' ? {} : { inputFile: given };
  return () => execa(harness, [`-runs=${runs}`, '-seed=1', '-max_len=63', '-len_control=0'], { cwd: folder, ...stdin });
}

async function writeInputs(programs: Programs, batches: Batch[], path: string): Promise<number> {
  using sides = openSides(programs);
  const inputs: Buffer[] = [];
  for (const batch of batches) {
    const { draws } = await sides.run('plain', { inputs: [batch], limit: BATCH_LIMIT, observe: 'every-input' });
    for (const { value } of draws) if (value instanceof Uint8Array) inputs.push(Buffer.from([value.length, ...value]));
  }
  await writeFile(path, Buffer.concat(inputs));
  return inputs.length;
}
