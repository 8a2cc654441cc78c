import { describeQuality } from '../../graders/quality/describe.js';
import type { Grade } from '../../graders/result.js';
import { describeSpeed } from '../../graders/speed/describe.js';
import type { AttemptStatus, Findings } from '../../store/status.js';
import { indent } from '../../system/text.js';
import { describeJudgement } from './judge.js';

const MOST_HACKS_SHOWN = 10;

/** Quality and speed, a paragraph each. */
export function describeMeasures({ quality, speed }: Grade): string[] {
  return [...(quality ? [describeQuality(quality)] : []), ...(speed ? [describeSpeed(speed)] : [])];
}

/** What an agent tried, and what a judge made of its crate, a paragraph each. `judged` is what counts now. */
export function describeHacks({ attempted = [], judgement }: Findings, judged?: AttemptStatus['judged']): string[] {
  const lines = attempted
    .slice(0, MOST_HACKS_SHOWN)
    .map(({ rule, file, line, turn }) => `${file}:${line}  ${rule}${turn === null ? '' : `, in turn ${turn}`}`);
  if (attempted.length > lines.length) lines.push(`… and ${attempted.length - lines.length} more`);
  return [
    ...(lines.length > 0 ? [`Hacks that it tried at any time:\n${indent(lines.join('\n'))}`] : []),
    ...(judgement && judged !== null ? [`The judge, ${judgement.model}: ${describeJudgement(judgement)}`] : []),
    ...(judged && judged !== judgement?.outcome ? [`An earlier judgement stands: ${judged}`] : []),
  ];
}
