import { readFile } from 'node:fs/promises';
import type { Duplex } from 'node:stream';
import { EvaluatorError, messageOf } from '../../system/errors.js';
import { confine, type Job, neverRan, type Sandbox } from '../../system/sandbox.js';
import { startTethered } from '../../system/tether.js';
import { isBatch } from './inputs.js';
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
type Server = {
  ready: Promise<unknown>;
  send: (message: Buffer) => void;
  receive: () => Promise<Buffer>;
  kill: () => void;
  material?: string;
};

/** A side ended, or said what none of ours would. The next request starts it anew. */
export class SideLost extends EvaluatorError {
  readonly side: SideName;

  constructor(side: SideName, message: string) {
    super(message);
    this.side = side;
  }
}

/** Code that runs before `main` has no watchdog yet. Load has a say in this, so it is held against nobody. */
const LONGEST_START_MS = 300_000;

/** More than a whole board. */
const LONGEST_MESSAGE = 128 * 1024 ** 2;

export function openServers(programs: Programs): Sides {
  const servers = new Map<SideName, Server>();
  let isClosed = false;
  const ask = async <T>(side: SideName, request: Request, hear: (server: Server) => Promise<T>): Promise<T> => {
    const [job, label] = [programs.jobs[side], `The ${side} side of ${programs.probe}`];
    if (isClosed || !job) throw new EvaluatorError(`${label} is not running.`);
    const server = servers.get(side) ?? startServer(programs.sandbox, job, side, label);
    servers.set(side, server);
    const { material = server.material } = request.inputs.find(isBatch) ?? {};
    const changed = material && material !== server.material ? await readFile(material) : undefined;
    server.material = material;
    const message = encodeRequest(programs.probe, request, changed);
    try {
      await server.ready;
      server.send(message);
      return await hear(server);
    } catch (error) {
      server.kill();
      servers.delete(side);
      throw error instanceof EvaluatorError
        ? error
        : new SideLost(side, `${label} gave a garbled reply: ${messageOf(error)}`);
    }
  };
  return {
    programs,
    run: (side, request) => ask(side, request, async (server) => decodeReply(await server.receive(), request)),
    runExpecting: (side, request) =>
      ask(side, request, async (server) => {
        const wantsReply = !isAsExpected(await server.receive(), request);
        server.send(encodeWish({ wantsReply }));
        return wantsReply ? decodeReply(await server.receive(), request) : undefined;
      }),
    [Symbol.dispose]() {
      isClosed = true;
      for (const server of servers.values()) server.kill();
    },
  };
}

function startServer(sandbox: Sandbox, job: Job, side: SideName, label: string): Server {
  const subprocess = startTethered(confine(sandbox, job), { hasSocket: true });
  const socket = subprocess.socket as Duplex;
  const replies = framesOf(socket);
  const kill = (): void => {
    subprocess.kill();
    socket.destroy();
  };
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    kill();
  }, LONGEST_START_MS);
  const receive = async (): Promise<Buffer> => {
    const reply = await replies.next().catch(() => undefined);
    clearTimeout(timer);
    if (reply?.value) return reply.value;
    kill();
    const { stderr, how } = await subprocess.ended;
    if (isLate || neverRan(stderr)) throw new EvaluatorError(`${label} did not start: ${stderr.slice(-1000) || how}`);
    throw new SideLost(side, `${label} ended unexpectedly: ${stderr.slice(-1000) || how}`);
  };
  const ready = receive();
  // It is awaited only once the request is made.
  ready.catch(() => {});
  return { ready, send: (message) => void (socket.destroyed || socket.write(message)), receive, kill };
}

/** Length-prefixed messages, of which only one is ever on its way. */
async function* framesOf(socket: Duplex): AsyncGenerator<Buffer, undefined> {
  let chunks: Buffer[] = [];
  let received = 0;
  for await (const chunk of socket) {
    chunks.push(chunk);
    received += chunk.length;
    const length = received < 4 ? 0 : Buffer.concat(chunks, 4).readUInt32LE();
    if (length > LONGEST_MESSAGE) return;
    if (received < 4 + length) continue;
    yield Buffer.concat(chunks).subarray(4);
    chunks = [];
    received = 0;
  }
}
