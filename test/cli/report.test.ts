import { readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { reportSchema } from '../../jobs/report/schema.js';
import { openStore } from '../../store/open.js';
import { batchFile, cliOn, DATABASES, steadyModels, tinyCorpus } from '../support/batch.js';
import { newCli } from '../support/cli.js';
import { modelServer } from '../support/model-server.js';
import { attempt, graded, storeRun } from '../support/results.js';

test('a real run is reported with its tokens, cost, curve and cutoff', async () => {
  const cli = newCli();
  const { url } = await modelServer(steadyModels);
  const model = { base_url: url, prices: { input: 1000, output: 0 }, cutoff: '2024-09' };
  await cli('run', batchFile({ corpora: [tinyCorpus()], models: ['right'] }, { right: model }));
  const report = reportSchema.parse(await cli.json('report', '--horizon', '660'));
  expect(report.leaderboard).toMatchObject([
    {
      entrant: 'right',
      solved: { value: 1 },
      tokens: { value: 330 },
      costPerSolve: { value: expect.closeTo(0.3) },
      area: { value: 0.5 },
    },
  ]);
  expect(report.cutoffs[0].cutoff).toBe('2024-09');
});

test.each(DATABASES)(
  'on %s it takes the latest run, those named, or all, as of when they were stored',
  async (database) => {
    const cli = await cliOn(database);
    await using store = await openStore(cli.where);
    await storeRun(store, 'old', [attempt('m', 'a', graded('solved'))]);
    const { at } = await store.selectFrom('events').select('at').where('type', '=', 'grade').executeTakeFirst();
    await sleep(2);
    await storeRun(store, 'new', [attempt('m', 'a', graded('unsolved')), attempt('n', 'a', graded('solved'))]);

    expect(await cli.json('report')).toMatchObject({ runs: ['new'], otherRuns: 1, exitCode: 0 });
    expect(await cli.json('report', '--all', '--as-of', at)).toMatchObject({
      leaderboard: [{ solved: { value: 1 } }],
      outside: { plannedLater: 2 },
    });
    const { stdout } = await cli('report', 'new', 'old', 'new', '--markdown', '--compare', 'n', 'm');
    expect(stdout).toMatch(
      /^# Report on old, new\n.*## n against m.*\| solved \| 100% \(5–100\) \| 50% .*too few corpora/s,
    );
  },
);

test('with no store it says what to run and creates none, and bad input exits with 2', async () => {
  const cli = newCli();
  expect(await cli('report')).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('There is no run yet') });
  const wrong = { 'no run "x"': ['x'], 'two names': ['--compare', 'a'], 'must be a date': ['--as-of', '2026-13-01'] };
  for (const [error, args] of Object.entries(wrong)) {
    expect(await cli.json('report', ...args)).toMatchObject({ exitCode: 2, error: expect.stringContaining(error) });
  }
  expect(readdirSync(cli.home)).toEqual([]);
});
