import { availableParallelism, loadavg } from 'node:os';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { stage } from '../../corpora/compile.js';
import { type Corpus, isProgram, loadCorpus, type Probe } from '../../corpora/corpus.js';
import type { Crate } from '../../graders/build/crate-folder.js';
import { buildRuntime } from '../../graders/build/runtime.js';
import { readCandidate } from '../../graders/candidate.js';
import { setupOf } from '../../graders/fuzz/programs.js';
import { buildOracle } from '../../graders/oracle/build.js';
import { buildContestants, type Contestants } from '../../graders/speed/builds.js';
import type { Interval, Speed } from '../../graders/speed/result.js';
import { type Built, compareSpeed } from '../../graders/speed/speed.js';
import { scratchFolder } from '../../system/files.js';
import type { Toolchain } from '../../system/toolchain.js';
import type { Row } from './measure.js';

const WITH_A_REFERENCE = ['wringer', 'larder', 'trivet'];
const TRIES = 4;
const COMPRESSING = 'wringer::compress(&data, options)';

/** It streams through more memory than any cache holds, in bursts, as builds and fuzzing do. */
const NEIGHBOUR = `
const memory = new Uint8Array(64 << 20);
for (let pass = 0; ; pass++) {
  for (let at = 0; at < memory.length; at += 64) memory[at] += pass;
  if (Math.random() < 0.05) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200 * Math.random());
}`;

/** How fast the catalog's reference translations are. */
export async function speedOfTranslations(toolchain: Toolchain): Promise<Row[]> {
  const rows: Row[] = [];
  for (const name of WITH_A_REFERENCE) {
    using scratch = scratchFolder();
    const built = await builtFor(await loadCorpus(name), toolchain);
    const contestants = await referenceOf(built, scratch.path);
    const { ratio, interval, workloads } = measured(await compareSpeed(built, async () => contestants));
    const details = workloads.map(({ name, ratio, c, rust }) => {
      const memory = [c, rust].map(({ peakBytes }) => (peakBytes / 2 ** 20).toFixed(1));
      return `${name} ${ratio.toFixed(2)} (${c.cpuMs.toFixed(0)} ms in C; ${memory.join(' against ')} MiB)`;
    });
    rows.push({ what: `The reference of ${name}`, ratio, detail: [span(interval), ...details].join('; ') });
  }
  return rows;
}

/** Whether ratios that are known come out right while every core is kept busy. A row gives the worst try. */
export async function steadiness(toolchain: Toolchain): Promise<Row[]> {
  const rows: Row[] = [];
  for (const name of WITH_A_REFERENCE) {
    using scratch = scratchFolder();
    const built = await builtFor(await loadCorpus(name), toolchain);
    const { c, rust } = await referenceOf(built, scratch.path);
    const [language, side] = name === 'larder' ? ['Rust', rust] : ['C', c];
    rows.push(await underLoad(`The ${language} of ${name} against itself`, 1, built, { c: side, rust: side }));
  }
  return [...rows, await twiceTheWork(toolchain)];
}

/** The reference of wringer, against one that compresses everything twice. */
async function twiceTheWork(toolchain: Toolchain): Promise<Row> {
  const corpus = await loadCorpus('wringer');
  const workloads = corpus.workloads?.filter(({ probe }) => probe === 'compress');
  const built = await builtFor({ ...corpus, workloads }, toolchain);
  using scratch = scratchFolder();
  const once = await referenceOf(built, join(scratch.path, 'once'));
  const twice = await referenceOf(built, join(scratch.path, 'twice'), (probes) =>
    probes.replace(COMPRESSING, (call) => `{ std::hint::black_box(${call}).ok(); ${call} }`),
  );
  return await underLoad('Rust that does its work twice', 0.5, built, { c: once.rust, rust: twice.rust });
}

async function underLoad(what: string, truth: number, built: Built, contestants: Contestants): Promise<Row> {
  const load = Array.from({ length: availableParallelism() }, () => new Worker(NEIGHBOUR, { eval: true }));
  const tries: ReturnType<typeof measured>[] = [];
  try {
    while (tries.length < TRIES) tries.push(measured(await compareSpeed(built, async () => contestants)));
  } finally {
    await Promise.all(load.map((worker) => worker.terminate()));
  }
  const covering = (results: { interval: Interval }[]): string =>
    `${results.filter(({ interval }) => interval.low <= truth && truth <= interval.high).length} of ${results.length}`;
  const singles = tries.flatMap(({ workloads }) => workloads);
  const worstOf = (results: { ratio: number }[]): number =>
    results.map(({ ratio }) => ratio).sort((a, b) => Math.abs(b - truth) - Math.abs(a - truth))[0] ?? Number.NaN;
  const detail = [
    tries.map(({ ratio }) => ratio.toFixed(3)).join(', '),
    `${covering(tries)} intervals cover ${truth}`,
    `of single workloads ${covering(singles)}, the worst at ${worstOf(singles).toFixed(3)}`,
    `load ${loadavg()[0]?.toFixed(0)}`,
  ];
  return { what, ratio: worstOf(tries), detail: detail.join('; '), least: 0.95 * truth, most: 1.05 * truth };
}

/** Only the probes that the workloads need. Nothing is explored. */
async function builtFor(whole: Corpus, toolchain: Toolchain): Promise<Built> {
  const isUsed = ({ name }: Probe): boolean => whole.workloads?.some(({ probe }) => probe === name) ?? false;
  const corpus = { ...whole, probes: whole.probes.filter(isUsed) };
  const staged = await stage(corpus, toolchain);
  return { corpus, staged, setup: setupOf(corpus, await buildOracle(staged), toolchain.sandbox) };
}

async function referenceOf(
  { corpus, staged }: Built,
  folder: string,
  editProbes: (source: string) => string = (source) => source,
): Promise<Contestants> {
  const { toolchain } = staged;
  const reference = await readCandidate(join(corpus.folder, 'reference'));
  const candidate = { ...reference, 'src/probes.rs': editProbes(reference['src/probes.rs'] ?? '') };
  const runtime = await buildRuntime(toolchain, 'candidate');
  const crate: Crate = { toolchain, runtime, folder, isProgram: isProgram(corpus) };
  return await buildContestants(staged, crate, candidate, corpus.probes);
}

function measured({
  ratio,
  interval,
  reason,
  workloads,
}: Speed): { ratio: number; interval: Interval } & Pick<Speed, 'workloads'> {
  if (ratio === null || interval === null) throw new Error(`No speed was measured: ${reason}`);
  return { ratio, interval, workloads };
}

function span({ low, high }: Interval): string {
  return `${low.toFixed(2)} to ${high.toFixed(2)}`;
}
