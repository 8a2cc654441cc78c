import type { Kysely } from 'kysely';
import { required } from './columns.js';

export async function up({ schema }: Kysely<unknown>): Promise<void> {
  await schema
    .createTable('corpus_reports')
    .addColumn('corpus', 'text', required)
    .addColumn('version', 'text', required)
    .addColumn('kind', 'text', required)
    .addColumn('at', 'text', required)
    .addColumn('data', 'text', required)
    .addPrimaryKeyConstraint('corpus_reports_key', ['corpus', 'version', 'kind'])
    .execute();
}
