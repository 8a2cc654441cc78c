import { cut, paragraphs } from '../../system/text.js';
import { type AgentEvent, type EventOf, ofType, type ToolCall } from '../events.js';
import { prompt } from '../prompts.js';
import { type Exchange, exchangesOf } from './exchanges.js';

type Compaction = EventOf<'compaction'>;

/** Each compaction costs the provider's cache, so one makes room for many turns. */
const FULLNESS = { wanted: 0.6, bearable: 0.9 };

const MOST_CALLS_LISTED = 20;
const LONGEST_LAST_RESULT = 600;

/**
 * A form of the step so far that fits, or else its shortest. It asks no model, so it is free and always the same:
 * the work is in the files, and old turns become a list of what they did. `fullness` is the share of the room that a
 * form would take.
 */
export function compact(step: AgentEvent[], fullness: (compaction: Compaction) => number): Compaction {
  const [{ prompt: whole = '', brief = '' } = {}] = ofType(step, 'step');
  const exchanges = exchangesOf(step);
  // The model has yet to read this, so it must outlast its turn.
  const reminder = exchanges.at(-1)?.reminder;
  const form = (opening: string, keptTurns: number): Compaction => ({
    type: 'compaction',
    prompt: paragraphs(opening, noteOn(exchanges.slice(0, exchanges.length - keptTurns)), keptTurns === 0 && reminder),
    keptTurns,
  });
  const mostFirst = exchanges.map((_, index) => exchanges.length - index);
  const keepingTheLast = (opening: string): Compaction | undefined => {
    const forms = mostFirst.map((keptTurns) => form(opening, keptTurns));
    const leanest = forms.at(-1) ?? form(opening, 0);
    if (fullness(leanest) > FULLNESS.bearable) return undefined;
    return forms.find((each) => fullness(each) <= FULLNESS.wanted) ?? leanest;
  };
  const keepingNone = fullness(form(whole, 0)) <= 1 ? form(whole, 0) : form(brief, 0);
  return keepingTheLast(whole) ?? keepingTheLast(brief) ?? keepingNone;
}

function noteOn(dropped: Exchange[]): string {
  const answered = dropped.flatMap(({ turn, results }) =>
    turn.calls.map((call, index) => ({ call, output: results[index]?.output ?? '' })),
  );
  const lines = answered.slice(-MOST_CALLS_LISTED).map(({ call, output }, index, { length }) => {
    const result = index === length - 1 ? cut(output, LONGEST_LAST_RESULT) : output.split('\n')[0]?.slice(0, 80);
    return `- ${call.name}${subjectOf(call)}: ${result?.toWellFormed()}`;
  });
  return lines.length > 0 ? prompt('compacted.md', { calls: lines.join('\n') }) : '';
}

function subjectOf(call: ToolCall): string {
  const subject = /"(?:path|probe|pattern)"\s*:\s*"([^"]{1,80})"/.exec(call.arguments)?.[1];
  return subject ? ` ${subject}` : '';
}
