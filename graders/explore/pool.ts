import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Analysis } from '../../corpora/analysis/link.js';
import type { Corpus, Probe } from '../../corpora/corpus.js';
import { cachedFolder, versionOfCode } from '../../system/cache.js';
import { InputError } from '../../system/errors.js';
import { scratchFolder } from '../../system/files.js';
import { sha256 } from '../../system/hash.js';
import { saveMaterial } from '../fuzz/material.js';
import { type OracleSetup, programsFor } from '../fuzz/programs.js';
import type { Workers } from '../fuzz/workers.js';
import { mineC } from '../mine/sources.js';
import { budgetFor } from './budget.js';

export type Project = { corpus: Corpus; analysis: Analysis; setup: OracleSetup; workers: Workers };

/** The path of a probe's material: what is mined from its C, its seeds, and what exploring the C from those finds. */
export async function materialOf({ corpus, analysis, setup, workers }: Project, probe: Probe): Promise<string> {
  const seeds = corpus.seeds.filter((seed) => seed.probe === probe.name);
  const budget = budgetFor('c', probe, probe.inputs);
  const code = await versionOfCode('graders/explore', 'graders/mine', 'graders/fuzz');
  const key = [setup.oracle, probe.name, budget, seeds.map(({ draw, content }) => [draw, sha256(content)]), code];
  const entry = await cachedFolder('pools', key, async (out) => {
    using scratch = scratchFolder();
    using finds = scratchFolder();
    await using session = workers.openSession(programsFor(setup, probe.name, { findsFolder: finds.path }));
    const dictionary = mineC(corpus, analysis, probe.name);

    const material = await saveMaterial(scratch.path, { ...dictionary, pool: [], favoured: 0 });
    const tapes = await session.run('seedTapes', { seeds, material });
    const unused = seeds.find((_, index) => tapes[index]?.length === 0);
    if (unused) {
      const draw = unused.draw ? ` named "${unused.draw}"` : '';
      throw new InputError(
        `${unused.path} of ${corpus.name} fits no draw: ${probe.name} draws no bytes or text${draw}.`,
      );
    }

    const seeded = withoutRepeats(tapes.flat());
    const start = { ...dictionary, pool: seeded, favoured: seeded.length };
    const { kept } = await session.run('explore', {
      ...budget,
      material: await saveMaterial(scratch.path, start),
      poolSize: seeded.length,
      folder: finds.path,
      seed: 0,
    });
    await saveMaterial(out, { ...start, pool: withoutRepeats([...seeded, ...kept]) });
  });
  return join(entry, (await readdir(entry)).find((name) => /^[0-9a-f]{64}$/.test(name)) ?? '');
}

export function withoutRepeats(tapes: Uint8Array[]): Uint8Array[] {
  return [...new Map(tapes.map((tape) => [sha256(tape), tape])).values()];
}
