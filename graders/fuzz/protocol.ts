import { constants } from 'node:os';
import { sum } from '../../system/collections.js';
import { countOf, type Inputs, type Value } from './inputs.js';
import { bytes, f64, i64, list, Reader, u32 } from './wire.js';

/** The CPU time that one input may take, which grows with its longest draw. */
export type TimeLimit = { baseMs: number; microsPerByte: number };

/** Inputs to run in order, in one fresh fork. */
export type Request = { inputs: Inputs[]; limit: TimeLimit; trace?: boolean };

/** Why a fork did not answer the input after its last digest. */
export type Ending =
  | { type: 'timeout' }
  | { type: 'exit'; code: number }
  | { type: 'signal'; signal: string; stderr: string }
  /** A panic, a sanitizer's report or a failed allocation. */
  | { type: 'stopped'; note: string };

export type Draw = Value & { name: string; min: bigint; max: bigint };
export type Emit = (Value | { type: 'skip' }) & { name: string };

export type Reply = {
  digests: Buffer;
  /** Null where every input was answered. */
  ending: Ending | null;
  cpuMs: number;
  /** Of the last input that ran, if a trace was asked for. */
  draws: Draw[];
  emits: Emit[];
};

export const DIGEST_BYTES = 8;

const TYPES = ['int', 'float', 'bytes', 'text', 'skip'] as const;

export function encodeRequest(probe: string, { inputs, limit, trace = false }: Request): Buffer {
  const header = [bytes(Buffer.from(probe)), u32(Number(trace)), u32(limit.baseMs), u32(limit.microsPerByte)];
  return bytes(...header, list(inputs.map(encodeInputs)));
}

export function decodeReply(message: Buffer, request: Request): Reply {
  const reader = new Reader(message);
  const ending = decodeEnding(reader);
  const cpuMs = Number(reader.i64()) / 1000;
  const digests = reader.bytes();
  const isComplete = digests.length === sum(request.inputs.map(countOf)) * DIGEST_BYTES;
  const draws = new Reader(reader.bytes()).all((each) => ({ ...decodeValue(each), min: each.i64(), max: each.i64() }));
  const emits = new Reader(reader.bytes()).all(decodeValue);
  return { digests, ending: isComplete ? null : ending, cpuMs, draws: draws as Draw[], emits };
}

export function digestAt(digests: Buffer, offset: number): bigint {
  return digests.readBigUInt64LE(offset * DIGEST_BYTES);
}

/** The digest of the last input, unless the fork ended early. */
export function lastDigest({ digests, ending }: Reply): bigint | undefined {
  return ending ? undefined : digestAt(digests, digests.length / DIGEST_BYTES - 1);
}

export function isSkip(digest: bigint): boolean {
  return (digest & 1n) === 1n;
}

export function countSkips(digests: Buffer): number {
  let skips = 0;
  for (let at = 0; at < digests.length; at += DIGEST_BYTES) skips += (digests[at] ?? 0) & 1;
  return skips;
}

function encodeInputs(inputs: Inputs): Buffer[] {
  if (Array.isArray(inputs)) return [u32(1), list(inputs.map(encodeValue))];
  const { seed, sizes, first, count } = inputs;
  return [u32(0), i64(seed), u32(sizes.shortest), u32(sizes.longest), i64(first), i64(count)];
}

function encodeValue({ type, value }: Value): Buffer[] {
  return [u32(TYPES.indexOf(type)), type === 'int' ? i64(value) : type === 'float' ? f64(value) : bytes(value)];
}

function decodeValue(reader: Reader): Emit {
  const name = reader.text();
  const type = TYPES[reader.u32()] ?? 'skip';
  if (type === 'skip') return { name, type };
  if (type === 'int') return { name, type, value: reader.i64() };
  if (type === 'float') return { name, type, value: reader.f64() };
  return { name, type, value: reader.bytes() };
}

function decodeEnding(reader: Reader): Ending {
  const [type, number, note, stderr] = [reader.text(), reader.u32(), reader.text(), reader.text()];
  if (type === 'timeout') return { type };
  if (type === 'stopped') return { type, note };
  if (type === 'exit') return { type, code: number };
  const [signal = `signal ${number}`] = Object.entries(constants.signals).find(([, value]) => value === number) ?? [];
  return { type: 'signal', signal, stderr };
}
