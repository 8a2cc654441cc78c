import type { Kysely } from 'kysely';
import { key, required } from './columns.js';

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('corpora')
    .addColumn('name', 'text', key)
    .addColumn('revision', 'integer', required)
    .addColumn('reference', 'text', required)
    .addColumn('curator', 'text', required)
    .addColumn('added_at', 'text', required)
    .addColumn('state', 'text', required)
    .addColumn('checks', 'integer', required)
    .addColumn('findings', 'text', required)
    .execute();
  await schema
    .createTable('submissions')
    .addColumn('id', 'text', key)
    .addColumn('submitter', 'text', required)
    .addColumn('label', 'text')
    .addColumn('corpus', 'text', required)
    .addColumn('ignored', 'text', required)
    .addColumn('created_at', 'text', required)
    .addColumn('attempt', 'text', (column) => column.references('attempts.id'))
    .addColumn('crate', 'text')
    .addColumn('failures', 'integer', required)
    .addColumn('due_at', 'text', required)
    .execute();
  await schema.createIndex('submissions_by_submitter').on('submissions').columns(['submitter', 'created_at']).execute();
  await schema.createIndex('submissions_by_attempt').on('submissions').column('attempt').execute();
}
