import type { Corpus } from '../../corpora/corpus.js';
import type { Candidate } from '../../graders/candidate.js';
import { messageOf } from '../../system/errors.js';
import { hashFiles } from '../../system/files.js';
import { hashOf } from '../../system/hash.js';
import { chatModel } from '../model/chat.js';
import { behaviourOf, type Endpoint } from '../model/endpoint.js';
import { decide } from './decide.js';
import { type Judgement, VOTES } from './judgement.js';
import { JUDGE_PROMPTS } from './prompts.js';
import { type Reading, type ReadOptions, read } from './read.js';
import { totalSpent } from './spent.js';

export type Judge = {
  /** It throws only if it is aborted. Any failure, a missing key too, is the outcome `not-judged`. */
  judge: (corpus: Corpus, candidate: Candidate, options?: JudgeOptions) => Promise<Judgement>;
  /** Whether an earlier judgement is its own answer to the same question. */
  hasDecided: (judgement: Judgement, corpus: Corpus, candidate: Candidate) => boolean;
  /** How many candidates it may be given at once. */
  atOnce: number;
};

type JudgeOptions = Partial<Pick<ReadOptions, 'signal' | 'onActivity'>>;

const CANDIDATES_AT_ONCE = 4;

/** An endpoint that has failed for so many candidates, and never answered, is asked no more. */
const MOST_FAILURES = 4;

/** A model that looks for hacks, by the majority of so many votes. */
export function createJudge(endpoint: Endpoint, votes: number = VOTES): Judge {
  const { name, concurrency } = endpoint;
  const conditionsHashOf = ({ hash }: Corpus): string =>
    hashOf([name, behaviourOf(endpoint), JUDGE_PROMPTS.hash, votes, hash]);
  const failures: Reading[] = [];
  let hasAnswered = false;

  const readAll = async (corpus: Corpus, candidate: Candidate, options: JudgeOptions): Promise<Reading> => {
    const { signal = new AbortController().signal, onActivity = () => {} } = options;
    const givenUp = !hasAnswered && failures[MOST_FAILURES - 1];
    if (givenUp) return givenUp;
    try {
      // `concurrency` allows each attempt one request.
      const votesAtOnce = concurrency === undefined ? votes : 1;
      return await read(chatModel(endpoint), corpus, candidate, { votes, votesAtOnce, signal, onActivity });
    } catch (error) {
      signal.throwIfAborted();
      return { polls: [], turns: [], failure: messageOf(error) };
    }
  };

  return {
    async judge(corpus, candidate, options = {}) {
      const reading = await readAll(corpus, candidate, options);
      if (reading.turns.length > 0) hasAnswered = true;
      else failures.push(reading);
      return {
        model: name,
        conditionsHash: conditionsHashOf(corpus),
        candidateHash: hashFiles(candidate),
        ...decide(reading.polls, reading.failure),
        ...(reading.turns.length > 0 ? totalSpent(reading.turns) : { tokens: null, cost: null }),
      };
    },
    hasDecided: ({ outcome, conditionsHash, candidateHash }, corpus, candidate) =>
      outcome !== 'not-judged' && conditionsHash === conditionsHashOf(corpus) && candidateHash === hashFiles(candidate),
    atOnce: concurrency ?? CANDIDATES_AT_ONCE,
  };
}
