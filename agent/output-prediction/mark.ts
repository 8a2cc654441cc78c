import { groupBy } from '../../system/collections.js';
import { type AgentEvent, type EventOf, ofType, type Turn } from '../events.js';
import { answerKey, type Mark, type PredictionScore, type Question } from './question.js';
import { type Line, readAnswer } from './read-answer.js';
import { isValue } from './values.js';

type Reply = EventOf<'turn' | 'overflow'>;

/** Marks each question of a log against the oracle's answer, which was stored with it. */
export function markAll(events: readonly AgentEvent[]): { marks: Mark[]; score: PredictionScore } {
  const questions = ofType(events, 'questions').at(-1)?.questions ?? [];
  const replies = repliesIn(events);
  const marks = questions.map((question, index): Mark => {
    const reply = replies[index];
    return !reply ? 'unasked' : reply.type === 'overflow' ? 'too-long' : mark(question, reply);
  });
  const asked = questions.filter((_, index) => replies[index]?.type === 'turn');
  const countOf = (wanted: Mark): number => marks.filter((each) => each === wanted).length;
  const score = {
    correct: countOf('correct'),
    asked: asked.length,
    baseline: Math.max(0, ...[...groupBy(asked, answerKey).values()].map(({ length }) => length)),
    unreadable: countOf('unreadable'),
    tooLong: countOf('too-long'),
    unasked: countOf('unasked'),
  };
  return { marks, score };
}

/** One for each question that has been put, in their order. */
export function repliesIn(events: readonly AgentEvent[]): Reply[] {
  return events
    .slice(events.findLastIndex(({ type }) => type === 'questions') + 1)
    .filter((event) => event.type === 'turn' || event.type === 'overflow');
}

export function mark({ outputs, isProgram }: Question, reply: Pick<Turn, 'text' | 'isCutOff'>): Mark {
  const lines = readAnswer(
    reply,
    outputs.map(({ name }) => name),
  );
  if (lines.length === 0) return 'unreadable';
  return (isProgram ? fitsByName(lines, outputs) : fitsInOrder(lines, outputs)) ? 'correct' : 'wrong';
}

/** Names only label the values, as in grading. But an answer that has just the right names is taken at its word. */
function fitsInOrder(lines: Line[], outputs: Question['outputs']): boolean {
  const byName = <Item extends Line>(items: Item[]): Item[] => items.toSorted((a, b) => a.name.localeCompare(b.name));
  const hasSameNames = byName(lines).every(({ name }, index) => name === byName(outputs)[index]?.name);
  const [said, wanted] = hasSameNames ? [byName(lines), byName(outputs)] : [lines, outputs];
  return said.length === wanted.length && wanted.every((output, index) => isValue(said[index]?.value ?? '', output));
}

function fitsByName(lines: Line[], outputs: Question['outputs']): boolean {
  const said = lines.map(({ name, value }) => ({ name: usualName(name, outputs), value }));
  const isRight = ({ name, value }: Line): boolean => {
    const output = outputs.find((each) => each.name === name);
    // Where standard error is not compared, a model may still mention it.
    return output ? isValue(value, output) : name === 'stderr';
  };
  return (
    said.every(isRight) && outputs.every(({ name, isOptional }) => isOptional || said.some((at) => at.name === name))
  );
}

function usualName(name: string, outputs: Question['outputs']): string {
  if (/^(exit|status|(exit|return)[ _-]?(status|code))$/i.test(name)) return 'exit status';
  if (/^std(out|err)$/i.test(name)) return name.toLowerCase();
  const file = `file ${name.replace(/^file\s+/i, '').replace(/^["'`]?(\.\/)?|["'`]$/g, '')}`;
  return outputs.some((each) => each.name === file) ? file : name;
}
