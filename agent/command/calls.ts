import { once } from 'node:events';
import { open } from 'node:fs/promises';
import { createServer, type Socket } from 'node:net';
import pLimit from 'p-limit';
import { z } from 'zod';
import { ofType } from '../events.js';
import { jsonOrNothing } from '../model/json.js';
import type { Task } from '../task.js';
import type { Answer } from '../tools.js';
import type { Workbench } from '../workbench.js';
import type { Scrub } from './secrets.js';
import type { Snapshot } from './snapshot.js';

type Bench = { task: Task; workbench: Workbench; snapshot: Snapshot; scrub: Scrub };

/** `failed` rejects if a call meets a fault of ours. Disposing waits for the call that is running. */
export type Calls = AsyncDisposable & { failed: Promise<never> };

const LONGEST_REQUEST = 4096;
const MOST_CONNECTIONS = 64;
const MOST_LEFT_OUT_SHOWN = 10;

const request = z.union([z.tuple([z.literal('check')]), z.tuple([z.literal('test'), z.string().optional()])]);
const USAGE = { output: 'Usage: check, or te-test [PROBE]', isError: true };

/** Answers caller.ts on a socket in this folder, one call at a time. */
export async function serveCalls(folder: string, bench: Bench): Promise<Calls> {
  const oneAtATime = pLimit(1);
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    sockets.add(socket.on('error', () => {}).on('close', () => sockets.delete(socket)));
    onFirstLine(socket, (line) =>
      oneAtATime(async () => {
        if (!socket.destroyed) socket.end(JSON.stringify(await answer(line, bench)));
      }).catch((error: unknown) => server.emit('error', error)),
    );
  });
  server.maxConnections = MOST_CONNECTIONS;
  const failed = new Promise<never>((_, reject) => server.on('error', reject));
  failed.catch(() => {});

  // A socket's path may be only 107 bytes long.
  const handle = await open(folder);
  await once(server.listen(`/proc/self/fd/${handle.fd}/socket`), 'listening');
  return {
    failed,
    async [Symbol.asyncDispose]() {
      server.close();
      for (const socket of sockets) socket.destroy();
      await oneAtATime(() => handle.close());
    },
  };
}

async function answer(line: string, { task: { log, onActivity }, workbench, snapshot, scrub }: Bench): Promise<Answer> {
  const [name, probe] = request.safeParse(jsonOrNothing(line)).data ?? [];
  if (!name) return USAGE;
  const leftOut = await snapshot();
  const id = `call-${ofType(log.events, 'call').length + 1}`;
  const call = { id, name, arguments: JSON.stringify({ probe: probe && scrub(probe) }) };
  log.note({ type: 'call', call });
  const { output, isError } = await workbench.answer(call);
  onActivity('running the command');
  const notes = leftOut.slice(0, MOST_LEFT_OUT_SHOWN).map((why) => `Left out of the crate: ${why}.`);
  return { output: [...notes, output].join('\n'), isError };
}

function onFirstLine(socket: Socket, use: (line: string) => void): void {
  let received = '';
  socket.setEncoding('utf8').on('data', function gather(text: string): void {
    received += text;
    if (!received.includes('\n') && received.length <= LONGEST_REQUEST) return;
    socket.off('data', gather);
    use(received.slice(0, LONGEST_REQUEST));
  });
}
