import type { Context, MiddlewareHandler } from 'hono';
import { getCookie } from 'hono/cookie';
import { ROLES, type Role, type Store } from '../../store/schema.js';
import { findToken } from '../../store/tokens.js';
import { Refusal } from '../refusal.js';

/** `name` is that of the token. Whoever calls a server on loopback without one has none, and may look. */
export type Caller = { name: string | null; role: Role };

export type Env = {
  Variables: {
    caller: Caller;
    /** For a response that goes on while its token may be revoked. */
    isStillAdmitted: () => Promise<boolean>;
  };
};

export const TOKEN_COOKIE = 'translate_eval_token';

const LOCAL: Caller = { name: null, role: 'viewer' };

const HOW = 'Send "Authorization: Bearer TOKEN". To make one: translate-eval token create NAME';

export function identify(store: Store, needsToken: boolean): MiddlewareHandler<Env> {
  return async (context, next) => {
    const header = context.req.header('authorization');
    // Where no one signs in, a cookie can only be one that another server on this host has set.
    const secret = header?.replace(/^bearer +/i, '') ?? (needsToken ? getCookie(context, TOKEN_COOKIE) : undefined);
    if (secret === undefined && needsToken) throw new Refusal(401, `This server needs a token. ${HOW}`);
    const find = async (): Promise<Caller | undefined> => (secret === undefined ? LOCAL : findToken(store, secret));
    const caller = await find();
    if (!caller) throw new Refusal(401, 'That token is unknown, or was revoked.');
    context.set('caller', { name: caller.name, role: caller.role });
    context.set('isStillAdmitted', async () => (await find()) !== undefined);
    await next();
  };
}

export function requireRole(role: Role): MiddlewareHandler<Env> {
  return async ({ var: { caller } }, next) => {
    if (may(caller, role)) return await next();
    if (caller.name === null) throw new Refusal(401, `This needs a ${role}'s token. ${HOW} --role ${role}`);
    throw new Refusal(403, `This needs a ${role}'s token, and that of ${caller.name} is a ${caller.role}'s.`);
  };
}

export function may(caller: Caller, role: Role): boolean {
  return ROLES.indexOf(caller.role) >= ROLES.indexOf(role);
}

/** For what is done in someone's name, and so needs a token even on loopback. */
export function nameOf({ var: { caller } }: Context<Env>): string {
  if (caller.name === null) throw new Refusal(401, `This needs a token. ${HOW}`);
  return caller.name;
}
