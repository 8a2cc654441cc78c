import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from '../../system/collections.js';
import { EvaluatorError, LastingError } from '../../system/errors.js';
import type { Endpoint } from './endpoint.js';
import { Fault, type FaultKind } from './fault.js';
import type { Conversation } from './model.js';
import { throttleFor } from './throttle.js';

type Asker = Pick<Conversation, 'onActivity' | 'signal'>;

export type Retrying = <T>(asker: Asker, call: () => Promise<T>) => Promise<T | 'overflow'>;

/** How many seconds one turn may spend waiting, for each kind of fault. */
const PATIENCE = { brief: 7.5, outage: 60, rateLimit: 60 * 60 };

const BACKOFF_SECONDS = { first: 0.5, longest: 30 };

/** Each may have taken an hour, or been paid for. */
const MOST_LOST_REPLIES = 3;

/** The one retry policy. A fault that does not pass is never the model's, and is thrown as ours. */
export function retryPolicy(endpoint: Endpoint): Retrying {
  let hasAnswered = false;
  const throttled = throttleFor(endpoint);
  return async (asker, call) => {
    const waits: { kind: FaultKind; seconds: number }[] = [];
    for (;;) {
      const outcome = await throttled(asker, call).catch((error: unknown) => {
        if (error instanceof Fault) return error;
        throw error;
      });
      hasAnswered ||= !(outcome instanceof Fault && outcome.kind === 'unreachable');
      if (!(outcome instanceof Fault)) return outcome;
      if (outcome.kind === 'overflow') return 'overflow';

      const earlier = waits.filter(({ kind }) => kind === outcome.kind).map(({ seconds }) => seconds);
      const seconds = nextWait(outcome, earlier, endpoint, hasAnswered);
      if (seconds === undefined) throw givingUp(outcome, endpoint, waits.length + 1);
      waits.push({ kind: outcome.kind, seconds });
      await waitOut(outcome, seconds, asker);
    }
  };
}

async function waitOut({ kind, message }: Fault, seconds: number, { onActivity, signal }: Asker): Promise<void> {
  const what = kind === 'rate-limit' ? "for the model's rate limit" : 'to retry the model';
  onActivity(`waiting ${Number(seconds.toFixed(seconds < 10 ? 1 : 0))} s ${what} (${message})`);
  await sleep(seconds * 1000, undefined, { signal });
}

/** In seconds, given the earlier waits for this kind of fault. There is none once patience has run out. */
function nextWait(fault: Fault, earlier: number[], { timeouts }: Endpoint, hasAnswered: boolean): number | undefined {
  const outage = timeouts?.outage ?? PATIENCE.outage;
  const rateLimit = timeouts?.rateLimit ?? PATIENCE.rateLimit;
  const patience: Record<FaultKind, number> = {
    'rate-limit': rateLimit,
    'no-credit': Math.min(PATIENCE.brief, rateLimit),
    unreachable: hasAnswered ? outage : (timeouts?.outage ?? PATIENCE.brief),
    dropped: outage,
    outage,
    'lost-reply': earlier.length + 1 < MOST_LOST_REPLIES ? outage : 0,
    overflow: 0,
    refused: 0,
  };
  const left = patience[fault.kind] - sum(earlier);
  if (left < 0.001) return undefined;
  const backoff = Math.min(BACKOFF_SECONDS.first * 2 ** earlier.length, BACKOFF_SECONDS.longest);
  // Jitter, so that attempts which were refused together do not come back together.
  const jitter = Math.random() * 0.25 * backoff;
  const asked = fault.retryAfter === undefined ? 0 : Math.min(fault.retryAfter + jitter, rateLimit);
  return Math.max(asked, Math.min(backoff + jitter, left));
}

function givingUp({ kind, message, advice }: Fault, { model, baseUrl }: Endpoint, tries: number): EvaluatorError {
  const what = kind === 'unreachable' || kind === 'dropped' ? 'Cannot reach' : 'Got no answer from';
  const cause = `${what} ${model} at ${baseUrl}${tries > 1 ? ` in ${tries} tries` : ''}: ${message}`;
  const Failure = kind === 'refused' || kind === 'no-credit' ? LastingError : EvaluatorError;
  return new Failure(advice ? `${cause}\n${advice}` : cause);
}
