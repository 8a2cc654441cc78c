import { type ComponentType, lazy, type ReactNode, Suspense } from 'react';
import { Link, Route, Switch, useLocation } from 'wouter';
import { Crash } from './parts/crash.js';
import { Empty } from './parts/empty.js';
import { Page } from './parts/page.js';
import { Header } from './shell/header.js';

const RunsPage = lazy(() => import('./runs/page.js'));

/** People keep links, so an address that is here stays. */
const PAGES: Record<string, ComponentType> = {
  '/': RunsPage,
  '/runs/:run?': RunsPage,
  '/attempts/:id/:tab?': lazy(() => import('./attempt/page.js')),
  '/compare': lazy(() => import('./compare/page.js')),
  '/search': lazy(() => import('./search/page.js')),
  '/leaderboard': lazy(() => import('./leaderboard/page.js')),
  '/corpora/:name?': lazy(() => import('./corpora/page.js')),
  '/arena/:tab?/:id?': lazy(() => import('./arena/page.js')),
};

export function App(): ReactNode {
  const [path] = useLocation();
  return (
    <>
      <Header />
      <main id="main" tabIndex={-1}>
        <Crash resetOn={path}>
          <Suspense>
            <Switch>
              {Object.entries(PAGES).map(([pattern, Shown]) => (
                <Route key={pattern} path={pattern}>
                  <Shown />
                </Route>
              ))}
              <Route>
                <Page title="No such page">
                  <Empty title="Nothing has this address.">
                    Start from <Link href="/">the runs</Link>.
                  </Empty>
                </Page>
              </Route>
            </Switch>
          </Suspense>
        </Crash>
      </main>
    </>
  );
}
