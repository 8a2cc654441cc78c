import { execa } from 'execa';
import { expect, test } from 'vitest';
import { profiledIn } from '../../../corpora/analysis/coverage-map.js';
import { reachedLines } from '../../../corpora/analysis/reached.js';
import { COVERAGE_FLAGS, clang, stage } from '../../../corpora/compile.js';
import { loadCorpus } from '../../../corpora/corpus.js';
import { findToolchain } from '../../../system/toolchain.js';
import { corpusWith, folderWith } from '../../support/files.js';

const SOURCE = `#define CLAMP(name, most) \\
  int name(int x) { \\
    if (x > most) { \\
      x = most; \\
    } \\
    return x; \\
  }
CLAMP(clamps, 1)
CLAMP(passes, 9)
CLAMP(never_called, 5)
int used(void) { return 0; } int unused(void) { return 1; }
int main(void) {
  return clamps(3) + passes(3) + used() - 4;
}
`;

test('functions that share lines, as those of one macro do, each reach only their own', async () => {
  const corpus = await loadCorpus(corpusWith({ files: { 'c/a.c': SOURCE }, probes: { all: '' } }));
  const staged = await stage(corpus, await findToolchain());
  const out = folderWith();
  await clang(staged, { subject: 'a.c', args: ['c/a.c', '-o', `${out}/a`], flags: COVERAGE_FLAGS, out });
  await execa(`${out}/a`, { cwd: out });

  expect(await reachedLines(staged, await profiledIn(out, `${out}/a`))).toEqual({
    'a.c:clamps': [2, 3, 4, 5, 6, 7],
    'a.c:passes': [2, 3, 6, 7],
    'a.c:never_called': [],
    'a.c:used': [11],
    'a.c:unused': [],
    'a.c:main': [12, 13, 14],
  });
});
