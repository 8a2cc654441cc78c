import { basename } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { cachedBytes, versionOfCode } from '../../system/cache.js';
import { countDigests, DIGEST_BYTES, digestsBetween } from './digests.js';
import { emptySketch, mergeSketch, type Sketch } from './distinct.js';
import { type Batch, slice, stretchesBetween } from './inputs.js';
import type { SideName } from './programs.js';
import type { Ending, TimeLimit } from './protocol.js';
import type { Sides } from './side.js';
import { BATCH_LIMIT } from './time-limits.js';

/** A digest for each input of a batch, but for those at the offsets in `unanswered`. */
export type Answers = {
  digests: Buffer;
  unanswered: Map<number, Ending & { isRepeat: boolean }>;
  /** Of each stretch of answered inputs, by the offset at which it starts. */
  fingerprints: Map<number, bigint>;
  sketch: Sketch;
  product: number;
};

/** Inputs in a row that the C answered, with the fingerprint of those answers. */
type Stretch = { start: number; end: number; fingerprint: bigint; counts: ReturnType<typeof countDigests> };

type Summary = Omit<Answers, 'digests' | 'fingerprints'> & { stretches: Stretch[]; kept?: Buffer };

/**
 * The C's answers. Their summary is cached, so that a later candidate that agrees pays only for its own side, and the
 * cache takes a few kilobytes for a batch. Where one does not agree, `digests` runs the C again.
 */
export async function oracleAnswers(sides: Sides, batch: Batch): Promise<Summary & { digests: () => Promise<Buffer> }> {
  let answers: Promise<Answers> | undefined;
  const answer = (): Promise<Answers> => {
    answers ??= answerBatch(sides, 'plain', batch, BATCH_LIMIT);
    return answers;
  };
  const inputs = { ...batch, seed: String(batch.seed), material: basename(batch.material) };
  const key = [
    sides.programs.jobs.plain,
    BATCH_LIMIT,
    inputs,
    process.versions.v8,
    await versionOfCode('graders/fuzz'),
  ];
  const entry = await cachedBytes('answers', key, async () => {
    const found = await answer();
    // A program's digests are few, and the Rust's come without a fingerprint.
    return serialize({ ...summarize(batch, found), kept: sides.programs.isProgram ? found.digests : undefined });
  });
  const summary = deserialize(entry) as Summary;
  return { ...summary, digests: async () => summary.kept ?? (await answer()).digests };
}

/** Runs a whole batch on one build of the C, going on in a fresh fork wherever one ends. */
export async function answerBatch(sides: Sides, side: SideName, batch: Batch, limit: TimeLimit): Promise<Answers> {
  const digests = Buffer.alloc(batch.count * DIGEST_BYTES);
  const answers: Answers = {
    digests,
    unanswered: new Map(),
    fingerprints: new Map(),
    sketch: emptySketch(),
    product: 0,
  };
  for (let start = 0, next = 0; next < batch.count; ) {
    const reply = await sides.run(side, { inputs: [slice(batch, next)], limit, observe: 'distinct' });
    reply.digests.copy(digests, next * DIGEST_BYTES);
    next += reply.digests.length / DIGEST_BYTES;
    answers.fingerprints.set(start, BigInt.asIntN(64, (answers.fingerprints.get(start) ?? 0n) + reply.fingerprint));
    mergeSketch(answers.sketch, reply.sketch);
    answers.product = Math.max(answers.product, reply.product);
    // An earlier input may be to blame for a crash, so an input must also crash as a fork's first.
    const { ending, isRepeat } = reply;
    if (ending && (reply.digests.length === 0 || ending.type === 'timeout')) {
      answers.unanswered.set(next++, { ...ending, isRepeat });
      start = next;
    }
  }
  return answers;
}

function summarize(batch: Batch, { digests, fingerprints, ...rest }: Answers): Summary {
  const stretches = stretchesBetween(batch, [...rest.unanswered.keys()]).map(([start, end]) => {
    const counts = countDigests(digestsBetween(digests, start, end));
    return { start, end, fingerprint: fingerprints.get(start) as bigint, counts };
  });
  return { ...rest, stretches };
}
