import { buildCandidate } from '../../graders/build/build.js';
import type { Candidate } from '../../graders/candidate.js';
import { fuzz } from '../../graders/fuzz/fuzz.js';
import type { Batch } from '../../graders/fuzz/inputs.js';
import { type Plan, planBatches } from '../../graders/fuzz/plan.js';
import { type Programs, programsFor } from '../../graders/fuzz/programs.js';
import { MOST_IN_A_REQUEST } from '../../graders/fuzz/protocol.js';
import { openSides } from '../../graders/fuzz/side.js';
import { BATCH_LIMIT } from '../../graders/fuzz/time-limits.js';
import { startWorkers, type Workers } from '../../graders/fuzz/workers.js';
import type { Grader } from '../../graders/grader.js';
import { scratchFolder } from '../../system/files.js';
import { libFuzzerOn } from './libfuzzer.js';
import { interleave, median, type Row, rate } from './measure.js';

const COUNTS = { busy: 600_000, trivial: 50_000_000, trivialByDefault: 1_000_000, trivialForLibFuzzer: 2_000_000 };

/** Inputs for each second, with the oracle's answers cached. */
export async function throughput(grader: Grader, candidate: Candidate): Promise<Row[]> {
  const { toolchain, runtime, corpus } = grader;
  using scratch = scratchFolder();
  const { executables } = await buildCandidate({ toolchain, runtime, folder: scratch.path }, candidate, corpus.probes);
  const harness = executables?.harness;
  await using one = startWorkers(1);
  await using two = startWorkers(2);

  const subject = (probe: 'busy' | 'trivial'): { programs: Programs; plan: Plan } => ({
    programs: programsFor(grader.setup, probe, { candidate: harness }),
    plan: { guide: grader.studyOf(probe).guide, seed: 1, label: probe, count: COUNTS[probe] },
  });
  const [busy, trivial] = [subject('busy'), subject('trivial')];
  const ours =
    (workers: Workers, { programs, plan } = busy) =>
    async (): Promise<void> => {
      const { inputs } = await fuzz(workers, programs, { plan });
      if (inputs !== plan.count) throw new Error(`${programs.probe} compared ${inputs} of ${plan.count} inputs.`);
    };
  const batches = planBatches({ ...busy.plan, label: 'busy 0' });
  const rival = { toolchain, corpus: corpus.folder, folder: scratch.path };

  const rounds = await interleave({
    ours: ours(one),
    bare: () => bareLoop(busy.programs, batches),
    libFuzzer: await libFuzzerOn({ ...rival, programs: busy.programs }, batches),
    oursOnTwo: ours(two),
    twoBare: () => Promise.all([bareLoop(busy.programs, batches), bareLoop(busy.programs, batches)]),
    oursTrivial: ours(one, trivial),
    oursByDefault: ours(one, { ...trivial, plan: { ...trivial.plan, count: COUNTS.trivialByDefault } }),
    libFuzzerTrivial: await libFuzzerOn({ ...rival, programs: trivial.programs }, COUNTS.trivialForLibFuzzer),
  });

  type Round = (typeof rounds)[number];
  const speed =
    (name: keyof Round, count: number = COUNTS.busy) =>
    (round: Round): number =>
      count / round[name];
  const gain =
    (after: Figure, before: Figure) =>
    (round: Round): number =>
      after(round) / before(round);
  type Figure = (round: Round) => number;
  const row = (what: string, least: number | undefined, a: Figure, b: Figure, show = rate): Row => ({
    what,
    least,
    ratio: median(rounds, gain(a, b)),
    detail: `${show(median(rounds, a))} against ${show(median(rounds, b))}`,
  });
  const micros = (1e6 / median(rounds, speed('bare'))).toFixed(1);
  return [
    row(`A probe of ${micros} µs, against a bare loop`, 0.9, speed('ours'), speed('bare')),
    row('The same, against libFuzzer', 1.5, speed('ours'), speed('libFuzzer')),
    row(
      'A trivial probe at 50 M inputs, against libFuzzer',
      5,
      speed('oursTrivial', COUNTS.trivial),
      speed('libFuzzerTrivial', COUNTS.trivialForLibFuzzer),
    ),
    row(
      'The same at 1 M inputs, which are all crafted',
      undefined,
      speed('oursByDefault', COUNTS.trivialByDefault),
      speed('libFuzzerTrivial', COUNTS.trivialForLibFuzzer),
    ),
    row(
      'Gain from a second thread, against a second bare process',
      0.9,
      gain(speed('oursOnTwo'), speed('ours')),
      gain(speed('twoBare', 2 * COUNTS.busy), speed('bare')),
      (value) => `${value.toFixed(2)}×`,
    ),
  ];
}

/** The Rust alone on the same inputs, with no sandbox, no workers, no comparing, and as few forks as can be. */
async function bareLoop(programs: Programs, batches: Batch[]): Promise<void> {
  using sides = openSides({ ...programs, sandbox: { ...programs.sandbox, bwrap: null } });
  for (const left = [...batches]; left.length > 0; ) {
    let room = MOST_IN_A_REQUEST;
    const overflow = left.findIndex(({ count }) => {
      room -= count;
      return room < 0;
    });
    const { ending } = await sides.run('candidate', {
      inputs: left.splice(0, overflow < 0 ? left.length : overflow),
      limit: BATCH_LIMIT,
    });
    if (ending) throw new Error(`The bare loop ended early: ${JSON.stringify(ending)}`);
  }
}
