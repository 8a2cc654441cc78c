import { writeFileSync } from 'node:fs';
import { expect, onTestFinished, vi } from 'vitest';
import { stringify } from 'yaml';
import { newDatabase } from '../../scripts/postgres.js';
import { readEvents } from '../../store/log.js';
import { openStore } from '../../store/open.js';
import { newCli } from './cli.js';
import { candidateWith, corpusWith, folderWith } from './files.js';
import { call, writeAll } from './model-server.js';

export const DATABASES = ['SQLite', 'PostgreSQL'];

/** It has one step, and few enough inputs to run them all, so an attempt costs little more than its builds. */
export const tinyCorpus = () =>
  corpusWith({ probes: { twice: 'te_emit_int(p, "y", 2 * te_draw_int(p, "x", 0, 99));' }, count: 100 });

const crateOf = (sum) => candidateWith({ twice: `let x = p.draw_int("x", 0, 99); p.emit_int("y", ${sum});` });

const TURNS = {
  right: [[call('list_files')], writeAll(crateOf('x + x'))],
  wrong: [writeAll(crateOf('x + x + x / 50'))],
};
const FINISH = [call('finish')];

/** The models `right` and `wrong`, and one that gives up. Each goes by the conversation alone. */
export function steadyModels({ model, messages }) {
  const turnsTaken = messages.filter(({ role }) => role === 'assistant').length;
  return TURNS[model]?.[turnsTaken] ?? FINISH;
}

/** Writes a batch file, with a models file beside it. Given its own `path`, it writes them again. */
export function batchFile(batch, models = {}, path = `${folderWith()}/batch.yaml`) {
  writeFileSync(path, stringify({ name: 'demo', ...batch }));
  writeFileSync(path.replace('batch.yaml', 'models.yaml'), stringify(models));
  return path;
}

export async function cliOn(database, env = {}) {
  const url =
    database === 'SQLite'
      ? undefined
      : database === 'PostgreSQL'
        ? await newDatabase(process.env.TEST_POSTGRES)
        : database;
  const cli = newCli({ ...env, ...(url && { TRANSLATE_EVAL_DB: url }) });
  const where = url ?? `${cli.home}/results.sqlite`;
  const eventsOf = async (id) => {
    await using store = await openStore(where);
    return await readEvents(store, id);
  };
  /** A process that does not outlive the test. */
  const start = (...args) => {
    const started = cli(...args);
    onTestFinished(() => void started.kill('SIGKILL'));
    return started;
  };
  return Object.assign(cli, { where, eventsOf, start });
}

export const until = (check) => vi.waitFor(check, { timeout: 300_000, interval: 100 });

export const untilStatus = (cli, expected) =>
  until(async () => expect(await cli.json('status')).toMatchObject(expected));

/** Without what may differ: times, the processes' comings and goings, and each store's own seed. */
export const essence = (events) =>
  events
    .filter(({ type }) => type !== 'assignment' && type !== 'start')
    .map(({ seconds: _, ...event }) =>
      event.provisional === false ? [event.grade.verdict, event.grade.progress] : event,
    );
