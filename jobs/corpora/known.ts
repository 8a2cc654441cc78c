import { join } from 'node:path';
import { catalogNames, corpusFolder, MANIFEST_FILE } from '../../corpora/catalog.js';
import { type Corpus, loadCorpus } from '../../corpora/corpus.js';
import { NotFetchedError } from '../../corpora/fetch/project-files.js';
import { readManifest } from '../../corpora/manifest.js';
import { type CorpusReport, findCorpusReport } from '../../store/corpus-reports.js';
import type { Store } from '../../store/schema.js';
import { findServed, noSuchCorpus, type Served } from '../curation/served.js';
import { unpackCorpus } from '../stored-corpus.js';
import { factsOf, probesOf } from './facts.js';
import {
  type CorpusSummary,
  type Kept,
  type KeptAudit,
  type KeptCheck,
  keptAuditSchema,
  keptCheckSchema,
} from './schema.js';

/** What a name stands for, as far as that can be told without the network or a compiler. */
export type Known = Identity & { name: string; check?: CorpusReport<KeptCheck>; audit?: CorpusReport<KeptAudit> };

type Identity = Pick<CorpusSummary, 'origin' | 'version' | 'license'> & {
  facts: Kept['facts'];
  probes: () => Promise<Kept['probes']>;
  /** Undefined where its files are not at hand. */
  load: () => Promise<Corpus | undefined>;
};

/** The catalog does not change under a process. */
const fetched = new Map<string, Corpus>();

export async function requireKnown(store: Store, name: string): Promise<Known> {
  if (name.includes('\0')) throw noSuchCorpus(name);
  const served = await findServed(store, name);
  const identity = served ? await identityOf(store, served) : folderOf(await reportsOn(store, name, null));
  if (!identity) throw noSuchCorpus(name);
  return { name, ...identity, ...(await reportsOn(store, name, identity.version)) };
}

async function identityOf(store: Store, { name, origin, reference }: Served): Promise<Identity> {
  if (reference) {
    const load = (): Promise<Corpus> => unpackCorpus(store, reference.stored);
    const probes = async (): Promise<Kept['probes']> => probesOf((await load()).probes);
    // Seeds make a new version of one of the catalog's, and no other corpus.
    const shipped = catalogNames().includes(name) ? await identityOf(store, { name, origin: 'catalog' }) : undefined;
    return { origin, license: null, ...shipped, version: reference.hash, facts: factsOf(reference), probes, load };
  }
  const manifest = await readManifest(join(corpusFolder(name), MANIFEST_FILE));
  const corpus = await loadIfFetched(name);
  return {
    ...{ origin, version: corpus?.hash ?? null, license: manifest.license ?? null, facts: factsOf(manifest) },
    probes: async () => probesOf(Object.entries(manifest.probes).map(([name, settings]) => ({ name, ...settings }))),
    load: async () => corpus,
  };
}

/** One that no run has used is as it was when it was last checked or audited. */
function folderOf({ check, audit }: Pick<Known, 'check' | 'audit'>): Identity | undefined {
  const latest = check && audit && audit.at > check.at ? audit : (check ?? audit);
  if (!latest) return undefined;
  const { version, data } = latest;
  const [probes, load] = [async () => data.probes, async () => undefined];
  return { origin: 'folder', version, license: null, facts: data.facts, probes, load };
}

async function reportsOn(
  store: Store,
  corpus: string,
  version: string | null,
): Promise<Pick<Known, 'check' | 'audit'>> {
  const check = await findCorpusReport(store, { corpus, version, kind: 'check' });
  const audit = await findCorpusReport(store, { corpus, version, kind: 'audit' });
  return {
    check: check && { ...check, data: keptCheckSchema.parse(check.data) },
    audit: audit && { ...audit, data: keptAuditSchema.parse(audit.data) },
  };
}

async function loadIfFetched(name: string): Promise<Corpus | undefined> {
  try {
    if (!fetched.has(name)) fetched.set(name, await loadCorpus(name, { isOffline: true }));
  } catch (error) {
    if (!(error instanceof NotFetchedError)) throw error;
  }
  return fetched.get(name);
}
