import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { sum } from '../../system/collections.js';
import { namesIn } from '../../system/programs.js';
import { CLI, median, type Row } from './measure.js';

const PAIRS = 3;
const SAMPLE_MS = 50;

/** The peak of `grade` and all its processes, but for cargo's, which would hide the rest. */
export async function peakMemory(corpus: string): Promise<Row[]> {
  const pairs = [];
  for (let seed = 0; seed < PAIRS; seed++) {
    pairs.push({ few: await peakOfGrading(corpus, 1e7, seed), many: await peakOfGrading(corpus, 1e8, seed) });
  }
  const megabytes = (kilobytes: number): string => `${Math.round(kilobytes / 1024)} MB`;
  const detail = `${megabytes(median(pairs, ({ many }) => many))} against ${megabytes(median(pairs, ({ few }) => few))}`;
  return [
    {
      what: 'Peak memory at 100 M inputs, against 10 M',
      most: 1.2,
      ratio: median(pairs, ({ few, many }) => many / few),
      detail,
    },
  ];
}

async function peakOfGrading(corpus: string, inputs: number, seed: number): Promise<number> {
  const args = ['grade', corpus, join(corpus, 'right'), '--probe=trivial', `--inputs=${inputs}`, `--seed=${seed}`];
  const grading = execa(process.execPath, [CLI, ...args]);
  let peak = 0;
  const timer = setInterval(() => {
    peak = Math.max(peak, residentKilobytes(String(grading.pid)));
  }, SAMPLE_MS);
  await grading.finally(() => clearInterval(timer));
  return peak;
}

function residentKilobytes(pid: string): number {
  try {
    const status = readFileSync(`/proc/${pid}/status`, 'utf8');
    if (/^Name:\s+cargo$/m.test(status)) return 0;
    const children = namesIn(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return Number(/^VmRSS:\s+(\d+)/m.exec(status)?.[1] ?? 0) + sum(children.map(residentKilobytes));
  } catch {
    // It has just ended.
    return 0;
  }
}
