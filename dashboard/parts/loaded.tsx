import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { TokenNeeded } from '../api.js';
import { withQuery } from '../url.js';

type Props<Answer> = { query: UseQueryResult<Answer>; children: (answer: Answer) => ReactNode };

/** An answer that could not be brought up to date stays, under the reason. */
export function Loaded<Answer>({ query: { data, error }, children }: Props<Answer>): ReactNode {
  return (
    <>
      {error && (
        <Problem>
          {error.message}
          {error instanceof TokenNeeded && (
            <>
              {'\n'}
              <a href={withQuery('/sign-in', { next: location.pathname + location.search })}>Sign in</a>
            </>
          )}
        </Problem>
      )}
      {data !== undefined && children(data)}
      {data === undefined && !error && (
        <p className="loading muted" aria-busy="true">
          Loading…
        </p>
      )}
    </>
  );
}

export function Problem({ children }: { children: ReactNode }): ReactNode {
  return (
    <p className="problem" role="alert">
      {children}
    </p>
  );
}
