import type { OnActivity } from '../../graders/grader.js';
import { cachedValue, versionOfCode } from '../../system/cache.js';
import { sum } from '../../system/collections.js';
import { InputError } from '../../system/errors.js';
import { endpointFor, isNamedModel } from '../model/endpoint.js';
import type { Encoder, Piece } from './encoder.js';
import { endpointEncoder } from './endpoint.js';
import { localEncoder } from './local.js';

export type EmbeddingOptions = { embeddingModel?: string; baseUrl?: string; modelsFile?: string };

export type Embedder = {
  name: string;
  /** Gives each a vector of length 1. The list is cached as a whole. */
  embed: <Each extends { text: string }>(
    all: Each[],
    onActivity: OnActivity,
  ) => Promise<(Each & { embedding: number[] })[]>;
};

/** The C leaves this machine only for an endpoint that was given, or a model that the models file names. */
export async function embedderFor(options: EmbeddingOptions): Promise<Embedder> {
  const encoder = await encoderFor(options);
  const version = await versionOfCode('agent/embeddings');
  return {
    name: encoder.name,
    async embed(all, onActivity) {
      const textOf = ({ text }: { text: string }): string => text.replace(/\s+/g, ' ').trim();
      // Sorted, so that the order of a corpus's functions does not matter to the cache.
      const texts = [...new Set(all.map(textOf))].sort();
      const vectors = await cachedValue('embeddings', [encoder.identity, version, texts], async () =>
        (await encoder.encode(texts, onActivity)).map(joined),
      );
      return all.map((each) => ({ ...each, embedding: vectors[texts.indexOf(textOf(each))] as number[] }));
    },
  };
}

async function encoderFor({ embeddingModel: name, baseUrl, modelsFile }: EmbeddingOptions): Promise<Encoder> {
  if (name === undefined) {
    if (baseUrl === undefined) return localEncoder();
    throw new InputError('With --base-url, name the model that embeds there with --embedding-model.');
  }
  if (baseUrl === undefined && !(await isNamedModel(name, modelsFile))) return localEncoder(name);
  return endpointEncoder(await endpointFor(name, { baseUrl, modelsFile }));
}

/** The direction of the pieces' mean, in which each counts by its length. */
function joined(pieces: Piece[]): number[] {
  const total = (pieces[0]?.vector ?? []).map((_, index) =>
    sum(pieces.map(({ vector, length }) => length * (vector[index] ?? 0))),
  );
  const norm = Math.hypot(...total) || 1;
  return total.map((value) => value / norm);
}
