// @module-tag long
import { beforeAll, expect, test } from 'vitest';
import { describeCheck } from '../../../cli/views/check.js';
import { newCli } from '../../support/cli.js';
import { corpusWith, fixture } from '../../support/files.js';

const LIBRARY = `#include <stdlib.h>
#include "project.h"
int classify(int n) {
  if (n == 7) {
    n++;
    abort();
  }
  if (n > 1000) {
    n--;

    return n;
  }
  return n >= 0 && n < 20;
}
`;

const ANY = 'int64_t n = te_draw_int(p, "n", 0, 1LL << 40);';

const UNFIT = {
  counter: `static int calls; ${ANY} te_emit_int(p, "n", n + calls++);`,
  address: 'int local; te_emit_int(p, "at", (int64_t)&local);',
  seconds: 'long time(long *); te_emit_int(p, "now", time(NULL));',
  pid: 'te_emit_int(p, "pid", getpid());',
  optimised: `int n = te_draw_int(p, "n", 2, 2);
#ifdef __OPTIMIZE__
n = 9;
#endif
te_emit_int(p, "n", n);`,
  overflow: 'volatile char *four = malloc(4); te_emit_int(p, "past", four[4]); free((void *)four);',
  skips: 'te_skip(p);',
  silent: ANY,
  narrow: 'te_emit_int(p, "length", te_draw_bytes(p, "in", 1).len);',
  dear: `size_t length = te_draw_bytes(p, "in", 3000).len;
for (size_t i = 0; i < length / 8; i++) { void *volatile table = malloc(1 << 20); free(table); }
te_emit_int(p, "pages", length >> 11);`,
  constant: `${ANY} te_emit_int(p, "one", 1);`,
  classes: 'te_emit_int(p, "class", classify(te_draw_int(p, "n", 0, 63)));',
};

let check: Awaited<ReturnType<ReturnType<typeof newCli>['json']>>;
beforeAll(async () => {
  const files = { 'c/classify.c': LIBRARY, 'c/unused.c': 'int unused(int n) {\n  return n ? 3 : 4;\n}\n' };
  check = await newCli().json('corpus', 'check', corpusWith({ probes: UNFIT, header: 'int classify(int n);', files }));
});

const probe = (name) => check.probes.find((each) => each.name === name);
const findings = (name) => probe(name).findings.map(({ level, kind }) => `${level} ${kind}`);

test('an unfit corpus exits with 1, and the probes to mend are named', () => {
  expect(check).toMatchObject({ exitCode: 1, fit: false });
  expect(describeCheck(check)).toContain('not fit: mend address, seconds, pid, optimised, overflow, skips, silent');
});

test.each(['address', 'seconds', 'pid'])('the result of %s varies, and two values show it', (name) => {
  const [{ level, kind, witness }] = probe(name).findings;
  expect([level, kind]).toEqual(['failure', 'varies']);
  expect(witness.difference.first.value).not.toBe(witness.difference.second.value);
});

test('state between calls is only a note', () => {
  expect(findings('counter')).toEqual(['note keeps-state']);
});

test('a difference between -O2 and -O0 comes with its input', () => {
  expect(findings('optimised')).toEqual(['failure optimisation']);
  expect(describeCheck(check)).toContain('n = 2\n    n (emit 1)   -O2 9   -O0 2');
});

test('frequent misbehaviour fails with its reason, and rare misbehaviour is only counted', () => {
  expect(findings('overflow')).toEqual(['failure misbehaves']);
  expect(probe('overflow').sample).toMatchObject({ inputs: 0, exclusions: { 'heap-buffer-overflow': 64 } });
  expect(findings('classes')).toEqual([]);
  expect(Object.keys(probe('classes').sample.exclusions)).toEqual(['an abort or a failed assertion']);
});

test('a probe that only skips or emits nothing fails', () => {
  expect(findings('skips')).toEqual(['failure only-skips']);
  expect(findings('silent')).toEqual(['failure emits-nothing']);
});

test('one result is a warning, unless inputs too long for the sample have another', () => {
  expect(findings('constant')).toEqual(['warning one-result']);
  expect(findings('dear')).toEqual([]);
});

test('few distinct inputs are a warning, unless they are all that there are', () => {
  expect(findings('narrow')).toEqual(['warning few-distinct']);
  expect(probe('classes').variety).toEqual({ inputs: 63, distinct: 63, exhaustive: true });
});

test('coverage lists what no input reaches, what only excluded ones do, and files that are never linked', () => {
  expect(check.coverage).toMatchObject({ lines: { reached: 5, total: 14 }, branches: { reached: 5, total: 10 } });
  expect(describeCheck(check)).toContain(
    'classify.c classify: lines 9-12; only excluded inputs reach 5-7; never true at 4:7, 8:7; never false at 13:10',
  );
  expect(describeCheck(check)).toContain('unused.c unused: lines 1-3');
});

test('a fit corpus exits with 0', async () => {
  const { exitCode, stdout } = await newCli()('corpus', 'check', fixture('varint'));
  expect(stdout).toMatch(/all +14\/14 +100% +6\/6 +100%\n\nvarint is fit$/);
  expect(exitCode).toBe(0);
});

test('C that does not build exits with 2', async () => {
  const broken = await newCli().json('corpus', 'check', corpusWith({ probes: { broken: 'not C' } }));
  expect(broken).toMatchObject({ exitCode: 2, error: expect.stringContaining('does not build') });
});
