import { randomBytes } from 'node:crypto';
import { InputError, NotFoundError } from '../system/errors.js';
import { sha256 } from '../system/hash.js';
import { now, type Role, type Store } from './schema.js';

/** `name` is who holds it. It outlives the token, so that a holder who gets a new one keeps their submissions. */
export type Token = { name: string; role: Role; createdAt: string; revokedAt: string | null };

const COLUMNS = ['name', 'role', 'created_at as createdAt', 'revoked_at as revokedAt'] as const;

/** Returns the secret. It has 256 random bits, so a fast hash of it is as safe as a slow one. */
export async function createToken(store: Store, name: string, role: Role): Promise<string> {
  if (!/^[a-z\d][\w.-]{0,63}$/i.test(name)) {
    throw new InputError(`"${name}" cannot name a token. Use up to 64 letters, digits and . - _`);
  }
  const secret = `te_${randomBytes(32).toString('base64url')}`;
  const created = await store
    .insertInto('tokens')
    .values({ hash: sha256(secret), name, role, created_at: now() })
    .onConflict((conflict) => conflict.doNothing())
    .returning('name')
    .executeTakeFirst();
  if (!created) throw new InputError(`${name} has a token already. To replace it, first: token revoke ${name}`);
  return secret;
}

/** The token with this secret, unless it was revoked. */
export function findToken(store: Store, secret: string): Promise<Token | undefined> {
  const live = store.selectFrom('tokens').select(COLUMNS).where('revoked_at', 'is', null);
  return live.where('hash', '=', sha256(secret)).executeTakeFirst();
}

export function listTokens(store: Store): Promise<Token[]> {
  return store.selectFrom('tokens').select(COLUMNS).orderBy('created_at').orderBy('name').execute();
}

export async function revokeToken(store: Store, name: string): Promise<void> {
  const revoked = await store
    .updateTable('tokens')
    .set({ revoked_at: now() })
    .where('name', '=', name)
    .where('revoked_at', 'is', null)
    .returning('name')
    .executeTakeFirst();
  if (!revoked) throw new NotFoundError(`"${name}" has no token to revoke. To see them all: token list`);
}
