import type { Kysely } from 'kysely';
import { sql } from '../kysely.js';
import { key, required } from './columns.js';

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('tokens')
    .addColumn('hash', 'text', key)
    .addColumn('name', 'text', required)
    .addColumn('role', 'text', required)
    .addColumn('created_at', 'text', required)
    .addColumn('revoked_at', 'text')
    .execute();
  await sql`create unique index live_tokens on tokens (name) where revoked_at is null`.execute(db);
}
