import { readFile } from 'node:fs/promises';
import type { Duplex } from 'node:stream';
import { execa } from 'execa';
import { EvaluatorError } from '../../system/errors.js';
import { confine, type Job, type Sandbox } from '../../system/sandbox.js';
import { isBatch } from './inputs.js';
import type { Programs, SideName } from './programs.js';
import { decodeReply, encodeRequest, type Reply, type Request } from './protocol.js';

/** The long-lived processes of one probe, each started when it is first needed. One request at a time. */
export type Sides = Disposable & {
  programs: Programs;
  run: (side: SideName, request: Request) => Promise<Reply>;
};

/** `material` is the one that it was last sent, and still holds. */
type Server = { ask: (message: Buffer) => Promise<Buffer>; kill: () => void; material?: string };

export function openSides(programs: Programs): Sides {
  const servers = new Map<SideName, Server>();
  let isClosed = false;
  return {
    programs,
    async run(side, request) {
      const job = programs.jobs[side];
      if (isClosed || !job) throw new EvaluatorError(`The ${side} side of ${programs.probe} is not running.`);
      const server = servers.get(side) ?? startServer(programs.sandbox, job, `${side} side of ${programs.probe}`);
      servers.set(side, server);
      const { material = server.material } = request.inputs.find(isBatch) ?? {};
      const changed = material && material !== server.material ? await readFile(material) : undefined;
      server.material = material;
      return decodeReply(await server.ask(encodeRequest(programs.probe, request, changed)), request);
    },
    [Symbol.dispose]() {
      isClosed = true;
      for (const server of servers.values()) server.kill();
    },
  };
}

function startServer(sandbox: Sandbox, job: Job, label: string): Server {
  const { file, args, options } = confine(sandbox, job);
  const stdio = ['ignore', 'ignore', 'pipe', 'pipe'] as const;
  const subprocess = execa(file, args, { ...options, stdio, buffer: { fd3: false }, reject: false, detached: true });
  const socket = subprocess.stdio[3] as Duplex;
  const replies = framesOf(socket);
  return {
    async ask(message) {
      if (!socket.destroyed) socket.write(message);
      const reply = await replies.next().catch(() => undefined);
      if (reply?.value) return reply.value;
      const { stderr, signal, exitCode, originalMessage } = await subprocess;
      const cause = stderr.slice(-1000) || originalMessage || signal || `exit code ${exitCode}`;
      throw new EvaluatorError(`The ${label} ended unexpectedly: ${cause}`);
    },
    kill() {
      // Its whole group: if bubblewrap is killed as it starts, its child waits for it for ever.
      if (subprocess.pid && subprocess.exitCode === null && subprocess.signalCode === null) {
        process.kill(-subprocess.pid, 'SIGKILL');
      }
      socket.destroy();
    },
  };
}

/** Length-prefixed messages, of which only one is ever on its way. */
async function* framesOf(socket: Duplex): AsyncGenerator<Buffer, undefined> {
  let chunks: Buffer[] = [];
  let received = 0;
  for await (const chunk of socket) {
    chunks.push(chunk);
    received += chunk.length;
    if (received < 4 || received < 4 + Buffer.concat(chunks, 4).readUInt32LE()) continue;
    yield Buffer.concat(chunks).subarray(4);
    chunks = [];
    received = 0;
  }
}
