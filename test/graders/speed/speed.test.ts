// @module-tag long
import { beforeAll, expect, test } from 'vitest';
import { checkWorkloads } from '../../../authoring/check/workloads.js';
import { loadCorpus } from '../../../corpora/corpus.js';
import { buildRuntime } from '../../../graders/build/runtime.js';
import { setupOf } from '../../../graders/fuzz/programs.js';
import { buildCorpus } from '../../../graders/grader.js';
import { buildContestants } from '../../../graders/speed/builds.js';
import { describeSpeed } from '../../../graders/speed/describe.js';
import { compareSpeed } from '../../../graders/speed/speed.js';
import { findToolchain } from '../../../system/toolchain.js';
import { candidateWith, corpusWith, folderWith } from '../../support/files.js';

const folder = corpusWith({
  probes: {
    mix: `
      int64_t mode = te_draw_int(p, "mode", 0, 9);
      uint8_t sum = te_draw_int(p, "x", 0, 255);
      sum += te_draw_int(p, "x", 0, 255);
      te_bytes in = te_draw_bytes(p, "in", 4);
      if (mode == 7) te_skip(p);
      if (mode == 8) sum += in.data[in.len];
      if (mode == 9) abort();
      te_emit_int(p, "sum", sum);`,
    shout: 'te_arg(p, te_draw_text(p, "word", 8));',
  },
  settings: (name) => `program: ${name === 'shout'}`,
  files: { 'c/main.c': '#include <stdio.h>\nvoid main(int argc, char **argv) { printf("%s!", argv[1]); }' },
  yaml: `workloads:
  heavy: { probe: mix, inputs: 50, draws: { x: max, x#2: <1|2> } }
  program: { probe: shout, inputs: 2, draws: { word: a<100..999> } }
  wrong: { probe: mix, draws: { mode: 1 } }
  panics: { probe: mix, draws: { mode: 2 } }
  hangs: { probe: mix, draws: { mode: 3 } }
  skips: { probe: mix, draws: { mode: 7 } }
  overreads: { probe: mix, draws: { mode: 8, in: ab } }
  aborts: { probe: mix, draws: { mode: 9 } }
  range: { probe: mix, draws: { x: 256 } }
  long: { probe: mix, draws: { in: abcde } }
  misspelt: { probe: mix, draws: { mod: 1 } }
  third: { probe: mix, draws: { x#3: 1 } }`,
});

const candidate = {
  ...candidateWith(
    {
      // The sum overflows, which only a plain build allows.
      mix: `
        let mode = p.draw_int("mode", 0, 9);
        let sum = p.draw_int("x", 0, 255) as u8 + p.draw_int("x", 0, 255) as u8;
        p.draw_bytes("in", 4);
        match mode {
            0 => std::fs::create_dir(format!("/tmp/seen-{sum}")).map(|()| crate::toil()).expect("an input that is new"),
            2 => panic!("too hard"),
            3 => loop { std::thread::park() },
            _ => return p.emit_int("sum", 1000),
        }
        p.emit_int("sum", sum.into());`,
    },
    `/// Takes 24 MiB and 10 ms of CPU time, on another thread.
    pub fn toil() {
        let spent = || std::fs::read_to_string("/proc/thread-self/schedstat").unwrap().split(' ').next().unwrap().parse::<u64>().unwrap();
        std::thread::spawn(move || { std::hint::black_box(vec![1u8; 24 << 20]); while spent() < 10_000_000 {} }).join().unwrap();
    }`,
  ),
  'src/main.rs': 'fn main() { candidate::toil(); print!("{}!", std::env::args().nth(1).unwrap()); }',
};

let built: Parameters<typeof compareSpeed>[0];
let contestants: Awaited<ReturnType<typeof buildContestants>>;
beforeAll(async () => {
  const [corpus, toolchain] = [await loadCorpus(folder), await findToolchain({})];
  const { staged, oracle } = await buildCorpus(corpus, toolchain);
  built = { corpus, staged, setup: setupOf(corpus, oracle, toolchain.sandbox) };
  const crate = {
    toolchain,
    runtime: await buildRuntime(toolchain, 'candidate'),
    folder: folderWith(),
    isProgram: true,
  };
  contestants = await buildContestants(staged, crate, candidate, corpus.probes);
});

function speedOn(...names) {
  const workloads = built.corpus.workloads.filter(({ name }) => names.includes(name));
  return compareSpeed({ ...built, corpus: { ...built.corpus, workloads } }, async () => contestants);
}

test('the time and memory of all threads count, in a library and in a program, and no run sees an input twice', async () => {
  const speed = await speedOn('heavy', 'program');
  expect(speed).toMatchObject({ workloads: [{ inputs: 2 }, { inputs: 2 }] });
  for (const { c, rust } of speed.workloads) {
    expect(rust.cpuMs).toBeGreaterThanOrEqual(20);
    expect([c, rust].map(({ peakBytes }) => peakBytes > 20 << 20)).toEqual([false, true]);
  }
  const [heavy, program] = speed.workloads;
  expect(speed.ratio).toBeCloseTo(2 / (1 / heavy.ratio + 1 / program.ratio), 9);
  expect(describeSpeed(speed)).toMatch(/^speed 0\.\d+× \(.* to .*\) the C's.*\n {2}heavy .* MiB.*\n {2}program /);
});

test.each([
  ['wrong', 'in input 1, the plain build of the Rust gives another result'],
  ['panics', 'in input 1, the plain build of the Rust panicked at src/probes.rs'],
  ['hangs', 'in input 1, the plain build of the Rust hangs'],
  ['overreads', 'in input 1, the C has no answer to rely on (heap-buffer-overflow)'],
  ['aborts', 'in input 1, the C ends with an abort'],
])('the workload %s gives no ratio, and says why', async (name, reason) => {
  expect(await speedOn(name)).toMatchObject({ ratio: null, reason: expect.stringContaining(`${name}: ${reason}`) });
});

test('a corpus without workloads gets a statement', async () => {
  expect(describeSpeed(await speedOn())).toBe('speed not measured: project has no workloads');
});

test('a check refuses workloads that do not fit the probe, or that the C has no answer to', async () => {
  const checked = await checkWorkloads(built);
  const failures = checked.flatMap(({ name, findings }) =>
    findings.flatMap(({ level, message }) => (level === 'failure' ? `${name}: ${message}` : [])),
  );
  expect(failures).toEqual([
    'skips: the probe skips 1 of its 1 input',
    'overreads: in input 1, the C has no answer to rely on (heap-buffer-overflow)',
    'aborts: in input 1, the C ends with an abort or a failed assertion',
    'range: in input 1, the draw "x" must be an integer from 0 to 255, and is "256"',
    'long: in input 1, the draw "in" may have at most 4 bytes, and has 5',
    'misspelt: with these values mix never draws "mod". The nearest is "mode", and there are mode, x, in',
    'third: with these values mix never draws "x#3". The nearest is "x", and there are mode, x, in',
  ]);
  expect(checked[0].findings[0].message).toContain('leaves 2 of 50');
});
