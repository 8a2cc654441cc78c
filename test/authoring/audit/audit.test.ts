// @module-tag long
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { newCli } from '../../support/cli.js';
import { corpusWith } from '../../support/files.js';

// The probe never draws as much as LIMIT, and never emits the flag.
const HEADER =
  '#define LIMIT 900\nint clamp(int n);\nvoid lower(volatile int *flag);\nlong span(char *a, char *b);\nvoid dump(void);\n';
const SOURCE = `#include "project.h"
int clamp(int n) {
  return n < LIMIT ? n : LIMIT;
}
void lower(volatile int *flag) {
  while (*flag)
    *flag = !*flag;
}
long span(char *a, char *b) { return b - a; }
void nowhere(void);
void dump(void) { if (sizeof(int) == sizeof(char)) return nowhere(); }
`;
const PROBE = `int n = te_draw_int(p, "n", 0, 99);
char text[100];
te_emit_int(p, "clamped", clamp(n));
te_emit_int(p, "span", span(text, text + n));
lower(&n);
dump();`;

const cli = newCli();
const corpus = corpusWith({ probes: { weak: PROBE }, header: HEADER, files: { 'c/clamp.c': SOURCE } });

let audit: Awaited<ReturnType<typeof cli.json>>;
beforeAll(async () => {
  audit = await cli.json('corpus', 'audit', corpus, '--threads', '2');
});

const changedTo = (text) => audit.faults.find(({ diff }) => diff.includes(`\n+${text}\n`));

test('a weak probe lets faults survive, and the audit still exits with 0', () => {
  const survivors = audit.faults.filter(({ outcome }) => outcome === 'survived');
  expect(survivors.map(({ file, line }) => `${file}:${line}`)).toEqual(['project.h:1', 'project.h:1', 'clamp.c:6']);
  expect(audit).toMatchObject({ exitCode: 0, budget: [{ probe: 'weak', inputs: 2000, longest: null }] });
  expect(audit.raw).toMatchObject({ caught: 3, total: 6, share: 0.5 });
});

test('a wrong result and a hang are both caught', () => {
  expect(changedTo('  return !(n < LIMIT) ? n : LIMIT;').by).toEqual({ probe: 'weak', failure: 'mismatch' });
  expect(changedTo('    ;').by).toEqual({ probe: 'weak', failure: 'hang' });
});

test('faults that do not compile or link, or change no code, are dropped and counted', () => {
  expect(audit.dropped.map(({ line, kind, why }) => `${line} ${kind} ${why}`).sort()).toEqual([
    '11 negation does-not-compile',
    '11 relational does-not-compile',
    '3 relational same-as-original',
    '9 arithmetic does-not-compile',
  ]);
  expect(audit.faults.length + audit.dropped.length).toBe(audit.possible);
});

test('a smaller sample on one thread is the start of the same audit', async () => {
  const { faults } = await cli.json('corpus', 'audit', corpus, '--threads', '1', '--sample', '2');
  expect(faults).toEqual(audit.faults.slice(0, 2));
});

test('listed equivalents leave the second share, and untrue entries are flagged', async () => {
  const [listed, unlisted, caught] = [
    changedTo('#define LIMIT 901'),
    changedTo('#define LIMIT 899'),
    changedTo('  return !(n < LIMIT) ? n : LIMIT;'),
  ].map(({ id }) => id);
  writeFileSync(join(corpus, 'equivalent.yaml'), `${listed}: Never drawn.\n${caught}: Untrue.\n0000000000: Gone.\n`);
  const only = [listed, unlisted, caught].flatMap((id) => ['--only', id]);
  const { stdout, exitCode } = await cli('corpus', 'audit', corpus, ...only, '--min', '51');
  expect(stdout).toContain(`${listed} survived at project.h:1 in LIMIT (constant)\nlisted as equivalent: Never drawn.`);
  expect(stdout).toContain('-#define LIMIT 900\n+#define LIMIT 899\n');
  expect(stdout).toContain(`${caught} in equivalent.yaml was caught`);
  expect(stdout).toContain('0000000000 in equivalent.yaml is stale');
  expect(stdout).toContain('caught 1 of 3 (33%), and 1 of 2 (50%) without listed equivalents');
  expect(exitCode).toBe(1);
});

test('an unknown id exits with 2', async () => {
  expect(await cli.json('corpus', 'audit', corpus, '--only', 'nope')).toMatchObject({
    exitCode: 2,
    error: expect.stringContaining('no fault "nope"'),
  });
});
