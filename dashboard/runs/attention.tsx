import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { AttemptList, Run } from '../../server/runs/schema.js';
import { whole } from '../../system/figures.js';
import { translatorOf } from '../../system/text.js';
import { useApi } from '../api.js';
import { Loaded } from '../parts/loaded.js';
import { Card } from '../parts/page.js';
import { url, withQuery } from '../url.js';
import { useShowOnly } from './filters.js';
import { Note, Standing } from './note.js';

export function Attention({ run }: { run: Run }): ReactNode {
  const showOnly = useShowOnly();
  const amount = run.stalled + run.counts.errored + (run.verdicts.error ?? 0);
  if (amount === 0) return null;
  const showAll = (
    <button type="button" onClick={() => showOnly({ attention: 'true' })}>
      Show all {whole(amount)}
    </button>
  );
  return (
    <Card title="Needs attention" actions={amount > MOST_LISTED && showAll}>
      <Latest run={run.run} />
    </Card>
  );
}

/** Apart from what needs attention, since a run may have been stopped on purpose. */
export function NextSteps({ run: { advice } }: { run: Run }): ReactNode {
  if (advice.length === 0) return null;
  return (
    <Card title="Next steps">
      {advice.map(({ text, command }) => (
        <p key={text} className="advice">
          {text} {command && <code>{command}</code>}
        </p>
      ))}
    </Card>
  );
}

const MOST_LISTED = 5;

function Latest({ run }: { run: string }): ReactNode {
  const wanted = { run, attention: true, sort: 'changed', order: 'desc', limit: MOST_LISTED };
  const query = useApi<AttemptList>(withQuery('/api/attempts', wanted));
  return (
    <Loaded query={query}>
      {({ attempts }) => (
        <ul className="troubles">
          {attempts.map((attempt) => (
            <li key={attempt.id}>
              <span>
                <Standing attempt={attempt} />
              </span>
              <Link href={url`/attempts/${attempt.id}`}>
                {translatorOf(attempt)} on {attempt.corpus}
              </Link>
              <Note attempt={attempt} asOf={query.dataUpdatedAt} />
            </li>
          ))}
        </ul>
      )}
    </Loaded>
  );
}
