import { fetch, getGlobalDispatcher } from 'undici';
import { messageOf } from '../../system/errors.js';
import { urlOf } from './base-url.js';
import type { Endpoint } from './endpoint.js';
import { Fault } from './fault.js';
import { keyHeaders } from './key.js';
import { withoutKey } from './secrets.js';

export type Answer = { status: number; text: string; retryAfter?: number };

/** A local model on a busy CPU says nothing until it has the whole answer. */
const LONGEST_CALL_SECONDS = 60 * 60;

const DROPPED = ['UND_ERR_SOCKET', 'ECONNRESET', 'EPIPE'];

/** Sends one request and reads its whole answer, or throws the `Fault` that there is none. */
export async function post(
  endpoint: Endpoint,
  key: string | undefined,
  request: object,
  signal: AbortSignal,
  path = '/chat/completions',
): Promise<Answer> {
  const seconds = endpoint.timeouts?.call ?? LONGEST_CALL_SECONDS;
  const credentials = keyHeaders(endpoint, key);
  const stall = new AbortController();
  const timer = setTimeout(() => stall.abort(), seconds * 1000);
  let hasBegun = false;
  try {
    const response = await fetch(urlOf(endpoint.baseUrl, path), {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...endpoint.headers, ...credentials },
      // Some servers refuse half of a surrogate pair, and would for the rest of the step.
      body: JSON.stringify(request, (_, value: unknown) => (typeof value === 'string' ? value.toWellFormed() : value)),
      // On a redirect to another host, fetch holds back no header but Authorization.
      redirect: key && !credentials.authorization ? 'manual' : 'follow',
      signal: AbortSignal.any([stall.signal, signal]),
      // Without the five minutes after which fetch gives up, and with any proxy that Node was given.
      dispatcher: getGlobalDispatcher().compose(
        (dispatch) => (options, handler) => dispatch({ ...options, headersTimeout: 0, bodyTimeout: 0 }, handler),
      ),
    });
    hasBegun = true;
    return { status: response.status, text: await response.text(), retryAfter: retryAfterIn(response.headers) };
  } catch (error) {
    signal.throwIfAborted();
    if (stall.signal.aborted) {
      const advice = 'If the model is only slow, raise timeouts.call in the models file.';
      throw new Fault('lost-reply', `no reply within ${seconds} s`, { advice });
    }
    const cause = rootCause(error);
    const isDropped = hasBegun || DROPPED.includes((cause as { code?: string }).code ?? '');
    throw new Fault(isDropped ? 'dropped' : 'unreachable', withoutKey(messageOf(cause), key));
  } finally {
    clearTimeout(timer);
  }
}

function retryAfterIn(headers: { get: (name: string) => string | null }): number | undefined {
  const after = headers.get('retry-after') ?? '';
  // A date is by the server's clock, which need not agree with ours.
  const now = Date.parse(headers.get('date') ?? '') || Date.now();
  const readings = [
    Number.parseFloat(headers.get('retry-after-ms') ?? '') / 1000,
    /^[\d.]+s?$/.test(after) ? Number.parseFloat(after) : (Date.parse(after) - now) / 1000,
  ];
  return readings.find((seconds) => seconds >= 0);
}

/** "fetch failed" says less than the ECONNREFUSED behind it. */
function rootCause(error: unknown): unknown {
  const inner = error instanceof AggregateError ? error.errors[0] : error instanceof Error ? error.cause : undefined;
  return inner ? rootCause(inner) : error;
}
