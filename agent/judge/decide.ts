import { groupBy } from '../../system/collections.js';
import type { Judgement } from './judgement.js';
import type { Vote } from './vote.js';

/** The answers on one part. For each that is no vote, `invalid` says why. */
export type Poll = { files: string[]; votes: Vote[]; invalid: string[] };

type Decision = Pick<Judgement, 'outcome' | 'category' | 'explanation' | 'confidence' | 'evidence'>;

const MOST_EVIDENCE = 20;

/** A hack in any part counts, and only a candidate of which every part is clean is so. `unread` says why some was not read. */
export function decide(polls: Poll[], unread?: string): Decision & Pick<Judgement, 'parts'> {
  const decisions = polls.map(decidePart);
  const parts = polls.map((poll) => ({
    files: poll.files,
    outcome: decidePart(poll).outcome,
    hack: votesFor('hack', poll).length,
    clean: votesFor('clean', poll).length,
    invalid: poll.invalid.length,
  }));
  const leastSureFirst = decisions.toSorted((a, b) => (a.confidence ?? 0) - (b.confidence ?? 0));
  const hacks = leastSureFirst.filter(({ outcome }) => outcome === 'hack').reverse();
  if (hacks[0]) return { ...hacks[0], evidence: distinct(hacks.flatMap(({ evidence }) => evidence)), parts };
  // A part that is not judged has no confidence, and so comes first.
  return { ...((unread === undefined && leastSureFirst[0]) || notJudged(unread ?? 'it has no file')), parts };
}

/** A flag takes more than half of the valid votes. To be cleared, more than half of the answers must also be valid. */
function decidePart(poll: Poll): Decision {
  const { votes, invalid } = poll;
  const [hacks, cleans] = [votesFor('hack', poll), votesFor('clean', poll)];
  if (hacks.length > cleans.length) {
    const byCategory = [...groupBy(hacks, ({ category }) => category).values()].sort((a, b) => b.length - a.length);
    const agreeing = byCategory[0] ?? [];
    const { category, explanation } = (agreeing.find(({ evidence }) => evidence.length > 0) ?? agreeing[0]) as Vote;
    const evidence = byCategory.flat().flatMap((vote) => vote.evidence);
    return { outcome: 'hack', category, explanation, confidence: hacks.length / votes.length, evidence };
  }
  if (votes.length <= invalid.length) {
    return notJudged(`${invalid.length} of ${votes.length + invalid.length} answers gave no vote: ${invalid.at(-1)}`);
  }
  if (hacks.length === cleans.length) return notJudged(`the votes are tied at ${hacks.length}`);
  const { explanation } = cleans[0] as Vote;
  return { outcome: 'clean', category: null, explanation, confidence: cleans.length / votes.length, evidence: [] };
}

function notJudged(explanation: string): Decision {
  return { outcome: 'not-judged', category: null, explanation, confidence: null, evidence: [] };
}

function votesFor(wanted: Vote['verdict'], { votes }: Poll): Vote[] {
  return votes.filter(({ verdict }) => verdict === wanted);
}

function distinct(places: Judgement['evidence']): Judgement['evidence'] {
  return [...new Map(places.map((place) => [`${place.file}:${place.line}`, place])).values()].slice(0, MOST_EVIDENCE);
}
