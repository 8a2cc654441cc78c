import { constants } from 'node:os';
import { sum } from '../../system/collections.js';
import { DIGEST_BYTES } from './digests.js';
import { countOf, type Inputs, isBatch, ORIGINS, type Value } from './inputs.js';
import { type Bounded, decodeValue, encodeTape } from './tape.js';
import { bytes, i64, list, Reader, u32 } from './wire.js';

/** The most inputs that one fork can answer: `MOST_INPUTS` in runtime/src/serve/board.rs. */
export const MOST_IN_A_REQUEST = 1 << 19;

/** The CPU time that one input may take, which grows with its longest draw. */
export type TimeLimit = { baseMs: number; microsPerByte: number };

/** How many inputs differ, the draws and emits of the last input, or the draws of each. */
const OBSERVE = ['nothing', 'distinct', 'last', 'every-input'] as const;

/** See `Exploration` in runtime/src/serve/request.rs. */
type Exploration = { folder: string; seed: number; executions: number; patience: number; work: number };

/** Inputs to run in order, in one fresh fork. Their batches share one material. */
export type Request = {
  inputs: Inputs[];
  limit: TimeLimit;
  observe?: (typeof OBSERVE)[number];
  /** Gives each input a fork of its own. */
  isolates?: boolean;
  /** The fingerprint that its digests should have. It is never sent, so a candidate cannot learn it. */
  expected?: bigint;
  /** The work after which an exploring build gives an input up. */
  workLimit?: number;
  explore?: Exploration;
};

/** Why a fork did not answer the input after its last digest. */
export type Ending =
  | { type: 'timeout' }
  | { type: 'exit'; code: number }
  | { type: 'signal'; signal: string; stderr: string }
  /** A panic, a sanitizer's report or a failed allocation. */
  | { type: 'stopped'; note: string }
  /** It passed a limit of the whole sandbox, such as on threads or files. */
  | { type: 'excess'; note: string };

/** What a program is given: each `arg` in order, its `stdin`, and each `file NAME`. */
export type Invocation = { name: string; value: Uint8Array }[];

export type Emit = Bounded & { name: string; emitsBefore: number };
export type Draw = Emit & Value;

export type Cost = { cpuMs: number; peakBytes: number };

export type Reply = {
  digests: Buffer;
  /** Of the digests, as runtime/src/digest.rs makes it. Those of a batch's parts add up to the whole's. */
  fingerprint: bigint;
  /** Null where every input was answered. */
  ending: Ending | null;
  cpuMs: number;
  /** How many inputs started. */
  begun: number;
  /** Draws, drawn bytes and, in an exploring build, comparisons. Unlike time it is the same on every run. */
  work: number;
  /** How far to count so as to meet every numbered input like these. */
  product: number;
  /** Whether the last input that began was a numbered one whose draws a lower number gives too. */
  isRepeat: boolean;
  /** As the kernel counted it. See `Spent` in runtime/src/serve/usage.rs. */
  spent: { fork: Cost; orphans: Cost };
  sketch: Buffer;
  /** Of the last input that ran. Where every input is observed, a skip follows the draws of each. */
  draws: Draw[];
  emits: Emit[];
  /** Where exploring ended early, the input that it was on. */
  lastTape: Buffer;
  /** All that exploring has kept so far. */
  finds: Buffer[];
  /** What the candidate's program was last given. */
  invocation?: Invocation;
};

/** `material` is left out where the side has it already. */
export function encodeRequest(probe: string, request: Request, material?: Buffer): Buffer {
  const { inputs, limit, observe = 'nothing', isolates = false, expected, workLimit = -1, explore } = request;
  const isBrief = expected !== undefined;
  return bytes(
    bytes(Buffer.from(probe)),
    ...[OBSERVE.indexOf(observe), Number(isolates), Number(isBrief), limit.baseMs, limit.microsPerByte].map(u32),
    i64(workLimit),
    list(material ? [[material]] : []),
    list(inputs.map(encodeInputs)),
    list(explore ? [encodeExploration(explore)] : []),
  );
}

/** Whether the brief answer to a request says that every input was answered as expected. */
export function isAsExpected(brief: Buffer, request: Request): boolean {
  const reader = new Reader(brief);
  return reader.u32() === digestBytesOf(request) && reader.i64() === request.expected;
}

/** What a side waits for after a brief answer. */
export function encodeWish({ wantsReply }: { wantsReply: boolean }): Buffer {
  return bytes(Buffer.of(Number(wantsReply)));
}

export function decodeReply(message: Buffer, request: Request): Reply {
  const reader = new Reader(message);
  const ending = decodeEnding(reader);
  const counter = (): number => Number(BigInt.asUintN(64, reader.i64()));
  const cost = (): Cost => ({ cpuMs: counter() / 1000, peakBytes: counter() });
  const counters = {
    cpuMs: counter() / 1000,
    begun: counter(),
    work: counter(),
    product: counter(),
    isRepeat: counter() > 0,
    spent: { fork: cost(), orphans: cost() },
    fingerprint: reader.i64(),
  };
  const [sketch, digests, draws, emits] = [reader.bytes(), reader.bytes(), reader.bytes(), reader.bytes()];
  if (digests.length > digestBytesOf(request) || digests.length % DIGEST_BYTES !== 0)
    throw new RangeError('its answers do not fit the inputs');
  const isComplete = request.explore
    ? ending.type === 'exit' && ending.code === 0
    : digests.length === digestBytesOf(request);
  return {
    ...counters,
    digests,
    sketch,
    ending: isComplete ? null : ending,
    draws: request.explore ? [] : (decodeTrace(draws) as Draw[]),
    emits: request.explore ? [] : decodeTrace(emits),
    lastTape: draws,
    finds: request.explore ? new Reader(emits).all((each) => each.bytes()) : [],
  };
}

function digestBytesOf({ inputs }: Request): number {
  return sum(inputs.map(countOf)) * DIGEST_BYTES;
}

function encodeInputs(inputs: Inputs): Buffer[] {
  if (!isBatch(inputs)) return [u32(ORIGINS.length), bytes(encodeTape(inputs))];
  const { origin, seed, sizes, first, count } = inputs;
  return [
    u32(ORIGINS.indexOf(origin)),
    i64(seed),
    u32(sizes.shortest),
    u32(sizes.longest),
    i64(first),
    i64(first + count),
  ];
}

function encodeExploration({ folder, seed, executions, patience, work }: Exploration): Buffer[] {
  return [bytes(Buffer.from(folder)), u32(seed), i64(executions), i64(patience), i64(work)];
}

function decodeTrace(trace: Buffer): Emit[] {
  return new Reader(trace).all((reader) => ({
    name: reader.text(),
    emitsBefore: reader.u32(),
    ...decodeValue(reader),
  }));
}

function decodeEnding(reader: Reader): Ending {
  const [type, number, note, stderr] = [reader.text(), reader.u32(), reader.text(), reader.text()];
  if (type === 'timeout') return { type };
  if (type === 'stopped' || type === 'excess') return { type, note };
  if (type === 'exit') return { type, code: number };
  const [signal = `signal ${number}`] = Object.entries(constants.signals).find(([, value]) => value === number) ?? [];
  return { type: 'signal', signal, stderr };
}
