import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { jsonSchemas } from '../../scripts/json-schemas.js';
import { packageRoot } from '../../system/paths.js';

const read = (path) => readFileSync(join(packageRoot, path), 'utf8');
const published = Object.fromEntries(
  readdirSync(join(packageRoot, 'schemas')).map((name) => [name, JSON.parse(read(`schemas/${name}`))]),
);
const ajv = new Ajv({ schemas: published, strictTypes: false });
const errorsOf = (kind, data) => (ajv.validate(`${kind}.schema.json`, data) ? '' : ajv.errorsText());

/** What an example that shows only a few keys is added to. */
const SMALLEST = {
  corpus: { name: 'a', released: '2026-01-02', files: 'a.c', probes: { all: { final: true } } },
  batch: { name: 'a', corpora: 'zopfli' },
  models: {},
  equivalent: {},
};

test('the published schemas are current: `npm run schemas` writes them', () => {
  expect(published).toEqual(jsonSchemas());
});

test.each(['corpus', 'equivalent'])("each of the catalog's %s.yaml is accepted", (kind) => {
  const paths = globSync(`corpora/catalog/*/${kind}.yaml`, { cwd: packageRoot });
  expect(paths.length).toBeGreaterThan(0);
  expect(paths.map((path) => path + errorsOf(kind, parse(read(path))))).toEqual(paths);
});

test("each of the manual's examples, but for Prometheus's, is accepted as one kind of file", () => {
  const pages = globSync(['README.md', 'docs/*.md'], { cwd: packageRoot }).map(read).join('\n');
  const examples = [...pages.matchAll(/^```yaml\n(?!scrape_configs)(.*?)^```/gms)].map(([, yaml]) =>
    parse(yaml.replace(/\w+…/g, (start) => start.slice(0, -1).padEnd(64, 'f'))),
  );
  const isAccepted = (example) =>
    Object.entries(SMALLEST).some(([kind, smallest]) => !errorsOf(kind, { ...smallest, ...example }));
  expect(examples.length).toBeGreaterThan(0);
  expect(examples.filter((example) => !isAccepted(example))).toEqual([]);
});

test.each([
  ['corpus', { relesed: '2026-01-02' }, 'additional properties'],
  ['corpus', { files: undefined }, "required property 'files'"],
  ['corpus', { probes: { all: { inputs: 0 } } }, 'inputs must be >= 1'],
  ['batch', { name: undefined }, "required property 'name'"],
  ['batch', { agents: ['lop'] }, 'allowed values'],
  ['batch', { repeats: 'many' }, 'repeats must match pattern'],
  ['models', { mine: { temperature: 3 } }, 'temperature must be <= 2'],
  ['equivalent', { '3f9c01d2ab': '' }, 'fewer than 1 characters'],
])('a %s file with %j is marked', (kind, slip, error) => {
  expect(errorsOf(kind, { ...SMALLEST[kind], ...slip })).toContain(error);
});
