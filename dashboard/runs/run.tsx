import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Run } from '../../server/runs/schema.js';
import { sum } from '../../system/collections.js';
import { compact, money, roughly, whole } from '../../system/figures.js';
import { count, percent } from '../../system/text.js';
import { useApi } from '../api.js';
import { Badge } from '../parts/badge.js';
import { Facts } from '../parts/facts.js';
import { Loaded } from '../parts/loaded.js';
import { Page } from '../parts/page.js';
import { url, withQuery } from '../url.js';
import { Attempts } from './attempts.js';
import { Attention, NextSteps } from './attention.js';
import { RunGrid } from './grid.js';
import { OutcomesBar, OutcomesLegend } from './outcomes.js';
import { costOf } from './wording.js';

export function RunView({ name, isConnected }: { name: string; isConnected: boolean }): ReactNode {
  const query = useApi<Run>(url`/api/runs/${name}`);
  const actions = (
    <>
      {!isConnected && <Badge tone="warn">not live: trying to connect</Badge>}
      <Link href={withQuery('/search', { run: name })}>Search this run</Link>
      <Link href={withQuery('/leaderboard', { run: name })}>Its leaderboard</Link>
      <Link href="/runs">All runs</Link>
    </>
  );
  return (
    <Page title={name} subtitle={query.data && sizeOf(query.data)} actions={actions}>
      <Loaded query={query}>
        {(run) => (
          <>
            <section className="card" aria-label="Totals">
              <Facts facts={factsOf(run)} />
              <OutcomesBar totals={run} />
              <OutcomesLegend totals={run} />
            </section>
            <Attention run={run} />
            <NextSteps run={run} />
            <RunGrid run={run} />
            <Attempts run={run} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function sizeOf({ counts, corpora, translators }: Run): string {
  const on = `${whole(corpora.length)} ${corpora.length === 1 ? 'corpus' : 'corpora'}`;
  const models = new Set(translators.map(({ model }) => model));
  const agents = new Set(translators.map(({ agent }) => agent));
  const by = models.has(null)
    ? count(translators.length, 'translator')
    : `${count(models.size, 'model')}${agents.size > 1 ? ` with ${count(agents.size, 'agent')}` : ''}`;
  return `A run of ${count(sum(Object.values(counts)), 'attempt')} by ${by} on ${on}`;
}

function factsOf(run: Run): Record<string, ReactNode> {
  const { counts, verdicts, passing, tokens, maxCost, unpriced, secondsLeft, workers } = run;
  const names = workers.map(({ name, attempts }) => `${name} has ${count(attempts, 'attempt')}`);
  return {
    Graded: (
      <>
        {whole(counts.graded)} <small>of {whole(sum(Object.values(counts)))}</small>
      </>
    ),
    Solved: passing === null ? null : whole(verdicts.solved ?? 0),
    'Mean passing': passing === null ? null : percent(passing),
    Tokens: tokens === null ? null : compact(tokens),
    Cost: (
      <span title={unpriced > 0 ? `The cost of ${count(unpriced, 'attempt')} is unknown` : undefined}>
        {costOf(run) ?? '–'} {maxCost !== null && <small>of a {money(maxCost)} cap</small>}
      </span>
    ),
    'Time left': secondsLeft === null ? null : `about ${roughly(secondsLeft)}`,
    Workers: <span title={names.join('\n')}>{workers.length}</span>,
  };
}
