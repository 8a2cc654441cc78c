import type { Grader, OnActivity } from '../../graders/grader.js';
import { narrowTo } from '../../graders/narrow.js';
import { EvaluatorError, InputError } from '../../system/errors.js';
import { hashOf } from '../../system/hash.js';
import { type Allowance, budgetFor } from './budget.js';
import { diffOf } from './diff.js';
import { drawPlanted } from './draw.js';
import { type Equivalents, flagsOf } from './equivalent.js';
import { type Fault, listFaults, namedOf } from './faults.js';
import { hunt, requireNoFalseCatch } from './hunt.js';
import { type Planted, startPlanter } from './plant.js';
import type { Audit, Dropped, Share, Tried } from './report.js';

export type AuditOptions = Allowance & {
  sample: number;
  seed: number;
  /** The ids of the faults to try, in place of a sample. */
  only?: string[];
  equivalents: Equivalents;
  onActivity?: OnActivity;
  onTried?: (tried: Tried) => void;
};

/** Plants faults in the C one at a time, and finds out which of them the final probes catch. */
export async function auditCorpus(grader: Grader, options: AuditOptions): Promise<Audit> {
  const { corpus, analysis, staged, toolchain, workers } = grader;
  const { seed, only, equivalents, onActivity, onTried } = options;
  const finals = corpus.probes.filter(({ final }) => final);
  const deciding = finals.filter(({ name }) => !grader.studyOf(name).inconclusive);
  if (deciding.length === 0) {
    throw new EvaluatorError(`Every final probe of ${corpus.name} is inconclusive. "corpus check" says why.`);
  }
  const possible = listFaults(corpus, analysis);
  const queue = only ? chosen(possible, only) : shuffled(possible, seed);
  const wanted = Math.min(queue.length, only ? Infinity : options.sample);
  const budget = deciding.map((probe) => budgetFor(probe, grader.studyOf(probe.name).guide, options));

  onActivity?.('trying the C without a fault');
  using planter = await startPlanter(narrowTo(staged, deciding));
  await requireNoFalseCatch(grader, planter.original, budget, seed);

  const [faults, dropped]: [Tried[], Dropped[]] = [[], []];
  const showProgress = (): void =>
    onActivity?.(`${faults.length} of ${wanted} faults tried, ${shareOf(faults).caught} caught`);
  const tryFault = async (planted: Planted): Promise<Tried> => {
    const { fault } = planted;
    const by = await hunt(
      grader,
      planted,
      budget,
      seed,
      equivalents[fault.id] ? ['glance', 'rest'] : ['glance', 'rest', 'long'],
    );
    const shown = { ...namedOf(fault), diff: diffOf(fault) };
    if (by) return { ...shown, outcome: 'caught', by };
    const inFile = analysis.functions.filter(({ file }) => file === fault.file.name);
    const reaches = ({ name }: { name: string }): boolean =>
      inFile.some(({ id }) => grader.studyOf(name).reached[id]?.includes(fault.line));
    const isReached = fault.isInFunction ? deciding.some(reaches) : null;
    return { ...shown, outcome: 'survived', isReached, equivalent: equivalents[fault.id] ?? null };
  };
  showProgress();
  for await (const each of drawPlanted(planter, queue, { wanted, atOnce: workers.threads }, tryFault)) {
    if ('why' in each) dropped.push(each);
    else {
      faults.push(each);
      onTried?.(each);
      showProgress();
    }
  }

  return {
    corpus: corpus.name,
    corpusHash: corpus.hash,
    sandboxed: toolchain.sandbox.bwrap !== null,
    seed,
    possible: possible.length,
    budget,
    inconclusive: finals.filter((probe) => !deciding.includes(probe)).map(({ name }) => name),
    raw: shareOf(faults),
    withoutEquivalents: shareOf(faults.filter((each) => each.outcome === 'caught' || each.equivalent === null)),
    faults,
    dropped,
    flagged: flagsOf(equivalents, { possible, faults, dropped }),
  };
}

/** By each fault's own hash, so a larger sample holds a smaller one, and an edit to the C moves few others. */
function shuffled(faults: Fault[], seed: number): Fault[] {
  return faults
    .map((fault) => ({ fault, rank: hashOf([seed, fault.id]) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ fault }) => fault);
}

function chosen(faults: Fault[], ids: string[]): Fault[] {
  return [...new Set(ids)].map((id) => {
    const fault = faults.find((each) => each.id === id);
    if (!fault)
      throw new InputError(`There is no fault "${id}". Its code may have changed since the audit that named it.`);
    return fault;
  });
}

function shareOf(faults: Tried[]): Share {
  const caught = faults.filter(({ outcome }) => outcome === 'caught').length;
  return { caught, total: faults.length, share: faults.length > 0 ? caught / faults.length : null };
}
