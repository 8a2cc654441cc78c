import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readFunctions } from '../../../authoring/add/api/functions.js';
import { findSources } from '../../../authoring/add/sources/sources.js';
import { stageDraft } from '../../../authoring/add/staging.js';
import { findToolchain } from '../../../system/toolchain.js';
import { folderWith } from '../../support/files.js';

const toolchain = await findToolchain();
const sourcesOf = (files, options = {}) => findSources(folderWith(files), toolchain, options);
const reasonsOf = ({ leftOut }) => Object.fromEntries(leftOut.map(({ file, reason }) => [file, reason]));

/** Compiles them as a corpus does. */
async function publicFunctions(sources) {
  const staged = await stageDraft({ name: 'x', released: '2020-01-01', sources, probes: [] }, toolchain);
  return (await readFunctions(staged)).flatMap(({ name, isPublic }) => (isPublic ? name : [])).sort();
}

const MAIN = 'int main(void) { return 0; }';

test('a database from another machine gives the flags, in both of its forms', async () => {
  const sources = await sourcesOf({
    'build/compile_commands.json': JSON.stringify([
      {
        directory: '/old/lib/build',
        file: '../src/a.c',
        command: `cc -I ../inc '-DWHO="a b"' -O2 -o a.o -c ../src/a.c`,
      },
      { directory: '..', file: 'src/b.c', arguments: ['cc', '-D', 'N=2', '-include', 'inc/lib/string.h', 'src/b.c'] },
    ]),
    'inc/lib/string.h': '#include <string.h>\nint a(void); int b(void);',
    'src/a.c': '#include <lib/string.h>\nint a(void) { size_t n = strlen(WHO); return n; }',
    'src/b.c': 'int b(void) { return N + sizeof(size_t); }',
    'src/windows.c': '#include <windows.h>',
  });
  expect(sources).toMatchObject({ buildSystem: 'compile_commands.json', cflags: ['-DWHO="a b"', '-DN=2'] });
  expect(reasonsOf(sources)).toEqual({ 'src/windows.c': 'the build does not compile it' });
  expect(await publicFunctions(sources)).toEqual(['a', 'b']);
});

test('a project that was saved on Windows is found, and keeps its bytes', async () => {
  const utf16 = (text) => Buffer.from(`\ufeff${text}`, 'utf16le');
  const files = {
    'a.c': Buffer.from('\ufeff#include "a.h"\r\nint a(void) { return N; }\r\n'),
    'a.h': utf16('int a(void);\r\n'),
  };
  const database = utf16('[{ "file": "a.c", "command": "cc -DN=2 -c a.c" }]');
  const sources = await sourcesOf({ ...files, 'compile_commands.json': database });
  expect(sources).toMatchObject({ buildSystem: 'compile_commands.json', cflags: ['-DN=2'], files });
  expect(await publicFunctions(sources)).toEqual(['a']);
});

const CMAKE = {
  'CMakeLists.txt': `cmake_minimum_required(VERSION 3.10)
    project(lib)
    set(N 7)
    configure_file(config.h.in config.h)
    add_library(lib a.c)
    target_include_directories(lib PRIVATE \${CMAKE_BINARY_DIR})
    add_executable(check tests/check.c)`,
  'config.h.in': '#define N @N@\n',
  'a.c': '#include "config.h"\nint a(void) { return N; }',
  'tests/check.c': MAIN,
};

test("CMake's generated header is kept, and its tests are not", async () => {
  const sources = await sourcesOf(CMAKE);
  expect(String(sources.generated['config.h'])).toBe('#define N 7\n');
  expect([sources.buildSystem, Object.keys(sources.files), sources.main]).toEqual(['CMake', ['a.c'], undefined]);
});

test('without CMake, it says how to get it', async () => {
  vi.stubEnv('PATH', folderWith());
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(sourcesOf(CMAKE)).rejects.toThrow(/needs the header config\.h.*has no cmake.*[Ii]nstall/s);
});

test('configure and make run on a copy, and can write nowhere else', async () => {
  const outside = folderWith();
  const folder = folderWith({
    configure: `echo '#define N 7' > config.h; cp Makefile.in Makefile; touch ${outside}/mark; true`,
    'Makefile.in': 'all:\n\techo "int table = 3;" > table.c\n\tcd src && gcc -Werror -I.. -DM=1 -c a.c ../table.c\n',
    'src/a.c': '#include "config.h"\nextern int table;\n#include "part.c"',
    'src/part.c': 'int a(void) { return N + M + table; }',
  });
  const sources = await findSources(folder, toolchain);
  expect([sources.buildSystem, Object.keys(sources.generated)]).toEqual(['configure', ['config.h', 'table.c']]);
  expect(await publicFunctions(sources)).toEqual(['a']);
  expect(readdirSync(folder).sort()).toEqual(['Makefile.in', 'configure', 'src']);
  expect(existsSync(join(outside, 'mark'))).toBe(false);
});

const FOLDER = {
  'main.c': 'int a(void); int main(void) { return a(); }',
  'other.c': MAIN,
  'a.c': 'int lent(void); static int inner(void) { return lent(); } int a(void) { return inner(); }',
  'b.c': 'inline int twice(int x) { return 2 * x; } int b(int x) { return twice(x); }',
  'png.c': 'int png_read(void); int load(void) { return png_read(); }',
  'fuzzer.c': 'int LLVMFuzzerTestOneInput(void) { return 0; }',
  'examples/first.c': MAIN,
  'vendor/lent.c': 'int lent(void) { return 1; }',
  'vendor/spare.c': 'int spare(void) { return 1; }',
};

test('a folder gives one program, and says why each other file is left out', async () => {
  const sources = await sourcesOf(FOLDER);
  expect([sources.main, Object.keys(sources.files)]).toEqual(['main.c', ['a.c', 'b.c', 'main.c', 'vendor/lent.c']]);
  expect(reasonsOf(sources)).toEqual({
    'other.c': 'it is another program than main.c',
    'png.c': expect.stringContaining('png_read, from a library'),
    'fuzzer.c': expect.stringContaining('a fuzzer'),
    'examples/first.c': expect.stringContaining('an example'),
    'vendor/spare.c': 'nothing needs it',
  });
  expect((await sourcesOf(FOLDER, { main: 'other.c' })).main).toBe('other.c');
});

test('one function brings only what it needs', async () => {
  expect(Object.keys((await sourcesOf(FOLDER, { function: 'inner' })).files)).toEqual(['a.c', 'vendor/lent.c']);
  await expect(sourcesOf(FOLDER, { function: 'absent' })).rejects.toThrow('defines a function "absent"');
});

test("a function that is not found is answered with the nearest, and only with the build's own obstacles", async () => {
  const files = { Makefile: 'all:\n\tcc -DPOLY=7 -c a.c\n', 'a.c': 'int tk_slug(void) { return POLY; }' };
  await expect(sourcesOf(files, { function: 'tk_slgu' })).rejects.toMatchObject({
    message: 'No C of this project defines a function "tk_slgu". The nearest is "tk_slug".',
  });
  const more = { ...files, 'b.c': 'int lent(void); int unbuilt(void) { return lent(); }' };
  await expect(sourcesOf(more, { function: 'unbuilt' })).rejects.toMatchObject({
    message: expect.stringMatching(/^No usable C .* "unbuilt"\.\n +b\.c: it needs lent, [^\n]*$/),
  });
});

test('header-only libraries have functions, inline or behind a macro', async () => {
  const sources = await sourcesOf({
    'small.h': 'static inline int small(int x) { return x; }',
    'big.h':
      'int big(int x);\n#ifdef BIG_IMPLEMENTATION\nstatic int inner(void) { return 1; }\nint big(int x) { return inner(); }\n#endif',
    'test.c': `#include "small.h"\n${MAIN}`,
  });
  expect(await publicFunctions(sources)).toEqual(['big', 'small']);
});
