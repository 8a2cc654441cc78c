import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { beforeAll, expect, test } from 'vitest';
import { diffOf } from '../../../authoring/audit/diff.js';
import { type Fault, faultyText, listFaults, textOf } from '../../../authoring/audit/faults.js';
import { analyse } from '../../../corpora/analysis/analyse.js';
import { stage } from '../../../corpora/compile.js';
import { loadCorpus } from '../../../corpora/corpus.js';
import { findToolchain } from '../../../system/toolchain.js';
import { corpusWith, folderWith } from '../../support/files.js';

const SOURCE = `#include <assert.h>
#include <stdio.h>
/* Größe */
#define MASK 0xffu /* low bits */
#define UNUSED 5
#define DRAIN(n) do { \\
  n >>= step; \\
} while (n)
static const int table[] = {${Array.from({ length: 100 }, (_, index) => index + 100)}};
int never_called(int n) { return n + UNUSED; }
int quiet(int n) {
  int spare[4];
  assert(n < 3);
  if (n > 4) fprintf(stderr, "%d", n + 1);
#if 0
  n = n * 2;
#endif
  return n;
}
int entry(int n, int step) {
  DRAIN(step);
  if (!n || step) n = table[n & MASK];
  return quiet(n);
}`;

async function faultsOf(source: string): Promise<Fault[]> {
  const probes = { entry: 'te_emit_int(p, "n", entry(1 + 2, 3));' };
  const corpus = await loadCorpus(corpusWith({ probes, header: 'int entry(int, int);', files: { 'c/a.c': source } }));
  return listFaults(corpus, await analyse(await stage(corpus, await findToolchain({}))));
}

let faults: Fault[];
beforeAll(async () => {
  faults = await faultsOf(SOURCE);
});

const editsIn = (name: string): string[] =>
  faults
    .filter((fault) => fault.function === name)
    .map(({ file, start, end, replacement }) => `${textOf(file).slice(start, end)} → ${replacement}`);

test('nothing is planted in asserts, logging, probes, or code that is not compiled or not called', () => {
  expect(new Set(faults.map((fault) => fault.function))).toEqual(new Set(['MASK', 'DRAIN', 'table', 'entry']));
});

test('operators, conditions and statements are edited', () => {
  expect(editsIn('entry')).toEqual([
    'DRAIN(step); → ;',
    '(!n || step) → (!(!n || step))',
    '|| → &&',
    '! → ',
    'n = table[n & MASK]; → ;',
    '& → |',
  ]);
});

test('macros are edited too, and stay on their continued lines', () => {
  expect(editsIn('MASK')).toEqual(['0xffu → 0x100u', '0xffu → 0xfeu']);
  expect(editsIn('DRAIN')).toContain('>>= → <<=');
  expect(editsIn('DRAIN')).toContain('do { \\\n  n >>= step; \\\n} while (n) → while (n) { \\\n  n >>= step; \\\n}');
});

test('a long table gets sixteen faults, from its first entry to its last', () => {
  const edits = editsIn('table');
  expect([edits.length, edits[0], edits.at(-1)]).toEqual([16, '100 → 101', '199 → 198']);
});

test('ids are unique, and outlast an edit elsewhere', async () => {
  const ids = faults.map(({ id }) => id);
  expect(new Set(ids).size).toBe(ids.length);
  const edited = await faultsOf(`\n\n${SOURCE.replace('  return n;', '  return n & 1;')}`);
  expect(edited.filter((fault) => fault.function !== 'quiet').map(({ id }) => id)).toEqual(ids);
});

test('every diff applies, and gives the faulty file', async () => {
  for (const fault of faults) {
    const cwd = folderWith({ 'a.c': SOURCE });
    await execa('git', ['apply'], { cwd, input: diffOf(fault) });
    expect(readFileSync(join(cwd, 'a.c'), 'latin1')).toBe(faultyText(fault));
  }
});
