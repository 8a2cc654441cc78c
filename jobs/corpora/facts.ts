import type { Probe } from '../../corpora/corpus.js';
import type { Variant } from '../../corpora/variant.js';
import type { Kept } from './schema.js';

/** Of a corpus, its manifest or an assignment's reference to it, and without the folder that those may name. */
export function factsOf(corpus: { released: string; difficulty?: string; variant?: Variant }): Kept['facts'] {
  const { released, difficulty = null, variant } = corpus;
  return { released, difficulty, variant: variant ? { of: variant.of, operators: variant.operators } : null };
}

export function probesOf(probes: (Omit<Probe, 'program'> & { program?: unknown })[]): Kept['probes'] {
  return probes.map(({ name, final, inputs, program }) => ({ name, final, inputs, isProgram: Boolean(program) }));
}
