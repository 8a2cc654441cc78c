import type { ReactNode } from 'react';
import { Redirect } from 'wouter';
import type { CorpusSummary } from '../../jobs/corpora/schema.js';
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
  const list = useApi<CorpusList>('/api/corpora?limit=500');
  return (
    <Loaded query={useApi<Arena>('/api/arena')}>
      {(arena) =>
        arena.models > 0 ? (
          <Loaded query={list}>{({ corpora }) => <FirstQuestion arena={arena} listed={corpora} />}</Loaded>
        ) : (
          <Empty title="This server has no models to ask." command="serve --arena-model NAME --arena-model OTHER">
            Name two or more when you start it. Each question is sent to two of them, at your cost.
          </Empty>
        )
      }
    </Loaded>
  );
}

function FirstQuestion({ arena, listed }: { arena: Arena; listed: CorpusSummary[] }): ReactNode {
  // The server lacks the files of a folder that was only checked.
  const corpora = listed.filter(({ origin }) => origin !== 'folder');
  const [[chosen, setCorpus], [attempt, setAttempt]] = [useQueryValue('corpus'), useQueryValue('attempt')];
  const corpus = chosen || likeliest(corpora)?.name;
  const needsDownload = !attempt.trim() && corpora.some((each) => each.name === corpus && !isAtHand(each));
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
        waitingFor={needsDownload ? `Downloading the C of ${corpus}…` : undefined}
        onAsk={(question) =>
          sending.mutate(attempt.trim() ? { question, attempt: attempt.trim() } : { question, corpus })
        }
      >
        <div className="controls">
          <label>
            About the corpus
            <select value={corpus} disabled={attempt.trim() !== ''} onChange={(event) => setCorpus(event.target.value)}>
              {[...new Set([...corpora.map(({ name }) => name), chosen])].filter(Boolean).map((name) => (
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

/** The most attempted of those that need no download. */
function likeliest(corpora: CorpusSummary[]): CorpusSummary | undefined {
  return corpora.filter(isAtHand).sort((a, b) => b.attempts - a.attempts)[0] ?? corpora[0];
}

function isAtHand({ version }: CorpusSummary): boolean {
  return version !== null;
}
