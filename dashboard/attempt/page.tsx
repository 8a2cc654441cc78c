import './attempt.css';
import type { ComponentType, ReactNode } from 'react';
import { Link, useParams } from 'wouter';
import type { Attempt } from '../../server/attempts/schema.js';
import { translatorOf } from '../../system/text.js';
import { useApi } from '../api.js';
import { refresh, useLive } from '../live.js';
import { Badge, Outcome } from '../parts/badge.js';
import { Empty } from '../parts/empty.js';
import { Loaded, Problem } from '../parts/loaded.js';
import { Page } from '../parts/page.js';
import { Tabs } from '../parts/tabs.js';
import { url, withQuery } from '../url.js';
import { attemptApi } from './addresses.js';
import { CodeTab } from './code/tab.js';
import { CounterexamplesTab } from './counterexamples.js';
import { FindingsTab, warningsOf } from './findings/tab.js';
import { OverviewTab } from './overview/tab.js';
import { TranscriptTab } from './transcript/tab.js';

type Tab = { label: string; Shown: ComponentType<{ attempt: Attempt }> };

const COMMON: Record<string, Tab> = {
  overview: { label: 'Overview', Shown: OverviewTab },
  transcript: { label: 'Transcript', Shown: TranscriptTab },
};

const OF_TRANSLATION: Record<string, Tab> = {
  ...COMMON,
  code: { label: 'Code', Shown: CodeTab },
  counterexamples: { label: 'Counterexamples', Shown: CounterexamplesTab },
  findings: { label: 'Findings', Shown: FindingsTab },
};

export default function AttemptPage(): ReactNode {
  const { id = '', tab = 'overview' } = useParams();
  const query = useApi<Attempt>(attemptApi(id), {
    // How long it has waited grows without any news.
    refetchInterval: ({ state }) => state.data?.state === 'running' && 5000,
  });
  if (!query.data && !query.error) return <Loaded query={query}>{() => null}</Loaded>;
  return (
    <Page title={id} {...(query.data && headingOf(query.data))}>
      <Loaded query={query}>{(attempt) => <AttemptTabs key={id} attempt={attempt} current={tab} />}</Loaded>
      {!query.data && <Empty title="This lists the attempts of the latest run:" command="status" />}
    </Page>
  );
}

function headingOf(attempt: Attempt): { subtitle: ReactNode; actions: ReactNode } {
  const { id, run, corpus, state, verdict, assignment } = attempt;
  const { variant } = assignment.corpus;
  return {
    subtitle: (
      <>
        <Outcome state={state} verdict={verdict} /> {translatorOf(attempt)} on {variant && 'a variant of '}
        <Link href={url`/corpora/${variant?.of ?? corpus}`}>{variant?.of ?? corpus}</Link>, in the run{' '}
        <Link href={url`/runs/${run}`}>{run}</Link>
      </>
    ),
    actions: (
      <>
        <Link href={withQuery('/compare', { a: id })}>Compare with another</Link>
        <Link href={withQuery('/search', { attempt: id })}>Search its transcript</Link>
      </>
    ),
  };
}

function AttemptTabs({ attempt, current }: { attempt: Attempt; current: string }): ReactNode {
  const { id, agent } = attempt;
  const isConnected = useLive({ attempt: id }, () => refresh(attemptApi(id)));
  const tabs = Object.entries(agent === 'predict-output' ? COMMON : OF_TRANSLATION);
  const Shown = tabs.find(([name]) => name === current)?.[1].Shown;
  const warnings = warningsOf(attempt);
  return (
    <>
      <Tabs
        label="Views of the attempt"
        tabs={tabs.map(([name, { label }]) => ({
          href: name === 'overview' ? url`/attempts/${id}` : url`/attempts/${id}/${name}`,
          label: (
            <>
              {label} {name === 'findings' && warnings > 0 && <Badge tone="bad">{warnings}</Badge>}
            </>
          ),
          isCurrent: name === current,
        }))}
      />
      {!isConnected && attempt.state !== 'graded' && (
        <Problem>The server does not answer, so this may be out of date. It will catch up by itself.</Problem>
      )}
      {Shown ? <Shown attempt={attempt} /> : <Empty title="This attempt has no such view.">Choose one above.</Empty>}
    </>
  );
}
