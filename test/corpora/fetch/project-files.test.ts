import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { execa } from 'execa';
import { expect, test, vi } from 'vitest';
import { loadCorpus } from '../../../corpora/corpus.js';
import { sha256 } from '../../../system/hash.js';
import { folderWith } from '../../support/files.js';

let projects = 0;

/** A tagged repository, and the hash of its chosen files as the shell works it out. */
async function upstream() {
  const folder = folderWith({
    'src/a.c': `int a = ${projects++};\n`,
    'src/B.c': 'int b;\n',
    'src/main.c': '',
    README: '',
  });
  const sh = execa({ cwd: folder, shell: true });
  await sh`git init -q && git add . && git -c user.name=test -c user.email=test@example.invalid commit -qm one && git tag v1`;
  return { folder, sh, hash: (await sh`sha256sum src/B.c src/a.c | sha256sum`).stdout.slice(0, 64) };
}

const pinned = (source) =>
  folderWith({
    'corpus.yaml': `name: far\nreleased: 2020-01-01\nsource: ${JSON.stringify(source)}\nfiles: [src/*.c]\nexclude: [src/main.c]\nprobes: { all: { final: true } }`,
    'probes/all.c': '',
  });
const namesIn = ({ files }) => files.map(({ name }) => name);
const FILES = ['B.c', 'a.c', 'probes/all.c'];

test('the C comes from git once, and from the cache after that', async () => {
  const { folder, hash } = await upstream();
  const corpus = pinned({ git: { url: folder, ref: 'v1' }, sha256: hash });
  expect(namesIn(await loadCorpus(corpus))).toEqual(FILES);
  rmSync(folder, { recursive: true });
  expect(namesIn(await loadCorpus(corpus))).toEqual(FILES);
});

test('a hash that differs is refused with both hashes, every time', async () => {
  const { folder, hash } = await upstream();
  const corpus = pinned({ git: { url: folder, ref: 'v1' }, sha256: '0'.repeat(64) });
  const refusal = { name: 'InputError', message: expect.stringMatching(`${hash}.* pins 0{64}`) };
  await expect(loadCorpus(corpus)).rejects.toMatchObject(refusal);
  await expect(loadCorpus(corpus)).rejects.toMatchObject(refusal);
});

test('a source that is not pinned gets the line that pins it', async () => {
  const { folder, hash } = await upstream();
  await expect(loadCorpus(pinned({ git: { url: folder, ref: 'v1' } }))).rejects.toThrow(`sha256: ${hash}`);
});

test('where nothing can be fetched, a folder that the user names will do', async () => {
  const { folder, hash } = await upstream();
  const corpus = pinned({ git: { url: folder, ref: 'no-such-tag' }, sha256: hash });
  await expect(loadCorpus(corpus)).rejects.toMatchObject({
    name: 'EvaluatorError',
    message: expect.stringMatching(/no-such-tag.*--from/s),
  });
  await loadCorpus(corpus, { from: folder });
  expect(namesIn(await loadCorpus(corpus))).toEqual(FILES);
});

test("apt gives the upstream tarball from any revision, by way of the machine's deb entries, and needs no patches", async () => {
  const { sh, hash } = await upstream();
  const repository = folderWith({ 'parts/none': '' });
  const tarball = 'far_1.0.orig.tar.gz';
  await sh`git archive --prefix=far-1.0/ -o ${repository}/${tarball} v1`;
  const bytes = readFileSync(`${repository}/${tarball}`);
  const entry = `Package: far\nBinary: far\nVersion: 1.0-2build1\nDirectory: .\nChecksums-Sha256:\n ${sha256(bytes)} ${bytes.length} ${tarball}\n ${'0'.repeat(64)} 1 far_1.0-2build1.debian.tar.xz\n`;
  writeFileSync(`${repository}/Sources`, entry);
  writeFileSync(`${repository}/list`, `deb [trusted=yes] copy:${repository} ./\n`);
  writeFileSync(
    `${repository}/conf`,
    `Dir::Etc::SourceList "${repository}/list"; Dir::Etc::SourceParts "${repository}/parts";`,
  );
  vi.stubEnv('APT_CONFIG', `${repository}/conf`);

  expect(namesIn(await loadCorpus(pinned({ debian: 'far=1.0-1', sha256: hash })))).toEqual(FILES);
  await expect(loadCorpus(pinned({ debian: 'far=2.0-1', sha256: '1'.repeat(64) }))).rejects.toThrow(
    'apt has only 1.0-2build1',
  );
});

test('a checkout with CRLF matches the pin of the files with LF', async () => {
  const { hash } = await upstream();
  const from = folderWith({ 'src/a.c': `int a = ${projects - 1};\r\n`, 'src/B.c': '\ufeffint b;\r\n' });
  expect(namesIn(await loadCorpus(pinned({ sha256: hash }), { from }))).toEqual(FILES);
});
