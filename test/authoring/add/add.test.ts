import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { newCli } from '../../support/cli.js';
import { candidateWith, folderWith } from '../../support/files.js';
import { modelServer } from '../../support/model-server.js';

const cli = newCli();
const SLOW = { timeout: 900_000, tags: 'long' };

async function add(source, ...flags) {
  const out = join(folderWith(), 'corpus');
  const read = (path) => readFileSync(join(out, path), 'utf8');
  return { ...(await cli.json('corpus', 'add', source, '--out', out, ...flags)), out, read };
}

test(
  'a tag of a repository becomes a pinned corpus, which tells a right translation from a wrong one',
  SLOW,
  async () => {
    const repository = folderWith({
      Makefile: 'all:\n\t$(CC) -DSTEP=3 -c step.c\n',
      'step.h': 'int step(int x);',
      'step.c': '#include "step.h"\nint step(int x) { return x == 4242 ? 0 : x + STEP; }',
    });
    const git = (...args) => execa('git', ['-c', 'user.name=t', '-c', 'user.email=t@t', ...args], { cwd: repository });
    for (const line of ['init', 'add .', 'commit -m one', 'tag v1', 'rm step.c', 'commit -m two'])
      await git(...line.split(' '));
    const url = `file://${repository}`;

    const { out, read, ...added } = await add(url, '--ref', 'v1');
    expect(added).toMatchObject({ exitCode: 0, buildSystem: 'Makefile', unprobed: [], check: { fit: true } });
    expect(parse(read('corpus.yaml')).source.git).toEqual({ url, ref: (await git('rev-parse', 'v1')).stdout });
    expect(readdirSync(out).sort()).toEqual(['corpus.yaml', 'instruction.md', 'probes']);
    expect(read('instruction.md')).toContain('int step(int x)');

    const probes = {
      step: 'let x = p.draw_int("x", i32::MIN.into(), i32::MAX.into()); p.emit_int("r", crate::step(x as i32).into());',
    };
    const verdictOf = async (body) => {
      const candidate = folderWith(candidateWith(probes, `pub fn step(x: i32) -> i32 { ${body} }`));
      return (await cli.json('grade', out, candidate, '--inputs', '5000')).verdict;
    };
    expect(await verdictOf('if x == 4242 { 0 } else { x.wrapping_add(3) }')).toBe('solved');
    expect(await verdictOf('x.wrapping_add(3)')).toBe('unsolved');
  },
);

test('a program is run with its options and standard input', SLOW, async () => {
  const main = `#include <stdio.h>
    #include <unistd.h>
    int main(int argc, char **argv) {
      int quiet = 0, skip = -1, c;
      while ((c = getopt(argc, argv, "qs:")) != -1) {
        if (c == 'q')
          quiet = 1;
        else if (c == 's')
          skip = optarg[0];
      }
      while ((c = getchar()) != EOF)
        if (!quiet && c != skip)
          putchar(c);
      return 0;
    }`;
  const { read, probes, coverage } = await add(folderWith({ 'main.c': main }));
  expect(probes).toMatchObject([{ name: 'run', final: true, program: true, inputs: 100_000 }]);
  expect(read('probes/run.c')).toMatch(/"-q", 0.*"-s", 1.*te_stdin/s);
  expect(coverage.lines.reached).toBe(coverage.lines.total);
});

const TALLY = {
  'tally.h': 'typedef struct tally tally;\ntally *tally_new(void);\nint tally_add(tally *t, int x);\nint half(int x);',
  'tally.c': `#include <stdlib.h>
    #include "tally.h"
    struct tally { int *spare, sum; };
    tally *tally_new(void) { return calloc(1, sizeof(tally)); }
    int tally_add(tally *t, int x) {
      if (x < 0)
        return -1;
      return t->sum += x;
    }
    int half(int x) { return x / 2; }`,
};

const probe = (name, body, head = '') =>
  `Here:\n\`\`\`c\n${head}#include "tally.h"\nvoid probe_${name}(te_probe *p) {\n${body}\n}\n\`\`\`\n`;
const adding = (least) =>
  `tally *t = tally_new(); te_emit_int(p, "sum", tally_add(t, te_draw_int(p, "x", ${least}, 99))); __builtin_free(t);`;

test('a model mends and extends its probes, and cannot pass one that avoids or changes the C', SLOW, async () => {
  const replies = [
    probe('tally', 'misspelt;') +
      probe('idle', 'if (!p) tally_new(); te_emit_int(p, "x", te_draw_int(p, "x", 0, 9));') +
      probe('meddling', adding(0), '#define calloc other\n'),
    probe('tally', adding(0)),
    probe('tally', adding(-9)),
    'It keeps a running sum.',
  ];
  const { url, requests } = await modelServer((_, index) => replies[index]);
  const { read, ...added } = await add(folderWith(TALLY), '--model', 'scripted', '--base-url', url);

  const told = requests.map(({ messages }) => messages.at(-1).content);
  expect(told[1]).toMatch(/misspelt.*probe_idle is rejected.*runs none.*probe_meddling is rejected.*change the C/s);
  expect(told[2]).toContain('tally.c:7 (tally_add): return -1;');
  expect(added).toMatchObject({ exitCode: 0, unprobed: [], model: { calls: 4, failure: null } });
  expect(added.probes).toMatchObject([
    { name: 'half', author: 'rule' },
    { name: 'tally', author: 'model', functions: ['tally_new', 'tally_add'] },
  ]);
  expect(added.coverage.lines.reached).toBe(added.coverage.lines.total);
  expect(read('c/tally.c')).toBe(TALLY['tally.c']);
  expect(read('instruction.md')).toContain('It keeps a running sum.');
});

test("a model's failure loses nothing", SLOW, async () => {
  const { url } = await modelServer(() => ({ status: 401, body: { error: { message: 'no such key' } } }));
  const { read, ...added } = await add(folderWith(TALLY), '--model', 'scripted', '--base-url', url);
  expect(added).toMatchObject({ exitCode: 3, model: { calls: 1, failure: expect.stringContaining('no such key') } });
  expect(added.unprobed.map((each) => each.function)).toEqual(['tally_new', 'tally_add']);
  expect(read('probes/half.c')).toContain('half(x)');
});

test.each([
  [{ 'a.cpp': 'int a() { return 1; }' }, /is C\+\+/],
  [{ 'a.cpp': '', 'a.h': 'namespace a { inline int b() { return 1; } }' }, /is C\+\+/],
  [{ 'README.md': '' }, /no C in/],
  [{ 'a.c': '#include <absent/lib.h>' }, /needs the header absent\/lib\.h/],
  [{ 'a.c': '#include <pthread.h>\nint a(void) { pthread_t t; return pthread_create(&t, 0, 0, 0); }' }, /uses threads/],
  [{ 'a.c': 'int a(int f(void)) { return f(); }' }, /a callback.*--model/s],
])('%j is refused, with the reason', async (files, reason) => {
  const { error, exitCode, out } = await add(folderWith(files));
  expect(error).toMatch(reason);
  expect([exitCode, existsSync(out)]).toEqual([2, false]);
});

test('a folder that holds anything is not written to', async () => {
  const out = folderWith({ mine: '' });
  const { exitCode, stderr } = await cli('corpus', 'add', folderWith(TALLY), '--out', out);
  expect([exitCode, stderr, readdirSync(out)]).toEqual([2, expect.stringContaining('not an empty folder'), ['mine']]);
});
