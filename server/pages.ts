import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { getMimeType } from 'hono/utils/mime';
import { packageRoot } from '../system/paths.js';
import type { Api } from './operation.js';

const BUILT = join(packageRoot, 'dist', 'dashboard');

/** The files are read once, so no request names a path, and a new build cannot take them from a page that is open. */
export function addPages(app: Api): void {
  for (const name of readdirSync(join(BUILT, 'assets'))) {
    const content = new Uint8Array(readFileSync(join(BUILT, 'assets', name)));
    // Each name holds the hash of its content.
    const headers = {
      'content-type': getMimeType(name) ?? 'text/plain',
      'cache-control': 'private, max-age=31536000, immutable',
    };
    app.get(`/assets/${name}`, (context) => context.body(content, 200, headers));
  }
  const page = readFileSync(join(BUILT, 'index.html'), 'utf8');
  app.get('*', (context) =>
    /^\/(api|assets)(\/|$)/.test(context.req.path)
      ? context.notFound()
      : context.html(page, 200, { 'cache-control': 'no-cache' }),
  );
}
