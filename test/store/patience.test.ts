import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { startPostgres } from '../../scripts/postgres.js';
import { appendEvents, readEvents } from '../../store/log.js';
import { openStore } from '../../store/open.js';
import { folderWith } from '../support/files.js';
import { newAttempt, START, turn } from '../support/store.js';

test('an event waits out a crash of PostgreSQL, and those before it survive', async () => {
  const server = await startPostgres();
  onTestFinished(server[Symbol.asyncDispose]);
  const { store, claim } = await newAttempt(server.url);
  await appendEvents(store, claim, [START]);
  await server.stop();
  let restarted = null;
  await appendEvents(store, claim, [turn(null)], () => {
    restarted ??= server.start();
  });
  await restarted;
  expect((await readEvents(store, claim.attempt)).slice(1)).toEqual([START, turn(null)]);
});

test('an event whose commit took effect, but was never answered, is not written twice', async () => {
  const { where, store, claim } = await newAttempt('PostgreSQL');
  let cuts = 0;
  const relay = createServer((client) => {
    const server = connect(Number(new URL(where).port), '127.0.0.1');
    client.on('error', () => {}).pipe(server.on('error', () => {}));
    server.on('data', (answer) =>
      answer.includes('COMMIT') && cuts++ === 0 ? client.destroy() : client.write(answer),
    );
    client.on('close', () => server.destroy());
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  onTestFinished(() => void relay.close());

  await using relayed = await openStore(where.replace(/:\d+\//, `:${relay.address().port}/`));
  await appendEvents(relayed, claim, [turn(null)]);
  expect(cuts).toBe(2);
  expect((await readEvents(store, claim.attempt)).slice(1)).toEqual([turn(null)]);
});

test('on a full disk, SQLite keeps what was committed, and the next event waits for room', async () => {
  const disk = folderWith();
  const onSmallDisk = ['--dev-bind', '/', '/', '--size', '2000000', '--tmpfs', disk];
  const { stdout } = await execa('bwrap', [
    ...onSmallDisk,
    process.execPath,
    join(import.meta.dirname, 'fill-disk.js'),
    disk,
  ]);
  const { waits, written, read } = JSON.parse(stdout);
  expect(waits).toEqual([expect.stringMatching(/^waiting for the store .*(full|I\/O)/)]);
  expect(written.length).toBeGreaterThan(2);
  expect(read).toEqual(written);
});
