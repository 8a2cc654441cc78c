import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { catalogNames, corpusFolder, MANIFEST_FILE } from '../../corpora/catalog.js';
import { readManifest } from '../../corpora/manifest.js';

test.each(catalogNames())('%s has its probes, licence, date and difficulty, and pins what it fetches', async (name) => {
  const folder = corpusFolder(name);
  const manifest = await readManifest(join(folder, MANIFEST_FILE));
  const text = expect.any(String);
  expect(manifest).toMatchObject({ name, license: text, released: text, difficulty: text });
  if (manifest.source) expect(manifest.source).toMatchObject({ debian: text, sha256: text });

  const written = readdirSync(join(folder, 'probes')).filter((file) => file.endsWith('.c'));
  expect(written.map((file) => file.slice(0, -2)).sort()).toEqual(Object.keys(manifest.probes).sort());
});
