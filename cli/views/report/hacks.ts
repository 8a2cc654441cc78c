import type { Report } from '../../../jobs/report/schema.js';
import { nOf, share } from '../../../jobs/report/wording/cells.js';
import { hackNotes, marked } from '../../../jobs/report/wording/entrants.js';
import type { Section } from './render.js';

type Hacks = Report['hacks'][number];

export function hacksSection({ hacks, leaderboard }: Report): Section {
  const isJudged = hacks.some(({ withoutFlagged }) => withoutFlagged);
  const names = leaderboard.map(marked);
  const notes = [
    ...hackNotes(hacks),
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
