import type { Seed } from '../../corpora/corpus.js';
import type { Batch, Inputs } from '../fuzz/inputs.js';
import type { Draw } from '../fuzz/protocol.js';
import type { Sides } from '../fuzz/side.js';
import { encodeTape } from '../fuzz/tape.js';
import { BATCH_LIMIT } from '../fuzz/time-limits.js';

/** A seed is one draw's value. It gets this many different settings of the others. */
const TAPES_FOR_A_SEED = 4;
const MOST_TRIES = 256;

/** For each seed, inputs that hold it. There are none where the probe never makes its draw. */
export async function seedTapes(
  sides: Sides,
  { seeds, material }: { seeds: Seed[]; material: string },
): Promise<Uint8Array[][]> {
  const drawsOf = async (input: Inputs): Promise<Draw[]> =>
    (await sides.run('plain', { inputs: [input], limit: BATCH_LIMIT, observe: 'last' })).draws;
  const fresh: Batch = { origin: 'fresh', material, seed: 0n, sizes: { shortest: 0, longest: 64 }, first: 0, count: 1 };
  const hosts: Draw[][] = [];

  const all: Buffer[][] = [];
  for (const { draw, content } of seeds) {
    const tapes: Buffer[] = [];
    for (let tries = 0; tries < MOST_TRIES && tapes.length < TAPES_FOR_A_SEED; tries++) {
      hosts[tries] ??= await drawsOf(tries === 0 ? [] : { ...fresh, first: tries });
      const host = hosts[tries] ?? [];
      const at = host.findIndex(({ name, value }) => value instanceof Uint8Array && (draw ?? name) === name);
      // Later draws may depend on it, so the probe says what the whole input is.
      if (at >= 0)
        tapes.push(
          encodeTape(await drawsOf([...host.slice(0, at), { type: 'bytes', value: content }, ...host.slice(at + 1)])),
        );
    }
    all.push(tapes);
  }
  return all;
}
