import type { OnActivity } from '../../graders/grader.js';
import { chunksOf } from '../../system/collections.js';

/** The embedding of as much of a text as the model reads at once. `length` is in tokens or characters. */
export type Piece = { vector: number[]; length: number };

/** A local model, or one behind an endpoint. */
export type Encoder = {
  name: string;
  /** All that can change its vectors, for the cache. */
  identity: unknown;
  /** The pieces of each text, which together hold all of it. */
  encode: (texts: string[], onActivity: OnActivity) => Promise<Piece[][]>;
};

/** The fewest pieces of at most `longest` units, and of about one length, so that the last is no scrap. */
export function evenPieces<Unit>(units: Unit[], longest: number): Unit[][] {
  return units.length === 0 ? [[]] : chunksOf(units, Math.ceil(units.length / Math.ceil(units.length / longest)));
}
