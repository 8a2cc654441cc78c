import { setTimeout as sleep } from 'node:timers/promises';
import type { OnActivity } from '../../graders/grader.js';
import { EvaluatorError, messageOf } from '../../system/errors.js';
import { apiKey, type Endpoint } from './endpoint.js';
import { isContextOverflow } from './overflow.js';

const WAITS_IN_SECONDS = [0.5, 1, 2, 4];

/** Calls a model, again if the fault may pass. One that does not is never the model's, and is thrown as ours. */
export async function withRetries<T>(
  endpoint: Endpoint,
  onActivity: OnActivity,
  call: () => Promise<T>,
): Promise<T | 'overflow'> {
  for (let tries = 0; ; tries++) {
    try {
      onActivity('waiting for the model');
      return await call();
    } catch (error) {
      const [cause, status] = [rootCause(error), statusOf(error)];
      if (isContextOverflow(status, cause)) return 'overflow';
      const wait = WAITS_IN_SECONDS[tries];
      if (wait === undefined || !mayPass(status)) {
        const what = status === undefined ? 'Cannot reach' : 'Got no answer from';
        throw new EvaluatorError(`${what} ${endpoint.model} at ${endpoint.baseUrl}: ${cause}`);
      }
      onActivity(`waiting to retry the model (${cause})`);
      await sleep(wait * 1000);
    }
  }
}

function mayPass(status: number | undefined): boolean {
  return status === undefined || status === 408 || status === 429 || status >= 500;
}

/** LangChain wraps what it takes for an overflow, and leaves the status on the cause. */
function statusOf(error: unknown): number | undefined {
  if (!(error instanceof Error)) return undefined;
  return (error as { status?: number }).status ?? statusOf(error.cause);
}

/** "Connection error" says less than the ECONNREFUSED behind it. Providers like to quote the key, so it is hidden. */
function rootCause(error: unknown): string {
  const inner = error instanceof AggregateError ? error.errors[0] : error instanceof Error ? error.cause : undefined;
  if (inner) return rootCause(inner);
  const words = messageOf(error).split('\n\nTroubleshooting URL')[0]?.replace(/\s+/g, ' ').slice(0, 600) ?? '';
  const key = apiKey();
  return key && key.length >= 8 ? words.replaceAll(key, '[the key]') : words;
}
