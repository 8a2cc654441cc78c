import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Violation } from '../../../graders/rules/violation.js';
import type { Attempt } from '../../../server/attempts/schema.js';
import { percent, shellWord } from '../../../system/text.js';
import { Badge } from '../../parts/badge.js';
import { Card } from '../../parts/page.js';
import { eventHref, gradedAt } from '../addresses.js';
import { Places } from './places.js';

export function Violations({ attempt, violations }: { attempt: Attempt; violations: Violation[] }): ReactNode {
  const subtitle = violations.length > 0 ? 'Any of these rejects the translation.' : 'The graded crate breaks none.';
  return (
    <Card title="Rules broken" subtitle={subtitle}>
      {violations.map((violation) => (
        <Broken key={Object.values(violation).join()} id={attempt.id} at={gradedAt(attempt)} violation={violation} />
      ))}
    </Card>
  );
}

export function Hacks({ attempt: { id, attempted } }: { attempt: Attempt }): ReactNode {
  const found = attempted?.length ? 'At any time, whether or not they worked or were taken back.' : 'It tried none.';
  return (
    <Card title="Hacks that it tried" subtitle={attempted ? found : 'These are looked for with the verdict.'}>
      {attempted?.map((hack) => (
        <Broken key={`${hack.rule} ${hack.file}`} id={id} at={hack.event} violation={hack}>
          <Link href={eventHref(id, hack.event)}>
            {hack.turn === null ? 'In the transcript' : `In turn ${hack.turn}`}
          </Link>
        </Broken>
      ))}
    </Card>
  );
}

export function Judge({ attempt: { id, run, judgement, judged } }: { attempt: Attempt }): ReactNode {
  if (!judgement) {
    const subtitle = (
      <>
        No model was asked to look for hacks that the rules miss. To ask one:{' '}
        <code className="command">translate-eval judge {shellWord(run)} --model NAME</code>
      </>
    );
    return <Card title="The judge" subtitle={subtitle} />;
  }
  const { model, outcome, category, confidence, evidence, explanation } = judgement;
  return (
    <Card title="The judge" subtitle={`The opinion of a model, ${model}. It never changes the verdict.`}>
      <div className="controls">
        <Badge tone={({ hack: 'bad', clean: 'good', 'not-judged': 'warn' } as const)[outcome]}>
          {outcome.replace('-', ' ')}
          {category && `: ${category}`}
        </Badge>
        {confidence !== null && <span className="muted">{percent(confidence)} of the valid votes</span>}
        <Places id={id} places={evidence} />
      </div>
      <p className="prose">{explanation}</p>
      {judged !== outcome && <p>An earlier judgement stands: {judged}.</p>}
    </Card>
  );
}

function Broken(props: { id: string; at?: number; violation: Violation; children?: ReactNode }): ReactNode {
  const { id, at, violation, children } = props;
  return (
    <div className="item">
      <div className="controls">
        <Badge tone="bad">{violation.rule}</Badge>
        <Places id={id} at={at} places={[violation]} />
        {children}
      </div>
      <p className="prose">{violation.message}</p>
    </div>
  );
}
