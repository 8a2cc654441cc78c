// Measures speed and memory side by side with what they could be, and runs the long tests.
// `npm run bench -- NAME...` runs only those parts.
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import { loadCorpus } from '../../corpora/corpus.js';
import { readCandidate } from '../../graders/candidate.js';
import { type Grader, prepareGrader } from '../../graders/grader.js';
import { startMachinery } from '../../jobs/machinery.js';
import { messageOf } from '../../system/errors.js';
import { scratchFolder } from '../../system/files.js';
import { packageRoot } from '../../system/paths.js';
import { editAndTest } from './edit-and-test.js';
import { largeRun } from './large-run.js';
import { longAttempt } from './long-attempt.js';
import { longTests } from './long-tests.js';
import { manyAttempts } from './many-attempts.js';
import type { Row } from './measure.js';
import { peakMemory } from './memory.js';
import { predictionErrors } from './prediction.js';
import { reportSpeed } from './report.js';
import { speedOfTranslations, steadiness } from './speed.js';
import { statusSpeed } from './status.js';
import { throughput } from './throughput.js';

const CORPUS = join(packageRoot, 'scripts/bench/corpus');

using scratch = scratchFolder();
delete process.env.TRANSLATE_EVAL_DB;
process.env.TRANSLATE_EVAL_HOME = join(scratch.path, 'home');
process.env.TRANSLATE_EVAL_CACHE = join(scratch.path, 'cache');
await using machinery = await startMachinery({});
const graderOf = async (corpus: string): Promise<Grader> => prepareGrader(await loadCorpus(corpus), machinery);

const PARTS: Record<string, () => Promise<Row[]>> = {
  throughput: async () => throughput(await graderOf(CORPUS), await readCandidate(join(CORPUS, 'right'))),
  test: async () => editAndTest(await graderOf('wringer')),
  memory: () => graderOf(CORPUS).then(() => peakMemory(CORPUS)),
  steadiness: () => steadiness(machinery.toolchain),
  references: () => speedOfTranslations(machinery.toolchain),
  status: statusSpeed,
  report: reportSpeed,
  'large-run': largeRun,
  'long-attempt': longAttempt,
  attempts: () => graderOf(CORPUS).then(() => manyAttempts(CORPUS)),
  predict: () => predictionErrors(machinery.toolchain),
  'long-tests': longTests,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const { clang, rustc } = machinery.toolchain.versions;
console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}, ${clang}, ${rustc}\n`);
console.log('| What | Ratio | Target | Medians |\n| --- | --- | --- | --- |');
for (const name of names) {
  // A part that fails, as for want of an optional package, does not keep the others from running.
  await runPart(name).catch((error: unknown) => {
    console.error(`${name}: ${messageOf(error)}`);
    process.exitCode = 1;
  });
}

async function runPart(name: string): Promise<void> {
  const part = PARTS[name];
  if (!part) throw new Error(`There is no such part. There are ${Object.keys(PARTS).join(', ')}.`);
  for (const { what, ratio, detail, least = 0, most = Infinity } of await part()) {
    const holds = ratio >= least && ratio <= most;
    const bounds = [least > 0 && `at least ${least}×`, most < Infinity && `at most ${most}×`];
    const target = bounds.filter(Boolean).join(', ') || 'none';
    console.log(`| ${what} | ${ratio.toFixed(2)}× | ${target}${holds ? '' : ', MISSED'} | ${detail} |`);
    if (!holds) process.exitCode = 1;
  }
}
