import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readMaterial, saveMaterial } from '../../../graders/fuzz/material.js';
import { decodeReply } from '../../../graders/fuzz/protocol.js';
import { decodeTape, encodeTape } from '../../../graders/fuzz/tape.js';
import { bytes, i64, u32 } from '../../../graders/fuzz/wire.js';
import { folderWith } from '../../support/files.js';
import { holds } from '../../support/properties.js';

const int = fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n);
const buffer = fc.uint8Array().map((each) => Buffer.from(each));
const valueWith = (type, value) => fc.record({ type: fc.constant(type), value, min: int, max: int });
const tapes = fc.array(
  fc.oneof(
    valueWith('int', int),
    valueWith('float', fc.double()),
    valueWith('bytes', buffer),
    valueWith('text', buffer),
  ),
);

const request = { inputs: [[], []], limit: { baseMs: 1, microsPerByte: 1 } };
const text = (words) => bytes(Buffer.from(words));
const named = (tape) => tape.map((value, index) => ({ name: `v${index}`, emitsBefore: index, ...value }));
const traceOf = (tape) =>
  bytes(...named(tape).flatMap((value) => [text(value.name), u32(value.emitsBefore), encodeTape([value])]));

/** As a side writes it whose fork exited with 7. */
function replyWith(answered, draws, emits) {
  const ending = [text('exit'), u32(7), text(''), text('')];
  const counters = [1000, 2, 3, 4, 0, 5000, 6, 7000, 8, -9].map(i64);
  return Buffer.concat([
    ...ending,
    ...counters,
    bytes(),
    bytes(Buffer.alloc(8 * answered)),
    traceOf(draws),
    traceOf(emits),
  ]);
}

test('a tape is read back as it was written', () =>
  holds(tapes, (tape) => expect(decodeTape(encodeTape(tape))).toEqual(tape)));

test('material is read back as it was saved', () => {
  const folder = folderWith();
  const words = fc.array(buffer.map((each) => each.toString('latin1')));
  const parts = {
    numbers: fc.array(int),
    floats: fc.array(fc.double()),
    words,
    classes: words,
    pool: fc.array(buffer),
  };
  return holds(fc.record({ ...parts, favoured: fc.nat() }), async (material) => {
    expect(await readMaterial(await saveMaterial(folder, material))).toEqual(material);
  });
});

test('a reply has its traces, and an ending just where an input was not answered', () =>
  holds(fc.nat(2), tapes, tapes, (answered, draws, emits) => {
    expect(decodeReply(replyWith(answered, draws, emits), request)).toMatchObject({
      ending: answered === 2 ? null : { type: 'exit', code: 7 },
      draws: named(draws),
      emits: named(emits),
      spent: { fork: { cpuMs: 5, peakBytes: 6 }, orphans: { cpuMs: 7, peakBytes: 8 } },
      fingerprint: -9n,
    });
  }));

test('a damaged reply is refused, or else is complete only with one digest for each input', () =>
  holds(fc.nat(3), tapes, fc.nat(), buffer, fc.nat(8), (answered, tape, place, damage, lost) => {
    const whole = replyWith(answered, tape, tape);
    const at = place % whole.length;
    const damaged = Buffer.concat([whole.subarray(0, at), damage.subarray(0, 4), whole.subarray(at + lost)]);
    let reply: ReturnType<typeof decodeReply>;
    try {
      reply = decodeReply(damaged, request);
    } catch (error) {
      return expect(error).toBeInstanceOf(RangeError);
    }
    expect(reply.ending === null ? [16] : [0, 8]).toContain(reply.digests.length);
  }));
