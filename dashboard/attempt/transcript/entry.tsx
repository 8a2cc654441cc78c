import { memo, type ReactNode } from 'react';
import type { ToolCall } from '../../../agent/events.js';
import type { ShownEvent } from '../../../server/attempts/events.js';
import { Problem } from '../../parts/loaded.js';
import { CallView } from './call.js';
import { type Entry, type EventOf, usePage } from './entries.js';
import { Note } from './note.js';
import { Part } from './part.js';
import { Said } from './said.js';

type Answered = { number: number; call?: ToolCall; effects: ShownEvent[]; result?: EventOf<'tool-result'> };

export const UNLOADED_HEIGHT = 180;

export const EntryView = memo(function EntryView({ id, entry }: { id: string; entry: Entry }): ReactNode {
  const { data = [], error } = usePage(id, entry.page);
  const [first, ...rest] = data.filter(({ sequence }) => sequence >= entry.from && sequence < entry.to);
  if (!first)
    return error ? <Problem>{error.message}</Problem> : <div aria-busy="true" style={{ height: UNLOADED_HEIGHT }} />;

  const calls = first.type === 'turn' ? first.calls : first.type === 'call' ? [first.call] : [];
  const { answered, later } = pair(calls, rest);
  const notes = (events: ShownEvent[]): ReactNode =>
    events.map((event) => <Note key={event.sequence} id={id} event={event} step={entry.step} />);
  const results = answered.map(({ number, call, effects, result }) => (
    <CallView key={number} call={call} result={result} hasDiff={effects.some(({ type }) => type === 'snapshot')}>
      {notes(effects)}
    </CallView>
  ));
  return (
    <>
      {calls.length > 0 || first.type === 'turn' ? (
        <Part sequence={first.sequence} className="turn">
          {first.type === 'turn' && <Said id={id} turn={first} entry={entry} />}
          {results}
        </Part>
      ) : (
        <>
          {notes([first])}
          {results}
        </>
      )}
      {notes(later)}
    </>
  );
});

/** Calls are answered in order, and what a call did is logged just before its result. Their ids need not differ. */
function pair(calls: ToolCall[], events: ShownEvent[]): { answered: Answered[]; later: ShownEvent[] } {
  const answered: Answered[] = [];
  let effects: ShownEvent[] = [];
  for (const event of events) {
    if (event.type === 'tool-result') {
      answered.push({ number: answered.length, call: calls[answered.length], effects, result: event });
      effects = [];
    } else effects.push(event);
  }
  const unanswered = calls.map((call, number) => ({ number, call, effects: [] })).slice(answered.length);
  return { answered: [...answered, ...unanswered], later: effects };
}
