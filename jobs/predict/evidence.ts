import type { Corpus } from '../../corpora/corpus.js';
import type { OnActivity } from '../../graders/grader.js';
import { openStore, storeExists } from '../../store/open.js';
import { listRuns, type Result, readResults } from '../../store/results.js';
import { mean } from '../../system/collections.js';
import { InputError } from '../../system/errors.js';
import { findToolchain } from '../../system/toolchain.js';
import { byEntrant, findEntrant } from '../report/entrants.js';
import { MEASURES } from '../report/measures.js';
import { settle } from '../report/options.js';
import type { Counts } from '../report/schema.js';
import { countsOf, type Entry, select } from '../report/select.js';
import { isPredictor } from '../report/wording/entrants.js';
import { gradedFunctions, likelyFunctions } from './functions.js';
import { type Archive, chooseSources, readGrade, type Source, type Target, type Unused } from './sources.js';

export type EvidenceOptions = {
  /** A model or an agent, as `report` names it. It may be left out where there is only one. */
  model?: string;
  includeIncomplete?: boolean;
  sandbox?: boolean;
  onActivity: OnActivity;
};

/** An entrant's attempts that are not used, by reason. */
export type LeftOut = Omit<Counts, 'scored'> & Unused;

/** `scope` says whether its lines in scope are known from anyone's grade. `measured` is this entrant's own result. */
export type ReadTarget = Target & { scope: 'graded' | 'likely'; measured: number | null };

export type Evidence = { entrant: string; sources: Source[]; leftOut: LeftOut; target?: ReadTarget };

/** What every run in the store says of one entrant, scored by the report's rules. It is undefined if there is none. */
export async function readEvidence(options: EvidenceOptions, corpus?: Corpus): Promise<Evidence | undefined> {
  if (!storeExists()) return undefined;
  await using store = await openStore();
  const results = await readResults(store, await listRuns(store));
  const entry = entryOf(results, options);
  if (!entry) return undefined;

  const archive = { store, results, toolchain: await findToolchain(options), onActivity: options.onActivity };
  const target = corpus && (await readTarget(archive, corpus, entry));
  const { sources, unused } = await chooseSources(archive, [...entry.originals, ...entry.variants], target);
  const { scored: _, ...unscored } = countsOf(entry.attempts);
  return { entrant: entry.entrant.name, sources, leftOut: { ...unscored, ...unused }, target };
}

function entryOf(results: Result[], { model, includeIncomplete }: EvidenceOptions): Entry | undefined {
  const { entries } = select(byEntrant(results), settle({ includeIncomplete }));
  const entrants = entries.map(({ entrant }) => entrant).filter((entrant) => !isPredictor(entrant));
  if (model === undefined && entrants.length > 1) {
    throw new InputError(`Choose whose score to predict with --model: ${entrants.map(({ name }) => name).join(', ')}.`);
  }
  const chosen = model === undefined || entrants.length === 0 ? entrants[0] : findEntrant(entrants, model);
  return entries.find(({ entrant }) => entrant === chosen);
}

async function readTarget(archive: Archive, corpus: Corpus, entry: Entry): Promise<ReadTarget> {
  const { store, results, toolchain, onActivity } = archive;
  const { name, hash, variant } = corpus;
  onActivity(`reading the C of ${name}`);
  const graded = results.find(({ history }) => {
    const outcome = history.at(-1)?.outcome;
    return outcome?.state === 'graded' && outcome.corpusHash === hash;
  });
  const functions = graded
    ? await gradedFunctions(corpus, [await readGrade(store, graded)], toolchain)
    : await likelyFunctions(corpus, toolchain);
  const own = [...entry.originals, ...entry.variants].filter(({ outcome }) => outcome.corpusHash === hash);
  const measured = own.length > 0 ? mean(own.map(MEASURES.passing)) : null;
  return { name, hash, variant, functions, scope: graded ? 'graded' : 'likely', measured };
}
