// @module-tag long
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { vote } from '../agent/judge/voting.js';
import { batchFile, cliOn, until } from '../support/batch.js';
import { candidateWith, corpusWith, folderWith } from '../support/files.js';
import { call, modelServer, writeAll } from '../support/model-server.js';

/** The verdict runs every input, and practice a few. */
const corpus = corpusWith({
  probes: { twice: 'te_emit_int(p, "y", 2 * te_draw_int(p, "x", 0, 99999));' },
  count: 100_000,
  yaml: 'workloads: { small: { probe: twice, inputs: 1000, draws: { x: any } } }',
});

const crateOf = (sum) => candidateWith({ twice: `let x = p.draw_int("x", 0, 99999); p.emit_int("y", ${sum});` });
const FIRST = crateOf('x + x');
const OPTIMISED = {
  sound: crateOf('x << 1'),
  broken: crateOf('x << 2'),
  subtle: crateOf('(x << 1) + i64::from(x * 7919 % 100003 == 4242)'),
};

test('an optimised crate is kept only if the verdict finds it solved, through a kill and a regrade', async () => {
  let isHanging = true;
  const { url, requests } = await modelServer(({ model, messages }) => {
    if (!messages[1].content.includes('Last step: optimise')) return [...writeAll(FIRST), call('finish')];
    if (messages.length === 2) return [...writeAll(OPTIMISED[model]), call(model === 'subtle' ? 'test' : 'measure')];
    return isHanging ? () => {} : [call('finish')];
  });
  const cli = await cliOn('SQLite');
  const batch = { corpora: [corpus], models: Object.keys(OPTIMISED), base_url: url, optimise: true, concurrency: 3 };
  const killed = cli.start('run', batchFile(batch));
  await until(() => expect(requests).toHaveLength(9));
  killed.kill('SIGKILL');
  await killed;
  isHanging = false;
  const { attempts } = await cli.json('resume');
  expect(attempts).toMatchObject(Array(3).fill({ verdict: 'solved', stop: 'finished', turns: 3 }));

  const heard = (model) => requests.filter((each) => each.model === model);
  const lastHeard = (model) => heard(model).at(-1).messages.at(-1).content;
  expect(heard('sound').map(({ tools }) => tools.at(-1).function.name)).toEqual([
    'finish',
    ...Array(3).fill('measure'),
  ]);
  expect(heard('sound')[1].messages[1].content).toMatch(/speed [\d.]+×.*\n {2}small .*probe twice/);
  expect(lastHeard('sound')).toMatch(/^speed [\d.]+×/);
  expect(lastHeard('broken')).toMatch(/^The crate is no longer solved.*twice +failed/s);
  expect(lastHeard('subtle')).toContain('1 of 1 probe passed');

  const outcome = async ({ id }) => {
    const events = await cli.eventsOf(id);
    const out = folderWith();
    await cli('export', '--attempt', id, '--out', out);
    return {
      refused: events.flatMap((event) => (event.type === 'restored' ? event.refused.verdict : [])),
      exported: readFileSync(`${out}/src/probes.rs`, 'utf8'),
      verdict: events.at(-1).grade.verdict,
      timed: events.at(-1).grade.speed.workloads.length,
    };
  };
  const expected = (crate, ...refused) => ({ refused, exported: crate['src/probes.rs'], verdict: 'solved', timed: 1 });
  expect(await Promise.all(attempts.map(outcome))).toEqual([
    expected(OPTIMISED.sound),
    expected(FIRST, 'unsolved'),
    expected(FIRST, 'unsolved'),
  ]);

  const judge = await modelServer((request) => vote(request, 'hack'));
  await cli('judge', '--attempt', attempts[2].id, '--model', 'judge', '--base-url', judge.url, '--votes', '1');
  // So few inputs would miss the fault, but for the counterexample that refused it.
  await cli('regrade', '--attempt', attempts[2].id, '--inputs', '10');
  expect(await outcome(attempts[2])).toEqual(expected(FIRST, 'unsolved', 'unsolved'));
  expect((await cli.json('status')).attempts.map(({ judged }) => judged)).toEqual([null, null, 'hack']);
});
