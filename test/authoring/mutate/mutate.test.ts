import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { compareWithOriginal } from '../../../authoring/mutate/compare.js';
import { checkedVariant } from '../../../authoring/mutate/mutate.js';
import { rewrite } from '../../../authoring/mutate/rewrite.js';
import { loadCorpus } from '../../../corpora/corpus.js';
import { startMachinery } from '../../../jobs/machinery.js';
import { newCli } from '../../support/cli.js';
import { corpusWith, fixture, folderWith } from '../../support/files.js';

const THICKET = fixture('thicket');
const EVERYTHING = ['conditions-loops-constants', 'rename-random+strip-comments', '--operator', 'disguise-files'];

const cli = newCli();
const out = join(folderWith(), 'variant');
const machinery = await startMachinery({ threads: 1 });
const original = await loadCorpus(THICKET);
const report = await cli.json('corpus', 'mutate', THICKET, '--operator', ...EVERYTHING, '--seed', '7', '--out', out);
expect(report).toMatchObject({ exitCode: 0 });
const variant = await loadCorpus(out);
afterAll(() => machinery[Symbol.asyncDispose]());

const textOf = ({ files }) => files.map(({ content }) => content.toString('latin1')).join('\n');

async function rewritten(header, operators, seed = 0) {
  const corpus = await loadCorpus(corpusWith({ header, probes: { one: '' } }));
  const { corpus: result, sites } = await rewrite(corpus, { operators, seed }, machinery.toolchain);
  return { text: result.files[0].content.toString(), sites };
}

test('all operators together keep the behaviour of tricky C, and skip only what they must', () => {
  expect(report.probes).toMatchObject([
    { name: 'loops', inputs: 200 },
    { name: 'names', inputs: 10 },
  ]);
  expect(report.probes[0].pool).toBeGreaterThan(0);
  expect(Object.fromEntries(report.sites.map(({ operator, skipped }) => [operator, skipped]))).toEqual({
    'augment-conditions': {},
    'for-to-while': { 'a #pragma needs it': 1, 'a macro hides where it ends': 2 },
    'unfold-constants': { 'a macro makes a string of it': 1, 'a macro pastes it': 4 },
    'rename-random': {
      'a macro makes a string of it': 6,
      'a #pragma, an attribute or assembly names it': 1,
      'it reads __func__': 1,
      "it is the system's name too": 1,
      'it is pasted into a name that must stay': 1,
      'it is pasted from names that must stay': 1,
    },
    'strip-comments': {},
    'disguise-files': {},
  });
  // The three that were skipped, and one in a string.
  expect(textOf(variant).match(/\bfor \(/g)).toHaveLength(4);
});

test("a variant is a corpus of its own, in which nothing that an agent sees has the original's name", () => {
  const operators = report.sites.map(({ operator }) => operator);
  expect(variant).toMatchObject({
    name: expect.stringMatching(/^project-\w+\.augment-conditions\+.*\+disguise-files\.seed7$/),
    released: original.released,
    variant: { of: 'thicket', hash: original.hash, operators, seed: 7 },
    probes: original.probes,
    seeds: original.seeds,
  });
  const shown = [textOf(variant), variant.instruction, ...variant.cflags, ...variant.files.map(({ path }) => path)];
  expect(shown.join('\n')).not.toMatch(/thicket|hidden|literals|Copyright|(?<!\.)\b(data|len)\b/i);
  expect(textOf(variant)).toContain('"\xe9"');
  expect(readFileSync(join(out, 'NOTICES'), 'utf8')).toContain('Copyright 2026 The authors of Thicket.');
});

test('a batch gets the same variant as the command, however it orders the operators', async () => {
  const operators = variant.variant.operators.toReversed();
  expect((await checkedVariant(original, { operators, seed: 7 }, machinery)).hash).toBe(variant.hash);
});

test('the seed alone decides the text', async () => {
  const textWith = async (seed) => (await rewritten('int a = 5, b = 500;', ['unfold-constants'], seed)).text;
  const text = await textWith(1);
  expect(text).toMatch(/^int a = \(\d+ \+ -?\d+\), b = \(\d+ \+ \d+\);$/);
  expect(await textWith(1)).toBe(text);
  expect(await textWith(2)).not.toBe(text);
});

test('no code moves to another line where __LINE__ is read', async () => {
  const header =
    '/* one\n two */\nstatic int f(int i) {\n  for (i = 0;\n i < 3; i++)\n    f(i);\n  return __LINE__;\n}\n';
  const { text } = await rewritten(header, ['for-to-while', 'strip-comments']);
  expect(text).not.toMatch(/for|one/);
  expect(text.split('\n').indexOf('  return __LINE__;')).toBe(6);
});

test('a site that clang rejects is skipped, and the others are rewritten', async () => {
  const header = '#define HEX(digits) 0x##digits\nint one = 1, mask = HEX(FF), two = 2;';
  const { text, sites } = await rewritten(header, ['rename-sequential']);
  expect(sites[0].skipped).toEqual({ 'clang rejects the result': 1 });
  expect(text).toMatch(/int var\d = 1, var\d = var\d\(FF\), var\d = 2;/);
});

test('a variant that differs is refused with the counterexample', async () => {
  const files = original.files.map((file) => ({
    ...file,
    content: Buffer.from(file.content.toString('latin1').replace('j > 3', 'j > 4'), 'latin1'),
  }));
  await expect(compareWithOriginal(original, { ...original, files }, { inputs: 200 }, machinery)).rejects.toThrow(
    /differs from thicket on loops:.*limit = 4.*total .* original \d+ +variant \d+/s,
  );
});

test('an unchanged variant is refused and leaves nothing, and a folder in use is left alone', async () => {
  const [plain, unused] = [corpusWith({ probes: { one: '' } }), join(folderWith(), 'unused')];
  const refused = await cli('corpus', 'mutate', plain, '--operator', 'for-to-while', '--out', unused);
  expect(refused).toMatchObject({ exitCode: 1, stdout: expect.stringContaining('changes nothing') });
  expect(existsSync(unused)).toBe(false);

  const inUse = await cli('corpus', 'mutate', THICKET, '--operator', 'for-to-while', '--out', out);
  expect(inUse).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('not an empty folder') });
  expect((await loadCorpus(out)).hash).toBe(variant.hash);
});
