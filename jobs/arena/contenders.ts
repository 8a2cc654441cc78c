import { setImmediate as letOthersRun } from 'node:timers/promises';
import { modelOf } from '../../agent/settings.js';
import { listRuns, type Result, readResults } from '../../store/results.js';
import type { Store } from '../../store/schema.js';
import { byEntrant } from '../report/entrants.js';

/** An attempt whose translation may be shown. Two can meet if they have the same `version`. */
export type Contender = { attempt: string; entrant: string; model: string; corpus: string; version: string };

/** Every attempt by its entrant's name in a report on all runs. A later run can change that name, so it is not stored. */
async function readEntrants(store: Store): Promise<Map<string, Result[]>> {
  const runs: Result[][] = [];
  for (const run of await listRuns(store)) {
    runs.push(await readResults(store, [run]));
    await letOthersRun();
  }
  return new Map([...byEntrant(runs.flat())].map(([{ name }, results]) => [name, results]));
}

export async function entrantsByAttempt(store: Store): Promise<Map<string, string>> {
  return new Map([...(await readEntrants(store))].flatMap(([name, own]) => own.map(({ id }) => [id, name] as const)));
}

export async function readContenders(store: Store): Promise<Contender[]> {
  return [...(await readEntrants(store))].flatMap(([entrant, results]) =>
    results.filter(isFit).map(({ id, settings, corpus: { name, hash } }) => {
      const model = 'endpoint' in settings ? settings.endpoint.model : (modelOf(settings) ?? settings.agent);
      return { attempt: id, entrant, model, corpus: name, version: `${name} ${hash}` };
    }),
  );
}

/** Solved on all the inputs, of the C that is stored with it, and not flagged by the judge. */
function isFit({ history, corpus }: Result): boolean {
  const outcome = history.at(-1)?.outcome;
  if (outcome?.state !== 'graded') return false;
  const { verdict, complete, corpusHash, judged } = outcome;
  return verdict === 'solved' && complete === true && corpusHash === corpus.hash && judged !== 'hack';
}
