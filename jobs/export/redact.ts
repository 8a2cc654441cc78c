import type { Endpoint } from '../../agent/model/endpoint.js';
import { withoutKeyShapes } from '../../agent/model/secrets.js';
import type { LoggedEvent } from '../../store/events.js';
import { allOf } from '../../store/logged.js';

const HIDDEN = '[hidden]';

/** To hide a value such as `1` or `json` would only garble the message. */
const SHORTEST_SECRET = 6;

/**
 * Our own errors quote URLs, an endpoint's reply, which may echo what it was sent, and the arguments of a program that
 * failed, which may hold a seed.
 */
export function withoutSecrets(message: string, events: LoggedEvent[]): string {
  const endpoints = allOf(events, 'assignment').flatMap(({ settings, judge }) => [
    ...('endpoint' in settings ? [settings.endpoint] : []),
    ...(judge ? [judge] : []),
  ]);
  const secrets = endpoints.flatMap(privateValuesOf).filter(({ length }) => length >= SHORTEST_SECRET);
  const plain = withoutKeyShapes(message).replace(/\b[a-z]+:\/\/\S*[^\s:,.]/g, HIDDEN);
  return secrets
    .sort((a, b) => b.length - a.length)
    .reduce((text, secret) => text.replaceAll(secret, HIDDEN), plain)
    .replace(/\d{7,}/g, HIDDEN);
}

/** Of each absolute path, only the last name is left. */
export function withoutFolders(text: string): string {
  return text.replace(/(?<![\w.)\]/])~?(\/[^\s/:'"`]+)+\/(?=[^\s/])/g, '…/');
}

function privateValuesOf({ baseUrl, headers, body }: Endpoint): string[] {
  const { host, hostname, searchParams } = new URL(baseUrl);
  return [host, hostname, ...searchParams.values(), ...textsIn(headers), ...textsIn(body)];
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return value instanceof Object ? Object.values(value).flatMap(textsIn) : [];
}
