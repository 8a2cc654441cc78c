import { z } from 'zod';
import { withoutSeed } from '../../jobs/seedless.js';
import type { EventType, LoggedEvent } from '../../store/events.js';
import { attemptEventSchema } from '../../store/events.js';
import { inWords } from './counterexamples.js';
import { describedSchema, shownAssignmentSchema, shownGradeSchema } from './schema.js';

const STORED = attemptEventSchema.options;

export const EVENT_TYPES: EventType[] = STORED.map(({ shape }) => shape.type.value);

/** The fields in which an event that is shown differs from the one that is stored. */
const DIFFERENCES = {
  assignment: shownAssignmentSchema,
  grade: z.object({ grade: shownGradeSchema }),
  restored: z.object({ refused: shownGradeSchema }),
  counterexample: z.object({ described: describedSchema }),
};

type Differences = { [Type in keyof typeof DIFFERENCES]: z.infer<(typeof DIFFERENCES)[Type]> };
type Shown<Event extends LoggedEvent> = Event extends { type: infer Type extends keyof Differences }
  ? Omit<Event, keyof Differences[Type] | 'recording'> & Differences[Type]
  : Event;

export type ShownEvent = Shown<LoggedEvent>;
export type EventPage = { events: ShownEvent[]; next: number | null };

const eventSchema = z.union(
  STORED.map(({ shape }) => {
    const different = (DIFFERENCES as Partial<Record<EventType, z.ZodObject>>)[shape.type.value];
    return z.object({ sequence: z.int(), at: z.string(), ...shape, ...different?.shape });
  }),
) as unknown as z.ZodType<ShownEvent>;

export const eventPageSchema = z.object({
  events: z.array(eventSchema.meta({ id: 'Event' })),
  next: z.int().nullable().describe('The `after` of the next page, if there is one'),
});

/** An event as it may leave the server: without the verdict's seed, or how to reach an endpoint. */
export function shownEvent(event: LoggedEvent): ShownEvent {
  switch (event.type) {
    case 'assignment':
      return { sequence: event.sequence, at: event.at, type: event.type, ...shownAssignmentSchema.parse(event) };
    case 'grade':
      return { ...event, grade: withoutSeed(event.grade) };
    case 'restored':
      return { ...event, refused: withoutSeed(event.refused) };
    case 'counterexample':
      return { ...event, described: inWords(event.counterexample) };
    case 'error':
      return { ...event, message: withoutQueries(event.message) };
    case 'judgement':
      return { ...event, judgement: { ...event.judgement, explanation: withoutQueries(event.judgement.explanation) } };
    default:
      return event;
  }
}

/** An endpoint's failure names its URL. */
export function withoutQueries(message: string): string {
  return message.replace(/(https?:\/\/)(?:[^\s/]*@)?([^\s?]*)\S*?(?=:?(\s|$))/g, '$1$2');
}
