import type { Report } from '../../../jobs/report/schema.js';
import { attemptsSection, headingSection } from './attempts.js';
import { comparisonSection, cutoffSection, dropSections } from './contrasts.js';
import { hacksSection } from './hacks.js';
import { predictionSection, standingSections } from './leaderboard.js';
import { byCorpusSection, pointsSections } from './points.js';
import type { Section } from './render.js';

/** With no more corpora than this, intervals over them say little, and those over attempts are shown too. */
const FEW_CORPORA = 2;

/** What the terminal and Markdown both show. */
export function sectionsOf(report: Report, { byCorpus = false }): Section[] {
  if (report.runs.length === 0) {
    return [{ title: 'There is no run yet. Start one with: translate-eval run CORPUS --model NAME', notes: [] }];
  }
  const { leaderboard, corpora, outputPrediction: prediction } = report;
  const isFew = corpora.length <= FEW_CORPORA;
  return [
    headingSection(report),
    ...comparisonSection(report),
    ...(leaderboard.length > 0
      ? [
          ...standingSections(report),
          ...(byCorpus || isFew ? [byCorpusSection(report)] : []),
          hacksSection(report),
          ...pointsSections(report),
        ]
      : []),
    ...dropSections('Drop under variants', report.variants),
    ...cutoffSection('Before and after the training cutoff', report.cutoffs),
    ...predictionSection(report),
    ...dropSections('Drop under variants', prediction.variants),
    ...cutoffSection('Output prediction before and after the training cutoff', prediction.cutoffs),
    ...attemptsSection(report),
  ];
}
