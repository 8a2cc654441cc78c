import type { Assignment } from './events.js';
import { now, type Store, type Tables } from './schema.js';

export type Reference = Assignment['corpus'];

type Finding = { of: string; level: 'failure' | 'warning' | 'note'; message: string };

/** `revision` rises with each change. `findings` are those of its check. */
export type Curated = Omit<Tables['corpora'], 'reference' | 'findings'> & { reference: Reference; findings: Finding[] };

export async function listCurated(store: Store): Promise<Curated[]> {
  return (await store.selectFrom('corpora').selectAll().orderBy('name').execute()).map(parsed);
}

export async function findCurated(store: Store, name: string): Promise<Curated | undefined> {
  // PostgreSQL refuses even to look for a NUL.
  if (name.includes('\0')) return undefined;
  const row = await store.selectFrom('corpora').selectAll().where('name', '=', name).executeTakeFirst();
  return row && parsed(row);
}

/** Unless its name is taken, which that of a refused corpus is not. */
export async function addCurated(
  store: Store,
  { reference, curator, state }: Pick<Curated, 'reference' | 'curator' | 'state'>,
): Promise<Curated | undefined> {
  const fresh = { reference: JSON.stringify(reference), curator, added_at: now(), state, checks: 0, findings: '[]' };
  const row = await store
    .insertInto('corpora')
    .values({ name: reference.name, revision: 1, ...fresh })
    .onConflict((conflict) =>
      conflict
        .column('name')
        .doUpdateSet((old) => ({ ...fresh, revision: old('corpora.revision', '+', 1) }))
        .where('corpora.state', '=', 'refused'),
    )
    .returningAll()
    .executeTakeFirst();
  return row && parsed(row);
}

/** Unless another has revised it since it was read. */
export async function reviseCurated(
  store: Store,
  { name, revision }: Curated,
  reference: Reference,
): Promise<Curated | undefined> {
  const row = await store
    .updateTable('corpora')
    .set({ reference: JSON.stringify(reference), revision: revision + 1 })
    .where((where) => where.and({ name, revision }))
    .returningAll()
    .executeTakeFirst();
  return row && parsed(row);
}

/** One whose check has broken off goes behind the others. */
export async function nextToCheck(store: Store): Promise<Curated | undefined> {
  const unchecked = store.selectFrom('corpora').selectAll().where('state', '=', 'checking');
  const row = await unchecked.orderBy('checks').orderBy('added_at').limit(1).executeTakeFirst();
  return row && parsed(row);
}

/** It has no effect once another process has settled this upload. */
export async function noteCheck(
  store: Store,
  { name, added_at }: Curated,
  { findings = [], ...changes }: Partial<Pick<Curated, 'state' | 'checks' | 'findings'>>,
): Promise<void> {
  await store
    .updateTable('corpora')
    .set({ ...changes, findings: JSON.stringify(findings) })
    .where((where) => where.and({ name, added_at, state: 'checking' }))
    .execute();
}

/** For `noteCheck`, where the check did not get as far as the probes. */
export function refusal({ name }: Curated, message: string): Pick<Curated, 'state' | 'findings'> {
  return { state: 'refused', findings: [{ of: name, level: 'failure', message }] };
}

function parsed(row: Tables['corpora']): Curated {
  return { ...row, reference: JSON.parse(row.reference), findings: JSON.parse(row.findings) };
}
