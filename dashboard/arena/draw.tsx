import { type ReactNode, useEffect } from 'react';
import { Redirect } from 'wouter';
import type { Arena } from '../../server/arena/schema.js';
import { useApi } from '../api.js';
import { Empty } from '../parts/empty.js';
import { Loaded } from '../parts/loaded.js';
import { url, useQueryValue, withQuery } from '../url.js';
import { useBattlePost } from './actions.js';

const COMMAND = 'run CORPUS --model NAME';

/** Starts a battle of translations, and gives way to its address. */
export function Draw(): ReactNode {
  const [corpus] = useQueryValue('corpus');
  return (
    <Loaded query={useApi<Arena>('/api/arena')}>
      {({ contested }) =>
        contested.length > 0 ? (
          <Drawing key={corpus} corpus={corpus} />
        ) : (
          <Empty title="No two entrants have solved the same corpus on all its inputs yet." command={COMMAND}>
            A battle shows two solved translations of one function. Only complete grades count: one made with "--inputs"
            needs "regrade" first. For new attempts, run this for two models.
          </Empty>
        )
      }
    </Loaded>
  );
}

function Drawing({ corpus }: { corpus: string }): ReactNode {
  const { mutate, data, error } = useBattlePost('/api/arena/translations');
  useEffect(() => mutate({ corpus: corpus || undefined }), [mutate, corpus]);
  if (data) return <Redirect replace href={withQuery(url`/arena/translations/${data.id}`, { corpus })} />;
  if (!error)
    return (
      <p className="loading muted" aria-busy="true">
        Choosing a function…
      </p>
    );
  return (
    <>
      <div className="controls">
        <CorpusFilter />
      </div>
      <Empty title="There is no battle to show." command={COMMAND}>
        {error.message}
      </Empty>
    </>
  );
}

export function CorpusFilter(): ReactNode {
  const [corpus, setCorpus] = useQueryValue('corpus');
  const contested = useApi<Arena>('/api/arena').data?.contested ?? [];
  return (
    <label>
      Draw from
      <select value={corpus} onChange={(event) => setCorpus(event.target.value)}>
        <option value="">all corpora</option>
        {[...new Set([...contested, corpus])].filter(Boolean).map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </label>
  );
}
