import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';

/** Starts `serve` on a free port, for the store of this command line. Whoever calls it ends `process`. */
export async function startServer(cli, ...args) {
  const process = cli('serve', '--port', '0', ...args);
  const failed = process.then(({ stderr }) => Promise.reject(new Error(`serve ended: ${stderr}`)));
  const [line] = await Promise.race([once(createInterface(process.stdout), 'line'), failed]);
  const url = `http://127.0.0.1:${/:(\d+)\/$/.exec(line)[1]}`;

  /** With a `body` it posts that as JSON. What comes back is parsed if it is JSON. */
  const api = async (path, { token, body, headers, ...init } = {}) => {
    const response = await fetch(url + path, {
      ...(body !== undefined && { method: 'POST', body: JSON.stringify(body) }),
      headers: {
        ...(body !== undefined && { 'content-type': 'application/json' }),
        ...(token && { authorization: `Bearer ${token}` }),
        ...headers,
      },
      ...init,
    });
    const isJson = response.headers.get('content-type')?.includes('json');
    return { status: response.status, headers: response.headers, body: await response[isJson ? 'json' : 'text']() };
  };
  return { url, api, process };
}

/** A server that does not outlive the test. */
export async function served(cli, ...args) {
  const server = await startServer(cli, ...args);
  onTestFinished(() => void server.process.kill('SIGKILL'));
  return server;
}

export const newToken = async (cli, name, role) => (await cli('token', 'create', name, '--role', role)).stdout;
