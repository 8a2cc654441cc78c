import { stage } from '../../corpora/compile.js';
import type { Corpus } from '../../corpora/corpus.js';
import { EvaluatorError, messageOf } from '../../system/errors.js';
import type { Toolchain } from '../../system/toolchain.js';
import { runtimeFiles } from '../build/runtime.js';
import { reasonToExclude } from '../fuzz/exclude.js';
import type { Tape } from '../fuzz/inputs.js';
import { programsFor, setupOf } from '../fuzz/programs.js';
import { openSides } from '../fuzz/side.js';
import { buildOracle } from './build.js';

/** What runtime/c/canary.c should be excluded for, by the number that it draws. */
const EXPECTED = ['nothing', 'heap-buffer-overflow', 'invalid-shift-exponent', 'use-of-uninitialized-value'];

/** Fails unless the sanitizers pass clean C and report faulty C, on this machine and in this sandbox. */
export async function checkSanitizers(toolchain: Toolchain): Promise<void> {
  try {
    const corpus = await canaryCorpus();
    const oracle = await buildOracle(await stage(corpus, toolchain));
    using sides = openSides(programsFor(setupOf(corpus, oracle, toolchain.sandbox), 'canary'));
    for (const [fault, expected] of EXPECTED.entries()) {
      const tape: Tape = [
        { type: 'int', value: BigInt(fault) },
        { type: 'text', value: Buffer.from('canary') },
      ];
      const found = (await reasonToExclude(sides, tape)) ?? 'nothing';
      if (found !== expected) throw new Error(`they should have reported ${expected}, and reported ${found}`);
    }
  } catch (error) {
    // A limit that cannot be set says nothing of the sanitizers.
    if (/prlimit: /.test(messageOf(error))) {
      throw new EvaluatorError(
        `${messageOf(error).trim()}\nA hard limit of this shell is too low: see "ulimit -H -a".`,
      );
    }
    throw new EvaluatorError(
      `The sanitizers of ${toolchain.versions.clang} do not work here: ${messageOf(error)}\n` +
        'Before clang 18 they need "sysctl vm.mmap_rnd_bits=28" on recent kernels.',
    );
  }
}

async function canaryCorpus(): Promise<Corpus> {
  const path = 'probes/canary.c';
  const content = (await runtimeFiles())['c/canary.c'] ?? Buffer.alloc(0);
  const probes = [{ name: 'canary', final: true, inputs: EXPECTED.length }];
  const files: Corpus['files'] = [{ path, name: path, role: 'probe', content }];
  return { name: 'canary', released: '', folder: '', hash: '', files, probes, seeds: [], cflags: [], waive: [] };
}
