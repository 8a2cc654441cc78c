import { expect, test } from 'vitest';
import { loadCorpus } from '../../corpora/corpus.js';
import { hashFiles } from '../../system/files.js';
import { folderWith } from '../support/files.js';

const corpus = (yaml) =>
  folderWith({
    'corpus.yaml': `name: tiny\nreleased: 2026-01-02\nprobes: { all: { final: true } }\n${yaml}`,
    'c/a.c': '',
    'c/b.c': '',
    'probes/all.c': '',
  });
const refusal = (message) => ({ name: 'InputError', message: expect.stringMatching(message) });

test('an unknown waiver is refused with the nearest', async () => {
  await expect(loadCorpus(corpus('files: c/*\nwaive: [shift-exponant]'))).rejects.toMatchObject(
    refusal(/corpus.yaml:5: waive.0 .*"shift-exponant". The nearest is "shift-exponent"/),
  );
});

test('a sanitizer, a check and a kind of report can each be waived', async () => {
  const waive = ['undefined', 'memory', 'alignment', 'invalid-shift-exponent', 'memcpy-param-overlap'];
  expect((await loadCorpus(corpus(`files: c/*\nwaive: [${waive}]`))).waive).toEqual(waive);
});

test.each(['c/absent.c', 'c'])('the path %s under files is refused, since it names no file', async (path) => {
  await expect(loadCorpus(corpus(`files: [c/*.c, ${path}]`))).rejects.toMatchObject(
    refusal(`lists "${path}", but .* has no such file`),
  );
});

test('a glob may match nothing, and a path may be excluded again', async () => {
  const { files } = await loadCorpus(corpus('files: [./c/a.c, c/b.c, c/*.h]\nexclude: c/b.c'));
  expect(files.map(({ name }) => name)).toEqual(['a.c', 'probes/all.c']);
});

test('a source with no origin is refused with the cause, until a folder has supplied it', async () => {
  const project = { 'only.c': 'int from_a_folder;' };
  const folder = corpus(`files: only.c\nsource: { sha256: ${hashFiles(project)} }`);
  await expect(loadCorpus(folder)).rejects.toMatchObject(refusal(/neither "debian" nor "git".*--from/s));
  await loadCorpus(folder, { from: folderWith(project) });
  expect((await loadCorpus(folder)).files[0].name).toBe('only.c');
});
