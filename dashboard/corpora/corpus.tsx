import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { CorpusDetail } from '../../jobs/corpora/schema.js';
import { finePercent, whole } from '../../system/figures.js';
import { useApi } from '../api.js';
import { Facts } from '../parts/facts.js';
import { Loaded } from '../parts/loaded.js';
import { Page } from '../parts/page.js';
import { url } from '../url.js';
import { Audit } from './audit.js';
import { Coverage } from './coverage.js';
import { Probes } from './probes.js';
import { Results } from './results.js';
import { Steps } from './steps.js';

const ORIGINS: Record<CorpusDetail['origin'], string> = {
  catalog: 'In the catalog',
  curator: 'Added by a curator',
  run: 'As a run last used it',
  folder: 'As it was last checked or audited',
};

export function OneCorpus({ name }: { name: string }): ReactNode {
  const query = useApi<CorpusDetail>(url`/api/corpora/${name}`);
  return (
    <Page
      title={name}
      subtitle={query.data && <About corpus={query.data} />}
      actions={<Link href="/corpora">All corpora</Link>}
    >
      <Loaded query={query}>
        {(corpus) => (
          <>
            <Headline corpus={corpus} />
            <div className="columns corpus">
              <div>
                <Steps corpus={corpus} />
                <Probes corpus={corpus} />
              </div>
              <div>
                <Coverage corpus={corpus} />
                <Audit corpus={corpus} />
                <Results corpus={corpus} />
              </div>
            </div>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function About({ corpus: { origin, version, license, variant } }: { corpus: CorpusDetail }): ReactNode {
  const edition = version ? `version ${version.slice(0, 8)}` : 'its C is not fetched yet';
  return (
    <>
      {[ORIGINS[origin], edition, license].filter(Boolean).join(' · ')}
      {variant && (
        <>
          {' · a variant of '}
          <Link href={url`/corpora/${variant.of}`}>{variant.of}</Link> by {variant.operators.join(' + ')}
        </>
      )}
    </>
  );
}

function Headline({
  corpus: { difficulty, released, steps, coverage, audit, attempts },
}: {
  corpus: CorpusDetail;
}): ReactNode {
  return (
    <div className="card">
      <Facts
        facts={{
          Difficulty: difficulty,
          Released: released,
          Steps: steps?.steps.length,
          'Executable lines': coverage && whole(coverage.lines),
          'Lines reached': coverage && finePercent(coverage.linesReached),
          'Faults caught': audit && `${audit.caught} of ${audit.tried}`,
          Attempts: whole(attempts),
        }}
      />
    </div>
  );
}
