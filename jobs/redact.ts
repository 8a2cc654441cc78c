import type { Endpoint } from '../agent/model/endpoint.js';
import { withoutKeyShapes } from '../agent/model/secrets.js';
import type { Assignment, LoggedEvent } from '../store/events.js';
import { eventsIn } from '../store/pages.js';
import type { Store } from '../store/schema.js';

export type Redact = (message: string) => string;

const HIDDEN = '[hidden]';

/** To hide a value such as `1` or `json` would only garble the message. */
const SHORTEST_SECRET = 6;

/** For what leaves the server of an attempt's errors. Of a URL, the host and the path are left. */
export async function redactorFor(store: Store, attempt: string): Promise<Redact> {
  const assignments: Assignment[] = [];
  for await (const event of eventsIn(store, attempt, { types: ['assignment'] })) {
    assignments.push(event as LoggedEvent<'assignment'>);
  }
  const secrets = endpointsOf(assignments).flatMap(sentValuesOf);
  return (message) => hiding(secrets, message.replace(/(https?:\/\/)(?:[^\s/]*@)?([^\s?]*)\S*?(?=:?(\s|$))/g, '$1$2'));
}

/** For an error that may be published, and so names no host either. */
export function withoutEndpoints(message: string, assignments: Assignment[]): string {
  const secrets = endpointsOf(assignments).flatMap((endpoint) => {
    const { host, hostname } = new URL(endpoint.baseUrl);
    return [host, hostname, ...sentValuesOf(endpoint)];
  });
  return hiding(secrets, message.replace(/\b[a-z]+:\/\/\S*[^\s:,.]/g, HIDDEN));
}

/** Of each absolute path, only the last name is left. */
export function withoutFolders(text: string): string {
  return text.replace(/(?<![\w.)\]/])~?(\/[^\s/:'"`]+)+\/(?=[^\s/])/g, '…/');
}

/**
 * Our own errors quote an endpoint's reply, which may echo what it was sent, and the arguments of a program that failed,
 * which may hold a seed.
 */
function hiding(secrets: string[], message: string): string {
  return secrets
    .filter(({ length }) => length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length)
    .reduce((text, secret) => text.replaceAll(secret, HIDDEN), withoutKeyShapes(message))
    .replace(/\d{7,}/g, HIDDEN);
}

function endpointsOf(assignments: Assignment[]): Endpoint[] {
  return assignments.flatMap(({ settings, judge }) => [
    ...('endpoint' in settings ? [settings.endpoint] : []),
    ...(judge ? [judge] : []),
  ]);
}

function sentValuesOf({ baseUrl, headers, body }: Endpoint): string[] {
  return [...new URL(baseUrl).searchParams.values(), ...textsIn(headers), ...textsIn(body)];
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return value instanceof Object ? Object.values(value).flatMap(textsIn) : [];
}
