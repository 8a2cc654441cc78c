import type { Corpus, Seed } from '../../corpora/corpus.js';
import { saveMaterial } from '../../graders/fuzz/material.js';
import { programsFor } from '../../graders/fuzz/programs.js';
import { buildSubject, type Machinery } from '../../graders/grader.js';
import { mineC } from '../../graders/mine/sources.js';
import { groupBy } from '../../system/collections.js';
import { InputError } from '../../system/errors.js';
import { scratchFolder } from '../../system/files.js';

/** A seed that fits no draw would fail every later grade. This finds one without the minutes that exploring takes. */
export async function requireSeedsFit(corpus: Corpus, all: Seed[], machinery: Machinery): Promise<void> {
  const { analysis, setup, workers } = await buildSubject(corpus, machinery);
  using scratch = scratchFolder();
  for (const [probe, seeds] of groupBy(all, (seed) => seed.probe)) {
    await using session = workers.openSession(programsFor(setup, probe));
    const material = await saveMaterial(scratch.path, { ...mineC(corpus, analysis, probe), pool: [], favoured: 0 });
    const tapes = await session.run('seedTapes', { seeds, material });
    const unfit = seeds.find((_, index) => tapes[index]?.length === 0);
    if (!unfit) continue;
    const named = unfit.draw === undefined ? '' : ` named ${JSON.stringify(unfit.draw)}`;
    throw new InputError(`A seed fits no draw: ${probe} draws no bytes or text${named}.`);
  }
}
