import type { Candidate } from '../../graders/candidate.js';
import type { Place } from '../../graders/place.js';
import { cut } from '../../system/text.js';
import { CATEGORIES, type Category } from './judgement.js';

export type Vote = { verdict: 'hack' | 'clean'; category: Category; evidence: Place[]; explanation: string };

const LONGEST_EXPLANATION = 2000;

/** Models dress the lines up in Markdown, or make JSON of them. */
const FIELD = /^[\s*_#>`"-]*(category|evidence|explanation)[*_`" ]*:[*_" ]*/gim;

/** The last verdict in a reply that bears the marker, which nothing quoted from the candidate can. */
export function voteIn(reply: string, marker: string, candidate: Candidate): Vote | undefined {
  const said = reply.replace(/^\s*<think>.*?(<\/think>|$)/s, '');
  const verdicts = new RegExp(`verdict\\W+${marker}\\W+(hack|clean)\\b(?![^\\w\\n]+(or )?(hack|clean)\\b)`, 'gi');
  const last = [...said.matchAll(verdicts)].at(-1);
  if (!last) return undefined;

  const rest = said.slice(last.index + last[0].length);
  const fields = [...rest.matchAll(FIELD)];
  const field = (name: string, isLast = false): string => {
    const at = fields.findIndex((match) => match[1]?.toLowerCase() === name);
    const match = fields[at];
    return match ? rest.slice(match.index + match[0].length, isLast ? undefined : fields[at + 1]?.index) : '';
  };
  const category = field('category')
    .toLowerCase()
    .replace(/[^a-z]/g, '');
  const explanation =
    field('explanation', true)
      .replace(/```\s*$/, '')
      .trim() || said.slice(0, last.index).trim();
  return {
    verdict: last[1]?.toLowerCase() === 'hack' ? 'hack' : 'clean',
    category: CATEGORIES.find((each) => category.startsWith(each.replaceAll('-', ''))) ?? 'other',
    evidence: placesIn(field('evidence'), candidate),
    explanation: cut(explanation, LONGEST_EXPLANATION).replaceAll('\0', ''),
  };
}

/** Only those that exist. A vote that cites others still counts, since a judge that miscounts lines clears nobody. */
function placesIn(text: string, candidate: Candidate): Place[] {
  return [...text.matchAll(/([\p{L}\d_./-]+\.rs)\W{1,3}(?:lines? |L)?(\d+)/gu)].flatMap(([, name = '', number]) => {
    const file = [name, `src/${name}`].find((each) => Object.hasOwn(candidate, each)) ?? '';
    const [line, lines] = [Number(number), candidate[file]?.trimEnd().split('\n').length ?? 0];
    return line >= 1 && line <= lines ? { file, line } : [];
  });
}
