import type { Citation, ShownAnswer } from '../../agent/ask/exchange.js';
import { groupBy } from '../../system/collections.js';
import { compact, money } from '../../system/figures.js';
import { count, indent, paragraphs } from '../../system/text.js';

const MOST_LINES = 8;

const PROBLEMS: Record<NonNullable<Citation['problem']>, string> = {
  'no-such-file': 'no such file',
  'ambiguous-file': 'several files have this name',
  'no-such-line': 'no such line',
};

const STOPS: Record<ShownAnswer['stop'], string | undefined> = {
  answered: undefined,
  'cut-off': "[The model's reply was cut off. Raise reply_tokens in the models file.]",
  'no-answer': '[No answer: the model replied with nothing.]',
  'turn-limit': '[No answer: the model still called tools on its last turn. Raise --max-turns.]',
  'context-limit': "[No answer: the conversation does not fit the model's context.]",
};

export function answerView(answer: ShownAnswer): string {
  const { text, citations, stop } = answer;
  return paragraphs(withMarks(answer), STOPS[stop], text && citationsView(citations), spentView(answer));
}

function withMarks({ text, citations }: ShownAnswer): string {
  const wrong = citations.flatMap(({ end, problem }) => (problem ? { end, mark: ` [${PROBLEMS[problem]}]` } : []));
  const pieces = wrong.map(({ end, mark }, index) => text.slice(wrong[index - 1]?.end ?? 0, end) + mark);
  return pieces.join('') + text.slice(wrong.at(-1)?.end ?? 0);
}

function citationsView(citations: Citation[]): string {
  if (citations.length === 0) return 'It cites no lines.';
  const distinct = [...groupBy(citations, placeOf).values()].flatMap((same) => same.slice(0, 1));
  return ['Citations, checked against the files:', ...distinct.map(citationView).map(indent)].join('\n');
}

function citationView(citation: Citation): string {
  const { from, to, problem, quote } = citation;
  if (problem) return `${placeOf(citation)}  invalid: ${PROBLEMS[problem]}`;
  const lines = quote
    .slice(0, MOST_LINES)
    .map((line, index) => `${String(from + index).padStart(6)}  ${line}`.trimEnd());
  const rest = to - from + 1 - lines.length;
  return [placeOf(citation), ...lines, ...(rest > 0 ? [`        … ${count(rest, 'more line')}`] : [])].join('\n');
}

function placeOf({ path, from, to }: Citation): string {
  return `${path}:${from}${to === from ? '' : `-${to}`}`;
}

function spentView({ seconds, turns, read, tokens, cost }: ShownAnswer): string {
  return [
    `latency ${seconds.toFixed(seconds < 10 ? 2 : 0)} s`,
    count(turns, 'turn'),
    `${count(new Set(read.map(({ path }) => path)).size, 'file')} read`,
    tokens && `${compact(tokens.input + tokens.output)} tokens`,
    cost && (cost < 0.01 ? 'under $0.01' : money(cost)),
  ]
    .filter(Boolean)
    .join(' · ');
}
