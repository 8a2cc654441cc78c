import { z } from 'zod';
import type { Judgement } from '../../agent/judge/judgement.js';
import type { Redact } from '../../jobs/redact.js';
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
export function shownEvent(event: LoggedEvent, redact: Redact): ShownEvent {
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
      return { ...event, message: redact(event.message) };
    case 'judgement':
      return { ...event, judgement: shownJudgement(event.judgement, redact) };
    default:
      return event;
  }
}

/** Where the judge failed, the explanation is its endpoint's error. */
export function shownJudgement(judgement: Judgement, redact: Redact): Judgement {
  return judgement.outcome === 'not-judged' ? { ...judgement, explanation: redact(judgement.explanation) } : judgement;
}
