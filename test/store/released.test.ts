import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { query } from '../../scripts/postgres.js';
import { cliOn, DATABASES } from '../support/batch.js';
import { fixture } from '../support/files.js';
import { call, modelServer } from '../support/model-server.js';
import { served } from '../support/served.js';

// The fixtures never change: see their README.
const versions = readdirSync(fixture('stores')).filter((name) => /^\d/.test(name));
const stores = versions.flatMap((version) => DATABASES.map((database) => ({ version, database })));

describe.each(stores)('what $version stored in $database', ({ version, database }) => {
  const folder = fixture(`stores/${version}/${database.toLowerCase()}`);
  const read = (name) => readFileSync(join(folder, name), 'utf8');

  async function restored() {
    const cli = await cliOn(database);
    if (database === 'SQLite') cpSync(join(folder, 'results.sqlite'), cli.where);
    else await query(cli.where, read('results.sql'));
    return cli;
  }

  test('gives the answers that it gave then, to the holders of the same tokens', async () => {
    const { api } = await served(await restored(), '--require-token');
    const { curator, submitter, revoked } = JSON.parse(read('tokens.json'));
    for (const line of read('answers.jsonl').trim().split('\n')) {
      const { path, body } = JSON.parse(line);
      const token = path.startsWith('/api/submissions/') ? submitter : curator;
      expect((await api(path, { token })).body, path).toMatchObject(body);
    }
    expect((await api('/api/runs', { token: revoked })).status).toBe(401);
  });

  test('has whole logs, with every file that they name', async () => {
    const cli = await restored();
    const { attempts } = await cli.json('status', 'models');
    const logs = await Promise.all(attempts.map(({ id }) => cli.eventsOf(id)));
    const crates = logs.map((events) => events.findLast(({ type }) => type === 'snapshot')?.files['src/varint.rs']);
    expect(crates.map((text) => /take\(\d\)/.exec(text)?.[0])).toEqual(['take(5)', 'take(5)', 'take(4)', undefined]);

    const { leaderboard } = await cli.json('report', 'models');
    expect(leaderboard.map(({ solved }) => solved.value)).toEqual([1, 1, 0]);
  });

  test('can be resumed and graded again, though the folder of its corpus is gone', { tags: 'long' }, async () => {
    const cli = await restored();
    const { url } = await modelServer(() => [call('finish')]);
    expect((await cli.json('resume', 'unfinished', '--base-url', url)).attempts).toMatchObject([
      { verdict: 'solved', turns: 3 },
      { state: 'cancelled' },
    ]);
    const [, { grades }] = (await cli.json('regrade', 'others', '--attempt', '2')).attempts;
    expect(grades).toEqual([grades[0], { ...grades[0], evaluator: expect.any(String) }]);
  });
});
