import type { Staged } from '../../corpora/compile.js';
import { cachedFlavour, FLAVOURS } from '../../graders/oracle/build.js';

/** Builds of the C that only a check needs. Each is a folder with one executable for each probe. */

export function buildUnoptimised(staged: Staged): Promise<string> {
  return cachedFlavour(staged, { flags: [...FLAVOURS.plain.flags, '-O0'] });
}

/** Its counters are mapped into the profile's file, so an input that crashes or hangs leaves them too. */
export function buildLastingCoverage(staged: Staged): Promise<string> {
  const { flags, instrument } = FLAVOURS.coverage;
  // The optimiser would keep a loop's counters in registers.
  return cachedFlavour(staged, {
    flags: [...flags, '-O0'],
    instrument: [...instrument, '-mllvm', '-runtime-counter-relocation'],
  });
}
