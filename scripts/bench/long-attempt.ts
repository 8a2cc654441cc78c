import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { execa } from 'execa';
import { openStore } from '../../store/open.js';
import { sequencesOf } from '../../store/pages.js';
import { scratchFolder } from '../../system/files.js';
import { launchChromium } from '../browser.js';
import { storeLongAttempt } from './long-log.js';
import { CLI, interleave, median, type Row } from './measure.js';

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
  const open = async (url: string, shown: string): Promise<void> => {
    await using page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(url);
    // A locator would look less and less often.
    await page.waitForFunction(`document.querySelector('${shown}') && !document.querySelector('[aria-busy=true]')`);
  };
  const overview = (url: string, length: Length): Promise<void> =>
    open(`${url}/attempts/${attempts[length].id}`, '.chart svg');
  const deepLink = (url: string, length: Length): Promise<void> =>
    open(`${url}/attempts/${attempts[length].id}/transcript?event=${attempts[length].event}`, '.turn[aria-current]');

  const cold: Record<Length, number>[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    await using server = await startServer(scratch.path);
    await deepLink(server.url, 'short');
    cold.push({ short: await timed(overview(server.url, 'short')), long: await timed(overview(server.url, 'long')) });
  }
  await using server = await startServer(scratch.path);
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

async function startServer(home: string): Promise<AsyncDisposable & { url: string }> {
  const server = execa(process.execPath, [CLI, 'serve', '--port', '0'], {
    env: { TRANSLATE_EVAL_HOME: home },
    reject: false,
  });
  const failed = server.then(({ stderr }) => Promise.reject(new Error(`serve ended: ${stderr}`)));
  const [line] = await Promise.race([once(createInterface(server.stdout), 'line'), failed]);
  return {
    url: `http://127.0.0.1:${/:(\d+)\/$/.exec(line)?.[1]}`,
    async [Symbol.asyncDispose]() {
      server.kill();
      await server;
    },
  };
}

async function timed(work: Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work;
  return (performance.now() - start) / 1000;
}

function compare(rounds: Record<Length, number>[]): Pick<Row, 'ratio' | 'detail'> {
  const time = (length: Length): string => `${Math.round(1000 * median(rounds, (round) => round[length]))} ms`;
  return {
    ratio: median(rounds, ({ long, short }) => long / short),
    detail: `${time('long')} against ${time('short')}`,
  };
}
