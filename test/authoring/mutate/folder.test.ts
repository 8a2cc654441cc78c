import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { variantFiles } from '../../../authoring/mutate/folder.js';

const corpusOf = (path, name, text) => ({
  name: 'pack',
  cflags: [],
  variant: { of: 'pack', hash: '0', operators: ['disguise-files'], seed: 0 },
  files: [{ path, name, role: 'project', content: Buffer.from(text) }],
});

test("a variant holds its own C, and a workload goes on taking the original's text", () => {
  const manifest = `
name: pack
source: { debian: pack=1 }
files: [lib/*.c]
exclude: [lib/main.c]
unknown: { kept: 007 }
workloads:
  source: { probe: pack, draws: { in: { file: [pack.c, seeds/pack/a], size: 9 }, name: pack.c } }`;
  const belongings = { 'corpus.yaml': Buffer.from(manifest), 'seeds/pack/a': Buffer.from('seed') };
  const files = variantFiles(corpusOf('lib/pack.c', 'pack.c', 'old'), corpusOf('x/y.c', 'y.c', 'new'), belongings);

  const { 'corpus.yaml': written, ...others } = files;
  expect(Object.entries(others).map(([path, content]) => `${path}: ${content}`)).toEqual([
    'seeds/pack/a: seed',
    'workloads/lib/pack.c.txt: old',
    'x/y.c: new',
  ]);
  const { workloads, ...keys } = parse(String(written), { schema: 'failsafe' });
  expect(keys).toMatchObject({ files: ['x/y.c'], unknown: { kept: '007' } });
  expect(Object.keys(keys)).not.toContain('source');
  expect(Object.keys(keys)).not.toContain('exclude');
  expect(workloads.source.draws).toEqual({
    in: { file: ['workloads/lib/pack.c.txt', 'seeds/pack/a'], size: '9' },
    name: 'pack.c',
  });
});
