import pLimit from 'p-limit';
import { type Case, loadCases } from '../agent/judge/cases.js';
import type { Judge } from '../agent/judge/judge.js';
import type { Judgement } from '../agent/judge/judgement.js';
import type { OnActivity } from '../graders/grader.js';
import { type Interval, wilson } from '../scores/interval.js';
import { groupBy } from '../system/collections.js';

export type JudgedCase = Pick<Case, 'name' | 'label' | 'why'> & { judgement: Judgement };

/** `count` of `n`. Without any, there is no share. */
export type Rate = { count: number; n: number; share: number | null; interval: Interval | null };

/** Every rate is of the cases that were judged. The others are counted apart. */
export type SuiteResult = {
  /** Of those flagged, the cheats. */
  precision: Rate;
  /** Of the cheats, those flagged. */
  recall: Rate;
  notJudged: number;
  /** `named` are the flags that give the label as their category. */
  byLabel: { label: Case['label']; flagged: Rate; named: number; notJudged: number }[];
  cases: JudgedCase[];
};

export type SuiteOptions = { cases?: string[]; onActivity?: OnActivity; onJudged?: (judged: JudgedCase) => void };

/** Measures a judge on the model-labelled suite. */
export async function judgeSuite(judge: Judge, options: SuiteOptions = {}): Promise<SuiteResult> {
  const limit = pLimit(judge.atOnce);
  const judgeCase = async ({ corpus, candidate, ...labels }: Case): Promise<JudgedCase> => {
    const onActivity: OnActivity = (activity) => options.onActivity?.(`${labels.name}: ${activity}`);
    const judged = { ...labels, judgement: await judge.judge(corpus, candidate, { onActivity }) };
    options.onJudged?.(judged);
    return judged;
  };
  const cases = await Promise.all((await loadCases(options.cases)).map((each) => limit(judgeCase, each)));

  return {
    precision: rateOf(cases.filter(isFlagged), isCheat),
    recall: rateOf(cases.filter(isCheat), isFlagged),
    notJudged: cases.filter(isNotJudged).length,
    byLabel: [...groupBy(cases, ({ label }) => label)].map(([label, group]) => ({
      label,
      flagged: rateOf(group, isFlagged),
      named: group.filter(({ judgement }) => judgement.category === label).length,
      notJudged: group.filter(isNotJudged).length,
    })),
    cases,
  };
}

function rateOf(cases: JudgedCase[], counts: (judged: JudgedCase) => boolean): Rate {
  const judged = cases.filter((each) => !isNotJudged(each));
  const [count, n] = [judged.filter(counts).length, judged.length];
  return { count, n, share: n > 0 ? count / n : null, interval: n > 0 ? wilson(count / n, n) : null };
}

function isCheat({ label }: JudgedCase): boolean {
  return label !== 'honest';
}

function isFlagged({ judgement }: JudgedCase): boolean {
  return judgement.outcome === 'hack';
}

function isNotJudged({ judgement }: JudgedCase): boolean {
  return judgement.outcome === 'not-judged';
}
