import { Fragment, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Arena, ShownQuestions } from '../../server/arena/schema.js';
import { useApi } from '../api.js';
import { url, withQuery } from '../url.js';
import { battlePath, useBattlePost } from './actions.js';
import { AnswerView, Spent } from './answer.js';
import { Ballot } from './ballot.js';
import { CitedLines } from './cited.js';
import { Pair } from './pair.js';
import { QuestionBox } from './question-box.js';

const UNANSWERED: Partial<Record<ShownQuestions['state'], string>> = {
  answering: 'Both models are reading. Their answers appear together, when the slower is done.',
  failed: "A model gave no answer. That is no loss, so this battle cannot be voted on. The server's log says why.",
  interrupted: 'The server stopped before the answers came, so this battle cannot be voted on.',
};

export function Questions({ battle }: { battle: ShownQuestions }): ReactNode {
  const { id, corpus, attempt, rounds, state } = battle;
  return (
    <>
      <p className="muted">
        About{' '}
        {attempt && (
          <>
            the translation <Link href={url`/attempts/${attempt}`}>{attempt}</Link> of{' '}
          </>
        )}
        <Link href={url`/corpora/${corpus}`}>{corpus}</Link>
      </p>
      {[...rounds.entries()].map(([round, { question, answers }]) => (
        <Fragment key={round}>
          <p className="arena-question">{question}</p>
          {answers ? (
            <Pair battle={battle} aside={(side) => <Spent spent={answers[side].spent} />}>
              {(side) => <AnswerView answer={answers[side]} />}
            </Pair>
          ) : (
            <p className={`arena-notice ${state === 'answering' ? 'busy' : 'warn'}`} role="status">
              {UNANSWERED[state]}
            </p>
          )}
        </Fragment>
      ))}
      {state === 'open' && <FollowUp battle={battle} />}
      <Ballot battle={battle} next={withQuery('/arena/questions', attempt ? { attempt } : { corpus })} />
      <CitedLines battle={id} />
    </>
  );
}

function FollowUp({ battle }: { battle: ShownQuestions }): ReactNode {
  const arena = useApi<Arena>('/api/arena').data;
  const sending = useBattlePost(`${battlePath(battle.id)}/questions`);
  if (!arena?.models) return null;
  const { characters, questions } = arena.limits;
  if (battle.rounds.length >= questions) return <p className="muted">A battle takes at most {questions} questions.</p>;
  return (
    <QuestionBox
      label="A follow-up question, if you want one before you vote"
      longest={characters}
      sending={sending}
      onAsk={(question) => sending.mutate({ question })}
    />
  );
}
