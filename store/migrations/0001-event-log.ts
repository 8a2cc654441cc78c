import { randomBytes } from 'node:crypto';
import type { Kysely } from 'kysely';
import { sql } from '../kysely.js';
import { key, required } from './columns.js';

export async function up(db: Kysely<unknown>): Promise<void> {
  const { schema } = db;
  await schema.createTable('settings').addColumn('name', 'text', key).addColumn('value', 'text', required).execute();
  await sql`insert into settings (name, value) values ('secret', ${randomBytes(32).toString('hex')})`.execute(db);

  await schema
    .createTable('runs')
    .addColumn('id', 'text', key)
    .addColumn('created_at', 'text', required)
    .addColumn('last_run_at', 'text', required)
    .addColumn('policy', 'text', required)
    .addColumn('started_at', 'text')
    .addColumn('done_before', 'double precision', required)
    .execute();
  await schema
    .createTable('workers')
    .addColumn('id', 'text', key)
    .addColumn('name', 'text', required)
    .addColumn('machine', 'text', required)
    .addColumn('pid', 'integer', required)
    .addColumn('run', 'text')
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
    .addColumn('repeat', 'integer', required)
    .addColumn('worker', 'text', (column) => column.references('workers.id'))
    .addColumn('claim', 'integer', required)
    .addColumn('last_write', 'text')
    .addColumn('event_count', 'integer', required)
    .addColumn('changed_at', 'text', required)
    .addColumn('postponed', 'text')
    .addColumn('activity', 'text')
    .addColumn('activity_at', 'text')
    .addColumn('state', 'text', required)
    .addColumn('verdict', 'text')
    .addColumn('lane', 'text', required)
    .addColumn('lane_limit', 'integer')
    .addColumn('has_begun', 'integer', required)
    .addColumn('has_stopped', 'integer', required)
    .addColumn('failures', 'integer', required)
    .addColumn('done', 'double precision', required)
    .addColumn('translated', 'double precision')
    .addColumn('compiling', 'double precision')
    .addColumn('passing', 'double precision')
    .addColumn('safe', 'double precision')
    .addColumn('predicted', 'double precision')
    .addColumn('turns', 'integer')
    .addColumn('tokens', 'double precision')
    .addColumn('cost', 'double precision')
    .addColumn('charged', 'double precision', required)
    .addUniqueConstraint('attempts_in_run', ['run', 'position'])
    .execute();
  await schema.createIndex('attempts_by_worker').on('attempts').column('worker').execute();
  await schema.createIndex('attempts_by_state').on('attempts').column('state').execute();
  await schema.createIndex('attempts_by_corpus').on('attempts').column('corpus').execute();
  await schema.createIndex('attempts_by_change').on('attempts').column('changed_at').execute();
  await schema
    .createTable('summaries')
    .addColumn('attempt', 'text', (column) => key(column).references('attempts.id'))
    .addColumn('summary', 'text', required)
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
  await schema.createIndex('events_by_type').on('events').columns(['attempt', 'type', 'sequence']).execute();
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
