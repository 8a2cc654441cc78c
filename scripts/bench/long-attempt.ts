import { join } from 'node:path';
import { openStore } from '../../store/open.js';
import { sequencesOf } from '../../store/pages.js';
import { scratchFolder } from '../../system/files.js';
import { launchChromium } from '../browser.js';
import { storeLongAttempt } from './long-log.js';
import { interleave, type Row, ratioOf } from './measure.js';
import { startServer, visit } from './served.js';

const TURNS = { long: 5000, short: 50 };
const ROUNDS = 7;

type Length = keyof typeof TURNS;

/** How soon Chromium, with nothing cached, shows an attempt of 5,000 turns, against one of 50. */
export async function longAttempt(): Promise<Row[]> {
  using scratch = scratchFolder();
  await using store = await openStore(join(scratch.path, 'results.sqlite'));
  const stored = async (name: string, turns: number): Promise<{ id: string; event?: number }> => {
    const id = await storeLongAttempt(store, name, turns);
    const turn = 0.8 * turns;
    return { id, event: (await sequencesOf(store, id, ['turn'], 2 ** 30))[turn - 1] };
  };
  const attempts = { long: await stored('long', TURNS.long), short: await stored('short', TURNS.short) };
  await using browser = await launchChromium();
  const overview = (url: string, length: Length): Promise<void> =>
    visit(browser, `${url}/attempts/${attempts[length].id}`, '.chart svg');
  const deepLink = (url: string, length: Length): Promise<void> =>
    visit(
      browser,
      `${url}/attempts/${attempts[length].id}/transcript?event=${attempts[length].event}`,
      '.turn[aria-current]',
    );

  const cold: Record<Length, number>[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    await using server = await startServer({ TRANSLATE_EVAL_HOME: scratch.path });
    await deepLink(server.url, 'short');
    cold.push({ short: await timed(overview(server.url, 'short')), long: await timed(overview(server.url, 'long')) });
  }
  await using server = await startServer({ TRANSLATE_EVAL_HOME: scratch.path });
  const both = (work: typeof overview): Promise<Record<Length, number>[]> =>
    interleave({ long: () => work(server.url, 'long'), short: () => work(server.url, 'short') }, ROUNDS);
  return [
    {
      what: 'Opening the overview of an attempt of 5,000 turns, against one of 50',
      most: 2,
      ...compare(await both(overview)),
    },
    { what: 'The same, the first time after the server starts', most: 3, ...compare(cold) },
    { what: 'Opening a link to turn 4,000 of 5,000, against turn 40 of 50', most: 2, ...compare(await both(deepLink)) },
  ];
}

async function timed(work: Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work;
  return (performance.now() - start) / 1000;
}

function compare(rounds: Record<Length, number>[]): Pick<Row, 'ratio' | 'detail'> {
  return ratioOf(rounds, 'long', 'short');
}
