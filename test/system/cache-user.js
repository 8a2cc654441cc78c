// A process that uses the built cache. Each message is a request, and gets one reply.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const { cachedFolder, cachedValue } = await import(new URL('../../dist/system/cache.js', import.meta.url).href);

const REQUESTS = {
  async folder({ kind = 'things', key, bytes = 0 }) {
    let filled = false;
    const path = await cachedFolder(kind, key, async (folder) => {
      filled = true;
      writeFileSync(join(folder, 'maker'), String(process.pid));
      writeFileSync(join(folder, 'padding'), Buffer.alloc(bytes));
    });
    return { path, filled, maker: readFileSync(join(path, 'maker'), 'utf8') };
  },
  /** Replies from within the fill, which never ends. */
  halfFill: ({ key }) =>
    new Promise((resolve) => {
      cachedFolder('things', key, (draft) => {
        writeFileSync(join(draft, 'maker'), 'half');
        resolve({ draft });
        return new Promise(() => {});
      });
    }),
  async values({ keys }) {
    const values = [];
    for (const key of keys) values.push(await cachedValue('values', key, async () => key));
    return values;
  },
  async lock({ root, key }) {
    await (await import(new URL('../../dist/system/cache-lock.js', import.meta.url).href)).lock(root, key);
    return 'locked';
  },
};

process.on('message', async ({ name, ...request }) => process.send(await REQUESTS[name](request)));
