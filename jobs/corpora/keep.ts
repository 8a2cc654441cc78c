import type { Audit } from '../../authoring/audit/report.js';
import type { Check, FileCoverage } from '../../authoring/check/report.js';
import { coverageFigures, namedSteps } from '../../authoring/measured.js';
import type { Analysis } from '../../corpora/analysis/link.js';
import type { Corpus } from '../../corpora/corpus.js';
import { buildCorpus, type Machinery } from '../../graders/grader.js';
import { putCorpusReport } from '../../store/corpus-reports.js';
import { openStore } from '../../store/open.js';
import { messageOf } from '../../system/errors.js';
import { factsOf, probesOf } from './facts.js';
import type { Kept, KeptAudit, KeptCheck, Module } from './schema.js';

type OnWarning = (warning: string) => void;

/** Keeps what the corpus's page shows of a check, and the steps, which the server could not work out without compiling. */
export async function keepCheck(
  corpus: Corpus,
  check: Check,
  machinery: Machinery,
  onWarning: OnWarning,
): Promise<void> {
  const { analysis } = await buildCorpus(corpus, machinery.toolchain);
  const kept: Omit<KeptCheck, keyof Kept> = {
    coverage: coverageFigures(check.coverage),
    fit: check.fit,
    findings: findingsOf(check),
    steps: namedSteps(corpus, analysis),
    modules: check.coverage.files.map((file) => moduleOf(file, analysis)).filter(({ lines }) => lines > 0),
  };
  await keep(corpus, 'check', kept, onWarning);
}

export async function keepAudit(corpus: Corpus, audit: Audit, onWarning: OnWarning): Promise<void> {
  const { raw, withoutEquivalents, faults } = audit;
  const kept: Omit<KeptAudit, keyof Kept> = {
    audit: { caught: raw.caught, tried: raw.total, equivalent: raw.total - withoutEquivalents.total },
    survivors: faults.filter((fault) => fault.outcome === 'survived'),
  };
  await keep(corpus, 'audit', kept, onWarning);
}

export function findingsOf({ probes, workloads }: Check): KeptCheck['findings'] {
  return [...probes, ...workloads].flatMap(({ name, findings }) =>
    findings.map(({ level, message }) => ({ of: name, level, message })),
  );
}

/** A store that cannot be written must not cost the user the result of an hour's work. */
async function keep(corpus: Corpus, kind: 'check' | 'audit', found: object, onWarning: OnWarning): Promise<void> {
  try {
    await using store = await openStore();
    const data = { facts: factsOf(corpus), probes: probesOf(corpus.probes), ...found };
    await putCorpusReport(store, { corpus: corpus.name, version: corpus.hash, kind }, data);
  } catch (error) {
    onWarning(`warning: the ${kind} is not kept for the dashboard. ${messageOf(error)}`);
  }
}

function moduleOf({ file, lines: covered, unreached }: FileCoverage, analysis: Analysis): Module {
  const functions = analysis.functions
    .filter((each) => each.file === file && each.lines.length > 0)
    .map(({ name, firstLine, lines }) => {
      const uncheckedLines = unreached
        .filter((each) => each.function === name)
        // An exclusion also excuses the candidate.
        .flatMap((each) => [...each.lines, ...each.onlyExcluded])
        .map(([from, to]) => ({ from, to }))
        .sort((a, b) => a.from - b.from);
      const unchecked = lines.filter((line) =>
        uncheckedLines.some(({ from, to }) => from <= line && line <= to),
      ).length;
      return { name, firstLine, checked: lines.length - unchecked, unchecked, uncheckedLines };
    });
  return { name: file, lines: covered.total, unchecked: covered.total - covered.reached, functions };
}
