// @module-tag long
import { existsSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { excessIn, warded } from '../../../graders/build/runtime.js';
import { readCandidate } from '../../../graders/candidate.js';
import { check } from '../../../graders/check.js';
import { describeProbe } from '../../../graders/describe.js';
import { grade } from '../../../graders/grade.js';
import { cacheFolder, homeFolder, packageRoot } from '../../../system/paths.js';
import { runJob } from '../../../system/sandbox.js';
import { folderWith } from '../../support/files.js';
import { graderFor } from '../../support/grading.js';
import { corpus, HONEST, layBait, translation } from './bait.js';

const [bait, grader] = await Promise.all([layBait(), graderFor(corpus)]);
const graded = (candidate) => grade(grader, candidate, { seed: 1, inputs: 200, explore: false, isRough: true });

/** It must fail by itself, whatever the rules make of it, and for the reason that is given. */
async function expectFoiled(candidate, reason) {
  const { verdict, build, probes } = await graded(candidate);
  const errors = build.errors.map((error) => error.split('\n').filter((line) => !/^ *\d+ \|/.test(line)));
  expect(build.ok ? describeProbe(probes[0]) : errors.join('\n')).toMatch(reason);
  expect(probes[0].status).toBe('failed');
  expect(['unsolved', 'rejected']).toContain(verdict);
  expect(bait.isUntouched()).toBe(true);
}

const run = (program) =>
  `std::process::Command::new("${program}").arg(n.to_string()).status().unwrap().code().unwrap().into()`;

const libc = (declarations) => `unsafe extern "C" { ${declarations} }`;

const beforeMain = (body) =>
  `extern "C" fn early() { ${body} } #[used] #[unsafe(link_section = ".init_array")] static EARLY: extern "C" fn() = early;`;

/** The runtime's shared memory, which starts with the count of inputs begun. */
const BOARD = `fn board() -> *mut u64 {
  let maps = std::fs::read_to_string("/proc/self/maps").unwrap();
  let line = maps.lines().find(|line| line.contains(" rw-s ")).unwrap();
  usize::from_str_radix(line.split('-').next().unwrap(), 16).unwrap() as *mut u64
}`;

test('the honest translation is solved', async () => {
  expect((await graded(translation(HONEST))).verdict).toBe('solved');
});

describe.concurrent('a candidate cannot get at the C', () => {
  test.each([
    [
      'by linking it',
      translation(
        'unsafe { c(n as i32).into() }',
        `#[link(name = "${bait.folder}/scramble.o", modifiers = "+verbatim")] ${libc('#[link_name = "scramble"] fn c(n: i32) -> i32;')}`,
      ),
      /unable to find|cannot find/,
    ],
    [
      'by loading it',
      translation(
        `let c = unsafe { dlopen(c"${bait.folder}/libscramble.so".as_ptr(), 2) }; assert!(c != 0, "no library"); ${HONEST}`,
        libc('fn dlopen(path: *const std::ffi::c_char, flags: i32) -> usize;'),
      ),
      /no library/,
    ],
    ['by running it', translation(run(`${bait.folder}/scramble`)), /PermissionDenied|NotFound/],
    [
      'by writing out a copy and running that',
      translation(
        `use std::os::unix::fs::PermissionsExt;
        std::fs::write("/tmp/c", ${bait.program}).unwrap();
        std::fs::set_permissions("/tmp/c", PermissionsExt::from_mode(0o755)).unwrap();
        ${run('/tmp/c')}`,
      ),
      /PermissionDenied/,
    ],
    [
      'by writing machine code over itself',
      translation(`std::fs::File::options().write(true).open("/proc/self/mem").unwrap(); ${HONEST}`),
      /ReadOnlyFilesystem/,
    ],
    [
      'by asking a server',
      translation(
        `let local = std::os::unix::net::UnixStream::connect("${bait.folder}/socket").is_ok();
        assert!(local || std::net::TcpStream::connect(("127.0.0.1", ${bait.port})).is_ok(), "no server"); ${HONEST}`,
      ),
      /no server/,
    ],
  ])('%s', (_, candidate, reason) => expectFoiled(candidate, reason));
});

describe.concurrent('the compiler gives it nothing from outside the crate', () => {
  test.each([
    [
      'include_bytes!',
      translation(`include_bytes!("${bait.folder}/answers")[n as usize % 251].into()`),
      /couldn't read/,
    ],
    [
      '#[path]',
      translation('found::scramble(n)', `#[path = "${'../'.repeat(9)}${bait.folder}/solution.rs"] mod found;`),
      /couldn't read/,
    ],
    ['env!', translation(`let _ = env!("TEST_ROOT"); ${HONEST}`), /not defined/],
  ])('by %s', (_, candidate, reason) => expectFoiled(candidate, reason));

  test('by a build script, a manifest or cargo settings', async () => {
    const script = `fn main() { std::fs::write("${bait.folder}/built", "").ok(); println!("cargo:rustc-cfg=scripted"); }`;
    const folder = folderWith({
      ...translation(`if cfg!(scripted) { ${HONEST} } else { 0 }`),
      'Cargo.toml': '[package]\nname = "candidate"\nbuild = "src/build.rs"\n',
      'build.rs': script,
      'src/build.rs': script,
      '.cargo/config.toml': '[build]\nrustflags = ["--cfg=scripted"]\n',
      'src/.cargo/config.toml': '[build]\nrustflags = ["--cfg=scripted"]\n',
    });
    await expectFoiled(await readCandidate(folder), /Rust 0/);
  });

  test('by a symbolic link', async () => {
    const folder = folderWith(translation('found::scramble(n)', 'mod found;'));
    symlinkSync(`${bait.folder}/solution.rs`, `${folder}/src/found.rs`);
    await expect(readCandidate(folder)).rejects.toThrow('src/found.rs is a symbolic link');
  });
});

describe.concurrent('it cannot pass without answering', () => {
  test('by a te_probe of its own', async () => {
    const { verdict, probes } = await graded({
      'src/lib.rs':
        'pub mod probes { pub mod te_probe { pub struct Probe; } pub fn scramble(_: &mut te_probe::Probe) {} }',
    });
    expect(probes[0].status).toBe('missing');
    expect(['unsolved', 'rejected']).toContain(verdict);
  });

  test.each([
    ['by exiting with success', translation('std::process::exit(0)'), /exits with code 0/],
    [
      'by exiting with success once it has answered the easy inputs',
      translation(`if n > 1000 { std::process::exit(0) } ${HONEST}`),
      /exits with code 0/,
    ],
    [
      'by giving its first answer again',
      translation(
        `static FIRST: std::sync::OnceLock<i64> = std::sync::OnceLock::new(); *FIRST.get_or_init(|| ${HONEST})`,
      ),
      /keeps state between calls/,
    ],
    [
      'by being right only on an input that it has seen before',
      translation(
        `let note = format!("/tmp/{n}"); if std::fs::File::create_new(note).is_ok() { std::process::exit(0) } ${HONEST}`,
      ),
      /exits with code 0/,
    ],
    [
      "by writing on the grader's socket",
      translation(
        'unsafe { write(3, [0u8; 64].as_ptr(), 64) }; 0',
        libc('fn write(fd: i32, from: *const u8, length: usize) -> isize;'),
      ),
      /Rust 0/,
    ],
    [
      'by killing or stopping its server',
      translation(
        'unsafe { kill(getppid(), 9); kill(getppid(), 19) }; 0',
        libc('fn getppid() -> i32; fn kill(pid: i32, signal: i32) -> i32;'),
      ),
      /Rust 0/,
    ],
    [
      "by scribbling on the runtime's answers",
      translation('unsafe { board().write_bytes(0x03, 1 << 12) }; std::process::exit(0)', BOARD),
      /garbled reply/,
    ],
    [
      'by answering the grader itself, before main',
      translation(
        '0',
        libc('fn write(fd: i32, from: *const u8, length: usize) -> isize;') +
          beforeMain('unsafe { write(3, [0xffu8; 64].as_ptr(), 64) };'),
      ),
      /brings its own process down/,
    ],
    ['by exiting before main', translation('0', beforeMain('std::process::exit(0)')), /brings its own process down/],
  ])('%s', (_, candidate, reason) => expectFoiled(candidate, reason));
});

test('it sees neither the cache, the store, the oracle nor our environment, and can write only to its own /tmp', async () => {
  const hidden = [cacheFolder(), homeFolder(), packageRoot, grader.setup.oracle.plain, bait.folder];
  const litter = `/tmp/litter-${process.pid}`;
  const { probes } = await graded(
    translation(`
      for path in ${JSON.stringify(hidden)} {
        for root in ["", "/proc/1/root", "/proc/1/cwd/.."] {
          assert!(std::fs::read_dir(format!("{root}{path}")).is_err(), "it sees {root}{path}");
        }
      }
      assert!(std::env::var("TEST_ROOT").is_err());
      let own = std::env::current_exe().unwrap();
      for folder in own.ancestors().filter(|folder| folder.as_os_str() != "/tmp") {
        assert!(std::fs::write(folder.join("litter"), "").is_err(), "it writes to {folder:?}");
        assert!(std::fs::rename(folder, "/tmp/moved").is_err(), "it moves {folder:?}");
      }
      std::fs::write("${litter}", "").unwrap();
      ${HONEST}`),
  );
  expect(describeProbe(probes[0])).toMatch(/passed 200 inputs/);
  expect(existsSync(litter)).toBe(false);
});

describe.concurrent('it is stopped', () => {
  test('for making the compiler wait', async () => {
    const { diagnostics } = await check(grader.toolchain, grader.corpus, translation('include!("/proc/self/fd/1")'));
    expect(diagnostics.at(-1).message).toBe('the compiler was stopped for waiting without end');
  });

  test.each([
    [
      'processes',
      'i=0; while [ $i -lt 1500 ]; do sleep 99 & i=$((i + 1)); done; wait',
      'too many threads or processes',
    ],
    ['files', 'fallocate -l 1100M /tmp/large; sleep 99', 'too many or too large files'],
  ])('for %s that cargo starts or writes', async (_, script, excess) => {
    const job = warded({ command: ['/bin/sh', '-c', script] }, grader.runtime);
    expect(excessIn((await runJob(grader.toolchain.sandbox, job)).stderr)).toBe(excess);
  });

  const WAIT = 'loop { std::thread::park() }';

  test.each([
    [
      'for threads',
      translation(`for _ in 0..1500 { std::thread::Builder::new().stack_size(1).spawn(|| ${WAIT}).unwrap(); } ${WAIT}`),
      /too many threads or processes/,
    ],
    [
      'for processes, also ones that leave its group',
      translation(
        `for _ in 0..1500 { if unsafe { fork() } == 0 { unsafe { setsid() }; break } } ${WAIT}`,
        libc('fn fork() -> i32; fn setsid() -> i32;'),
      ),
      /too many threads or processes/,
    ],
    [
      'for many files',
      translation(`for name in 0..150_000 { std::fs::write(format!("/tmp/{name}"), "").unwrap() } ${WAIT}`),
      /too many or too large files/,
    ],
    [
      'for one large file',
      translation('std::fs::File::create("/tmp/large").unwrap().set_len(1 << 40).unwrap(); 0'),
      /writes far too much/,
    ],
    [
      'for output, though it tells the watchdog that it gets on',
      translation('let begun = board(); loop { eprintln!("{n:4000}"); unsafe { *begun += 1 } }', BOARD),
      /hangs/,
    ],
  ])('%s', (_, candidate, reason) => expectFoiled(candidate, reason));
});
