import { setTimeout as sleep } from 'node:timers/promises';
import { type Pulse, pulsesOf, submittedSince } from '../../store/changes.js';
import { presentOf } from '../../store/present.js';
import type { Store } from '../../store/schema.js';
import { messageOf } from '../../system/errors.js';
import type { Services } from '../options.js';
import type { Change } from './schema.js';

type Listener = (change: Change) => void;

/** Resolves once no later change can be missed. */
export type Watch = (listener: Listener) => Promise<Disposable>;

/** What was seen in one look at the store. Each key is all that is watched of a thing, so a change makes a new one. */
type Look = {
  at: number;
  attempts: Map<string, Pulse>;
  runs: Map<string, string>;
  /** The run of each live worker, or null for one that serves all. */
  workers: Map<string, string | null>;
};

const POLL_MS = 1000;

/** A write is seen after the time that it bears, and another machine's clock may be behind. */
const SLACK_MS = 30_000;

/** Other processes write the store, so it is polled: once for all who listen, and only while someone does. */
export function watchStore({ store, closing, onNotice }: Services): Watch {
  const listeners = new Set<Listener>();
  let first: Promise<Look> | undefined;

  const poll = async (last: Look): Promise<void> => {
    for (let isFailing = false; listeners.size > 0 && !closing.aborted; ) {
      await sleep(POLL_MS, undefined, { ref: false });
      try {
        const look = await lookAt(store, last.at);
        const change = changeBetween(last, look);
        [last, isFailing] = [look, false];
        if (change.runs.length > 0 || !change.complete) for (const listener of listeners) listener(change);
      } catch (error) {
        if (!isFailing && !closing.aborted) onNotice(`The live stream waits for the store: ${messageOf(error)}`);
        isFailing = true;
      }
    }
    first = undefined;
  };

  return async (listener) => {
    listeners.add(listener);
    if (!first) {
      first = lookAt(store, Date.now());
      first.then(poll, () => {
        listeners.clear();
        first = undefined;
      });
    }
    await first;
    return { [Symbol.dispose]: () => void listeners.delete(listener) };
  };
}

async function lookAt(store: Store, lastAt: number): Promise<Look> {
  const [at, since] = [Date.now(), new Date(lastAt - SLACK_MS).toISOString()];
  const present = await presentOf(store);
  const [pulses, runs] = [await pulsesOf(store, present, { since }), await submittedSince(store, since)];
  return {
    at,
    attempts: new Map(pulses.map((pulse) => [JSON.stringify(pulse), pulse])),
    runs: new Map(runs.map((run) => [JSON.stringify(run), run.id])),
    workers: new Map(present.workers.map(({ id, run }) => [id, run])),
  };
}

function changeBetween(before: Look, after: Look): Change {
  const attempts = onlyIn(after.attempts, before.attempts).map(({ id, run, state, events }) => {
    return { id, run, state, events };
  });
  const served = [...onlyIn(after.workers, before.workers), ...onlyIn(before.workers, after.workers)];
  const runs = new Set([...attempts.map(({ run }) => run), ...onlyIn(after.runs, before.runs), ...served]);
  return { runs: [...runs].filter((run) => run !== null), attempts, complete: !runs.has(null) };
}

function onlyIn<Value>(some: Map<string, Value>, others: Map<string, Value>): Value[] {
  return [...some].filter(([key]) => !others.has(key)).map(([, value]) => value);
}
