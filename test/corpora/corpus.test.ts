import { expect, test } from 'vitest';
import { folderArgument } from '../../corpora/catalog.js';
import { findProbes, loadCorpus } from '../../corpora/corpus.js';
import { folderWith } from '../support/files.js';
import { SAVINGS } from '../support/savings.js';

const YAML = `name: tiny
released: 2026-01-02
files: [c/*.c]
probes:
  whole: { final: true, inputs: 5000 }
  part:
`;
const FILES = { 'c/a.c': '', 'probes/whole.c': '', 'probes/part.c': '' };
const load = (yaml, files = {}) => loadCorpus(folderWith({ 'corpus.yaml': yaml, ...FILES, ...files }));
const meaningOf = ({ folder: _, files, ...rest }) => ({ ...rest, files: files.map(({ saved: _, ...file }) => file) });

test('a probe is not final and has a million inputs, unless it says otherwise', async () => {
  expect((await load(YAML)).probes).toEqual([
    { name: 'whole', final: true, inputs: 5000 },
    { name: 'part', final: false, inputs: 1_000_000 },
  ]);
});

test.each([
  ['keys in other letter case', YAML.replace('name', 'Name').replace('probes', 'PROBES').replace('final', 'Final')],
  ['a date in words', YAML.replace('2026-01-02', 'January 2nd, 2026')],
  ['a number with separators', YAML.replace('5000', '5,000')],
  ['quoted values', YAML.replace('5000', '"5000"').replace('true', '"True"').replace('2026-01-02', '"2026-01-02"')],
  ['other spellings of a number', YAML.replace('5000', '5e3').replace('part:', 'part: { inputs: 1_000_000 }')],
  ['one pattern for a list', YAML.replace('[c/*.c]', 'c/*.c')],
  ['optional keys left empty', `${YAML}exclude:\ncflags:\n`],
])('a manifest with %s means the same', async (_, yaml) => {
  expect(meaningOf(await load(yaml))).toEqual(meaningOf(await load(YAML)));
});

const WRITTEN = {
  'corpus.yaml': `# Café\n${YAML.replace('c/*.c', 'c/*')}`,
  'c/a.c': '#define A 1 \\\n  + 2\n#include "rows.tbl"\n',
  'c/rows.tbl': 'ROW(1)\n',
  'include/config.h': '#define B\n',
  'probes/whole.c': '// é\n',
  'instruction.md': 'Mind\nthis.\n',
};

test.each(SAVINGS)('a corpus that was saved with %s is the same version', async (_, save) => {
  const saved = Object.fromEntries(Object.entries(WRITTEN).map(([path, text]) => [path, save(text)]));
  expect(meaningOf(await load('', saved))).toEqual(meaningOf(await load('', WRITTEN)));
});

test('our own files are found in any letter case', async () => {
  const plain = await load(YAML, { 'instruction.md': 'Mind.', 'seeds/whole/a': 'x' });
  const other = folderWith({ ...FILES, 'Corpus.YML': YAML, 'INSTRUCTION.md': 'Mind.', 'Seeds/whole/a': 'x' });
  expect(meaningOf(await loadCorpus(other))).toEqual(meaningOf(plain));
  await expect(load(YAML, { 'corpus.yml': YAML })).rejects.toThrow('has both corpus.yaml and corpus.yml');
});

test('data keeps its bytes, and so do the literals of C that is not UTF-8', async () => {
  const files = { 'c/a.c': Buffer.from('"é"\r\n', 'latin1'), 'c/data.txt': 'a\r\n', 'seeds/whole/a': '\ufeffa\r\n' };
  const corpus = await load(YAML.replace('c/*.c', 'c/*'), files);
  expect(corpus.files.slice(0, 2).map(({ content }) => content.toString('latin1'))).toEqual(['"é"\n', 'a\r\n']);
  expect(String(corpus.seeds[0].content)).toBe('\ufeffa\r\n');
});

test('the hash follows the C, the probes and the flags', async () => {
  const versions = [
    load(YAML),
    load(YAML, { 'c/a.c': ' ' }),
    load(YAML, { 'probes/part.c': ' ' }),
    load(`${YAML}cflags: [-DX]`),
  ];
  expect(new Set((await Promise.all(versions)).map(({ hash }) => hash)).size).toBe(4);
});

test.each([
  ['bad syntax', YAML.replace('[c/*.c]', '[c/*.c'), /corpus.yaml:\d: /],
  ['nothing in it', '', /corpus.yaml:1: the file must be a map/],
  ['a missing key', YAML.replace('released: 2026-01-02\n', ''), /released is missing/],
  [
    'a misspelt key',
    YAML.replace('inputs', 'input'),
    /corpus.yaml:5: probes.whole has the unknown key "input". The nearest is "inputs"/,
  ],
  ['an impossible date', YAML.replace('01-02', '02-31'), /corpus.yaml:2: released must be a date/],
  [
    'a date with two meanings',
    YAML.replace('2026-01-02', '01/02/2026'),
    /:2: released could be 2026-01-02 or 2026-02-01/,
  ],
  ['a key in two spellings', `${YAML}Name: again`, /corpus.yaml:7: Name is "name" again/],
  ['a count of zero', YAML.replace('5000', '0'), /corpus.yaml:5: probes.whole.inputs must be a whole number above 0/],
  ['a key given twice', `${YAML}name: again`, /corpus.yaml:7: .*unique/],
  ['no final probe', YAML.replace('true', 'false'), /probes must have one marked "final: true"/],
  ['a probe name that is no identifier', YAML.replace('part', 'a-b'), /probes.a-b must be an identifier/],
  ['a probe without a file', YAML.replace('part', 'other'), /there is no .*probes\/other.c/],
  ['patterns that match nothing', YAML.replace('c/*.c', 'src/*.c'), /No file in .* matches src\/\*.c/],
])('a manifest with %s is refused with the cause', async (_, yaml, message) => {
  await expect(load(yaml)).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(message) });
});

test('an unknown name is answered with the catalog', async () => {
  await expect(loadCorpus('zopfly')).rejects.toThrow(/no corpus "zopfly". The nearest is "zopfli".*wringer, zopfli/);
});

test('an unknown probe is answered with the nearest', async () => {
  const corpus = await load(YAML);
  expect(() => findProbes(corpus, ['whol'])).toThrow('no probe "whol". The nearest is "whole"');
});

test('C that is no corpus yet is answered with the command that makes one', async () => {
  const folder = folderWith({ 'text kit/src/a.c': '', 'notes/a.txt': '' });
  for (const path of [`${folder}/text kit`, `${folder}/text kit/src/a.c`])
    await expect(loadCorpus(path)).rejects.toThrow(`translate-eval corpus add '${path}' --out FOLDER`);
  await expect(loadCorpus(`${folder}/notes`)).rejects.toThrow(/it has no corpus.yaml.$/);
});

test('a folder in a printed command means that folder', () => {
  expect(['mine', 'my corpus', 'zopfli', '-x'].map(folderArgument)).toEqual([
    'mine',
    "'my corpus'",
    './zopfli',
    './-x',
  ]);
});
