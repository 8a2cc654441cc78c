import { join } from 'node:path';
import { execa } from 'execa';
import { Log } from '../../agent/log.js';
import { Practice } from '../../agent/practice.js';
import { Workspace } from '../../agent/workspace.js';
import { readCandidate } from '../../graders/candidate.js';
import type { Grader } from '../../graders/grader.js';
import { writeCrate } from '../../jobs/export/crate.js';
import { scratchFolder, writeFiles } from '../../system/files.js';
import { interleave, median, type Row } from './measure.js';

const [PROBE, FILE] = ['lz', 'src/lz.rs'];

/** How long an agent waits for `test` after changing one line of wringer's reference translation. */
export async function editAndTest(grader: Grader): Promise<Row[]> {
  const { corpus, toolchain } = grader;
  const reference = await readCandidate(join(corpus.folder, 'reference'));
  let edits = 0;
  const edited = (): string => `${reference[FILE]}pub fn edit_${'x'.repeat(++edits)}() {}\n`;

  const log = new Log(async () => {}, [{ type: 'snapshot', files: reference }]);
  const workspace = new Workspace(corpus, log);
  const { signal } = new AbortController();
  using practice = new Practice({
    ...grader,
    grader: async () => grader,
    log,
    onActivity() {},
    inTurn: (work) => work(),
    signal,
  });
  using crate = scratchFolder();
  await writeCrate(crate.path, corpus.name, reference);

  const rounds = await interleave({
    async test() {
      workspace.write(FILE, edited());
      const { text, isGood } = await practice.reportOn(PROBE);
      if (!isGood) throw new Error(text);
    },
    async cargo() {
      await writeFiles(crate.path, { [FILE]: edited() });
      await execa(toolchain.cargo, ['build', '--release', '--offline'], {
        cwd: crate.path,
        env: { RUSTC: toolchain.rustc },
      });
    },
  });
  const seconds = (name: 'test' | 'cargo'): string => `${median(rounds, (round) => round[name]).toFixed(2)} s`;
  const ratio = median(rounds, ({ test, cargo }) => test / cargo);
  return [
    {
      what: '`test` after a one-line edit, against `cargo build`',
      most: 2,
      ratio,
      detail: `${seconds('test')} against ${seconds('cargo')}`,
    },
  ];
}
