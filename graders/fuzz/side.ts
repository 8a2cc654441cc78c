import { readFile } from 'node:fs/promises';
import type { Duplex } from 'node:stream';
import { EvaluatorError } from '../../system/errors.js';
import { confine, type Job, type Sandbox } from '../../system/sandbox.js';
import { startTethered } from '../../system/tether.js';
import { isBatch } from './inputs.js';
import { withInvocations } from './invoke.js';
import type { Programs, SideName } from './programs.js';
import { decodeReply, encodeRequest, encodeWish, isAsExpected, type Reply, type Request } from './protocol.js';

/** The long-lived processes of one probe, each started when it is first needed. One request at a time. */
export type Sides = Disposable & {
  programs: Programs;
  run: (side: SideName, request: Request & { expected?: never }) => Promise<Reply>;
  /** Nothing where all is as expected, which spares sending the digests. */
  runExpecting: (side: SideName, request: Request & { expected: bigint }) => Promise<Reply | undefined>;
};

/** `material` is the one that it was last sent, and still holds. */
type Server = { send: (message: Buffer) => void; receive: () => Promise<Buffer>; kill: () => void; material?: string };

export function openSides(programs: Programs): Sides {
  return programs.isProgram ? withInvocations(openServers(programs)) : openServers(programs);
}

function openServers(programs: Programs): Sides {
  const servers = new Map<SideName, Server>();
  let isClosed = false;
  const send = async (side: SideName, request: Request): Promise<Server> => {
    const job = programs.jobs[side];
    if (isClosed || !job) throw new EvaluatorError(`The ${side} side of ${programs.probe} is not running.`);
    const server = servers.get(side) ?? startServer(programs.sandbox, job, `${side} side of ${programs.probe}`);
    servers.set(side, server);
    const { material = server.material } = request.inputs.find(isBatch) ?? {};
    const changed = material && material !== server.material ? await readFile(material) : undefined;
    server.material = material;
    server.send(encodeRequest(programs.probe, request, changed));
    return server;
  };
  return {
    programs,
    async run(side, request) {
      const server = await send(side, request);
      return decodeReply(await server.receive(), request);
    },
    async runExpecting(side, request) {
      const server = await send(side, request);
      const wantsReply = !isAsExpected(await server.receive(), request);
      server.send(encodeWish({ wantsReply }));
      return wantsReply ? decodeReply(await server.receive(), request) : undefined;
    },
    [Symbol.dispose]() {
      isClosed = true;
      for (const server of servers.values()) server.kill();
    },
  };
}

function startServer(sandbox: Sandbox, job: Job, label: string): Server {
  const { ended, kill, ...subprocess } = startTethered(confine(sandbox, job), { hasSocket: true });
  const socket = subprocess.socket as Duplex;
  const replies = framesOf(socket);
  return {
    send(message) {
      if (!socket.destroyed) socket.write(message);
    },
    async receive() {
      const reply = await replies.next().catch(() => undefined);
      if (reply?.value) return reply.value;
      const { stderr, how } = await ended;
      throw new EvaluatorError(`The ${label} ended unexpectedly: ${stderr.slice(-1000) || how}`);
    },
    kill() {
      kill();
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
