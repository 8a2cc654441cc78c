import type { Corpus } from '../../corpora/corpus.js';
import type { Candidate } from '../../graders/candidate.js';
import type { OnActivity } from '../../graders/grader.js';
import type { Endpoint } from '../model/endpoint.js';
import type { Judgement } from './judgement.js';

/** A failure of the endpoint is the outcome `not-judged`, and is not thrown. */
export async function judge(
  endpoint: Endpoint,
  _corpus: Corpus,
  _candidate: Candidate,
  _options: { signal?: AbortSignal; onActivity?: OnActivity } = {},
): Promise<Judgement> {
  return { model: endpoint.name, candidateHash: '', outcome: 'not-judged' };
}
