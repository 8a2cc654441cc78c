import type { ReactNode } from 'react';
import { Redirect } from 'wouter';
import type { Arena } from '../../server/arena/schema.js';
import type { CorpusList } from '../../server/corpora/schema.js';
import { useApi } from '../api.js';
import { Empty } from '../parts/empty.js';
import { Loaded } from '../parts/loaded.js';
import { Card } from '../parts/page.js';
import { url, useQueryValue } from '../url.js';
import { useBattlePost } from './actions.js';
import { QuestionBox } from './question-box.js';

export function AskForm(): ReactNode {
  return (
    <Loaded query={useApi<Arena>('/api/arena')}>
      {(arena) =>
        arena.models > 0 ? (
          <FirstQuestion arena={arena} />
        ) : (
          <Empty title="This server has no models to ask." command="serve --arena-model NAME --arena-model OTHER">
            Name two or more when you start it. Each question is sent to two of them, at your cost.
          </Empty>
        )
      }
    </Loaded>
  );
}

function FirstQuestion({ arena }: { arena: Arena }): ReactNode {
  const corpora = useApi<CorpusList>('/api/corpora?limit=500').data?.corpora.map(({ name }) => name) ?? [];
  const [[chosen, setCorpus], [attempt, setAttempt]] = [useQueryValue('corpus'), useQueryValue('attempt')];
  const corpus = chosen || corpora[0];
  const sending = useBattlePost('/api/arena/questions');
  if (sending.data) return <Redirect href={url`/arena/questions/${sending.data.id}`} />;
  return (
    <Card
      title="Ask two models"
      subtitle={`${arena.models > 2 ? `Two of ${arena.models} are picked at random. ` : ''}They read the files that they need, and cite lines.`}
    >
      <QuestionBox
        label="Your question"
        longest={arena.limits.characters}
        sending={sending}
        onAsk={(question) =>
          sending.mutate(attempt.trim() ? { question, attempt: attempt.trim() } : { question, corpus })
        }
      >
        <div className="controls">
          <label>
            About the corpus
            <select value={corpus} disabled={attempt.trim() !== ''} onChange={(event) => setCorpus(event.target.value)}>
              {[...new Set([...corpora, chosen])].filter(Boolean).map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
          <label>
            or the translation of attempt
            <input value={attempt} placeholder="brisk-otter.1" onChange={(event) => setAttempt(event.target.value)} />
          </label>
        </div>
      </QuestionBox>
    </Card>
  );
}
