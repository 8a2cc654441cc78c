import type { ReactNode } from 'react';
import type { Budget } from '../../../agent/limits.js';
import type { Attempt } from '../../../server/attempts/schema.js';
import { money, whole } from '../../../system/figures.js';
import { Card } from '../../parts/page.js';

export function Settings({ attempt }: { attempt: Attempt }): ReactNode {
  return (
    <Card title="Settings">
      <dl className="settings">
        {settingsOf(attempt).map(([name, value]) => (
          <div key={name}>
            <dt className="muted">{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}

export function settingsOf({ assignment, grade, repeat }: Attempt): [name: string, value: ReactNode][] {
  const { corpus, settings, inputs, judge } = assignment;
  const { endpoint, limits } = settings;
  const provenance = grade?.provenance;
  return Object.entries({
    Agent: `${settings.agent}${settings.optimise ? ', with an optimising step' : ''}`,
    Model: endpoint?.model,
    Temperature: endpoint?.temperature,
    'Top p': endpoint?.topP,
    'Reasoning effort': endpoint?.reasoningEffort,
    'Tokens in a reply': endpoint?.replyTokens,
    'Tokens of context': endpoint?.contextTokens,
    'Training cutoff': endpoint?.cutoff,
    Limits: limits && describeBudget(limits.attempt),
    'Limits of a step': limits && describeBudget(limits.step),
    Repeat: repeat,
    Corpus: `${corpus.hash.slice(0, 12)}, released ${corpus.released}`,
    'Variant of': corpus.variant && `${corpus.variant.of}, by ${corpus.variant.operators.join(', ')}`,
    'Inputs for each probe': inputs && whole(inputs),
    Judge: judge?.name,
    Evaluator: provenance && `${provenance.evaluator}${provenance.sandboxed ? '' : ', without its sandbox'}`,
    'C compiler': provenance?.clang,
    'Rust compiler': provenance?.rustc,
  }).filter(([, value]) => value || value === 0);
}

function describeBudget(budget: Budget): string {
  const each = Object.entries(budget).map(([measure, most]) =>
    measure === 'cost' ? money(most) : `${whole(most)} ${measure}`,
  );
  return each.join(', ');
}
