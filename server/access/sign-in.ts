import { Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { deleteCookie, setCookie } from 'hono/cookie';
import { html } from 'hono/html';
import type { HtmlEscapedString } from 'hono/utils/html';
import type { Store } from '../../store/schema.js';
import { findToken } from '../../store/tokens.js';
import { Refusal } from '../refusal.js';
import { may, TOKEN_COOKIE } from './caller.js';

const MONTH_SECONDS = 30 * 86_400;

/** A browser cannot send a header of its own, so it trades its token for a cookie that no script can read. */
export function signInRoutes(store: Store): Hono {
  const onError = (): never => {
    throw new Refusal(413, 'That is too long for a token.');
  };
  return new Hono()
    .get('/sign-in', (context) => context.html(signInPage(context.req.query('next') ?? '/')))
    .post('/sign-in', bodyLimit({ maxSize: 16_384, onError }), async (context) => {
      const form = new URLSearchParams(await context.req.text());
      const secret = form.get('token')?.trim() ?? '';
      // Only a path of this server, so that the form cannot send anyone elsewhere.
      const next = /^\/(?![/\\])[!-~]*$/.exec(form.get('next') ?? '')?.[0] ?? '/';
      const token = await findToken(store, secret);
      if (!token) return context.html(signInPage(next, 'That token is unknown, or was revoked.'), 401);
      if (!may(token, 'viewer')) return context.html(signInPage(next, "The dashboard needs a viewer's token."), 403);
      const secure = context.req.header('origin')?.startsWith('https:');
      setCookie(context, TOKEN_COOKIE, secret, { httpOnly: true, sameSite: 'Lax', secure, maxAge: MONTH_SECONDS });
      return context.redirect(next, 303);
    })
    .post('/sign-out', (context) => {
      deleteCookie(context, TOKEN_COOKIE);
      return context.redirect('/', 303);
    });
}

/** It stands alone, since the dashboard's own files need a token too. */
export function signInPage(next: string, problem = ''): HtmlEscapedString | Promise<HtmlEscapedString> {
  return html`<!doctype html>
    <html lang="en">
      <meta name="viewport" content="width=device-width" />
      <link rel="icon" href="data:," />
      <title>Sign in · translate-eval</title>
      <style>
        :root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif; }
        main { max-width: 30rem; margin: 18vh auto; padding: 1rem; }
        input, button { box-sizing: border-box; width: 100%; margin: 0.25rem 0 0.75rem; padding: 0.5rem; font: inherit; }
        [role='alert'] { color: light-dark(#b42318, #ff8a80); }
      </style>
      <main>
        <h1>translate-eval</h1>
        <form method="post" action="/sign-in">
          <input type="hidden" name="next" value="${next}" />
          <label>Token <input type="password" name="token" autocomplete="current-password" required autofocus /></label>
          <button>Sign in</button>
        </form>
        <p role="alert">${problem}</p>
        <p>Whoever runs this server can make you one:<br /><code>translate-eval token create NAME --role viewer</code></p>
      </main>
    </html>`;
}
