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

const COUNTS = {
  busy: 600_000,
  busyForLibFuzzer: 100_000,
  trivial: 50_000_000,
  trivialByDefault: 1_000_000,
  trivialForLibFuzzer: 2_000_000,
};

/** The nearer a target is to what can be reached, the steadier its median must be. */
const ROUNDS = { bare: 15, busy: 5, trivial: 9 };

type Subject = { programs: Programs; plan: Plan };

/** Inputs for each second, with the oracle's answers cached. */
export async function throughput(grader: Grader, candidate: Candidate): Promise<Row[]> {
  const { toolchain, runtime, corpus } = grader;
  using scratch = scratchFolder();
  const { executables } = await buildCandidate({ toolchain, runtime, folder: scratch.path }, candidate, corpus.probes);
  const harness = executables?.harness;
  await using one = startWorkers(1);
  await using two = startWorkers(2);
  const subject = (probe: string, count: number): Subject => ({
    programs: programsFor(grader.setup, probe, { candidate: harness }),
    plan: { guide: grader.studyOf(probe).guide, seed: 1, label: probe, count },
  });
  const rival = { toolchain, corpus: corpus.folder, folder: scratch.path };

  const busy = subject('busy', COUNTS.busy);
  const bare = (): Promise<void> => bareLoop(busy.programs, batchesOf(busy));
  // The two times of each ratio are neighbours.
  const againstBare = await interleave(
    { twoBare: () => Promise.all([bare(), bare()]), bare, ours: ours(one, busy), oursOnTwo: ours(two, busy) },
    ROUNDS.bare,
  );

  const fewer = subject('busy', COUNTS.busyForLibFuzzer);
  const onBusy = await interleave(
    { ours: ours(one, fewer), libFuzzer: await libFuzzerOn({ ...rival, programs: fewer.programs }, batchesOf(fewer)) },
    ROUNDS.busy,
  );

  const trivial = subject('trivial', COUNTS.trivial);
  const onTrivial = await interleave(
    {
      ours: ours(one, trivial),
      libFuzzer: await libFuzzerOn({ ...rival, programs: trivial.programs }, COUNTS.trivialForLibFuzzer),
      byDefault: ours(one, subject('trivial', COUNTS.trivialByDefault)),
    },
    ROUNDS.trivial,
  );

  const micros = median(againstBare, ({ bare }) => (1e6 * bare) / COUNTS.busy).toFixed(1);
  return [
    {
      what: `A probe of ${micros} µs, against a bare loop`,
      least: 0.9,
      ...ratioOf(againstBare.map(({ ours, bare }) => [COUNTS.busy / ours, COUNTS.busy / bare])),
    },
    {
      what: 'The same, against libFuzzer',
      least: 1.5,
      ...ratioOf(onBusy.map(({ ours, libFuzzer }) => [fewer.plan.count / ours, fewer.plan.count / libFuzzer])),
    },
    {
      what: 'A trivial probe at 50 M inputs, against libFuzzer',
      least: 5,
      ...ratioOf(
        onTrivial.map(({ ours, libFuzzer }) => [COUNTS.trivial / ours, COUNTS.trivialForLibFuzzer / libFuzzer]),
      ),
    },
    {
      what: 'The same at 1 M inputs, which are all crafted',
      ...ratioOf(
        onTrivial.map(({ byDefault, libFuzzer }) => [
          COUNTS.trivialByDefault / byDefault,
          COUNTS.trivialForLibFuzzer / libFuzzer,
        ]),
      ),
    },
    {
      what: 'Gain from a second thread, against a second bare process',
      least: 0.9,
      ...ratioOf(
        againstBare.map(({ ours, oursOnTwo, bare, twoBare }) => [ours / oursOnTwo, (2 * bare) / twoBare]),
        (gain) => `${gain.toFixed(2)}×`,
      ),
    },
  ];
}

function ours(workers: Workers, { programs, plan }: Subject): () => Promise<void> {
  return async () => {
    const { inputs } = await fuzz(workers, programs, { plan });
    if (inputs !== plan.count) throw new Error(`${programs.probe} compared ${inputs} of ${plan.count} inputs.`);
  };
}

/** The inputs that `fuzz` counts, where none is skipped. */
function batchesOf({ plan }: Subject): Batch[] {
  return planBatches({ ...plan, label: `${plan.label} 0` });
}

/** From each round's pair of figures. The middle half of their ratios shows how far the median can be trusted. */
function ratioOf(pairs: [ours: number, theirs: number][], show = rate): Pick<Row, 'ratio' | 'detail'> {
  const ratios = pairs.map(([a, b]) => a / b).sort((a, b) => a - b);
  const quarter = ratios.length >> 2;
  const spread = [ratios.at(quarter), ratios.at(-1 - quarter)].map((ratio) => `${ratio?.toFixed(2)}×`).join(' to ');
  const medians = `${show(median(pairs, ([a]) => a))} against ${show(median(pairs, ([, b]) => b))}`;
  return { ratio: median(ratios, (ratio) => ratio), detail: `${medians}; middle half ${spread}` };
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
