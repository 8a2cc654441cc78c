// @module-tag long
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { readEquivalents } from '../../authoring/audit/equivalent.js';
import { loadCorpus } from '../../corpora/corpus.js';
import { packageRoot } from '../../system/paths.js';
import { folderWith } from '../support/files.js';

const wringer = await loadCorpus('wringer');

async function pageFrom(corpusHash, earlier = {}) {
  const coverage = { lines: { reached: 1999, total: 2000 }, branches: { reached: 1, total: 2 } };
  const [listed] = Object.keys(await readEquivalents(wringer));
  const faults = [listed, 'unlisted'].map((id) => ({ id, outcome: 'survived' }));
  const folder = folderWith({
    'page.md': `Before\n<!-- catalog-table -->\nold\n<!-- /catalog-table -->\nAfter\n`,
    'measured.json': JSON.stringify(earlier),
    'wringer.check.json': JSON.stringify({ corpusHash, coverage }),
    'wringer.audit.json': JSON.stringify({ corpusHash, raw: { caught: 8, total: 10 }, faults }),
  });
  const page = join(folder, 'page.md');
  await execa('node', [
    join(packageRoot, 'dist/scripts/catalog-table.js'),
    folder,
    page,
    join(folder, 'measured.json'),
  ]);
  return readFileSync(page, 'utf8').replace(/ +/g, ' ');
}

const NOTHING = ' not measured |'.repeat(5);

test('the table has what was measured, and guesses nothing else', async () => {
  const text = await pageFrom(wringer.hash);
  expect(text).toMatch(/^Before\n<!-- catalog-table -->\n\n\| Corpus .*\|\n\n<!-- \/catalog-table -->\nAfter\n$/s);
  expect(text).toContain('| MIT | 2,000 | 99.9% | 50.0% | 8 of 10 | 8 of 9 |');
  expect(text).toContain(`| Apache-2.0 |${NOTHING}`);
});

test.each([
  [wringer.hash.slice(0, 8), ' 1 | 2.0% | 3.0% | 4 of 5 | 4 of 4 |'],
  ['00000000', NOTHING],
])(
  'reports on another version measure nothing, and earlier figures of %s stay only if that is today',
  async (version, kept) => {
    const coverage = { lines: 1, linesReached: 0.02, branchesReached: 0.03 };
    const earlier = { wringer: { version, coverage, audit: { caught: 4, tried: 5, equivalent: 1 } } };
    expect((await pageFrom('older', earlier)).match(/^.*wringer.*$/m)[0]).toContain(`| MIT |${kept}`);
  },
);
