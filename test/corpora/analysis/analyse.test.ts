import { beforeAll, expect, test } from 'vitest';
import { analyse } from '../../../corpora/analysis/analyse.js';
import { stage } from '../../../corpora/compile.js';
import { loadCorpus } from '../../../corpora/corpus.js';
import { findToolchain } from '../../../system/toolchain.js';
import { corpusWith, folderWith } from '../../support/files.js';

const header = `#define API(name) lib_##name
#define TWICE(x) (helper(x) + helper(x))
#ifdef __cplusplus
#define GROW(x) not_compiled(x)
#else
#define GROW(/* int */ x) \\
  /* A comment in a macro. */ \\
  other(x)
#endif
typedef enum { FIRST, SECOND } kind;
struct entry { kind kind; int (*run)(int); };
/* Runs an entry. */
int dispatch(int index);
int unrelated(void);
static inline int in_header(int x) { return x; }
`;

const a = `#include "project.h"
static int helper(int x) { return x + 1; }
static int other(int x) { return x - 1; }
static const struct entry TABLE[] = { { FIRST, other } };

/* A comment
   of two lines. */
int
dispatch(int index) {
  // Not executable.

  return TABLE[index].run(index);
}
int through_macro(int x) { return TWICE(x); }
int (*pointer(void))(int) { return helper; }
int shadows(int other) { return other; }
int API(wrapped)(int x) {
  return in_header(x);
}
int grows(int x) { return GROW(x); }
#if 0
int not_compiled(void) { return 0; }
#endif
`;

const b = `/* caf\xe9 */\r\n${'/* A long file. */\r\n'.repeat(3000)}static int helper(int x) { return x; }\r\nint old_style(x) int x; { return helper(x); }\r\n`;

const made = `#include "project.h"
static int first_step(int x) { return x; }
static int second_step(int x) { return x; }
#define CALLER(which) \\
  int call_##which(int x) { return which##_step(x); }
CALLER(first)
CALLER(second)
`;

const cases = Array.from(
  { length: 1000 },
  (_, n) => `    case ${n}:\n      return ${n === 999 ? 'pointer()(x)' : n};\n`,
);
const huge = `int (*pointer(void))(int);\nint huge(int x) {\n  switch (x) {\n${cases.join('')}  }\n  return -1;\n}\n`;

const single = `int single(int x);
#ifdef SINGLE_IMPLEMENTATION
static int inner(int x) { return x; }
int single(int x) { return inner(x); }
#endif
`;

const SINGLE_PROBE = `#define SINGLE_IMPLEMENTATION
#include "single.h"
#include "te_probe.h"
void probe_single(te_probe *p) { single(0); }
`;

let analysis: Awaited<ReturnType<typeof analyse>>;
beforeAll(async () => {
  const files = { 'c/a.c': a, 'c/b.c': Buffer.from(b, 'latin1'), 'c/huge.c': huge, 'c/made.c': made };
  const corpus = await loadCorpus(corpusWith({ header, files, probes: { all: 'dispatch(0);' } }));
  analysis = await analyse(await stage(corpus, await findToolchain()));
});
const functionOf = (id) => analysis.functions.find((each) => each.id === id);

test('the functions are those that clang compiled, by their real names', () => {
  expect(analysis.functions.map(({ id }) => id)).toEqual([
    ...['helper', 'other', 'dispatch', 'through_macro', 'pointer', 'shadows', 'lib_wrapped', 'grows'].map(
      (name) => `a.c:${name}`,
    ),
    'b.c:helper',
    'b.c:old_style',
    'huge.c:huge',
    ...['first_step', 'second_step', 'call_first', 'call_second'].map((name) => `made.c:${name}`),
    'project.h:in_header',
    'probes/all.c:probe_all',
  ]);
});

test('a function spans its comment, and only its executable lines count', () => {
  expect(functionOf('a.c:dispatch')).toMatchObject({ firstLine: 6, lastLine: 13, lines: [9, 12, 13] });
});

test('a function of 2,000 lines has them all', () => {
  expect(functionOf('huge.c:huge').lines).toHaveLength(2005);
});

test('lines are counted rightly after CRLF and Latin-1, in an old-style definition', () => {
  expect(functionOf('b.c:old_style')).toMatchObject({ firstLine: 3003, lines: [3003] });
});

test("a header-only library's functions are the project's, though only a probe compiles them", async () => {
  const folder = folderWith({
    'corpus.yaml': 'name: single\nreleased: 2026-01-01\nfiles: [single.h]\nprobes: { single: { final: true } }',
    'single.h': single,
    'probes/single.c': SINGLE_PROBE,
  });
  const { functions } = await analyse(await stage(await loadCorpus(folder), await findToolchain()));
  expect(functions).toMatchObject([
    { id: 'single.h:inner', role: 'project', lines: [3] },
    { id: 'single.h:single', role: 'project', calls: ['single.h:inner'] },
    { id: 'probes/single.c:probe_single', role: 'probe', calls: ['single.h:single'] },
  ]);
});

test.each([
  ['a table of function pointers', 'a.c:dispatch', ['a.c:other']],
  ['a macro', 'a.c:through_macro', ['a.c:helper']],
  ['a macro with comments', 'a.c:grows', ['a.c:other']],
  ['an address that is taken', 'a.c:pointer', ['a.c:helper']],
  ['a header', 'a.c:lib_wrapped', ['project.h:in_header']],
  ["a static function's own file", 'b.c:old_style', ['b.c:helper']],
  ['a name that a macro pasted into the function that it made', 'made.c:call_second', ['made.c:second_step']],
  ['the last of 2,000 lines', 'huge.c:huge', ['a.c:pointer']],
  ['a probe', 'probes/all.c:probe_all', ['a.c:dispatch']],
  ['no variable that hides a function', 'a.c:shadows', []],
])('the call graph follows %s', (_, id, calls) => {
  expect(functionOf(id).calls).toEqual(calls);
});

test('a function uses the globals, types and macros that it needs, however indirectly', () => {
  const used = (id) =>
    functionOf(id)
      .uses.map((index) => analysis.declarations[index])
      .map(({ kind, names }) => `${kind} ${names}`);
  expect(used('a.c:dispatch')).toEqual(['global TABLE', 'type FIRST,SECOND,kind', 'type entry', 'prototype dispatch']);
  expect(used('a.c:through_macro')).toEqual(['macro TWICE']);
});

test('of two definitions only the compiled one is used, and it is whole', () => {
  const used = functionOf('a.c:grows').uses.map((index) => analysis.declarations[index]);
  expect(used).toMatchObject([{ names: ['GROW'], firstLine: 6, lastLine: 8 }]);
});
