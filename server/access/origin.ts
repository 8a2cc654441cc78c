import type { MiddlewareHandler } from 'hono';
import { Refusal } from '../refusal.js';
import type { Exposure } from './exposure.js';

/** Keeps the pages of other sites from using a browser that can reach this server. */
export function refuseForeignPages({ answersTo, aliases }: Exposure): MiddlewareHandler {
  return async ({ req }, next) => {
    const host = urlOf(`http://${req.header('host') ?? ''}`);
    if (!host || host.username || !answersTo(host.hostname)) {
      throw new Refusal(403, 'This server does not answer to that Host. Start it with --allow-host NAME to add one.');
    }
    const origin = req.header('origin');
    const page = origin === undefined ? host : urlOf(origin);
    const isOwn = page !== undefined && (page.host === host.host || aliases.includes(page.hostname));
    // A script or an image is fetched with no Origin. Following a link here is harmless.
    const isEmbedded =
      /^(cross|same)-site$/.test(req.header('sec-fetch-site') ?? '') && req.header('sec-fetch-dest') !== 'document';
    if (!isOwn || isEmbedded) throw new Refusal(403, 'Pages of another origin may not call this server.');
    await next();
  };
}

function urlOf(text: string): URL | undefined {
  return URL.canParse(text) ? new URL(text) : undefined;
}
