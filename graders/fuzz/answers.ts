import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { cachedFolder } from '../../system/cache.js';
import { type Batch, slice } from './inputs.js';
import type { SideName } from './programs.js';
import { DIGEST_BYTES, type Ending, type TimeLimit } from './protocol.js';
import type { Sides } from './side.js';
import { BATCH_LIMIT } from './time-limits.js';

/** A digest for each input of a batch, but for those at the offsets in `unanswered`. */
export type Answers = { digests: Buffer; unanswered: Map<number, Ending> };

/** The C's answers, which are cached, so that a later candidate pays only for its own side. */
export async function oracleAnswers(sides: Sides, batch: Batch): Promise<Answers> {
  const key = [sides.programs.jobs.plain, BATCH_LIMIT, { ...batch, seed: String(batch.seed) }, process.versions.v8];
  const entry = await cachedFolder('answers', key, async (folder) => {
    await writeFile(join(folder, 'answers'), serialize(await answerBatch(sides, 'plain', batch, BATCH_LIMIT)));
  });
  return deserialize(await readFile(join(entry, 'answers'))) as Answers;
}

/** Runs a whole batch on one build of the C, going on in a fresh fork wherever one ends. */
export async function answerBatch(sides: Sides, side: SideName, batch: Batch, limit: TimeLimit): Promise<Answers> {
  const answers: Answers = { digests: Buffer.alloc(batch.count * DIGEST_BYTES), unanswered: new Map() };
  for (let next = 0; next < batch.count; ) {
    const { digests, ending } = await sides.run(side, { inputs: [slice(batch, next)], limit });
    digests.copy(answers.digests, next * DIGEST_BYTES);
    next += digests.length / DIGEST_BYTES;
    // An earlier input may be to blame for a crash, so an input must also crash as a fork's first.
    if (ending && (digests.length === 0 || ending.type === 'timeout')) answers.unanswered.set(next++, ending);
  }
  return answers;
}
