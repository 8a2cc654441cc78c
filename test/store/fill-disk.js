// Appends events until the disk of the given folder is full, makes room, and prints what was written and what is read.
import { rmSync, writeFileSync } from 'node:fs';
import { addAttempts } from '../../dist/store/attempts.js';
import { appendEvents, readEvents } from '../../dist/store/log.js';
import { openStore } from '../../dist/store/open.js';
import { planRun } from '../../dist/store/runs.js';

const [path, ballast] = ['results.sqlite', 'ballast'].map((name) => `${process.argv[2]}/${name}`);
writeFileSync(ballast, Buffer.alloc(1_000_000));
const store = await openStore(path);
const assignment = {
  corpus: { name: 'c', source: '/c', hash: '', stored: '', released: '2026-01-01' },
  settings: { agent: 'none' },
};
const [attempt] = await planRun(store, 'demo', (transaction, run) =>
  addAttempts(transaction, run, [{ assignment, repeat: 1 }]),
);

const [waits, written] = [[], []];
while (waits.length === 0) {
  const text = String(written.length).padEnd(50_000);
  await appendEvents(store, { attempt, number: 0 }, [{ type: 'output', text }], (activity) => {
    waits.push(activity);
    rmSync(ballast);
  });
  written.push(text.trim());
}
const read = (await readEvents(await openStore(path), attempt)).slice(1).map(({ text }) => text.trim());
console.log(JSON.stringify({ waits, written, read }));
