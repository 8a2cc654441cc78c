import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import type { Game, Ratings } from '../../scores/bradley-terry.js';
import { countVotes, type Kind, type Vote } from '../../store/battles.js';
import type { Store } from '../../store/schema.js';
import { sha256 } from '../../system/hash.js';
import { packageRoot } from '../../system/paths.js';
import { entrantsByAttempt } from './contenders.js';

export type Standings = Ratings & { votes: number };

const SCORES: Record<Vote, Game['score']> = { left: 1, right: 0, tie: 0.5, 'both-bad': 0.5 };

const latest = new Map<Kind, { hash: string; ratings: Promise<Ratings> }>();

/** They are fitted again only when a vote or a name has changed. */
export async function readStandings(store: Store, kind: Kind): Promise<Standings> {
  const games = await readGames(store, kind);
  if (games.length === 0) return { votes: 0, groups: [], unrated: [] };
  const [hash, known] = [sha256(JSON.stringify(games)), latest.get(kind)];
  const ratings = known?.hash === hash ? known.ratings : rateInThread(games);
  latest.set(kind, { hash, ratings });
  ratings.catch(() => latest.delete(kind));
  return { votes: games.length, ...(await ratings) };
}

async function readGames(store: Store, kind: Kind): Promise<Game[]> {
  const votes = await countVotes(store, kind);
  const entrants = kind === 'translations' && votes.length > 0 ? await entrantsByAttempt(store) : undefined;
  return votes.flatMap(({ left, right, choice, count }): Game[] => {
    const [a, b] = [entrants?.get(left) ?? left, entrants?.get(right) ?? right];
    return a === b ? [] : Array(count).fill({ a, b, score: SCORES[choice] });
  });
}

/** A thousand resamples would hold up every other request. */
async function rateInThread(games: Game[]): Promise<Ratings> {
  const worker = new Worker(join(packageRoot, 'dist', 'jobs', 'arena', 'rating-thread.js'), { workerData: games });
  const [ratings] = await once(worker, 'message');
  return ratings;
}
