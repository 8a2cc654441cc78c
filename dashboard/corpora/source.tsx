import type { ReactNode } from 'react';
import type { CorpusSummary, Provenance } from '../../jobs/corpora/schema.js';
import { Badge } from '../parts/badge.js';

const SOURCES: Record<Provenance['source'], string> = {
  catalog: 'As shipped with the catalog.',
  check: 'From "corpus check".',
  audit: 'From "corpus audit".',
  attempt: 'From an attempt.',
};

/** Where a measurement is from, with a warning if the corpus has changed since. */
export function Source({ of: { source, version, isCurrent } }: { of: Provenance }): ReactNode {
  return (
    <span className="notes">
      {SOURCES[source]} {isCurrent === false && <Badge tone="warn">of another version, {version.slice(0, 8)}</Badge>}
    </span>
  );
}

/** What a command calls it. Only the catalog's go by their names, and the server does not tell its paths. */
export function argumentFor({ name, origin }: CorpusSummary): string {
  return origin === 'catalog' ? name : 'FOLDER';
}
