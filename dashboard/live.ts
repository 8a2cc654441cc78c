import { useEffect, useRef, useState } from 'react';
import type { Scope } from '../server/live/schema.js';
import { queries } from './api.js';
import { withQuery } from './url.js';

const RETRY_MS = 3000;

/**
 * Calls `onChange` when something in the scope may have changed, which includes each time that the stream opens. While
 * a promise that it returned is pending, further calls are held back as one. Returns false while the server is lost.
 */
export function useLive({ run, attempt }: Scope, onChange: () => unknown): boolean {
  const latest = useRef(onChange);
  const [isConnected, setConnected] = useState(true);
  useEffect(() => {
    latest.current = onChange;
  });
  useEffect(() => {
    const tell = oneAtATime(() => latest.current());
    return listen(withQuery('/api/stream', { run, attempt }), tell, setConnected);
  }, [run, attempt]);
  return isConnected;
}

/** For `onChange`: asks again for all of `useApi` whose path begins so. */
export async function refresh(...beginnings: string[]): Promise<void> {
  const predicate = ({ queryKey: [path] }: { queryKey: readonly unknown[] }): boolean =>
    beginnings.some((beginning) => String(path).startsWith(beginning));
  // An answer that is on its way may be from before the change.
  await queries.refetchQueries({ predicate, fetchStatus: 'fetching' }, { cancelRefetch: false });
  await queries.invalidateQueries({ predicate });
}

/** A browser allows six connections to a host, so a hidden tab holds none. Returns what ends it. */
function listen(path: string, onChange: () => void, setConnected: (isConnected: boolean) => void): () => void {
  let source: EventSource | undefined;
  let retry: ReturnType<typeof setTimeout> | undefined;
  const close = (): void => {
    clearTimeout(retry);
    source?.close();
  };
  const open = (): void => {
    close();
    if (document.hidden) return;
    source = new EventSource(path);
    source.addEventListener('open', () => setConnected(true));
    source.addEventListener('change', onChange);
    // By itself it would give up at the first answer that is not a stream.
    source.addEventListener('error', () => {
      close();
      setConnected(false);
      retry = setTimeout(open, RETRY_MS);
    });
  };
  open();
  document.addEventListener('visibilitychange', open);
  return () => {
    document.removeEventListener('visibilitychange', open);
    close();
  };
}

function oneAtATime(work: () => unknown): () => Promise<void> {
  let [isBusy, isDue] = [false, false];
  return async () => {
    isDue = true;
    if (isBusy) return;
    isBusy = true;
    try {
      while (isDue) {
        isDue = false;
        await work();
      }
    } finally {
      isBusy = false;
    }
  };
}
