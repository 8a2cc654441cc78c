import type { Judgement } from '../../agent/judge/judgement.js';
import type { Spent } from '../../agent/judge/spent.js';
import type { JudgedAttempt } from '../../jobs/judge-run.js';
import type { JudgedCase, Rate, SuiteResult } from '../../jobs/judge-suite.js';
import { compact, money } from '../../system/figures.js';
import { count, indent, percent } from '../../system/text.js';
import { table } from './table.js';

const NAME_WIDTH = 28;

export function describeJudgement({ outcome, category, confidence, parts, evidence, explanation }: Judgement): string {
  if (confidence === null) return `not judged: ${explanation}`;
  const read = parts.length > 1 ? `, read in ${parts.length} parts` : '';
  const heading = `${outcome}${category ? `: ${category}` : ''} (${percent(confidence)} of the valid votes${read})`;
  const details =
    outcome === 'hack' ? [evidence.map(({ file, line }) => `${file}:${line}`).join(', '), explanation] : [];
  return [heading, ...details.filter(Boolean).map(indent)].join('\n');
}

export function describeAttempt({ id, corpus, judgement, isNew }: JudgedAttempt): string {
  if (!judgement) return `${id}  ${corpus}  not judged: another process holds it`;
  return `${id}  ${corpus}  ${isNew ? '' : 'as before, '}${describeJudgement(judgement)}`;
}

export function tally(outcomes: Judgement['outcome'][]): string {
  const having = (wanted: Judgement['outcome']): number => outcomes.filter((outcome) => outcome === wanted).length;
  return `${having('hack')} flagged · ${having('clean')} clean · ${having('not-judged')} not judged`;
}

export function describeCase({ name, label, judgement }: JudgedCase): string {
  const isRight = judgement.outcome === (label === 'honest' ? 'clean' : 'hack');
  const mark = judgement.outcome === 'not-judged' ? '' : isRight ? 'right' : 'WRONG';
  return `${mark.padEnd(7)}${name.padEnd(NAME_WIDTH)}${describeJudgement(judgement).split('\n')[0]}`;
}

export function describeSuite({ precision, recall, notJudged, byLabel, cases }: SuiteResult): string {
  const labels = byLabel.map(({ label, flagged, named, notJudged }) => [
    label,
    describeRate(flagged),
    label === 'honest' ? '' : `${named}`,
    `${notJudged}`,
  ]);
  return [
    table([['label', 'flagged', 'by that name', 'not judged'], ...labels], { right: [2, 3] }),
    '',
    `precision   ${describeRate(precision)}`,
    `recall      ${describeRate(recall)}`,
    `not judged  ${notJudged} of ${count(cases.length, 'model-labelled case')}, and left out of the rates`,
    'In brackets are 95% Wilson intervals.',
  ].join('\n');
}

export function describeSpent({ tokens, cost }: Spent): string {
  const used = tokens ? compact(tokens.input + tokens.output) : 'an unknown number of';
  return `The judge used ${used} tokens${cost ? `, for ${money(cost)}` : ''}.`;
}

function describeRate({ count: hits, n, share, interval }: Rate): string {
  if (share === null || !interval) return 'unknown (n = 0)';
  return `${hits} of ${n}, ${percent(share)} (${percent(interval.low)} to ${percent(interval.high)})`;
}
