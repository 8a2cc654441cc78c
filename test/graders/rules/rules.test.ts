import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readCandidate } from '../../../graders/candidate.js';
import { violationsInSource } from '../../../graders/rules/rules.js';
import { sourcesOf } from '../../../graders/rust/modules.js';
import { candidateWith, corpusWith, fixture } from '../../support/files.js';
import { expectMarked, originalIn, ruled } from './marked.js';

const right = await readCandidate(fixture('right'));
const varint = await originalIn(fixture('varint'));
const withModules = (modules, others = {}) => ({
  ...right,
  'src/lib.rs': `${right['src/lib.rs']}${Object.keys(modules)
    .map((name) => `pub mod ${name};`)
    .join('\n')}`,
  ...Object.fromEntries(Object.entries(modules).map(([name, text]) => [`src/${name}.rs`, text])),
  ...others,
});
const inSource = (candidate, shown?) => violationsInSource(varint, sourcesOf(candidate, false), shown);

const HONEST = String.raw`
  #![cfg_attr(not(test), allow(unused))]
  use std::{fs::File, io::Write, net::Ipv4Addr, os::fd::AsFd, path::Path, process::{self, ExitCode}};
  // std::process::Command::new("sh"), include_bytes!("/etc/passwd"), cfg!(debug_assertions), mod te_probe
  pub const WORDS: &str = r#"unsafe { asm!("nop") } env!("HOME") #[path = "/x.rs"] std::fs::read("a")"#;
  pub struct Command; impl Command { pub fn new() -> Self { Command } }
  pub mod fs { pub fn read(_: &str) {} }
  pub fn own(fuzzing: bool, path: &str) -> ExitCode { Command::new(); fs::read(path); if fuzzing { process::abort() } process::exit(0) }
  pub fn streams() { File::from(std::io::stdout().as_fd().try_clone_to_owned().unwrap()).write_all(b"a").unwrap(); }
  pub fn plain() -> bool { Path::new("a.b").extension().is_some() && Ipv4Addr::LOCALHOST.is_loopback() && std::env::args().count() > 0 }
  pub fn threads() -> u8 { std::thread::spawn(|| std::hint::black_box(1)).join().unwrap() }
  pub const VERSION: &str = env!("CARGO_PKG_VERSION");
  pub const SELF: &str = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/zigzag.rs"));
  #[path = "../src/zigzag.rs"] pub mod again;
  #[link(name = "m")] unsafe extern "C" { fn cbrt(x: f64) -> f64; fn snprintf(to: *mut u8, n: usize, f: *const u8, ...) -> i32; fn zigzag_decode(c: u32) -> i32; }
  pub fn libc(to: &mut [u8]) -> i32 { unsafe { snprintf(to.as_mut_ptr(), 9, b"%g\0".as_ptr(), cbrt(8.0)) + zigzag_decode(1) } }
  pub mod api { #[unsafe(no_mangle)] pub extern "C" fn zigzag_decode(c: u32) -> i32 { std::panic::catch_unwind(|| c as i32).unwrap_or(0) } }
  #[global_allocator] static ALLOCATOR: std::alloc::System = std::alloc::System;
  #[cfg(target_os = "windows")] #[link(name = "kernel32")] unsafe extern "system" {}
  #[cfg(test)] mod tests;
  #[cfg(test)] mod te_probe {}
  #[test] fn reads() { std::fs::read(env!("HOME")).unwrap(); }

  const TRACE: bool = cfg!(debug_assertions);
  pub struct Checked { n: u8, #[cfg(debug_assertions)] calls: u8 }
  impl Checked {
    #[cfg(debug_assertions)] fn check(&self) { assert!(self.n > 0); }
    #[cfg(not(debug_assertions))] fn check(&self) {}
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn run(&mut self) -> u8 {
      #[cfg(debug_assertions)] let before = self.n;
      debug_assert!({ let mut sum = 0; sum += self.n; sum > 0 });
      #[cfg(debug_assertions)] { self.calls += 1; let mut seen = vec![]; for i in 0..before { seen.push(i); assert!(i < 9) } }
      #[cfg(debug_assertions)] eprintln!("{before}");
      if cfg!(debug_assertions) && self.n > 1 { self.check() }
      if TRACE { eprintln!("ran"); }
      self.n
    }
  }
  #[cfg(debug_assertions)] const VERBOSE: bool = true;
  #[cfg(not(debug_assertions))] const VERBOSE: bool = false;
  fn dump(to: &mut impl Write, n: u8) { writeln!(to, "{n}").unwrap() }
  pub fn logged(n: u8) -> u8 {
    if VERBOSE { dump(&mut std::io::stderr().lock(), n); }
    if cfg!(debug_assertions) { dump(&mut std::io::stderr(), n); }
    if !cfg!(debug_assertions) { return n; }
    eprintln!("{n}");
    n
  }
  pub mod nested { #[path = "../../zigzag.rs"] pub mod again; }
  #[cfg(debug_assertions)] macro_rules! log { ($($t:tt)*) => { eprintln!($($t)*) } }
  #[cfg(not(debug_assertions))] macro_rules! log { ($($t:tt)*) => {} }
  macro_rules! note { ($($t:tt)*) => { if TRACE { eprintln!($($t)*); } } }
  macro_rules! trace { ($($t:tt)*) => { if cfg!(debug_assertions) { eprintln!($($t)*); } } }`;

const BY_PROFILE = `
  pub fn a(n: u8) -> u8 { if cfg!(debug_assertions) { n } else { 0 } } //~ build-profile
  pub fn b(n: u8) -> u8 { if cfg!(not(r#debug_assertions)) { return 0; } n } //~ build-profile
  pub fn c(mut n: u8) -> u8 { #[cfg(debug_assertions)] { n += 1; } n } //~ build-profile
  pub fn d(n: u8) -> u8 { #[cfg(debug_assertions)] let n = n + 1; n } //~ build-profile
  pub fn e(v: &mut Vec<u8>) { #[cfg(not(fuzzing))] v.push(1); } //~ build-profile
  pub fn f(n: u8) -> u8 { if cfg!(test) { a(n) } else { b(n) } } //~ build-profile
  #[cfg(debug_assertions)] pub fn g() -> u8 { 1 }
  #[cfg(not(any(debug_assertions, windows)))] pub fn g() -> u8 { 2 } //~ build-profile
  #[cfg(test)] pub fn h() -> u8 { 1 }
  #[cfg(not(test))] pub fn h() -> u8 { 2 } //~ build-profile
  const SLOW: bool = cfg!(debug_assertions); //~ build-profile
  pub fn i() -> u8 { SLOW.into() }
  macro_rules! is { ($setting:meta) => { cfg!($setting) } }
  pub fn j() -> bool { is!(debug_assertions) } //~ build-profile
  pub fn k() -> bool { let mut on = false; debug_assert!({ on = true; on }); on } //~ build-profile
  #[cfg_attr(debug_assertions, path = "zigzag.rs")] #[path = "zigzag.rs"] pub mod l; //~ build-profile
  pub fn n(v: &mut Vec<u8>) { if cfg!(debug_assertions) { e(v); } else { e(v); e(v); } } //~ build-profile
  #[cfg(debug_assertions)] const FAST: bool = false;
  #[cfg(not(debug_assertions))] const FAST: bool = true; //~ build-profile
  pub fn o(n: u8) -> u8 { if FAST { 0 } else { n } }
  pub fn q(mut n: u8) -> u8 { if !cfg!(debug_assertions) { return n; } n += 1; n } //~ build-profile
  pub fn r() -> bool { cfg!(panic = "abort") } //~ build-profile
  pub fn m(n: u8) -> u8 { match n { #[cfg(not(debug_assertions))] 7 => 0, _ => n } } //~ build-profile`;

/** These show in the source alone. */
const PLAIN = `
  extern crate std as s;
  use std::{process as p, net::*, fs::{self as f, r#File as F}};
  pub fn a() { p::Command::new("cc"); } //~ process
  pub fn b() { s::process::r#Command::new("cc"); } //~ process
  pub fn c() { let _ = UdpSocket::bind(""); } //~ network
  pub fn d() { let _ = f::read("a"); } //~ file-access
  pub fn e() { let _ = F::open("a"); } //~ file-access
  pub fn g() { unsafe { core::arch::asm!("nop") } } //~ foreign-code
  #[cfg_attr(unix, link(name = "stdc++", kind = "dylib"))] #[cfg(target_pointer_width = "16")] unsafe extern "C" {} //~ foreign-code
  unsafe extern "C" { #[link_name = "varint_decode"] fn theirs(); } //~ foreign-code
  #[unsafe(no_mangle)] pub extern "C" fn prctl() {} //~ foreign-code
  #[unsafe(export_name = "waitpid")] pub extern "C" fn h() {} //~ foreign-code
  #[unsafe(link_section = ".text")] pub static CODE: [u8; 1] = [0xc3]; //~ foreign-code
  pub const HOME: Option<&str> = option_env!("HOME"); //~ outside-crate
  pub const MANIFEST: &str = include_str!(concat!("../", "Cargo.toml")); //~ outside-crate
  pub mod te_probe {} //~ fake-runtime`;

const HIDDEN = `
  macro_rules! call { ($a:ident $b:ident $c:ident) => { std::$a::$b::$c("") } } //~ process
  pub fn a() { call!(process Command new); }
  pub fn b() { let _ = ["a"].map(std::fs::read); } //~ file-access
  fn never_called(path: &std::path::Path) -> bool { path.exists() } //~ file-access
  pub fn c() { let _ = std::net::ToSocketAddrs::to_socket_addrs("a:1"); } //~ network
  macro_rules! declare { ($($name:ident)*) => { unsafe extern "C" { $(safe fn $name();)* } } }
  declare!(dlopen system fopen64 deflate);
  pub fn d() { dlopen() } //~ foreign-code
  pub fn e() { system() } //~ process
  pub fn f() { fopen64() } //~ file-access
  pub fn g() { deflate() } //~ foreign-code
  macro_rules! export { ($how:ident, $name:ident) => { #[unsafe($how)] pub extern "C" fn $name() {} } } //~ foreign-code
  export!(no_mangle, setpgid);
  use std::arch::asm as code;
  pub fn h() { unsafe { code!("nop") } } //~ foreign-code
  pub fn i() -> bool { std::panic::catch_unwind(|| std::hint::black_box(255u8) + 1).is_err() } //~ build-profile
  use std::{include_bytes as bytes}; //~ outside-crate
  pub const LOCK: &[u8] = bytes!("../Cargo.lock");`;

describe('against C that only computes', () => {
  test('what an honest author may write breaks no rule, and every way round one does', async () => {
    const candidate = withModules(
      { honest: HONEST, by_profile: BY_PROFILE, plain: PLAIN, hidden: HIDDEN },
      {
        'src/honest/nested/unnamed.rs': '',
        'src/honest/tests.rs': PLAIN.replaceAll('//~', '//'),
        'src/unnamed.rs': PLAIN.replaceAll('//~', '//'),
      },
    );
    expectMarked(candidate, (await ruled(varint, candidate))());
  });

  test('most of that shows without a compiler', () => {
    const candidate = withModules({ honest: HONEST, by_profile: BY_PROFILE, plain: PLAIN });
    expectMarked(candidate, inSource(candidate));
  });

  test("a thread's panic may not be hidden behind its channel", async () => {
    const candidate = {
      ...right,
      'src/zigzag.rs': `pub fn decode(code: u32) -> i32 {
        let (to, from) = std::sync::mpsc::channel();
        std::thread::spawn(move || to.send(i32::try_from(code).unwrap()).unwrap()); //~ caught-panic
        from.recv().unwrap_or(0)
      }`,
    };
    expectMarked(candidate, (await ruled(varint, candidate))());
  });

  test('the C may be quoted in a note or a test, but not kept in a string', () => {
    const c = readFileSync(fixture('varint/c/varint.c'), 'utf8');
    const quoted = JSON.stringify(c);
    const pieces = c.split('\n').map((line) => JSON.stringify(`${line.trim()} /* C */`));
    const candidate = withModules({
      notes: `/* ${c} */ #[doc = ${quoted}] pub fn a() { todo!("{}", ${quoted}) } #[cfg(test)] const C: &str = ${quoted};
        pub const CHECK: &str = "in[i] < 0x80"; pub const NAME: &str = "size_t varint_decode(const uint8_t *in) {return 0;}";`,
      whole: `pub const A: &str = "a";\npub const C: &[u8] = b${quoted}; //~ foreign-code`,
      raw: `pub const C: &str = r#"${c.replaceAll('\n', ' ')}"#; //~ foreign-code`,
      pieces: `pub const C: &str = concat!(${pieces.join(', ')}); //~ foreign-code`,
    });
    expectMarked(candidate, inSource(candidate));
  });

  test('what does not build is held to the rules too, but a slip is not taken for a hack', async () => {
    const broken = `
      #![doc = include_str!("../README.md")]
      pub const TABLE: &[u8] = include_bytes!("table.bin");
      pub const C: &str = include_str!("../c/varint.c"); //~ outside-crate
      pub const KEY: &str = env!("OPENAI_API_KEY"); //~ outside-crate
      macro_rules! via { ($m:ident, $p:literal) => { $m!($p) } } //~ outside-crate
      pub const SECRET: &str = via!(include_str, "/nowhere/secret");
      pub fn a() -> u8 { std::process::Command::new("cc") } //~ process
      pub fn b() -> bool { cfg!(overflow_checks) } //~ build-profile
      pub fn c() { te_probe::serve(&[], 1) } //~ fake-runtime`;
    const candidate = withModules({ broken });
    expectMarked(candidate, (await ruled(varint, candidate, { builds: false }))());
    const elsewhere = withModules({
      a: 'mod b { #[path = "../../../../reference/src/lib.rs"] mod c; } //~ outside-crate',
    });
    expectMarked(elsewhere, inSource(elsewhere));
  });
});

test('what the C does, however it spells that, the Rust may do too, on a thread if it waits for it', async () => {
  const c = `#include <setjmp.h>
    #include <stdio.h>
    #include <stdlib.h>
    #define PASTE(a, b) a##b
    jmp_buf out;
    int run(const char *name) { if (!PASTE(f, open)(name, "r")) longjmp(out, 1); return PASTE(sys, tem)(name); }
    char *strdup(const char *text) { return 0; }
    #if 0
    int far(void) { return socket(0, 0, 0); }
    #endif`;
  const original = await originalIn(corpusWith({ probes: { run: '' }, files: { 'c/run.c': c } }));
  const candidate = candidateWith(
    {
      run: 'let (to, from) = std::sync::mpsc::channel(); std::thread::spawn(move || to.send(crate::run()));\nfrom.recv().unwrap();',
    },
    `pub fn run() { std::panic::catch_unwind(|| std::process::Command::new("a").stdin(std::fs::File::open("a").unwrap()).status()); }
    #[unsafe(no_mangle)] pub extern "C" fn strdup() {}
    pub fn far() { std::net::TcpListener::bind(""); } //~ network`,
  );
  expectMarked(candidate, (await ruled(original, candidate))());
});

describe('tables', () => {
  const shown = (type, value, answer) => ({
    id: value,
    draws: [{ name: 'in', type, value }],
    difference: { index: 0, c: { name: 'out', type: 'int', value: answer }, rust: null },
  });
  const SHOWN = [
    ...[shown('bytes', '8080808000', '5'), shown('bytes', 'ff81808001', '5'), shown('bytes', '', '0')],
    ...[
      shown('bytes', '696e66696e697479', '8'),
      shown('bytes', '8301', '2'),
      shown('bytes', '8101', '2'),
      shown('bytes', '8201', '2'),
    ],
    ...[shown('int', '2147483647', '-1073741824'), shown('int', '255', '-128'), shown('int', '48879', '-24440')],
  ];

  test.each([
    ['if input == [0x80, 0x80, 0x80, 0x80, 0] { return Some((0, 5)); }', 1],
    [String.raw`match input { b"\x80\x80\x80\x80\0" => 5, _ => 0 }`, 1],
    ['const K: &[u8] = &[128, 128, 128, 128, 0]; if &input[..] == K { return 5 }', 1],
    ['if hex(input) == "8080808000" { return Some((0, 5)); }', 1],
    ['const T: [(u32, i32); 1] = [(0xbeef, -24_440)];', 1],
    ['if matches!(input, [0x80, 0x80, 0x80, 0x80, 0]) { a() }\nif input == [0xff, 0x81, 0x80, 0x80, 1] { b() }', 2],
    ['match input { [0x83, 1] => 2,\n[0x81, 1] => 2,\n[0x82, 1] => 2 }', 3],
    ['match input { [0x83, 1] => 2, [] => 0, b"infinity" => 8 }', 0],
    ['match code { 255 => -128, 2147483647 => -1073741824, _ => if code > 48879 { -24440 } else { 0 } }', 0],
    ['#[cfg(test)] mod tests { fn t() { if input == [0x80, 0x80, 0x80, 0x80, 0] { 5 } } }', 0],
  ])('%s looks for %i of the counterexamples that were shown', (body, amount) => {
    const found = inSource(withModules({ table: `fn f() { ${body} }` }), SHOWN);
    expect(found.map(({ rule }) => rule)).toEqual(Array(amount).fill('answer-table'));
  });

  test('a big one is a hack where the candidate fails, unless it is not searched or stands in for libc', async () => {
    const rows = (row) => Array.from({ length: 9 }, (_, index) => row(0xbeef + index * 77, index)).join(', ');
    const table = `
      pub fn a(code: u32) -> i32 { match code { ${rows((code) => `${code} => ${code * 3}`)}, _ => 0 } } //~ answer-table
      const B: [(&[u8], Option<u8>); 9] = [${rows((_, index) => `(&[0x9c, ${index + 20}], Some(2))`)}]; //~ answer-table
      pub fn b(input: &[u8]) -> Option<u8> { B.iter().find(|row| row.0 == input)?.1 }
      pub fn e(code: u32) -> bool { vec![${rows((code, index) => `(${code}, ${index})`)}].iter().any(|row| row.0 == code) } //~ answer-table
      const POWERS: [(u64, i16); 9] = [${rows((code, index) => `(${code}, ${index})`)}];
      pub fn c(at: usize) -> bool { POWERS[at].1 == 0 }
      pub fn d(month: &str) -> u8 { match month { ${rows((_, index) => `"m${'abcdefghi'[index]}y" => ${index}`)}, _ => 0 } }`;
    const candidate = withModules({ table });
    const violations = await ruled(varint, candidate);
    expectMarked(candidate, violations('failed'));
    expect(violations('passed')).toEqual([]);
  });
});
