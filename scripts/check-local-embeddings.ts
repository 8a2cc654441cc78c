// Installs the optional package by the line that users are given, and tries the real model. It downloads 0.3 GB, so it
// is a step of CI and no part of `npm test`.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { execa } from 'execa';
import { embedderFor } from '../agent/embeddings/embedder.js';
import { installLine } from '../agent/embeddings/transformers.js';
import { sum } from '../system/collections.js';
import { scratchFolder } from '../system/files.js';

const FILLER = 'total += values[index] * scale; '.repeat(100);

const TEXTS = [
  'size_t length(const char *s) { size_t n = 0; while (s[n]) n++; return n; }',
  'size_t string_length(const char *text) { size_t i = 0; while (text[i] != 0) i++; return i; }',
  'void close_socket(struct peer *peer) { shutdown(peer->fd, SHUT_RDWR); }',
  `void sum(void) { ${FILLER} return 1; }`,
  `void sum(void) { ${FILLER} return 2; }`,
];

using scratch = scratchFolder();
for (const name of ['XDG_DATA_HOME', 'HF_HUB_CACHE', 'TRANSLATE_EVAL_CACHE'])
  process.env[name] = join(scratch.path, name);
await execa(installLine(), { shell: true, stdio: 'inherit', env: { npm_config_loglevel: 'error' } });

const fromHub = await embed(undefined);
const similarity = (a: number, b: number): number =>
  sum((fromHub[a] ?? []).map((value, index) => value * (fromHub[b]?.[index] ?? 0)));
assert.equal(fromHub[0]?.length, 384);
assert.ok(similarity(0, 1) > similarity(0, 2) + 0.3, 'functions that do the same are near each other');
assert.notDeepEqual(fromHub[3], fromHub[4], 'the end of a long function counts');
assert.deepEqual(await embed(join(scratch.path, 'HF_HUB_CACHE/transformers.js/Xenova/all-MiniLM-L6-v2')), fromHub);
console.log('The local model installs and embeds, by its hub name and from a folder.');

async function embed(embeddingModel: string | undefined): Promise<number[][]> {
  const embedder = await embedderFor({ embeddingModel });
  const items = TEXTS.map((text) => ({ text }));
  return (await embedder.embed(items, () => {})).map(({ embedding }) => embedding);
}
