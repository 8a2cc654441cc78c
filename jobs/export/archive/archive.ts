import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { readSnapshot } from '../../../store/log.js';
import type { Logged } from '../../../store/logged.js';
import type { Store } from '../../../store/schema.js';
import { harmlessJson } from '../../../system/harmless-json.js';
import { fileName, writeInside } from '../inside.js';
import { figuresOf, findingsOf, practiceCounterexamplesOf } from './entry.js';
import { licenceOf } from './licence.js';
import { readmeOf, type Tally } from './readme.js';

const INDEX = 'index.jsonl';

/** Solutions and practice counterexamples, fit to publish. */
export async function writeArchive(store: Store, attempts: AsyncIterable<Logged>, root: string): Promise<void> {
  writeInside(root, { [INDEX]: '' });
  const tallies = new Map<string, Tally>();
  const licences = new Map<string, string | null>();
  for await (const attempt of attempts) {
    const {
      id,
      summary,
      events,
      assignment: { corpus },
    } = attempt;
    const isSolved = summary.verdict === 'solved';
    const place = JSON.stringify([corpus.name, corpus.source]);
    if (!licences.has(place)) licences.set(place, await licenceOf(corpus));
    const tally = tallyFor(corpus.name, licences.get(place) ?? null, tallies);
    tally.attempts++;
    if (isSolved) tally.solved++;
    if (isSolved && summary.complete) tally.complete++;

    const folder = `${isSolved ? 'solved' : 'not-solved'}/${fileName(id)}`;
    const line = { folder, ...figuresOf(attempt), license: tally.license };
    appendFileSync(join(root, INDEX), harmlessJson(line));
    const counterexamples = practiceCounterexamplesOf(attempt).map((each) => harmlessJson(each));
    writeInside(join(root, folder), {
      'result.json': harmlessJson({ ...line, ...findingsOf(attempt) }, 2),
      'counterexamples.jsonl': counterexamples.join(''),
    });
    writeInside(join(root, folder, 'rust'), (await readSnapshot(store, id, events.length)) ?? {});
  }
  writeInside(root, { 'README.md': readmeOf([...tallies.values()]) });
}

/** One corpus may have been run from several folders. */
function tallyFor(corpus: string, license: string | null, tallies: Map<string, Tally>): Tally {
  const key = JSON.stringify([corpus, license]);
  const tally = tallies.get(key) ?? { corpus, license, attempts: 0, solved: 0, complete: 0 };
  tallies.set(key, tally);
  return tally;
}
