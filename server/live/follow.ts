import { setTimeout as sleep } from 'node:timers/promises';
import type { SSEStreamingApi } from 'hono/streaming';
import { pulsesOf } from '../../store/changes.js';
import { presentOf } from '../../store/present.js';
import type { Store } from '../../store/schema.js';
import { NotFoundError } from '../../system/errors.js';
import type { Services } from '../options.js';
import { withChange } from './backlog.js';
import type { Change, Scope } from './schema.js';
import type { Watch } from './watch.js';

type Send = (stream: SSEStreamingApi, isStillAdmitted: () => Promise<boolean>) => Promise<void>;

const HEARTBEAT_MS = 5000;

/** Begins to collect what changes in a scope. What it returns sends that until the client, its token or the server goes. */
export async function follow(scope: Scope, watch: Watch, { store, closing }: Services): Promise<Send> {
  let backlog: Change | undefined;
  let news = new AbortController();
  const watching = await watch((change) => {
    backlog = withChange(backlog, change, scope);
    if (backlog) news.abort();
  });
  const first = await firstChange(store, scope).catch((error: unknown) => {
    watching[Symbol.dispose]();
    throw error;
  });

  return async (stream, isStillAdmitted) => {
    using _ = watching;
    const send = (change: Change): Promise<void> => stream.writeSSE({ event: 'change', data: JSON.stringify(change) });
    await send(first);
    while (!stream.aborted && !closing.aborted) {
      news = new AbortController();
      if (!backlog) await sleep(HEARTBEAT_MS, undefined, { signal: news.signal, ref: false }).catch(() => {});
      // While the store is down no one is turned away, and no one is told anything.
      const isAdmitted = await isStillAdmitted().catch(() => undefined);
      if (isAdmitted === false) return;
      const change = isAdmitted && backlog;
      if (change) backlog = undefined;
      // A write waits for the client to read.
      await (change ? send(change) : stream.write(': alive\n\n'));
      if (!isAdmitted) await sleep(1000, undefined, { ref: false });
    }
  };
}

async function firstChange(store: Store, { run, attempt }: Scope): Promise<Change> {
  if (attempt === undefined) return { runs: [], attempts: [], complete: false };
  const [found] = await pulsesOf(store, await presentOf(store), { attempt });
  if (!found || (run ?? found.run) !== found.run) throw new NotFoundError(`There is no attempt "${attempt}".`);
  const attempts = [{ id: found.id, run: found.run, state: found.state, events: found.events }];
  return { runs: [found.run], attempts, complete: false };
}
