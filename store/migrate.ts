import type { Migration } from 'kysely';
import { Migrator, sql } from './kysely.js';
import * as eventLog from './migrations/0001-event-log.js';
import * as tokens from './migrations/0002-tokens.js';
import * as corpusReports from './migrations/0003-corpus-reports.js';
import * as curation from './migrations/0004-curation.js';
import * as arena from './migrations/0005-arena.js';
import type { Store } from './schema.js';

/** A released migration never changes. A change of schema, or of a stored event, is a new one. */
const MIGRATIONS: Record<string, Migration> = {
  '0001-event-log': eventLog,
  '0002-tokens': tokens,
  '0003-corpus-reports': corpusReports,
  '0004-curation': curation,
  '0005-arena': arena,
};

/** Brings the schema up to date. `exclusively` keeps other processes out meanwhile. */
export async function migrate(store: Store, exclusively: (work: () => Promise<void>) => Promise<void>): Promise<void> {
  const applied = await sql<{ name: string }>`select name from kysely_migration`.execute(store).then(
    ({ rows }) => rows.map(({ name }) => name),
    (): string[] => [],
  );
  if (applied.some((name) => !(name in MIGRATIONS))) throw new Error('a newer version of translate-eval wrote them');
  if (applied.length === Object.keys(MIGRATIONS).length) return;

  await exclusively(async () => {
    const migrator = new Migrator({ db: store, provider: { getMigrations: async () => MIGRATIONS } });
    const { error } = await migrator.migrateToLatest();
    if (error) throw error;
  });
}
