import { setImmediate as letOthersRun } from 'node:timers/promises';
import { type Measured, readMeasured } from '../../authoring/measured.js';
import { catalogNames } from '../../corpora/catalog.js';
import { countAttemptsOn } from '../../store/corpus-attempts.js';
import { namesOfStoredCorpora } from '../../store/corpus-reports.js';
import type { Store } from '../../store/schema.js';
import { servedCorpora } from '../curation/served.js';
import { modulesOfAttempts, stepsOfAttempts } from './from-attempts.js';
import { type Known, requireKnown } from './known.js';
import type { CorpusDetail, CorpusSummary, Provenance } from './schema.js';

type Found = Omit<Provenance, 'isCurrent'>;

/** The catalog's first, and then the rest by name. */
export async function listCorpora(
  store: Store,
  { offset, limit }: { offset: number; limit: number },
): Promise<{ total: number; corpora: CorpusSummary[] }> {
  const others = [...(await servedCorpora(store)).map(({ name }) => name), ...(await namesOfStoredCorpora(store))];
  const names = [...new Set([...catalogNames(), ...others.sort()])];
  const corpora: CorpusSummary[] = [];
  for (const name of names.slice(offset, offset + limit)) {
    corpora.push(await summaryOf(store, await requireKnown(store, name)));
    // SQLite answers at once, so other requests would get no turn.
    await letOthersRun();
  }
  return { total: names.length, corpora };
}

export async function describeCorpus(store: Store, name: string): Promise<CorpusDetail> {
  const known = await requireKnown(store, name);
  const { origin, version, check, audit } = known;
  const summary = await summaryOf(store, known);
  const checked = check && ({ source: 'check', version: check.version } as const);
  const isChecked = check?.version === version;
  const shipped = shippedOf(name);
  return {
    ...summary,
    probes: await known.probes(),
    steps: best(version, [
      checked && { ...checked, steps: check.data.steps },
      isChecked || (shipped?.steps && origin === 'catalog') ? undefined : await stepsOfAttempts(store, name, version),
      shipped?.steps && { ...shipped.found, steps: shipped.steps },
    ]),
    modules: best(version, [
      checked && { ...checked, modules: check.data.modules },
      isChecked ? undefined : await modulesOfAttempts(store, name, version),
    ]),
    check: best(version, [checked && { ...checked, fit: check.data.fit, findings: check.data.findings }]),
    survivors: audit && summary.audit?.source === 'audit' ? audit.data.survivors : null,
  };
}

async function summaryOf(store: Store, known: Known): Promise<CorpusSummary> {
  const { name, origin, version, license, facts, check, audit } = known;
  const shipped = shippedOf(name);
  return {
    ...{ name, origin, version, ...facts, license, attempts: await countAttemptsOn(store, name) },
    coverage: best(version, [
      check && { source: 'check' as const, version: check.version, ...check.data.coverage },
      shipped?.coverage && { ...shipped.found, ...shipped.coverage },
    ]),
    audit: best(version, [
      audit && { source: 'audit' as const, version: audit.version, ...audit.data.audit },
      shipped?.audit && { ...shipped.found, ...shipped.audit },
    ]),
  };
}

function shippedOf(name: string): (Measured & { found: Found }) | undefined {
  const measured = catalogNames().includes(name) ? readMeasured()[name] : undefined;
  return measured && { ...measured, found: { source: 'catalog', version: measured.version } };
}

/** The first that is of this version, or else the last that there is, which then says that it is not. */
function best<All extends (Found | undefined)[]>(
  version: string | null,
  all: All,
): (NonNullable<All[number]> & Provenance) | null {
  const marked = all.flatMap((each: All[number]) =>
    each ? [{ ...each, isCurrent: version?.startsWith(each.version) ?? null }] : [],
  );
  return marked.find(({ isCurrent }) => isCurrent) ?? marked.at(-1) ?? null;
}
