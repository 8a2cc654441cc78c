import type { Store } from '../../store/schema.js';
import { openSubmissions, timeOfNthLatest } from '../../store/submissions.js';
import { count } from '../../system/text.js';
import { Refusal } from '../refusal.js';

/** `waiting` counts all that have no grade yet. */
export const LIMITS = { bodyBytes: 4_000_000, files: 500, waiting: { own: 30, all: 200 } };

const HOUR_MS = 3_600_000;

/** No one knows when a place in the queue will be free. */
const SOON = { 'retry-after': '60' };

/** It goes by the store alone, so it holds across restarts and servers. Only accepted submissions count. */
export async function requireRoom(store: Store, submitter: string, perHour: number): Promise<void> {
  const oldest = await timeOfNthLatest(store, submitter, perHour);
  const seconds = oldest === undefined ? 0 : Math.ceil((Date.parse(oldest) + HOUR_MS - Date.now()) / 1000);
  if (seconds > 0) {
    const message = `You may make ${count(perHour, 'submission')} an hour. Try again in ${count(seconds, 'second')}.`;
    throw new Refusal(429, message, { 'retry-after': String(seconds) });
  }
  const { own, all } = LIMITS.waiting;
  const waiting = await openSubmissions(store);
  if (waiting.filter((each) => each.submitter === submitter).length >= own) {
    throw new Refusal(429, `You may have ${own} submissions waiting for a grade. Try again when one has it.`, SOON);
  }
  if (waiting.length >= all) throw new Refusal(503, `The queue is full, at ${all} submissions. Try again later.`, SOON);
}
