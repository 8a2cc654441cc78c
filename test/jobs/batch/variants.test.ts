// @module-tag long
import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openStore } from '../../../store/open.js';
import { readResults } from '../../../store/results.js';
import { batchFile, cliOn } from '../../support/batch.js';
import { candidateWith, corpusWith, folderWith } from '../../support/files.js';
import { modelServer, writeAll } from '../../support/model-server.js';

const newCorpus = () =>
  corpusWith({
    header: 'int scale(int x);\n',
    files: { 'c/scale.c': 'int scale(int x) { return 2 * x; }\n' },
    probes: { twice: 'te_emit_int(p, "y", scale(te_draw_int(p, "x", 0, 99)));' },
    count: 100,
    yaml: 'difficulty: hard',
  });

const corporaOf = ({ attempts }) => [...new Set(attempts.map(({ corpus }) => corpus))];

test('a run keeps its own variants, and asks of them what it asks of the original', async () => {
  const cli = await cliOn('SQLite');
  const { url, requests } = await modelServer(() => 'y = 0');
  const variants = ['original', 'unfold-constants', 'for-to-while'];
  const batch = { corpora: [newCorpus()], variants, agents: 'predict-output', questions: 2, models: 'm' };
  const path = batchFile({ ...batch, base_url: url, concurrency: 1 });
  expect(corporaOf(await cli.json('run', path, '--dry-run'))).toHaveLength(3);

  const first = await cli.json('run', path);
  expect(first.stderr).toContain('for-to-while changes nothing in project. That variant is left out.');
  expect(corporaOf(first)).toEqual(['project', expect.stringMatching(/^project\.unfold-constants\./)]);
  const [code, draws] = [0, 1].map((part) =>
    requests.map(({ messages }) => messages[1].content.split('The draws')[part]),
  );
  expect(draws.slice(2)).toEqual(draws.slice(0, 2));
  expect(code.map((text) => text.includes('return 2 * x;'))).toEqual([true, true, false, false]);

  expect(await cli.json('run', path, '--dry-run')).toMatchObject({ existing: 2 });
  expect((await cli.json('run', path)).attempts).toEqual(first.attempts);
  expect(requests).toHaveLength(4);
  await cli('run', batchFile({ ...batch, base_url: url, concurrency: 1, repeats: 2 }, {}, path));
  await using store = await openStore(cli.where);
  expect((await readResults(store, [first.run])).map(({ corpus }) => corpus.difficulty)).toEqual(Array(4).fill('hard'));
  const other = await cli.json('run', batchFile({ ...batch, name: 'other', base_url: url }));
  expect(corporaOf(other)[1]).not.toBe(corporaOf(first)[1]);
});

test("a variant's attempt is replayed and graded again like any other", async () => {
  const [cli, corpus] = [await cliOn('SQLite'), newCorpus()];
  const wrong = candidateWith(
    { twice: 'let x = p.draw_int("x", 0, 99); p.emit_int("y", crate::scale(x));' },
    'pub fn scale(x: i64) -> i64 { x + x + x / 50 }',
  );
  const calls = writeAll(wrong).map((call) => call.function);
  writeFileSync(`${corpus}/replay.jsonl`, JSON.stringify({ calls }));
  const flags = ['--agent', 'replay', '--variant', 'unfold-constants', '--variant-seed', '7', '--threads', '1'];
  const models = `${folderWith({ 'models.yaml': 'strict: { key_variable: UNSET_KEY }' })}/models.yaml`;
  const keyless = await cli('run', corpus, ...flags, '--judge', 'strict', '--models', models);
  expect(keyless).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('Set UNSET_KEY') });

  const [attempt] = (await cli.json('run', corpus, ...flags)).attempts;
  expect(attempt).toMatchObject({ corpus: 'project.unfold-constants.seed7', turns: 1, verdict: 'unsolved' });
  const [, hint] = /again: translate-eval (.*)/.exec((await cli('status', '--attempt', '1')).stdout);
  const crate = folderWith();
  await cli('export', '--out', crate);
  expect(await cli(...hint.replace('CRATE', crate).split(' '))).toMatchObject({
    exitCode: 1,
    stdout: expect.stringContaining('x = 50'),
  });

  writeFileSync(`${corpus}/c/scale.c`, 'int scale(int x) { return 2 * x + x / 50; }\n');
  const [{ grades }] = (await cli.json('regrade', '--threads', '1')).attempts;
  const { grade } = await cli.json('status', '--attempt', '1');
  expect(grade.provenance.corpus).toBe(attempt.corpus);
  expect(grades.map(({ verdict }) => verdict)).toEqual(['unsolved', 'solved']);
});
