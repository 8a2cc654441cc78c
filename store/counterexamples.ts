import type { Counterexample, Grade } from '../graders/result.js';
import { InputError } from '../system/errors.js';
import type { Store } from './schema.js';

/** Keeps a grade's counterexamples, so that each can be replayed by its id. */
export async function putCounterexamples(store: Store, { probes, provenance }: Grade): Promise<void> {
  for (const { name: probe, counterexample } of probes) {
    if (!counterexample) continue;
    const row = { id: counterexample.id, corpus: provenance.corpus, probe, data: JSON.stringify(counterexample) };
    await store
      .insertInto('counterexamples')
      .values(row)
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
}

export async function findCounterexample(
  store: Store,
  corpus: string,
  id: string,
): Promise<{ probe: string; counterexample: Counterexample }> {
  const rows = await store.selectFrom('counterexamples').selectAll().where('id', '=', id.toLowerCase()).execute();
  const row = rows.find((each) => each.corpus === corpus);
  if (row) return { probe: row.probe, counterexample: JSON.parse(row.data) as Counterexample };
  throw new InputError(
    rows[0]
      ? `The counterexample ${id} is of ${rows[0].corpus}, not of ${corpus}.`
      : `These results hold no counterexample ${id}. Run this in the folder where it was found, or set TRANSLATE_EVAL_HOME.`,
  );
}
