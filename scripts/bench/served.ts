import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import type { Browser } from 'playwright-core';
import { CLI } from './measure.js';

/** `serve` in a process of its own, on a free port. `env` says which store. */
export async function startServer(env: NodeJS.ProcessEnv): Promise<AsyncDisposable & { url: string }> {
  const server = execa(process.execPath, [CLI, 'serve', '--port', '0'], { env, reject: false });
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

/** Opens a page with nothing cached, until it has what the selector `shown` names and loads nothing more. */
export async function visit(browser: Browser, url: string, shown: string): Promise<void> {
  await using page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.goto(url);
  // By itself a locator would look less and less often.
  const ready = page.locator(`body:has(${shown}):not(:has([aria-busy=true]))`);
  const deadline = Date.now() + 60_000;
  while ((await ready.count()) === 0) {
    if (Date.now() > deadline) throw new Error(`${url} never showed ${shown}.`);
    await sleep(10);
  }
}
