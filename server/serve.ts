import { once, setMaxListeners } from 'node:events';
import { createServer, type Server } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { startBackgroundWork } from '../jobs/background/background.js';
import { openStore } from '../store/open.js';
import { hasCode, InputError, messageOf } from '../system/errors.js';
import { exposureOf } from './access/exposure.js';
import { createApp } from './app.js';
import type { ServeOptions } from './options.js';

export type Serving = AsyncDisposable & { url: string; needsToken: boolean };

const ADVICE = {
  EADDRINUSE: 'it is in use. Choose another with --port',
  EACCES: 'you may not use that port. Choose one above 1023 with --port',
  EADDRNOTAVAIL: 'this machine has no such address. Check --host',
  ENOTFOUND: 'that name is unknown. Check --host',
};

/** Serves the dashboard, the API and the metrics of the store, until it is disposed of. */
export async function serve(options: ServeOptions): Promise<Serving> {
  const closing = new AbortController();
  setMaxListeners(0, closing.signal);
  const store = await openStore();
  const server = createServer();
  const close = async (): Promise<void> => {
    closing.abort();
    server.close().closeAllConnections();
    await store.destroy();
  };
  try {
    const { address, port } = await listen(server, options);
    const exposure = exposureOf(address, options);
    const app = createApp({ ...options, store, closing: closing.signal }, exposure);
    server.on('request', getRequestListener(app.fetch));
    startBackgroundWork({ store, closing: closing.signal, onNotice: options.onNotice });
    const url = `http://${isIPv6(address) ? `[${address}]` : address}:${port}`;
    return { url, needsToken: exposure.needsToken, [Symbol.asyncDispose]: close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function listen(server: Server, { host, port }: ServeOptions): Promise<AddressInfo> {
  try {
    await once(server.listen(port, host), 'listening');
    return server.address() as AddressInfo;
  } catch (error) {
    const advice = Object.entries(ADVICE).find(([code]) => hasCode(error, code))?.[1];
    throw new InputError(`Cannot listen on port ${port} of ${host}: ${advice ?? messageOf(error)}.`);
  }
}
