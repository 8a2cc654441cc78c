// The build bundles this file with what it exports. Node would take 100 ms over Kysely's 250 files, for each `status`.
export { Kysely, Migrator, PostgresDialect, SqliteDialect, sql } from 'kysely';
