import './runs.css';
import type { ReactNode } from 'react';
import { useLocation, useParams } from 'wouter';
import type { RunList } from '../../server/runs/schema.js';
import { useApi } from '../api.js';
import { refresh, useLive } from '../live.js';
import { Loaded } from '../parts/loaded.js';
import { Page } from '../parts/page.js';
import { AllRuns, NoRuns } from './all-runs.js';
import { RunView } from './run.js';

export default function RunsPage(): ReactNode {
  const { run } = useParams();
  const [path] = useLocation();
  const isConnected = useLive({ run }, () => refresh('/api/runs', '/api/attempts?'));
  if (run !== undefined) return <RunView key={run} name={run} isConnected={isConnected} />;
  return path === '/' ? <LatestRun isConnected={isConnected} /> : <AllRuns />;
}

function LatestRun({ isConnected }: { isConnected: boolean }): ReactNode {
  const query = useApi<RunList>('/api/runs?limit=1');
  const run = query.data?.runs[0]?.run;
  if (run !== undefined) return <RunView key={run} name={run} isConnected={isConnected} />;
  return (
    <Page title="Runs">
      <Loaded query={query}>{() => <NoRuns />}</Loaded>
    </Page>
  );
}
