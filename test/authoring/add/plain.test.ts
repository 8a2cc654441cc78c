// @module-tag long
import { beforeAll, expect, test } from 'vitest';
import { readFunctions } from '../../../authoring/add/api/functions.js';
import { bundle, bundleInto } from '../../../authoring/add/plain/arrange.js';
import { probePlainly } from '../../../authoring/add/plain/plain.js';
import { withProbes } from '../../../authoring/add/probes.js';
import { findSources } from '../../../authoring/add/sources/sources.js';
import { errorsIn, stageDraft } from '../../../authoring/add/staging.js';
import { startMachinery } from '../../../jobs/machinery.js';
import { fixture } from '../../support/files.js';

let bodies = {};
let reasons = {};
let grouped = { names: [], errors: [] };

beforeAll(async () => {
  await using machinery = await startMachinery({ threads: 2 });
  const sources = await findSources(fixture('signatures'), machinery.toolchain);
  const draft = { name: 'signatures', released: '2020-01-01', sources, probes: [] };
  const all = await readFunctions(await stageDraft(draft, machinery.toolchain));
  const plain = await probePlainly(draft, { targets: all, all }, machinery);
  bodies = Object.fromEntries(plain.fitted.map(({ target, lines }) => [target.name, lines.join('\n')]));
  reasons = Object.fromEntries([...plain.reasons].map(([{ name }, reason]) => [name, reason]));

  const made = bundleInto(
    [],
    bundle(plain.fitted, () => true),
  );
  const staged = await stageDraft(withProbes(draft, made), machinery.toolchain);
  const errors = await Promise.all(made.map(({ probe }) => errorsIn(staged, probe.code)));
  grouped = { names: made.map(({ targets }) => targets.map(({ name }) => name)), errors: errors.flat() };
}, 600_000);

test.each([
  ['mix', ['"a", INT64_MIN, INT64_MAX', '"b", -128, 127', 'word c = te_draw_int(p, "c", 0, UINT16_MAX)', '"d", 0, 1']],
  ['shade', ['{RED, GREEN, BLUE}[te_draw_int(p, "c", 0, 2)]', '"m", UP, DOWN']],
  ['lerp', ['float b = te_draw_float', 'te_emit_float(p, "result"']],
  ['to_int', ['/ 1000.0']],
  ['rotl', ['"x", 0, UINT32_MAX', '"n", 0, 31']],
  ['digit', ['"value", 0, 127']],
  ['styled', ['te_draw_text(p, "text"', '"style", 0, 5) & 0x5']],
  ['last_byte', ['(const uint8_t *)result - (const uint8_t *)a']],
  ['by_alias', ['by_alias(x)']],
  ['fib', ['"n", 0, 20']],
  ['divide', ['te_emit_int(p, "rem", rem)']],
  ['words', ['te_draw_text(p, "s"']],
  ['sum8', ['size_t n = data.len']],
  ['dot', ['a[i] = te_draw_int', 'b[i] = te_draw_int']],
  ['sort', ['i < n; i++) te_emit_int(p, "a", a[i])']],
  ['dedupe', ['i < result; i++) te_emit_int']],
  ['rle', ['cap = te_draw_int', 'if (result >= 0) te_emit_bytes(p, "out", out, result)']],
  ['hex', ['emit_text(p, "out", out, out_room)']],
  ['inflate2', ['dst_len = dst_len_before', 'te_emit_bytes(p, "dst", dst, dst_len)']],
  ['parse', ['if (result) te_emit_int(p, "value", value)', 'end ? end - s : -1']],
  ['upper', ['s_text = te_draw_text', 'emit_text(p, "s", s']],
  ['name_of', ['"has_result"', 'strlen(result)']],
  ['find', ['result ? result - s : -1']],
  ['twice', ['te_emit_bytes(p, "result", result, out_len)', 'free(result)']],
  ['clone_text', ['strlen(result)', 'free(result)']],
  ['clone_bytes', ['te_emit_bytes(p, "result", result, len)', 'free(result)']],
  ['copy', ['src = te_draw_text', 'emit_text(p, "dst", dst, size)']],
  ['digest', ['te_emit_bytes(p, "out", out, 4)']],
  ['read32', ['padded(']],
  ['add', ['"a.flag", 0, 1', 'te_emit_int(p, "result.y", result.y)']],
  ['crc', ['crc_init();']],
  ['itoa10', ['emit_text(p, "buf"']],
  ['append', ['dst_text = te_draw_text', 'emit_text(p, "dst", dst, dst_room)']],
])('the probe of %s draws and emits what its C means', (name, parts) => {
  for (const part of parts) expect(bodies[name]).toContain(part);
});

test('a result that the call did not allocate is not freed', () => {
  for (const name of ['name_of', 'find', 'last_byte']) expect(bodies[name]).not.toContain('free(result)');
});

test('each of the rest has its reason', () => {
  expect(reasons).toEqual({
    crc_init: expect.stringContaining('returns nothing'),
    address: expect.stringContaining('varies'),
    box_new: expect.stringContaining('only the project may make'),
    box_free: expect.stringContaining('only the project may make'),
    apply: 'its parameter f is a callback',
    push: expect.stringContaining('a stack *'),
  });
});

test('many functions share few probes, which compile', () => {
  expect(grouped.names.flat().sort()).toEqual(Object.keys(bodies).sort());
  expect(grouped.names.length).toBeLessThanOrEqual(16);
  expect(grouped.errors).toEqual([]);
});
