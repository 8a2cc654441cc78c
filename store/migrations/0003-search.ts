import type { Kysely } from 'kysely';
import { sql } from '../kysely.js';

type Summary = { progress: Record<string, number> | null; predictions: { correct: number; asked: number } | null };

/** What attempts are found, sorted and averaged by, so that no summary need be read for that. */
export async function up(db: Kysely<unknown>): Promise<void> {
  for (const name of ['translated', 'compiling', 'safe', 'predicted']) {
    await db.schema.alterTable('attempts').addColumn(name, 'double precision').execute();
  }
  await db.schema.createIndex('attempts_by_change').on('attempts').column('changed_at').execute();

  const { rows } = await sql<{ attempt: string; summary: string }>`select * from summaries`.execute(db);
  for (const { attempt, summary } of rows) {
    const { progress, predictions } = JSON.parse(summary) as Summary;
    const { translated = null, compiling = null, safe = null } = progress ?? {};
    const predicted = predictions?.asked ? predictions.correct / predictions.asked : null;
    await sql`update attempts
      set translated = ${translated}, compiling = ${compiling}, safe = ${safe}, predicted = ${predicted}
      where id = ${attempt}`.execute(db);
  }
}
