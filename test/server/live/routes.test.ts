import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { describe, expect, onTestFinished, test } from 'vitest';
import { claimAttempt } from '../../../store/claims.js';
import { startHeartbeat } from '../../../store/heartbeat.js';
import { appendEvents } from '../../../store/log.js';
import { createToken, revokeToken } from '../../../store/tokens.js';
import { DATABASES } from '../../support/batch.js';
import { sharedServer } from '../../support/busy-run.js';
import { attempt, spend, storeRun } from '../../support/results.js';
import { isFree } from '../../support/store.js';

/** Gives the next message each time, and undefined once the server has ended the stream. */
async function listen(url, headers) {
  const body = Readable.fromWeb((await fetch(url, { headers })).body);
  onTestFinished(() => void body.destroy());
  const lines = createInterface(body)[Symbol.asyncIterator]();
  return async () => {
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      if (line.value.startsWith('data: ')) return JSON.parse(line.value.slice('data: '.length));
    }
  };
}

describe.each(DATABASES)('on %s', (database) => {
  const server = sharedServer(database, (store) => storeRun(store, 'old', [attempt('ada', 'c'), attempt('bob', 'c')]));

  test('each listener hears what another process changes in its scope, until its token is revoked', async () => {
    const { store, url } = server;
    const worker = await startHeartbeat(store, 'old');
    const claim = await claimAttempt(store, 'old.2', worker.worker, isFree);
    const authorization = `Bearer ${await createToken(store, 'ada', 'viewer')}`;
    const [ofAttempt, ofNewRun, withToken] = await Promise.all([
      listen(`${url}/api/stream?attempt=old.2`),
      listen(`${url}/api/stream?run=new`),
      listen(`${url}/api/stream`, { authorization }),
    ]);
    const change = (state, events) => ({ runs: ['old'], attempts: [{ id: 'old.2', run: 'old', state, events }] });
    expect(await ofAttempt()).toEqual({ ...change('running', 2), complete: false });
    for (const next of [ofNewRun, withToken]) expect(await next()).toEqual({ runs: [], attempts: [], complete: false });

    await revokeToken(store, 'ada');
    await appendEvents(store, { attempt: 'old.1', number: 0 }, [spend(1)]);
    await appendEvents(store, claim, [spend(1), spend(1)]);
    expect(await ofAttempt()).toEqual({ ...change('running', 4), complete: true });
    expect(await withToken()).toBeUndefined();

    // Nothing is written to an attempt whose worker ends.
    await worker[Symbol.asyncDispose]();
    await storeRun(store, 'new', [attempt('ada', 'c')]);
    expect(await ofAttempt()).toEqual({ ...change('interrupted', 4), complete: true });
    expect(await ofNewRun()).toMatchObject({ runs: ['new'], attempts: [{ id: 'new.1' }], complete: true });
  });

  test.each(['attempt=old.9', 'attempt=old.1&run=new'])('there is no stream for %s', async (query) => {
    expect((await server.api(`/api/stream?${query}`)).status).toBe(404);
  });
});
