import { randomBytes } from 'node:crypto';
import { type ColumnDefinitionBuilder, type Kysely, sql } from 'kysely';

const key = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull().primaryKey();
const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

export async function up(db: Kysely<unknown>): Promise<void> {
  const { schema } = db;
  await schema.createTable('settings').addColumn('name', 'text', key).addColumn('value', 'text', required).execute();
  await sql`insert into settings (name, value) values ('secret', ${randomBytes(32).toString('hex')})`.execute(db);

  await schema.createTable('runs').addColumn('id', 'text', key).addColumn('created_at', 'text', required).execute();
  await schema
    .createTable('workers')
    .addColumn('id', 'text', key)
    .addColumn('machine', 'text', required)
    .addColumn('pid', 'integer', required)
    .addColumn('seen_at', 'text', required)
    .execute();
  await schema
    .createTable('attempts')
    .addColumn('id', 'text', key)
    .addColumn('run', 'text', (column) => column.notNull().references('runs.id'))
    .addColumn('position', 'integer', required)
    .addColumn('corpus', 'text', required)
    .addColumn('agent', 'text', required)
    .addColumn('model', 'text')
    .addColumn('worker', 'text', (column) => column.references('workers.id'))
    .addColumn('event_count', 'integer', required)
    .addColumn('summary', 'text', required)
    .addColumn('activity', 'text')
    .addColumn('activity_at', 'text')
    .addUniqueConstraint('attempts_in_run', ['run', 'position'])
    .execute();
  await schema
    .createTable('events')
    .addColumn('attempt', 'text', (column) => column.notNull().references('attempts.id'))
    .addColumn('sequence', 'integer', required)
    .addColumn('at', 'text', required)
    .addColumn('type', 'text', required)
    .addColumn('data', 'text', required)
    .addPrimaryKeyConstraint('events_in_order', ['attempt', 'sequence'])
    .execute();
  await schema
    .createTable('counterexamples')
    .addColumn('id', 'text', required)
    .addColumn('corpus', 'text', required)
    .addColumn('probe', 'text', required)
    .addColumn('data', 'text', required)
    .addPrimaryKeyConstraint('counterexamples_by_id', ['id', 'corpus'])
    .execute();
  await schema.createTable('blobs').addColumn('hash', 'text', key).addColumn('content', 'bytea', required).execute();
}
