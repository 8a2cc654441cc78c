import type { Kysely } from 'kysely';
import { key, required } from './columns.js';

export async function up(db: Kysely<unknown>): Promise<void> {
  await db.schema
    .createTable('battles')
    .addColumn('id', 'text', key)
    .addColumn('kind', 'text', required)
    .addColumn('created_at', 'text', required)
    .addColumn('revision', 'integer', required)
    .addColumn('left_side', 'text', required)
    .addColumn('right_side', 'text', required)
    .addColumn('vote', 'text')
    .addColumn('data', 'text', required)
    .execute();
  await db.schema.createIndex('battles_by_time').on('battles').columns(['kind', 'created_at']).execute();
  await db.schema.createIndex('votes').on('battles').columns(['kind', 'vote', 'left_side', 'right_side']).execute();
}
