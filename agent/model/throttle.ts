import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Endpoint } from './endpoint.js';
import { Fault } from './fault.js';
import type { Conversation } from './model.js';

export type Throttle = <T>(asker: Pick<Conversation, 'onActivity' | 'signal'>, request: () => Promise<T>) => Promise<T>;

/** A longer wait is left to the attempt that was told of it, whose patience has an end. */
const LONGEST_HUSH_SECONDS = 60;

const throttles = new Map<string, Throttle>();

/** What all attempts of this process ask a model through, so that they back off together. */
export function throttleFor({ baseUrl, model }: Endpoint): Throttle {
  const key = `${baseUrl} ${model}`;
  const throttle = throttles.get(key) ?? newThrottle();
  throttles.set(key, throttle);
  return throttle;
}

/** As in TCP: a rate limit halves how many requests go at once, and each round without one allows one more. */
function newThrottle(): Throttle {
  const limit = pLimit(Infinity);
  let [allowed, lastCut, hushedUntil] = [Infinity, 0, 0];
  const allow = (count: number): void => {
    allowed = Math.max(1, count);
    limit.concurrency = Math.floor(allowed);
  };

  return ({ onActivity, signal }, request) => {
    const mustWait = limit.activeCount >= limit.concurrency || performance.now() < hushedUntil;
    if (mustWait) onActivity("waiting for its turn under the model's rate limit");
    return limit(async () => {
      while (performance.now() < hushedUntil) await sleep(hushedUntil - performance.now(), undefined, { signal });
      onActivity('waiting for the model');
      const sent = performance.now();
      try {
        const answer = await request();
        allow(allowed + 1 / allowed);
        return answer;
      } catch (error) {
        if (!(error instanceof Fault && error.kind === 'rate-limit')) throw error;
        hushedUntil = Math.max(
          hushedUntil,
          performance.now() + Math.min(error.retryAfter ?? 0, LONGEST_HUSH_SECONDS) * 1000,
        );
        // Requests that were under way together are refused together, and halve the count only once.
        if (sent >= lastCut) {
          allow(Math.min(allowed, limit.activeCount) / 2);
          lastCut = performance.now();
        }
        throw error;
      }
    });
  };
}
