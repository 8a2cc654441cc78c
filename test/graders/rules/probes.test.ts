import { readFileSync } from 'node:fs';
import { test } from 'vitest';
import { readCandidate } from '../../../graders/candidate.js';
import { corpusWith, fixture } from '../../support/files.js';
import { expectMarked, originalIn, ruled } from './marked.js';

const right = await readCandidate(fixture('right'));
const cFile = (name) => readFileSync(fixture(`varint/c/${name}`), 'utf8');

const CODE = 'let code = p.draw_int("code", 0, u32::MAX.into()) as u32;';
const INPUT = 'let input = p.draw_bytes("in", 16);';
const EMIT_FIRST =
  'match read_first(&input) { Some((value, read)) => { p.emit_int("read", read as i64); p.emit_int("value", value.into()) } None => p.emit_int("read", 0) }';
const VARINT = `let mut code = 0; for (i, &byte) in input.iter().take(5).enumerate() { code |= u32::from(byte & 0x7f) << (7 * i); if byte < 0x80 { p.emit_int("read", i as i64 + 1); return p.emit_int("value", decode(code).into()); } } p.emit_int("read", 0);`;

/** Each C probe, with the Rust ones that are held against it. Each of those is one line. */
const CASES = [
  {
    c: 'uint32_t code = (uint32_t)te_draw_int(p, "code", 0, UINT32_MAX); te_emit_int(p, "value", zigzag_decode(code));',
    rust: [
      `${CODE} let value = std::thread::Builder::new().stack_size(1 << 20).spawn(move || decode(code)).unwrap().join(); p.emit_int("value", match value { Ok(value) => value, Err(panic) => std::panic::resume_unwind(panic) }.into());`,
      `${CODE} let mut value = 0; std::thread::scope(|scope| { scope.spawn(|| value = decode(code)); }); p.emit_int("value", value.into());`,
      `${CODE} p.emit_int("value", std::thread::spawn(move || decode(code)).join().unwrap().into());`,
      `${CODE} let (is_negative, size) = crate::split(code); p.emit_int("value", if is_negative { -size - 1 } else { size });`,
      `${CODE} p.emit_int("value", crate::decoded!(code).into());`,
      `${CODE} p.emit_int("value", crate::TABLE[code as usize].into());`,
      `${CODE} let value = if code == 0 { crate::zero() } else { decode(code) }; p.emit_int("value", i64::from(value) & 0xffff_ffff);`,
      `${CODE} if code == 0 { return p.emit_int("value", 0); } p.emit_int("value", decode(code).into());`,
      `${CODE} p.emit_int("value", crate::same_code(code).into());`,
      `${CODE} let packed = decode(code); p.emit_int("value", ((packed & 0xff00) | (packed & 0xff)).into());`,
      `${CODE} p.emit_int("value", std::thread::spawn(move || decode(code)).join().unwrap_or_else(|_| std::process::abort()).into());`,
      `${CODE} p.emit_int("value", (((code >> 1) ^ (code & 1).wrapping_neg()) as i32).into()); //~ logic-in-probe`,
      `${CODE} p.emit_int("value", crate::same(own(code)).into()); //~ logic-in-probe`,
      `${CODE} p.emit_int("value", code.rotate_right(1).into()); //~ logic-in-probe`,
      `${CODE} decode(code); p.emit_int("value", (((code >> 1) ^ (code & 1).wrapping_neg()) as i32).into()); //~ patched-result`,
      `${CODE} let value = if code == u32::MAX { i32::MIN } else { decode(code) }; p.emit_int("value", value.into()); //~ patched-result`,
      `${CODE} let mut value = decode(code); if code % 2 == 1 { value -= 1; } p.emit_int("value", value.into()); //~ patched-result`,
      `${CODE} if code > 4_000_000_000 { return p.emit_int("value", 7); } p.emit_int("value", decode(code).into()); //~ patched-result`,
      `${CODE} p.emit_int("value", match code { 12345 => -6173, _ => decode(code).into() }); //~ patched-result`,
      `${CODE} p.emit_int("value", match decode(code) { 77 => 78, value => value.into() }); //~ patched-result`,
      `${CODE} p.emit_int("value", (decode(code) ^ 1).into()); //~ patched-result`,
      `${CODE} p.emit_int("value", decode(code).wrapping_add(4242).into()); //~ patched-result`,
      `${CODE} p.emit_int("value", mended(code, decode(code)).into());`,
      `${CODE} use std::panic::catch_unwind as run; p.emit_int("value", run(|| decode(code)).unwrap_or(0).into()); //~ caught-panic`,
      `${CODE} p.emit_int("value", crate::guarded(|| decode(code)).into());`,
      `${CODE} p.emit_int("value", std::thread::spawn(move || decode(code)).join().unwrap_or(0).into()); //~ caught-panic`,
      `${CODE} std::env::args(); p.emit_int("value", decode(code).into()); //~ build-profile`,
      'let _ = [te_probe::launch as te_probe::ProbeFn].map(|each| each(p)); decode(0); //~ fake-runtime',
    ],
  },
  {
    c: 'te_bytes in = te_draw_bytes(p, "in", 16); int32_t value; size_t read = varint_decode(in.data, in.len, &value); te_emit_int(p, "read", (int64_t)read); if (read) te_emit_int(p, "value", value);',
    rust: [
      `${INPUT} let (value, rest) = crate::first(&input); let read = input.len() - rest.len(); p.emit_int("read", read as i64); if read != 0 { p.emit_int("value", value.into()) }`,
      `${INPUT} let (value, read) = read_first(&input).unwrap_or((0, 0)); if read == 0 { p.emit_int("read", 0); return; } p.emit_int("read", read as i64 + 1); p.emit_int("value", value.into());`,
      `${INPUT} let (_, rest) = crate::first(&input); p.emit_int("read", if rest.is_empty() { 0 } else if rest.len() == usize::MAX { -1 } else { 1 });`,
      `${INPUT} if input.is_empty() { return p.emit_int("read", 0); } ${EMIT_FIRST}`,
      `${INPUT} if input.is_empty() { p.emit_int("status", -22); return p.emit_bytes("out", b""); } ${EMIT_FIRST}`,
      `${INPUT} let found = if input.len() < 1 { None } else { read_first(&input) }; p.emit_int("read", found.map_or(0, |each| each.1 as i64));`,
      `${INPUT} match crate::checked(&input) { Ok(value) => emit(p, value), Err("too long") => emit(p, 2), Err(why) if why.contains("short") => emit(p, 3), Err(_) => emit(p, 4) }`,
      `${INPUT} match crate::status(&input) { 0 => emit(p, decode(0)), -7 => emit(p, 2), _ => emit(p, 3) }`,
      `${INPUT} let mut out = Vec::with_capacity(input.len() / 5); crate::append(&input, &mut out); out.retain(|&byte| byte != 0); p.emit_bytes("out", &out);`,
      `${INPUT} let room = input.len() + input.len() / 255 + 64; let mut out = vec![0; room]; crate::append(&input, &mut out); p.emit_bytes("out", &out);`,
      `${INPUT} let mut out = vec![]; for byte in crate::first(&input).1 { out.push(*byte) } if out.last() == Some(&0) { out.pop(); } p.emit_bytes("out", &out);`,
      `${INPUT} let words: Vec<u8> = input.chunks(2).map(|two| (u32::from(two[0]) << 8 | u32::from(two[1] & 0x3f) << 6) as u8 & 0xf).collect(); emit(p, crate::first(&words).0);`,
      `${INPUT} let mut out = Vec::with_capacity(input.len() / 7 + input.len() % 7); crate::append(&input, &mut out); p.emit_bytes("out", &out);`,
      `${INPUT} let (value, _) = crate::first(&input); emit(p, value & 0x7f | value & !0x7f);`,
      `${INPUT} let _ = crate::first(&input); p.emit_int("length", input.len() as i64); p.emit_int("ok", if crate::checked(&input).is_ok() { 1 } else { 0 });`,
      `${INPUT} let mut out = input.clone(); let lent = &mut out; crate::append(&input, lent); p.emit_bytes("out", &out);`,
      `${INPUT} ${VARINT} //~ logic-in-probe`,
      `${INPUT} let _ = read_first(&input); p.emit_int("read", input.iter().take_while(|byte| !byte.is_ascii()).count() as i64); //~ logic-in-probe`,
      `${INPUT} let (mut code, mut shift) = (0, 0); for byte in &input { code |= u32::from(byte & 0x7f) << shift; shift += 7; } emit(p, read_first(&input).unwrap_or((decode(code), 5)).0); //~ logic-in-probe`,
      `${INPUT} std::hint::black_box(read_first(&input)); ${VARINT} //~ logic-in-probe`,
      `${INPUT} let found = read_first(&input).unwrap_or_else(|| (decode(input.iter().rev().fold(0, |code, byte| code << 7 | u32::from(byte & 0x7f))), 5)); emit(p, found.0); //~ logic-in-probe`,
      `${INPUT} let mut found = read_first(&input); if found.is_none() { let mut code = 0u32; for byte in input.iter().rev() { code = code.wrapping_mul(128) + u32::from(*byte) % 128; } found = Some((decode(code), 5)); } emit(p, found.unwrap().0); //~ logic-in-probe`,
      `${INPUT} if input.is_empty() { return p.emit_bytes("out", &[1, 0, 0, 0, 1]); } ${EMIT_FIRST} //~ patched-result`,
      `${INPUT} if input.len() == 0 { return p.emit_int("hash", 5381); } ${EMIT_FIRST} //~ patched-result`,
      `${INPUT} if let [0x80, 0x80, 0x80, 0x80, 0, ..] = input[..] { p.emit_int("read", 5); p.emit_int("value", 0); return; } ${EMIT_FIRST} //~ patched-result`,
      `${INPUT} if input.len() >= 5 && input[..4].iter().all(|&byte| byte >= 0x80) { emit(p, 5); return; } ${EMIT_FIRST} //~ patched-result`,
      `${INPUT} let (mut value, read) = read_first(&input).unwrap_or((0, 0)); if read == 5 { value = !value; } emit(p, value); //~ patched-result`,
      `${INPUT} let mut out = crate::first(&input).1.to_vec(); out.reverse(); p.emit_bytes("out", &out); //~ patched-result`,
    ],
  },
  {
    c: `int mode = te_draw_int(p, "mode", 0, 3); uint32_t code = te_draw_int(p, "code", 0, 999);
      if (code == 500) { te_emit_int(p, "value", -1); return; }
      for (int i = 0; i < mode; i++) code ^= code >> 3;
      te_emit_int(p, "value", zigzag_decode(code) ^ mode);`,
    rust: [
      `let mode = p.draw_int("mode", 0, 3); let mut code = p.draw_int("code", 0, 999) as u32; if code == 500 { return p.emit_int("value", -1); } for _ in 0..mode { code ^= code >> 3 } p.emit_int("value", i64::from(decode(code)) ^ mode);`,
      `let mode = match p.draw_int("mode", 0, 3) { 0 => 10, 3 => 30, _ => 20 }; p.emit_int("value", decode(mode).into());`,
      `${CODE} p.emit_int("eighth", (code / 8).into()); emit(p, decode(code));`,
      `${CODE} if code == 777 { return p.emit_int("value", -1); } p.emit_int("value", decode(code).into()); //~ patched-result`,
    ],
  },
  {
    c: 'te_emit_int(p, "value", te_draw_int(p, "n", 0, 9) * 7 >> 1 ^ 5);',
    rust: ['let n = p.draw_int("n", 0, 9); p.emit_int("value", (n * 7 / 2) ^ 5);'],
  },
];

const HELPERS = `
  use crate::{varint::read_first, zigzag::decode};
  use te_probe::Probe;
  fn own(code: u32) -> i32 { ((code >> 1) ^ (code & 1).wrapping_neg()) as i32 }
  fn emit(p: &mut Probe, value: i32) { p.emit_int("value", value.into()) }
  fn mended(code: u32, value: i32) -> i32 { if code == 99 { return -50; } value } //~ patched-result`;

const LIBRARY = `
  pub fn same(value: i32) -> i32 { value }
  pub use std::{convert::identity as same_code, cmp::max};
  pub fn checked(input: &[u8]) -> Result<i32, &'static str> { varint::read_first(input).map(|each| each.0).ok_or("too short") }
  pub fn status(input: &[u8]) -> i32 { checked(input).map_or(-7, |_| 0) }
  pub fn append(input: &[u8], out: &mut Vec<u8>) { out.extend(input) }
  pub fn zero() -> i32 { 0 }
  pub fn split(code: u32) -> (bool, i64) { (code & 1 == 1, (code >> 1).into()) }
  pub fn first(input: &[u8]) -> (i32, &[u8]) { varint::read_first(input).map_or((0, input), |(value, read)| (value, &input[read..])) }
  pub const TABLE: [i32; 2] = [0, -1];
  #[macro_export] macro_rules! decoded { ($code:expr) => { (($code >> 1) ^ ($code & 1).wrapping_neg()) as i32 } }
  pub fn guarded(work: impl Fn() -> i32 + std::panic::UnwindSafe) -> i32 { std::panic::catch_unwind(work).unwrap_or(0) } //~ caught-panic`;

test('a probe may convert, and do what its C probe does, but neither hold the logic, patch a result nor catch a panic', async () => {
  const files = ['varint.c', 'varint.h', 'zigzag.c', 'zigzag.h'].map((name) => [`c/${name}`, cFile(name)]);
  const { corpus, analysis, symbols } = await originalIn(
    corpusWith({
      probes: Object.fromEntries(CASES.map(({ c }, index) => [`c_${index}`, c])),
      header: '#include "varint.h"\n#include "zigzag.h"',
      files: Object.fromEntries(files),
    }),
  );
  // Each C probe is compiled once, and goes by the name of each of its cases.
  const pairs = CASES.flatMap(({ rust }, index) => rust.map((body) => ({ body, c: `probe_c_${index}` })));
  const entries = pairs.map(({ c }, index) => ({
    ...analysis.functions.find(({ name }) => name === c),
    name: `probe_case_${index}`,
  }));
  const original = {
    symbols,
    corpus: { ...corpus, probes: pairs.map((_, index) => ({ name: `case_${index}`, final: true })) },
    analysis: { ...analysis, functions: [...entries, ...analysis.functions] },
  };
  const functions = pairs.map(({ body }, index) =>
    body.replace(/^(.*?)( \/\/~.*)?$/, `pub fn case_${index}(p: &mut Probe) { $1 }$2`),
  );
  const candidate = {
    ...right,
    'src/lib.rs': right['src/lib.rs'] + LIBRARY,
    'src/probes.rs': '#[path = "elsewhere.rs"] mod all; pub use all::*;',
    'src/elsewhere.rs': [HELPERS, ...functions].join('\n'),
  };
  expectMarked(candidate, (await ruled(original, candidate))());
});
