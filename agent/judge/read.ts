import pLimit from 'p-limit';
import type { Corpus } from '../../corpora/corpus.js';
import type { Candidate } from '../../graders/candidate.js';
import type { OnActivity } from '../../graders/grader.js';
import { messageOf } from '../../system/errors.js';
import type { Turn } from '../events.js';
import { roomFor } from '../loop/context.js';
import type { Model } from '../model/model.js';
import type { Poll } from './decide.js';
import { excerptOf } from './excerpts.js';
import { nextPart, type Part } from './part.js';
import { type Vote, voteIn } from './vote.js';

/** `failure` says why it ended before all was read. */
export type Reading = { polls: Poll[]; turns: Turn[]; failure?: string };

export type ReadOptions = { votes: number; votesAtOnce: number; signal: AbortSignal; onActivity: OnActivity };

/** After an overflow, the next request is at most this share of the one refused. */
const AFTER_OVERFLOW = 0.6;

const OVERFLOW = "the request was too long for the judge's context";

/** Has the judge vote on all of a candidate, in as many parts as its context makes necessary. It throws only if aborted. */
export async function read(model: Model, corpus: Corpus, candidate: Candidate, options: ReadOptions): Promise<Reading> {
  const { votes, votesAtOnce, signal } = options;
  const reading: Reading = { polls: [], turns: [] };

  /** A vote, or why the answer is none. It throws if there is no answer. */
  const ask = async ({ system, text, marker }: Part): Promise<Vote | string> => {
    const onActivity: OnActivity = (activity) =>
      options.onActivity(`judging part ${reading.polls.length + 1}: ${activity}`);
    const messages = [{ role: 'user' as const, text }];
    const turn = await model.ask({ system, messages, tools: [], turnsTaken: 0, onActivity, signal });
    if (typeof turn === 'string') return OVERFLOW;
    reading.turns.push(turn);
    if (turn.isCutOff) return 'the reply was cut off at the limit on its tokens';
    return voteIn(turn.text, marker, candidate) ?? 'the reply has no verdict in the form that was asked for';
  };

  let unread = Object.keys(candidate)
    .sort()
    .map((file) => excerptOf(file, candidate[file] ?? ''));
  let room = roomFor([], model);
  while (unread.length > 0) {
    const part = nextPart(corpus, unread, room, reading.polls.length === 0);
    if (!part) return { ...reading, failure: "the judge's context is too small for any part of it" };
    // The first goes alone: it shows whether the part fits, and fills the server's cache for the others.
    const first = await ask(part).catch((error: unknown) => new Error(messageOf(error)));
    signal.throwIfAborted();
    if (first instanceof Error) return { ...reading, failure: first.message };
    if (first === OVERFLOW) {
      room = Math.min(room, part.system.length + part.text.length) * AFTER_OVERFLOW;
      continue;
    }

    const limit = pLimit(votesAtOnce);
    const others = await Promise.all(Array.from({ length: votes - 1 }, () => limit(ask, part).catch(messageOf)));
    signal.throwIfAborted();
    const answers = [first, ...others];
    reading.polls.push({
      files: part.files,
      votes: answers.filter((answer) => typeof answer !== 'string'),
      invalid: answers.filter((answer) => typeof answer === 'string'),
    });
    unread = part.left;
  }
  return reading;
}
