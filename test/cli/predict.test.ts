// @module-tag long
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadCorpus } from '../../corpora/corpus.js';
import { packCorpus } from '../../jobs/stored-corpus.js';
import { putBlobs } from '../../store/blobs.js';
import { openStore } from '../../store/open.js';
import { newCli } from '../support/cli.js';
import { corpusWith, folderWith } from '../support/files.js';
import { modelServer } from '../support/model-server.js';
import { attempt, ERROR, graded, storeRun } from '../support/results.js';

const BODIES = { loop: 'while (x > 9) x /= 2; return x;', flat: 'return x + 1;' };
const NOWHERE = { c: { firstLine: 1, lastLine: 1 }, rust: null };

/** So many functions of one line, with a loop and without. */
async function corpusOf(name, loops, flats, { prefix = name, note = '', variant } = {}) {
  const kinds = [...Array(loops).fill('loop'), ...Array(flats).fill('flat')];
  const names = kinds.map((kind, index) => `${kind}_${prefix}${index}`);
  const manifest = { name, released: '2026-01-01', files: ['c/*'], variant, probes: { all: { final: true } } };
  const folder = corpusWith({
    header: `${names.map((each, index) => `int ${each}(int x) { ${BODIES[kinds[index]]} }\n`).join('')}${note}`,
    probes: { all: names.map((each) => `${each}(1);`).join(' ') },
    files: { 'corpus.yaml': JSON.stringify(manifest) },
  });
  return { ...(await loadCorpus(folder)), names };
}

/** Functions with a loop fail, unless it says otherwise, and have three lines in scope to the others' one. */
function attemptAt(corpus, { who = 'm', verdict = 'unsolved', loopsPass = false, ...more } = {}) {
  const event = graded(verdict, { hash: corpus.hash, ...more });
  event.grade.provenance.originalHash = corpus.variant?.hash;
  event.grade.functions = corpus.names.map((name) => {
    const isLoop = name.startsWith('loop');
    const progress = { translated: 1, compiling: 1, passing: Number(loopsPass || !isLoop), safe: 0 };
    return { name, module: 'project.h', lines: isLoop ? 3 : 1, counterpart: null, progress, ...NOWHERE };
  });
  const { name, hash, variant } = corpus;
  return attempt(who, { name, hash, variant, stored: packCorpus(corpus).stored }, event);
}

async function cliWith(corpora, attempts) {
  const cli = newCli({ XDG_DATA_HOME: folderWith(), HF_HOME: folderWith(), HF_HUB_OFFLINE: '1' });
  await using store = await openStore(join(cli.home, 'results.sqlite'));
  await putBlobs(
    store,
    corpora.flatMap((corpus) => packCorpus(corpus).blobs),
  );
  await storeRun(store, 'demo', attempts);
  return cli;
}

async function embeddingFlags(embeddingModel, embed = (text) => (text.includes('while') ? [1, 0] : [0, 1])) {
  const { url } = await modelServer(({ input }) => ({
    body: { data: input.map((text, index) => ({ index, embedding: embed(text) })) },
  }));
  return ['--embedding-model', embeddingModel, '--base-url', url];
}

const [a, b, c, target] = await Promise.all([
  corpusOf('a', 2, 6),
  corpusOf('b', 1, 9),
  corpusOf('c', 3, 3),
  corpusOf('target', 6, 2),
]);

test('it follows the code and the lines, and uses each family once and the target never', async () => {
  const variantOf = ({ name, hash }) => ({ of: name, hash, operators: ['rename-random'], seed: 1 });
  const [variantOfA, variantOfC, variantOfTarget, fork] = await Promise.all([
    corpusOf('a2', 2, 6, { variant: variantOf(a) }),
    corpusOf('c2', 3, 3, { variant: variantOf(c) }),
    corpusOf('target2', 6, 2, { variant: variantOf(target) }),
    corpusOf('fork', 6, 2, { prefix: 'target', note: '// forked\n' }),
  ]);
  const grandchild = await corpusOf('target3', 6, 2, { variant: variantOf(variantOfTarget) });
  const kin = [variantOfA, variantOfTarget, grandchild, fork];
  const cli = await cliWith(
    [a, b, variantOfC, target, ...kin],
    [
      ...[a, a, a, b, variantOfC].map((corpus) => attemptAt(corpus)),
      attemptAt(variantOfC, { verdict: 'rejected', loopsPass: true }),
      ...kin.map((corpus) => attemptAt(corpus, { loopsPass: true })),
      attemptAt(target, { loopsPass: true, passing: 1 }),
      attemptAt(b, { loopsPass: true, complete: false }),
      attemptAt(b, { loopsPass: true, verdict: 'error' }),
      attempt('m', 'b', ERROR),
      attemptAt(b, { loopsPass: true, who: 'other' }),
    ],
  );
  const flags = await embeddingFlags('loops');
  const { prediction, sources, leftOut } = await cli.json('predict', target.folder, '--model', 'm', ...flags);

  expect(sources).toEqual([
    { corpus: 'a', attempts: 3, functions: 8, passing: expect.closeTo(0.5) },
    { corpus: 'b', attempts: 1, functions: 10, passing: expect.closeTo(0.75) },
    { corpus: 'c2', attempts: 2, functions: 6, passing: expect.closeTo(0.125) },
  ]);
  expect(leftOut).toMatchObject({ errored: 2, incomplete: 1, sameAsTarget: 4, sameAsSource: 1 });
  expect(prediction).toMatchObject({ scope: 'graded', measured: 1, plainMean: expect.closeTo(1.375 / 3) });
  // A tenth of its lines have no loop, and a quarter of its functions.
  expect(Math.abs(prediction.estimate - 0.1)).toBeLessThan(0.08);
  expect(prediction.warnings).toContainEqual(expect.stringContaining('effective sample size is under 20'));

  const unnamed = await cli('predict', target.folder, ...flags);
  expect([unnamed.exitCode, unnamed.stderr]).toEqual([2, expect.stringContaining('--model: m, other.')]);
});

test('leaving each corpus out shows the three errors, and a corpus with no grade is weighted by all its lines', async () => {
  const cli = await cliWith(
    [a, b, c],
    [a, b, c].map((corpus) => attemptAt(corpus)),
  );
  const flags = await embeddingFlags('loops');
  const { stdout } = await cli('predict', '--leave-one-out', ...flags);
  expect(stdout).toMatch(/^b +75% +\d+% +37% +\d+% +0% to 100% +[\d.]+$/m);
  const [bis, plainMean, mixture] = /^mean error, points +(\S+) +(\S+) +(\S+) +3 of 3 hold$/m.exec(stdout).slice(1);
  expect([bis < 10, plainMean, mixture < 10]).toEqual([true, '25.0', true]);

  const { stdout: shown } = await cli('predict', target.folder, ...flags);
  expect(shown).toMatch(/estimate +\d+% passing, with a 95% interval of .*\nplain mean +50%.*\neffective sample size/);
  expect(shown).toContain('The target has 9 functions, weighted by all their lines');
});

test('too little gets a statement and no number, and a missing package its line', async () => {
  const empty = newCli();
  expect((await empty('predict', '--leave-one-out')).stdout).toContain('the store has none');
  expect(existsSync(join(empty.home, 'results.sqlite'))).toBe(false);

  const cli = await cliWith([a, b], [attemptAt(a), attemptAt(a), attemptAt(b, { complete: false })]);
  expect(await cli.json('predict', target.folder)).toMatchObject({
    exitCode: 0,
    prediction: null,
    missing: 'It takes graded attempts at 2 independent corpora besides the target, and m has 1 (a).',
  });
  const enough = ['predict', target.folder, '--include-incomplete'];
  const { missing } = await cli.json(...enough, ...(await embeddingFlags('constant', () => [1, 2])));
  expect(missing).toContain('embeddings that tell functions apart');

  const { exitCode, stderr } = await cli(...enough);
  expect(exitCode).toBe(2);
  expect(stderr).toContain(
    `npm install --prefix ${cli.env.XDG_DATA_HOME}/translate-eval --ignore-scripts @huggingface`,
  );
});
