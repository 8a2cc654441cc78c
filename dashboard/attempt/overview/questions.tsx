import type { ReactNode } from 'react';
import type { Mark } from '../../../agent/output-prediction/question.js';
import type { Attempt, Questions } from '../../../server/attempts/schema.js';
import { useApi } from '../../api.js';
import { Badge, type Tone } from '../../parts/badge.js';
import { Empty } from '../../parts/empty.js';
import { Loaded } from '../../parts/loaded.js';
import { Card } from '../../parts/page.js';
import { useQueryValue, withQuery } from '../../url.js';
import { attemptApi } from '../addresses.js';
import { Folded } from '../folded.js';
import { LaterLinks } from '../later.js';

const MARKS: Record<Mark, [Tone, string]> = {
  correct: ['good', 'correct'],
  wrong: ['bad', 'wrong'],
  unreadable: ['bad', 'wrong: no answer could be read'],
  'too-long': ['plain', "not scored: too long for the model's context"],
  unasked: ['plain', 'not asked'],
};

export function QuestionsCard({ attempt }: { attempt: Attempt }): ReactNode {
  const [after] = useQueryValue('after');
  const query = useApi<Questions>(withQuery(`${attemptApi(attempt.id)}/questions`, { after }));
  return (
    <Card title="Questions" subtitle="The model reads the C and an input, and must say what the C emits.">
      <Loaded query={query}>
        {({ total, questions, next }) => (
          <>
            {total === 0 && <Empty title="It has been asked nothing yet." />}
            {questions.map(({ number, probe, input, expected, prompt, reply, mark }) => (
              <article key={number} className="item">
                <div className="controls">
                  <h3>
                    {number} of {total}: {probe}
                  </h3>
                  <Badge tone={MARKS[mark][0]}>{MARKS[mark][1]}</Badge>
                </div>
                <div className="labelled">
                  <span>Input</span>
                  <Folded text={input} />
                  <span>The C</span>
                  <Folded text={expected} />
                  <span>Reply</span>
                  <Folded as="prose" text={reply || '–'} />
                </div>
                <details>
                  <summary className="muted">What it was sent</summary>
                  <pre className="plain-text">{prompt}</pre>
                </details>
              </article>
            ))}
            <LaterLinks next={next} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
