import type { Context, MiddlewareHandler } from 'hono';
import { getCookie } from 'hono/cookie';
import { ROLES, type Role, type Store } from '../../store/schema.js';
import { findToken } from '../../store/tokens.js';
import { isCommandAtWork } from '../../store/workers.js';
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

const HOW = 'Send "Authorization: Bearer TOKEN". To make one: translate-eval token create NAME';

export function identify(store: Store, needsToken: boolean): MiddlewareHandler<Env> {
  return async (context, next) => {
    const find = (): Promise<Caller | undefined> => callerOf(context, store, needsToken);
    const caller = await find();
    if (!caller) {
      const isSent = context.req.header('authorization') !== undefined;
      throw new Refusal(401, isSent ? 'That token is unknown, or was revoked.' : `This server needs a token. ${HOW}`);
    }
    context.set('caller', caller);
    context.set('isStillAdmitted', async () => (await find())?.name === caller.name);
    await next();
  };
}

/** With `showsNoWork`, a caller on loopback needs no token even while that may be an agent. */
export function requireRole(role: Role, showsNoWork = false): MiddlewareHandler<Env> {
  return async ({ var: { caller } }, next) => {
    if (may(caller, role) || (caller.name === null && showsNoWork)) return await next();
    if (caller.name !== null) {
      throw new Refusal(403, `This needs a ${role}'s token, and that of ${caller.name} is a ${caller.role}'s.`);
    }
    const why =
      role === 'viewer' ? " while an agent's command, which could call this server, runs on this machine" : '';
    throw new Refusal(401, `This needs a ${role}'s token${why}. ${HOW} --role ${role}`);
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

async function callerOf(context: Context<Env>, store: Store, needsToken: boolean): Promise<Caller | undefined> {
  const header = context.req.header('authorization');
  const secret = header?.replace(/^bearer +/i, '') ?? getCookie(context, TOKEN_COOKIE);
  const token = secret === undefined ? undefined : await findToken(store, secret);
  if (token) return { name: token.name, role: token.role };
  // A cookie that we do not know may be from another server on this host.
  if (needsToken || header !== undefined) return undefined;
  // Such an agent could otherwise read others' solutions, and the counterexamples of their verdicts.
  return { name: null, role: (await isCommandAtWork(store)) ? 'submitter' : 'viewer' };
}
