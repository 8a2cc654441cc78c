import { now, type Store, type Tables } from './schema.js';

type Row = Tables['corpus_reports'];

export type CorpusReport<Data> = Pick<Row, 'version' | 'at'> & { data: Data };

/** It takes the place of an earlier one of its kind on that version. */
export async function putCorpusReport(
  store: Store,
  key: Pick<Row, 'corpus' | 'version' | 'kind'>,
  data: unknown,
): Promise<void> {
  const fresh = { at: now(), data: JSON.stringify(data) };
  await store
    .insertInto('corpus_reports')
    .values({ ...key, ...fresh })
    .onConflict((conflict) => conflict.columns(['corpus', 'version', 'kind']).doUpdateSet(fresh))
    .execute();
}

/** The one on that version, or else the latest. */
export async function findCorpusReport(
  store: Store,
  { corpus, kind, version }: Pick<Row, 'corpus' | 'kind'> & { version: string | null },
): Promise<CorpusReport<unknown> | undefined> {
  const latest = store
    .selectFrom('corpus_reports')
    .select(['version', 'at', 'data'])
    .where((where) => where.and({ corpus, kind }))
    .orderBy('at', 'desc')
    .limit(1);
  const row =
    (await latest.where('version', '=', version ?? '').executeTakeFirst()) ?? (await latest.executeTakeFirst());
  return row && { ...row, data: JSON.parse(row.data) };
}

/** The names of the corpora that an attempt used, or that were checked or audited. */
export async function namesOfStoredCorpora(store: Store): Promise<string[]> {
  const reported = store.selectFrom('corpus_reports').select('corpus');
  const rows = await store.selectFrom('attempts').select('corpus').union(reported).execute();
  return rows.map(({ corpus }) => corpus);
}
