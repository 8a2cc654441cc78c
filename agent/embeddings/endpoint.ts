import { z } from 'zod';
import type { OnActivity } from '../../graders/grader.js';
import { chunksOf } from '../../system/collections.js';
import { InputError } from '../../system/errors.js';
import type { Endpoint } from '../model/endpoint.js';
import { Fault } from '../model/fault.js';
import { keyFor } from '../model/key.js';
import { post } from '../model/post.js';
import { bodyIn } from '../model/response.js';
import { retryPolicy } from '../model/retry.js';
import { type Encoder, evenPieces } from './encoder.js';

/** The most that Text Embeddings Inference takes, which is the least of the usual servers. */
const BATCH = 32;

/** BERT's. */
const CONTEXT_TOKENS = 512;

const SPECIAL_TOKENS = 4;

const answerSchema = z
  .object({ data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()).min(1) })) })
  .describe('a list of embeddings');

/** A model behind the OpenAI-compatible `/embeddings`. */
export function endpointEncoder(endpoint: Endpoint): Encoder {
  const { name, model, baseUrl, body, contextTokens = CONTEXT_TOKENS } = endpoint;
  // Some servers cut a long text in silence, and dense C has a token for each character.
  const longest = Math.max(1, contextTokens - SPECIAL_TOKENS);
  const key = keyFor(endpoint);
  const retrying = retryPolicy(endpoint);
  const { signal } = new AbortController();
  let dimensions: number | undefined;

  const askOnce = async (input: string[]): Promise<number[][]> => {
    const request = { model, input, encoding_format: 'float', ...body };
    const answer = await post(endpoint, key, request, signal, '/embeddings');
    const { data } = bodyIn(answer, answerSchema, key, { hasKey: key !== undefined, hasTools: false });
    const vectors = inOrder(data, input.length);
    dimensions ??= vectors[0]?.length;
    if (vectors.every(({ length }) => length === dimensions)) return vectors;
    throw new Fault('refused', 'its embeddings differ in length');
  };
  const ask = async (input: string[], onActivity: OnActivity): Promise<number[][]> => {
    const vectors = await retrying({ onActivity, signal }, () => askOnce(input));
    if (vectors !== 'overflow') return vectors;
    throw new InputError(`${name} cannot read ${contextTokens} tokens. Give its context_tokens in the models file.`);
  };

  return {
    name,
    identity: { model, baseUrl, body, longest },
    async encode(texts, onActivity) {
      const pieces = texts.map((text) => evenPieces([...text], longest).map((characters) => characters.join('')));
      const batches = chunksOf(pieces.flat(), BATCH);
      const vectors: number[][] = [];
      for (const [index, batch] of batches.entries()) {
        vectors.push(...(await ask(batch, (doing) => onActivity(`batch ${index + 1} of ${batches.length}, ${doing}`))));
      }
      return pieces.map((own) => own.map(({ length }) => ({ vector: vectors.shift() as number[], length })));
    },
  };
}

/** A server may answer in any order. Gemini leaves out an index of 0. */
function inOrder(data: z.infer<typeof answerSchema>['data'], count: number): number[][] {
  const isNumbered = data.some(({ index }) => index !== undefined);
  const sorted = data
    .map(({ index = 0, embedding }, position) => ({ index: isNumbered ? index : position, embedding }))
    .sort((a, b) => a.index - b.index);
  if (sorted.length !== count) throw new Fault('refused', `it gave ${sorted.length} embeddings for ${count} texts`);
  if (sorted.every(({ index }, position) => index === position)) return sorted.map(({ embedding }) => embedding);
  throw new Fault('refused', `its embeddings are not numbered from 0 to ${count - 1}`);
}
