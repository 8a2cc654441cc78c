import type {
  Check,
  CheckedProbe,
  CheckedWorkload,
  Counts,
  Coverage,
  Covered,
  Finding,
  Range,
  Unreached,
} from '../../authoring/check/report.js';
import { describeDifference, describeDraws } from '../../graders/describe.js';
import { groupBy } from '../../system/collections.js';
import { whole } from '../../system/figures.js';
import { count, indent, percent } from '../../system/text.js';
import { table } from './table.js';

export function describeCheck({ corpus, fit, sandboxed, probes, workloads, coverage }: Check): string {
  const failing = [
    ...probes.filter(hasFailed).map(({ name }) => name),
    ...workloads.filter(hasFailed).map(({ name }) => `the workload ${name}`),
  ];
  const verdict = fit ? `${corpus} is fit` : `${corpus} is not fit: mend ${failing.join(', ')}`;
  return [
    probesTable(probes),
    ...probes.flatMap(describeRemarks),
    ...describeWorkloads(workloads),
    ...describeCoverage(coverage),
    `${verdict}${sandboxed ? '' : ' (checked without the sandbox)'}`,
  ].join('\n\n');
}

function hasFailed({ findings }: { findings: Finding[] }): boolean {
  return findings.some(({ level }) => level === 'failure');
}

function probesTable(probes: CheckedProbe[]): string {
  const rows = probes.map(({ name, final, sample, pool, variety, findings }) => {
    const has = (kind: Finding['kind']): boolean => findings.some((finding) => finding.kind === kind);
    return [
      `${name}${final ? ' (final)' : ''}`,
      has('varies') ? 'no' : 'yes',
      has('varies') ? '' : has('optimisation') ? 'no' : 'yes',
      ...[totalOf(pool), totalOf(sample)].map((amount) => whole(amount)),
      ...[sample.skipped, sample.excluded].map((amount) => share(amount, totalOf(sample))),
      variety.exhaustive ? 'exhaustive' : share(variety.distinct, variety.inputs),
    ];
  });
  const header = ['probe', 'deterministic', '-O0 agrees', 'pool', 'sample', 'skipped', 'excluded', 'distinct'];
  return table([header, ...rows], { right: [3, 4, 5, 6, 7] });
}

function describeRemarks({ name, sample, pool, findings }: CheckedProbe): string[] {
  const exclusions = Object.entries({ sample, pool }).flatMap(([where, counts]) =>
    Object.entries(counts.exclusions).map(
      ([reason, amount]) => `excluded for ${reason}: ${amount} of ${count(totalOf(counts), 'input')} in the ${where}`,
    ),
  );
  const remarks = [...findings.flatMap(describeFinding), ...exclusions];
  return remarks.length > 0 ? [`${name}\n${indent(remarks.join('\n'))}`] : [];
}

function describeWorkloads(workloads: CheckedWorkload[]): string[] {
  if (workloads.length === 0) return ['It has no workloads, so no speed is measured.'];
  const rows = workloads.map(({ name, probe, inputs, cpuMs }) => [
    name,
    probe,
    inputs === null ? '' : whole(inputs),
    cpuMs === null ? '' : `${cpuMs.toFixed(1)} ms`,
  ]);
  const remarks = workloads
    .filter(({ findings }) => findings.length > 0)
    .map(({ name, findings }) => `workload ${name}\n${indent(findings.flatMap(describeFinding).join('\n'))}`);
  return [table([['workload', 'probe', 'inputs', 'the C takes'], ...rows], { right: [2, 3] }), ...remarks];
}

function describeFinding({ level, kind, message, witness }: Finding): string[] {
  if (!witness) return [`${level}: ${message}`];
  const { draws, difference } = witness;
  const sides: [string, string] = kind === 'optimisation' ? ['-O2', '-O0'] : ['once', 'again'];
  const emits = difference
    ? describeDifference({ index: difference.index, c: difference.first, rust: difference.second }, sides)
    : [kind === 'optimisation' ? 'at -O0 it ends early' : 'it differed in a batch, or ended early'];
  return [`${level}: ${message}`, ...[...describeDraws(draws), ...emits].map(indent)];
}

function describeCoverage({ files, unsanitized, ...all }: Coverage): string[] {
  const cells = ({ reached, total }: Covered): string[] => [`${reached}/${total}`, share(reached, total)];
  const rows = [...files, { file: 'all', ...all }].map(({ file, lines, branches }) => [
    file,
    ...cells(lines),
    ...cells(branches),
  ]);
  const gaps = files.flatMap(({ file, unreached }) =>
    unreached.map((each) => `${file} ${each.function}: ${describeUnreached(each)}`),
  );
  return [
    table([['final probes reach', 'lines', '', 'branches', ''], ...rows], { right: [1, 2, 3, 4] }),
    ...(unsanitized > 0 ? [`That includes ${count(unsanitized, 'input')} too dear to run under the sanitizers.`] : []),
    ...(gaps.length > 0 ? [`Not reached:\n${indent(gaps.join('\n'))}`] : []),
  ];
}

function describeUnreached({ lines, onlyExcluded, branches }: Unreached): string {
  const list = (ranges: Range[]): string => ranges.map((range) => [...new Set(range)].join('-')).join(', ');
  return [
    ...(lines.length > 0 ? [`lines ${list(lines)}`] : []),
    ...(onlyExcluded.length > 0 ? [`only excluded inputs reach ${list(onlyExcluded)}`] : []),
    ...[...groupBy(branches, ({ never }) => never)].map(
      ([never, places]) => `never ${never} at ${places.map(({ line, column }) => `${line}:${column}`).join(', ')}`,
    ),
  ].join('; ');
}

function totalOf({ inputs, skipped, excluded }: Counts): number {
  return inputs + skipped + excluded;
}

function share(part: number, whole: number): string {
  if (whole === 0) return '';
  return part > 0 && part < whole / 100 ? '<1%' : percent(part / whole);
}
