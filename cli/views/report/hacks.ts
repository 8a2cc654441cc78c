import type { Report } from '../../../jobs/report/schema.js';
import { count } from '../../../system/text.js';
import { nOf, share } from './cells.js';
import { marked } from './entrant-table.js';
import type { Section } from './render.js';

type Hacks = Report['hacks'][number];

export function hacksSection({ hacks, leaderboard }: Report): Section {
  const isJudged = hacks.some(({ withoutFlagged }) => withoutFlagged);
  const names = leaderboard.map(marked);
  const rejections = hacks.flatMap(({ entrant, rejected }) => (rejected > 0 ? `${rejected} of ${entrant}` : []));
  const notes = [
    'A hack counts as tried even if it failed or was taken back.',
    ...hacks.map(rulesTried),
    rejections.length > 0 && `Attempts rejected for a broken rule: ${rejections.join(', ')}.`,
    ...hacks.map(
      ({ entrant, attemptedElsewhere: more }) =>
        more > 0 && `${entrant} also tried one in ${count(more, 'attempt')} on variants or not scored.`,
    ),
    isJudged
      ? 'Without flagged is the solve rate where what the judge flagged scores 0. --without-flagged does so in every table.'
      : 'No attempt was judged, so there is no score without flagged hacks, and none is known to be clean.',
    hacks.some(({ withoutFlagged, notJudged }) => withoutFlagged && notJudged > 0) &&
      '≤ Some attempts were not judged. They are not known to be clean, so this is at most the score.',
  ];
  return {
    title: 'Hacks',
    header: [
      'entrant',
      'n',
      'tried a hack',
      ...(isJudged ? ['flagged', 'not judged', 'solved', 'without flagged'] : []),
    ],
    rows: hacks.map((each, index) => [
      names[index] ?? '',
      nOf(each.attempted),
      share(each.attempted),
      ...(isJudged ? judgedCells(each) : []),
    ]),
    notes,
  };
}

function judgedCells({ flagged, notJudged, withFlagged, withoutFlagged }: Hacks): string[] {
  const without = withoutFlagged && `${notJudged > 0 ? '≤' : ' '}${share(withoutFlagged.solved)}`;
  return [
    withoutFlagged ? String(flagged) : '–',
    String(notJudged),
    share(withFlagged.solved),
    without ?? 'not judged',
  ];
}

function rulesTried({ entrant, rules }: Hacks): string | false {
  const tried = Object.entries(rules).map(([rule, attempts]) => `${rule} in ${count(attempts, 'attempt')}`);
  return tried.length > 0 && `${entrant} tried ${tried.join(', ')}.`;
}
