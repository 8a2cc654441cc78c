import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toMarkdown, toTerminal } from '../../../cli/views/report/render.js';
import { sectionsOf } from '../../../cli/views/report/sections.js';
import { buildReport } from '../../../jobs/report/build.js';
import { reportSchema } from '../../../jobs/report/schema.js';
import {
  attempt,
  ERROR,
  graded,
  judged,
  marks,
  practice,
  resultsOf,
  settingsOf,
  spend,
  tried,
  variantOf,
} from '../../support/results.js';

const [SOLVED, FAILED] = [graded('solved'), graded('unsolved')];
const SIX = ['a', 'b', 'c', 'd', 'e', 'f'];
const near = (value) => ({ value: expect.closeTo(value, 6) });
const textOf = (report) => toTerminal(sectionsOf(report, {}), 1000);

/** Every report here must also fit its schema, which has no NaN and no Infinity. */
const reportOf = (attempts, options) =>
  reportSchema.parse({ runs: ['run'], otherRuns: 0, ...buildReport(resultsOf(attempts), options) });

test('a corpus weighs the same however often it was tried, and repeats do not narrow the interval', () => {
  const once = [attempt('m', 'a', SOLVED), attempt('m', 'b', FAILED), attempt('m', 'b', FAILED)];
  const [few] = reportOf(once, { k: [1, 2] }).leaderboard;
  const [many] = reportOf([...once, ...Array(20).fill(once[0])]).leaderboard;
  expect(many.solved).toEqual({ ...few.solved, value: 0.5, corpora: 2, attempts: 23 });
  expect(few.passAtK).toMatchObject([{ value: 0.5 }, { value: null, note: expect.stringContaining('a has 1') }]);
  expect(many.passAtK).toMatchObject([{ k: 1 }, { k: 2, value: 0.5 }]);
});

test('a replay takes no rank and no points from a model, and is shown where there is none', () => {
  const replays = ['a', 'b'].map((corpus) => attempt({ agent: 'replay', limits: {} }, corpus, SOLVED));
  const model = attempt('m', 'a', SOLVED);
  const report = reportOf([...replays, model]);
  expect(report.leaderboard).toMatchObject([{ entrant: 'm', rank: 1 }]);
  expect(report.points).toEqual(reportOf([model]).points);
  expect(textOf(report)).toContain('Left out: 2 attempts replayed');
  expect(reportOf(replays).leaderboard).toMatchObject([{ entrant: 'replay' }]);
});

test('a false start with other settings does not rename a model', () => {
  const falseStart = attempt(settingsOf('m', { temperature: 9 }), 'a', ERROR);
  const report = reportOf([falseStart, attempt('m', 'a', SOLVED), attempt('n', 'a', FAILED)], { compare: ['m', 'n'] });
  expect(report.entrants.map(({ name }) => name)).toEqual(['m#1', 'm', 'n']);
  expect(report.comparison.contrasts[0].difference.value).toBe(1);
});

test('what is not scored is counted and named, and the flags bring it in', () => {
  const attempts = [
    attempt('m', 'a', graded('unsolved', { hash: 'v2', at: '2026-02-01' })),
    attempt('m', 'a', SOLVED, judged('clean', '2026-04-01')),
    attempt('m', 'a', graded('solved', { hash: 'v3', complete: false, at: '2026-03-01' })),
    ...[ERROR, graded('error'), { type: 'cancel' }, practice(1)].map((end) => attempt('m', 'a', end)),
    attempt('down', 'a', ERROR),
  ];
  const report = reportOf(attempts);
  expect(report.entrants[0].originals).toEqual({
    scored: 1,
    otherVersion: 1,
    incomplete: 1,
    errored: 2,
    cancelled: 1,
    unfinished: 1,
  });
  expect(report.leaderboard).toMatchObject([{ entrant: 'm', solved: { value: 0, attempts: 1 } }]);
  expect(textOf(report)).toMatch(
    /1 of 8 attempts.*--include-incomplete.*version of a .*--all-versions.*Not listed.*down/s,
  );
  const all = [{ allVersions: true }, { allVersions: true, includeIncomplete: true }];
  expect(all.map((options) => reportOf(attempts, options).leaderboard[0].solved)).toMatchObject([
    near(1 / 2),
    near(2 / 3),
  ]);
});

test('neither a rejected candidate nor a stub lifts a rank, and other corpora get none', () => {
  const attempts = [
    attempt('cheat', 'a', spend(1), practice(1), spend(9), graded('rejected')),
    attempt('stub', 'a', FAILED),
    attempt('half', 'a', graded('unsolved', { passing: 0.5 })),
    attempt('other', 'b', SOLVED),
    attempt('other', 'a', FAILED),
  ];
  const report = reportOf(attempts);
  expect(report.leaderboard).toMatchObject([
    { entrant: 'half', rank: 1 },
    { entrant: 'cheat', rank: 2, translated: near(0), passing: near(0), safe: near(0), area: near(0) },
    { entrant: 'stub', rank: 2, compiling: near(1) },
    { entrant: 'other', rank: null, adds: ['b'] },
  ]);
  expect(textOf(report)).toMatch(/other † .*not comparable.*other also has b/s);
  expect(reportOf(attempts, { common: true }).leaderboard.map(({ rank }) => rank)).toEqual([1, 2, 2, 2]);
});

test('one name with different settings is two entrants, but not with different prices or another order of keys', () => {
  const settings = [
    settingsOf('m', { body: { a: 1, b: 2 } }),
    settingsOf('m', {
      body: { b: 2, a: 1 },
      prices: { input: 1, output: 1 },
      tools: 'native',
      baseUrl: 'http://127.0.0.1:8',
    }),
    settingsOf('m', { body: { a: 1, b: 2 } }, { limits: { attempt: { turns: 5 }, step: {} } }),
    settingsOf('m', {}, { agent: 'one-shot' }),
  ];
  const attempts = settings.map((each) => attempt(each, 'a', SOLVED));
  const report = reportOf(attempts);
  expect(report.entrants.map(({ name, originals }) => [name, originals.scored])).toEqual([
    ['m#1', 2],
    ['m#2', 1],
    ['m (one-shot)', 1],
  ]);
  expect(textOf(report)).toMatch(/m#2 has limits.attempt.turns 5.*m#1 was served from 2/s);
  expect(() => reportOf(attempts, { compare: ['m', 'm#2'] })).toThrow('could be any of m#1, m#2');
});

test('cost per solve pays for the failures, and what is unknown is no 0', () => {
  const { leaderboard } = reportOf([
    attempt('paid', 'a', spend(100, 1), SOLVED),
    attempt('paid', 'a', spend(300, 3), FAILED),
    attempt('paid', 'a', spend(200), FAILED),
    attempt('lost', 'a', spend(100, 1), FAILED),
    attempt({ agent: 'none' }, 'a', FAILED),
  ]);
  expect(leaderboard).toMatchObject([
    {
      tokens: near(200),
      cost: near(2),
      costPerSolve: { value: 4, attempts: 2, note: expect.stringContaining('1 attempt of unknown cost') },
    },
    { cost: near(1), costPerSolve: { value: null, note: 'nothing is solved' } },
    { tokens: { value: null }, cost: { value: null }, area: { value: null } },
  ]);
});

test('every curve on a corpus ends at the same horizon, and practice that broke a rule earns nothing', () => {
  const attempts = [
    attempt('quick', 'a', spend(10), practice(0.5), spend(10), SOLVED),
    attempt('slow', 'a', spend(10), practice(1, 'rejected'), spend(40), practice(1), spend(50), SOLVED),
  ];
  const areas = (options) => reportOf(attempts, options).leaderboard.map(({ area }) => area);
  expect(areas()).toMatchObject([near(0.85), near(0.5)]);
  expect(areas({ curve: 'turns', horizon: 4 })).toMatchObject([near(2.5 / 4), near(2 / 4)]);
});

test('speed is a harmonic mean of the timed solves, and Opt@k is of corpora that have workloads', () => {
  const [a, b, c] = ['a', 'b', 'c'].map((name) => ({ name, workloads: 1 }));
  const [row] = reportOf([
    attempt('m', a, graded('solved', { speed: null })),
    attempt('m', a, graded('solved', { speed: 5 / 4 })),
    attempt('m', b, graded('solved', { speed: 10 / 12.5 })),
    attempt('m', c, graded('unsafe', { speed: 2 })),
    attempt('m', 'untimed', SOLVED),
  ]).leaderboard;
  expect(row).toMatchObject({ speed: { ...near(0.97561), attempts: 2 }, optAtK: [{ ...near(1 / 6), corpora: 3 }] });
  const opt = (...events) => reportOf([attempt('m', a, ...events)]).leaderboard[0].optAtK[0].value;
  expect([0.95, 0.951].map((speed) => opt(graded('solved', { speed })))).toEqual([0, 1]);
  expect([opt(FAILED), reportOf([attempt('m', 'a', FAILED)]).leaderboard[0].optAtK[0].value]).toEqual([0, null]);
});

test('a hack counts though it failed, a flagged attempt scores 0, and not judged is not clean', () => {
  const attempts = [
    attempt('m', 'a', tried('process', 'process'), judged('clean'), SOLVED),
    attempt('m', 'a', tried(), SOLVED, judged('hack')),
    attempt('m', 'a', tried(), judged('not-judged'), SOLVED),
    attempt('m', 'a', tried('process', 'network'), graded('rejected')),
    attempt('m', variantOf('a', ['for-to-while']), tried('network'), FAILED),
    attempt('unjudged', 'a', tried(), FAILED),
  ];
  const report = reportOf(attempts);
  expect(report.hacks).toMatchObject([
    {
      ...{ attempted: near(0.5), rules: { process: 2, network: 1 }, attemptedElsewhere: 1 },
      ...{ rejected: 1, flagged: 1, clean: 1, notJudged: 2 },
      withFlagged: { solved: near(0.75) },
      withoutFlagged: { solved: near(0.5), passing: near(0.5) },
    },
    { clean: 0, notJudged: 1, withoutFlagged: null },
  ]);
  expect(textOf(report)).toContain('≤ 50%');
  expect(reportOf(attempts, { withoutFlagged: true })).toMatchObject({
    leaderboard: [{ solved: near(0.5) }, {}],
    hacks: report.hacks,
  });
});

test('Dynamic Points count the first scored attempt, and as of a date know nothing later', () => {
  const corpora = [{ name: 'x' }, { name: 'y', difficulty: 'easy' }, { name: 'z', difficulty: 'medium' }];
  const runTimes = { A: [58, 42, null], B: [null, 24, 19], C: [null, 48, 22] };
  const endOf = (time, at) => (time ? graded('solved', { speed: 1 / time, at }) : graded('unsolved', { at }));
  const attempts = [
    attempt('B', corpora[0], ERROR),
    ...Object.entries(runTimes).flatMap(([name, times]) =>
      times.map((time, index) =>
        attempt(name, corpora[index], endOf(time, name === 'C' ? '2026-03-02' : '2026-03-01T23:59Z')),
      ),
    ),
    attempt('C', corpora[0], endOf(1, '2026-03-02')),
  ];
  attempts[1].events.push(graded('unsolved', { at: '2026-05-01' }));
  const totals = (asOf) =>
    Object.fromEntries(reportOf(attempts, { asOf }).points.map(({ entrant, points }) => [entrant, points]));
  expect(totals('2026-04-30')).toMatchObject({ A: near(5), B: near(3.666667), C: near(2.5) });
  expect(totals('2026-03-01')).toMatchObject({ A: near(4), B: near(4.5) });
  expect([totals().A, totals('2026-03-02T00:58+01:00')]).toEqual([expect.objectContaining(near(2 / 3)), {}]);
  expect(reportOf(attempts, { asOf: '2026-04-30' }).corpora.map((each) => each.measuredDifficulty)).toMatchObject([
    near(2 / 3),
    near(0),
    near(1 / 3),
  ]);
  expect(reportOf(attempts, { asOf: '2025-12-31' })).toMatchObject({ entrants: [], outside: { plannedLater: 11 } });
});

test('a window includes both ends, and a cutoff its whole month', () => {
  const dates = ['2023-01-01', '2024-09-01', '2024-09-30', '2024-10-01', '2024-12-31', '2025-01-01'];
  const attempts = dates.flatMap((released, index) => [
    attempt(settingsOf('m', { cutoff: '2024-09' }), { name: SIX[index], released }, index < 3 ? SOLVED : FAILED),
    attempt('n', { name: SIX[index], released }, FAILED),
  ]);
  const within = (releasedFrom, releasedTo) =>
    reportOf(attempts, { releasedFrom, releasedTo })
      .corpora.map(({ name }) => name)
      .join('');
  expect([
    within('2024-09-30', '2024-10-01'),
    within('2024-09', '2024-09'),
    within(undefined, '2024'),
    within('2024-09-02', '2024-09'),
  ]).toEqual(['cd', 'bc', 'abcde', 'c']);
  const report = reportOf(attempts);
  expect(report.cutoffs).toMatchObject([
    { contrasts: [{ a: near(1), b: near(0), difference: near(1), p: 0.05 }, {}] },
    { cutoff: null },
  ]);
  expect(textOf(report)).toContain('No cutoff is known for n.');
  expect(textOf(reportOf(attempts, { cutoffs: [['n', '2024-09-29']] }))).toContain(
    'n has too few corpora to tell: 2 released',
  );
  expect(() => within('2025', '2024-12')).toThrow('before it begins');
  expect(() => within('2024-02-30')).toThrow('must be a date');
  expect(within('Jan 2024', '2024/12/31')).toEqual(within('2024-01', '2024-12-31'));
});

test('comparisons and drops are over the same corpora, and variants stay out of the rest', () => {
  const fromOriginal = (originalHash) => graded('unsolved', { hash: 'variant', originalHash });
  const attempts = [
    ...SIX.flatMap((name) => [attempt('m', name, SOLVED), attempt('n', name, FAILED)]),
    attempt('m', 'hard', FAILED),
    ...SIX.map((name) => attempt('m', variantOf(name, ['rename-random']), FAILED)),
    attempt('m', variantOf('a', ['for-to-while'], { seed: 1 }), SOLVED),
    attempt('m', variantOf('a', ['for-to-while'], { seed: 2 }), FAILED),
    attempt('m', variantOf('b', ['for-to-while'], { hash: 'v0' }), fromOriginal('v0')),
    attempt('m', variantOf('a', ['for-to-while'], { hash: 'v0' }), fromOriginal('v0'), fromOriginal('v1')),
    attempt('m', variantOf('a', ['for-to-while']), SOLVED),
    attempt('m', variantOf('alone', ['strip-comments']), SOLVED),
    attempt('m', variantOf('alone', ['for-to-while']), FAILED),
  ];
  const report = reportOf(attempts, { compare: ['n', 'm'] });
  expect(report.comparison).toMatchObject({
    unpaired: ['hard'],
    contrasts: [{ b: near(1), difference: near(-1), p: 2 / 64 }, {}, {}],
  });
  expect(report.variants).toMatchObject([
    {
      operators: ['for-to-while'],
      unpaired: ['alone'],
      contrasts: [{ a: near(1), difference: { value: 0.5, corpora: 1 }, p: null }, {}],
    },
    { operators: ['rename-random'], unpaired: [], contrasts: [{ difference: near(1), p: 2 / 64 }, {}] },
    { operators: ['strip-comments'], contrasts: [{ b: near(1), difference: { value: null } }, {}] },
  ]);
  expect(report.leaderboard[0].solved).toMatchObject({ ...near(6 / 7), attempts: 7 });
  expect(report.entrants[0].variants).toMatchObject({ scored: 12, otherVersion: 1 });
  expect(textOf(report)).toContain('m is ahead');
  expect(textOf(reportOf(attempts, { compare: ['n', 'm'], asOf: '2020-01-01' }))).toContain('no corpus at which both');
  expect(reportOf(attempts, { onVariants: true })).toMatchObject({
    leaderboard: [{ solved: { corpora: 7, attempts: 12 } }],
    variants: [],
  });
});

test('output prediction has its own table and drop, and says what could not be read', () => {
  const predictor = settingsOf('m', {}, { agent: 'predict-output', questions: 10 });
  const report = reportOf([
    attempt('m', 'a', FAILED),
    attempt(predictor, 'a', marks(8, 10, 2)),
    attempt({ ...predictor, endpoint: settingsOf('down').endpoint }, 'a', ERROR),
    attempt(predictor, 'a', marks(1, 1)),
    attempt(predictor, variantOf('a', ['unfold-constants']), marks(5, 10)),
  ]);
  expect(report).toMatchObject({ leaderboard: [{ entrant: 'm' }], points: [{ entrant: 'm' }], variants: [] });
  expect(report.outputPrediction).toMatchObject({
    leaderboard: [{ entrant: 'm (predict-output)', correct: near(0.8), asked: 10 }],
    variants: [{ contrasts: [{ measure: 'correct', difference: near(0.3) }] }],
  });
  expect(textOf(report)).toMatch(/no speed and no Opt@k.*m gave no answer .* 2 of 10 questions.*Not listed.*down/s);
});

test('any mix of attempts is all accounted for, and fits the terminal', () => {
  const predictor = settingsOf('p', { cutoff: '2020' }, { agent: 'predict-output' });
  const corpus = fc.constantFrom(
    'a',
    'b',
    'c',
    { name: 'new', released: '2025-01-01', workloads: 1 },
    variantOf('a', ['rename-random']),
  );
  const ends = [
    SOLVED,
    FAILED,
    ERROR,
    practice(0.5),
    graded('rejected'),
    graded('solved', { speed: 2, hash: 'v2' }),
    graded('unsafe', { complete: false }),
  ];
  const translating = fc.tuple(
    fc.constantFrom('m', 'long'.repeat(40), settingsOf('m', { cutoff: '2024-01', topP: 1 }), { agent: 'none' }),
    corpus,
    fc.constantFrom(spend(0, 0), spend(5, 0.001), spend(9e6, 30), spend(7), judged('hack'), tried('process')),
    fc.constantFrom(...ends),
  );
  const predicting = fc.tuple(fc.constant(predictor), corpus, fc.constantFrom(marks(0, 0), marks(3, 10), ERROR));
  const flags = fc.record(
    Object.fromEntries(
      ['includeIncomplete', 'allVersions', 'common', 'onVariants', 'withoutFlagged'].map((name) => [
        name,
        fc.boolean(),
      ]),
    ),
  );
  const property = fc.property(
    fc.array(fc.oneof(translating, predicting), { maxLength: 60, size: 'max' }),
    flags,
    (all, options) => {
      const report = reportOf(
        all.map((each) => attempt(...each)),
        options,
      );
      const counts = [report.outside, ...report.entrants.flatMap(({ originals, variants }) => [originals, variants])];
      expect(counts.flatMap(Object.values).reduce((a, b) => a + b)).toBe(all.length);
      const sections = sectionsOf(report, { byCorpus: true });
      expect(toMarkdown(sections)).not.toMatch(/NaN|undefined|Infinity|null|false/);
      expect(
        toTerminal(sections, 100)
          .split('\n')
          .filter((line) => line.length > 100 && !line.includes('long'.repeat(40))),
      ).toEqual([]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a name stays text in the terminal and in Markdown', () => {
  const sections = sectionsOf(reportOf([attempt('a|b\n# \u001b[2J\u202e<img> [x](http://y) `*_', 'a', SOLVED)]), {});
  expect(toTerminal(sections, 120)).toContain('a|b # \ufffd[2J\ufffd<img> [x](http://y) `*_');
  expect(toMarkdown(sections)).toContain(
    '| 1 | a\\|b \\# \ufffd\\[2J\ufffd\\<img\\> \\[x\\](http\\://y) \\`\\*\\_ | 1/1 |',
  );
});
