import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { cutSteps } from '../agent/steps/steps.js';
import type { Analysis } from '../corpora/analysis/link.js';
import type { Corpus } from '../corpora/corpus.js';
import { packageRoot } from '../system/paths.js';
import type { Coverage, Covered } from './check/report.js';

const share = z.number().nullable().describe('From 0 to 1, rounded down to a thousandth. Null where there are none');

export const coverageFiguresSchema = z.object({
  lines: z.int().describe('Executable lines of C'),
  linesReached: share,
  branchesReached: share,
});

export const auditFiguresSchema = z.object({
  caught: z.int(),
  tried: z.int().describe('How many faults were planted'),
  equivalent: z.int().describe('Survivors that are listed as changing nothing that a caller can see'),
});

const stepSchema = z.object({ title: z.string(), functions: z.array(z.string()), probes: z.array(z.string()) });

/** `version` is the start of the hash of the corpus that was measured. */
const measuredSchema = z.object({
  version: z.string(),
  coverage: coverageFiguresSchema.optional(),
  audit: auditFiguresSchema.optional(),
  steps: z.array(stepSchema).optional(),
});

export type Measured = z.infer<typeof measuredSchema>;
type CoverageFigures = z.infer<typeof coverageFiguresSchema>;

/** It is in no corpus's folder, and so in no hash. */
export const MEASURED_FILE: string = join(packageRoot, 'corpora', 'catalog', 'measured.json');

/** What is known of each corpus of the catalog without fetching or building it, by its name. */
export function readMeasured(path = MEASURED_FILE): Record<string, Measured> {
  return z.record(z.string(), measuredSchema).parse(JSON.parse(readFileSync(path, 'utf8')));
}

export function coverageFigures({ lines, branches }: Pick<Coverage, 'lines' | 'branches'>): CoverageFigures {
  // Rounded down, so that only the whole reads as 100%.
  const shareOf = ({ reached, total }: Covered): number | null =>
    total === 0 ? null : Math.floor((1000 * reached) / total) / 1000;
  return { lines: lines.total, linesReached: shareOf(lines), branchesReached: shareOf(branches) };
}

export function namedSteps(corpus: Corpus, analysis: Analysis): z.infer<typeof stepSchema>[] {
  return cutSteps(corpus, analysis).map((step) => ({ ...step, functions: step.functions.map(({ name }) => name) }));
}
