import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import type { SearchPage } from '../../server/search/schema.js';
import { scratchFolder } from '../../system/files.js';
import { launchChromium } from '../browser.js';
import { newDatabase, query, startPostgres } from '../postgres.js';
import { fillStore } from './fill-store.js';
import { interleave, type Row, ratioOf } from './measure.js';
import { startServer, visit } from './served.js';

const ATTEMPTS = { large: 1000, small: 10 };

/** All that the Runs page asks again at each change. */
const REFRESH = [
  '/api/runs/large',
  '/api/runs/large/grid',
  '/api/attempts?run=large&limit=50',
  '/api/attempts?run=large&attention=true&sort=changed&order=desc&limit=5',
];

/** The server and the Runs page with a run of 1,000 attempts, each of 100 events, against one of 10. */
export async function largeRun(): Promise<Row[]> {
  using scratch = scratchFolder();
  await using postgres = await startPostgres();
  await using browser = await launchChromium();
  const rows: Row[] = [];
  for (const database of ['SQLite', 'PostgreSQL']) {
    const serve = async (attempts: number): ReturnType<typeof startServer> => {
      const home = join(scratch.path, String(attempts));
      const url = database === 'PostgreSQL' ? await newDatabase(postgres.url) : undefined;
      await fillStore(url ?? join(home, 'results.sqlite'), attempts);
      if (url) await query(url, 'vacuum analyze');
      return await startServer({ TRANSLATE_EVAL_HOME: home, TRANSLATE_EVAL_DB: url });
    };
    await using large = await serve(ATTEMPTS.large);
    await using small = await serve(ATTEMPTS.small);
    rows.push(...(await compare(database, browser, large.url, small.url)));
  }
  return rows;
}

async function compare(database: string, browser: Browser, large: string, small: string): Promise<Row[]> {
  const both = async (work: (url: string) => Promise<unknown>, rounds: number): Promise<ReturnType<typeof ratioOf>> =>
    ratioOf(await interleave({ large: () => work(large), small: () => work(small) }, rounds), 'large', 'small');
  const open = (url: string): Promise<void> => visit(browser, `${url}/runs/large`, '.run-attempts');
  const refresh = (url: string): Promise<unknown> => Promise.all(REFRESH.map((path) => get(url + path)));
  return [
    { what: `Opening a run of 1,000 attempts on ${database}, against one of 10`, most: 2, ...(await both(open, 7)) },
    { what: "The same, for the server's answers to a live update", most: 5, ...(await both(refresh, 21)) },
    { what: 'The same, for `/metrics`', most: 3, ...(await both((url) => get(`${url}/metrics`), 21)) },
    { what: 'The same, for the first 50 hits of a search', most: 2, ...(await both(searchFirst, 21)) },
    { what: 'The same, for searching all of 100 times as many events', most: 100, ...(await both(searchAll, 3)) },
  ];
}

function searchFirst(url: string): Promise<string> {
  return get(`${url}/api/search?q=word`);
}

async function searchAll(url: string, cursor?: string): Promise<void> {
  const wanted = new URLSearchParams({ q: 'nowhere', ...(cursor && { cursor }) });
  const { next } = JSON.parse(await get(`${url}/api/search?${wanted}`)) as SearchPage;
  if (next) await searchAll(url, next);
}

async function get(url: string): Promise<string> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  return await response.text();
}
