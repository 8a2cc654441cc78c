import pLimit from 'p-limit';
import { type Fault, namedOf } from './faults.js';
import type { Planted, Planter } from './plant.js';
import type { Dropped } from './report.js';

/**
 * Plants faults from the start of the queue until `wanted` of them count, and has those tried. Several are tried at
 * once, but each is dropped or reported in the queue's order, so that the thread count changes nothing.
 */
export async function* drawPlanted<Result>(
  planter: Planter,
  queue: Fault[],
  { wanted, atOnce }: { wanted: number; atOnce: number },
  tryFault: (planted: Planted) => Promise<Result>,
): AsyncIterable<Result | Dropped> {
  const limit = pLimit(atOnce);
  const compiling: Promise<Planted | undefined>[] = [];
  const pending: Promise<Result | Dropped>[] = [];
  const seen = new Set<string>();
  const whyDropped = (planted: Planted | undefined): Dropped['why'] | undefined => {
    if (!planted) return 'does-not-compile';
    if (planted.code === planter.original.code) return 'same-as-original';
    return seen.has(planted.code) ? 'same-as-earlier' : undefined;
  };

  try {
    for (const [index, fault] of queue.entries()) {
      if (seen.size === wanted) break;
      const ahead = queue.slice(compiling.length, index + Math.min(atOnce, wanted - seen.size));
      compiling.push(...ahead.map((each) => awaitedLater(planter.plant(each))));
      const planted = await compiling[index];
      const why = whyDropped(planted);
      if (why) {
        planted?.[Symbol.dispose]();
        pending.push(Promise.resolve({ ...namedOf(fault), why }));
      } else if (planted) {
        seen.add(planted.code);
        pending.push(awaitedLater(limit(tryFault, planted).finally(planted[Symbol.dispose])));
      }
      if (pending.length > 4 * atOnce) yield await (pending.shift() as Promise<Result | Dropped>);
    }
    for (const each of pending) yield await each;
  } finally {
    // The planter's folder must outlast whatever still uses it.
    await Promise.allSettled([...compiling, ...pending]);
  }
}

function awaitedLater<T>(promise: Promise<T>): Promise<T> {
  promise.catch(() => {});
  return promise;
}
