import type { CaseReport, Import, VectorReport } from '../../authoring/import/report.js';
import { folderArgument } from '../../corpora/catalog.js';
import { count, indent } from '../../system/text.js';

export function describeImport({ cases }: Import): string {
  const imported = cases.filter((each) => each.status === 'imported');
  const vectors = imported.flatMap((each) => each.vectors);
  const totals = `${tally(cases, 'case', ['imported', 'skipped', 'refused'])}. ${tallyVectors(vectors)}.`;
  const ending = [
    ...(cases.length > 1 ? [totals] : []),
    ...(vectors.some(({ status }) => status === 'failed')
      ? ['A vector that the C fails still seeds the fuzzing, and a translation must then do as the C does.']
      : []),
    imported[0] ? `Next: translate-eval corpus check ${folderArgument(imported[0].corpus)}` : 'Nothing was written.',
  ];
  return [...cases.map(describeCase), '', ...ending].join('\n');
}

function describeCase(report: CaseReport): string {
  if (report.status !== 'imported') return `${report.name}  ${report.status}\n${indent(report.reason)}`;
  const details = [...report.vectors.flatMap(describeVector), ...report.notes].map(indent);
  return [`${report.name}  imported as ${report.corpus}. ${tallyVectors(report.vectors)}`, ...details].join('\n');
}

function describeVector(vector: VectorReport): string[] {
  if (vector.status === 'failed') return [`the C fails ${vector.name}`, ...vector.differences.map(indent)];
  return vector.status === 'skipped' ? [`skipped ${vector.name}: ${vector.reason}`] : [];
}

function tallyVectors(vectors: VectorReport[]): string {
  return tally(vectors, 'vector', ['passed', 'failed', 'skipped']);
}

function tally<Status>(items: { status: Status }[], noun: string, statuses: Status[]): string {
  const parts = statuses.flatMap((status) => {
    const { length } = items.filter((item) => item.status === status);
    return length > 0 ? `${length} ${status}` : [];
  });
  return [count(items.length, noun), parts.join(', ')].filter(Boolean).join(': ');
}
