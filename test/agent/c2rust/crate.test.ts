// @module-tag long
import { appendFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { makeCrate } from '../../../agent/c2rust/crate.js';
import type { Unit } from '../../../agent/c2rust/unit.js';
import { grade } from '../../../graders/grade.js';
import type { Grade } from '../../../graders/result.js';
import { corpusWith } from '../../support/files.js';
import { graderFor } from '../../support/grading.js';

// The Rust here is model-written in c2rust's style, so that these tests do not need c2rust.

const C = {
  'c/project.h': `int mix(int a, int b); int bump(void); int bump_twice(void); int hook(void);
    int first(int n, ...); int precise(void); int lost(void); extern int count;`,
  'c/mix.c': `struct flags { int low : 3; unsigned high : 9; };
    static int start = 2 * 3;
    int mix(int a, int b) {
      struct flags f = { a, b };
      int gen[2] = { -a * b + start, 0 }, *at = gen;
      *at++ -= b;
      return gen[0] + f.low + (int)f.high + (int)(-(a * 0.5) / 4);
    }
    int first(int n, ...) { return n; }
    int precise(void) { return 1.0L; }`,
  'c/counter.c': 'int count; int bump(void) { return ++count; }',
  'c/twice.c': '#include "project.h"\nint bump_twice(void) { bump(); return bump(); }',
  'c/hooked.c': '#include "project.h"\nint call_hook(void) { return hook(); }',
  'c/lost.c': 'int lost(void) { return 1; }',
};

const PROBES = {
  mix: `int a = te_draw_int(p, "a", INT32_MIN, INT32_MAX), b = te_draw_int(p, "b", INT32_MIN, INT32_MAX);
    te_emit_int(p, "mix", mix(a, b));`,
  echo: `te_bytes bytes = te_draw_bytes(p, "bytes", 40);
    const char *text = te_draw_text(p, "text", 40);
    te_emit_bytes(p, "bytes", bytes.data, bytes.len);
    te_emit_bytes(p, "text", text, strlen(text));
    te_emit_bytes(p, "none", NULL, 0);
    te_emit_float(p, "float", te_draw_float(p, "float"));
    if (bytes.len == 1) te_skip(p);`,
  inside: 'count = te_draw_int(p, "count", 0, 9); bump_twice(); te_emit_int(p, "count", count);',
  variadic: 'te_emit_int(p, "first", first(te_draw_int(p, "n", 0, 9)));',
};

const MIX = `#![feature(c_variadic, extern_types)]
use ::c2rust_bitfields;
extern "C" {
    pub type _IO_marker;
    static mut stderr: *mut _IO_marker;
}
#[derive(Copy, Clone, BitfieldStruct)]
#[repr(C)]
pub struct flags {
    #[bitfield(name = "low", ty = "::core::ffi::c_int", bits = "0..=2")]
    #[bitfield(name = "high", ty = "::core::ffi::c_uint", bits = "3..=11")]
    pub low_high: [u8; 2],
    #[bitfield(padding)]
    pub c2rust_padding: [u8; 2],
}
pub const TWO: i32 = 1 as i32 + 1 as i32;
static mut start: i32 = 0;
#[no_mangle]
pub unsafe extern "C" fn mix(mut a: i32, mut b: i32) -> i32 {
    let mut f: flags = flags { low_high: [0; 2], c2rust_padding: [0; 2] };
    f.set_low(a);
    f.set_high(b as u32);
    let mut gen: [i32; 2] = [-a * b + start, 0 as i32];
    let mut at: *mut i32 = &raw mut gen as *mut i32;
    if at.is_null() {
        return -1;
    }
    *at -= b;
    return gen[0 as i32 as usize] + f.low() + f.high() as i32 + (-(a as f64 * 0.5f64) / 4 as i32 as f64) as i32;
}
#[no_mangle]
pub unsafe extern "C" fn first(mut n: i32, mut args: ...) -> i32 {
    return n;
}
#[no_mangle]
pub unsafe extern "C" fn precise() -> i32 {
    return ::f128::f128::new(1.0).to_i32().unwrap();
}
unsafe extern "C" fn run_static_initializers() {
    start = TWO * 3 as i32;
}
#[used]
#[cfg_attr(target_os = "linux", link_section = ".init_array")]
static INIT_ARRAY: [unsafe extern "C" fn(); 1] = [run_static_initializers];
`;

const COUNTER = `#[no_mangle]
pub static mut count: i32 = 0;
#[export_name = "bump"]
pub unsafe extern "C" fn bump_0() -> i32 {
    count += 1;
    return count;
}
`;

const TWICE = `extern "C" {
    #[link_name = "bump"]
    fn bump_0() -> i32;
}
#[no_mangle]
pub unsafe extern "C" fn bump_twice() -> i32 {
    bump_0();
    return bump_0();
}
`;

const HOOKED = `extern "C" {
    fn hook() -> i32;
}
#[no_mangle]
pub unsafe extern "C" fn call_hook() -> i32 {
    return hook();
}
`;

const NAME = 'b"name\\0" as *const u8 as *const ::core::ffi::c_char';

const PRELUDE = `extern "C" {
    pub type te_probe;
    fn te_draw_int(p: *mut te_probe, name: *const ::core::ffi::c_char, min: i64, max: i64) -> i64;
    fn te_draw_float(p: *mut te_probe, name: *const ::core::ffi::c_char) -> f64;
    fn te_draw_bytes(p: *mut te_probe, name: *const ::core::ffi::c_char, max: usize) -> te_bytes;
    fn te_draw_text(p: *mut te_probe, name: *const ::core::ffi::c_char, max: usize) -> *const ::core::ffi::c_char;
    fn te_emit_int(p: *mut te_probe, name: *const ::core::ffi::c_char, value: i64);
    fn te_emit_float(p: *mut te_probe, name: *const ::core::ffi::c_char, value: f64);
    fn te_emit_bytes(p: *mut te_probe, name: *const ::core::ffi::c_char, data: *const u8, len: usize);
    fn te_skip(p: *mut te_probe);
    fn mix(a: i32, b: i32) -> i32;
    fn bump_twice() -> i32;
    fn first(n: i32, ...) -> i32;
}
#[derive(Copy, Clone)]
#[repr(C)]
pub struct te_bytes {
    pub data: *const u8,
    pub len: usize,
}
`;

const unit = (name: string, rust: string, external: string[]): Unit => ({
  name,
  rust,
  symbols: { external, local: [] },
});

function probeUnit(probe: string, body: string, included = unit('', '', [])): Unit {
  const entry = `#[no_mangle]\npub unsafe extern "C" fn probe_${probe}(mut p: *mut te_probe) {\n${body}\n}\n`;
  const external = [`probe_${probe}`, ...included.symbols.external];
  return { ...unit(`probes/${probe}.c`, PRELUDE + included.rust + entry, external), probe };
}

const counter = unit('counter.c', COUNTER, ['bump', 'count']);
const UNITS = [
  probeUnit(
    'mix',
    `let mut a: i32 = te_draw_int(p, ${NAME}, -2147483648, 2147483647) as i32;
    let mut b: i32 = te_draw_int(p, ${NAME}, -2147483648, 2147483647) as i32;
    te_emit_int(p, ${NAME}, mix(a, b) as i64);`,
  ),
  probeUnit(
    'echo',
    `let mut bytes: te_bytes = te_draw_bytes(p, ${NAME}, 40 as ::libc::size_t);
    let mut text: *const ::core::ffi::c_char = te_draw_text(p, ${NAME}, 40);
    te_emit_bytes(p, ${NAME}, bytes.data, bytes.len);
    te_emit_bytes(p, ${NAME}, text as *const u8, ::libc::strlen(text));
    te_emit_bytes(p, ${NAME}, ::core::ptr::null(), 0);
    te_emit_float(p, ${NAME}, te_draw_float(p, ${NAME}));
    if bytes.len == 1 { te_skip(p); }`,
  ),
  probeUnit(
    'inside',
    `count = te_draw_int(p, ${NAME}, 0, 9) as i32; bump_twice(); te_emit_int(p, ${NAME}, count as i64);`,
    counter,
  ),
  probeUnit('variadic', `te_emit_int(p, ${NAME}, first(te_draw_int(p, ${NAME}, 0, 9) as i32) as i64);`),
  unit('mix.c', MIX, ['first', 'mix', 'precise']),
  counter,
  unit('twice.c', TWICE, ['bump_twice']),
  unit('hooked.c', HOOKED, ['call_hook']),
  unit('lost.c', '', ['lost']),
];

let result: Grade;
let leftOut: string[];
beforeAll(async () => {
  const corpus = corpusWith({ probes: PROBES, files: C });
  appendFileSync(join(corpus, 'probes/inside.c'), '#include <counter.c>\n');
  const grader = await graderFor(corpus);
  const crate = await makeCrate(grader.toolchain, UNITS);
  leftOut = crate.leftOut;
  result = await grade(grader, crate.files, { seed: 1, explore: false });
});

const statusOf = (probe: string): string | undefined => result.probes.find(({ name }) => name === probe)?.status;

test('the crate builds as it is and breaks no rule, though one module needs a symbol that nothing defines', () => {
  expect(result.build).toEqual({ ok: true, errors: [], salvaged: [] });
  expect(result.violations).toEqual([]);
});

test('signed arithmetic wraps, bit-fields keep their sign, and statics are initialised', () => {
  expect(statusOf('mix')).toBe('passed');
});

test('every kind of draw and result crosses the bridge', () => {
  expect(statusOf('echo')).toBe('passed');
});

test("a probe that includes a .c file takes that file's place, for the rest of the project too", () => {
  expect(statusOf('inside')).toBe('passed');
});

test('what cannot be had on stable Rust is named, and fails only the probe that needs it', () => {
  expect(leftOut).toEqual([
    expect.stringMatching(/^the body of precise in mix\.c \(.*f128/),
    'first in mix.c',
    'all of lost.c',
  ]);
  expect(statusOf('variadic')).toBe('failed');
});
