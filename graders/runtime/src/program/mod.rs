//! Program probes. The probe only describes an invocation; what the program then does is emitted.

mod folder;
mod invocation;
mod launcher;

use crate::Probe;
use crate::explore::Engine;
use crate::serve::{Board, STOPPED, libc};
use folder::Folder;
pub use invocation::Invocation;
use launcher::{Launcher, Program};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::sync::OnceLock;
use std::{env, io};

/// What a process costs, in the unit of work: `WORK_OF_A_PROCESS` in graders/explore/budget.ts.
const WORK_OF_A_PROCESS: u64 = 200_000;

/// How c/explore.c ends a program that passes the limit on its work.
const OVERWORKED: i32 = 114;

/// How a Rust program ends after a panic.
const PANICKED: i32 = 101;

/// As graders/fuzz/programs.ts gives it.
struct Setup {
    program: Program,
    compares_stderr: bool,
    folder: Folder,
}

static SETUP: OnceLock<Setup> = OnceLock::new();
static LAUNCHER: OnceLock<Launcher> = OnceLock::new();

/// Once, as the server starts. A side that runs no program has no `TE_PROGRAM`.
pub fn set_up() {
    if let Some(program) = env::var_os("TE_PROGRAM") {
        SETUP.get_or_init(|| Setup {
            program: Program::named(program),
            compares_stderr: env::var_os("TE_STDERR").is_some(),
            folder: Folder::new(),
        });
    }
}

/// Once in each fork, before any probe has run there.
pub fn prepare(board: Board) {
    if let Some(setup) = SETUP.get() {
        // The last fork may have been killed in the middle of an input, with no sandbox to sweep.
        or_give_up(board, setup.folder.clear());
        LAUNCHER.get_or_init(|| or_give_up(board, Launcher::start(setup, board)));
    }
}

/// The candidate's side of every program probe. Its input is an invocation that the C probe described.
pub fn launch(probe: &mut Probe) {
    match Invocation::drawn(probe) {
        Some(invocation) => run(probe, &invocation),
        None => probe.skip(),
    }
}

/// The oracle's side, once its probe has returned. With no program to run, it tells the grader.
#[cfg(feature = "oracle")]
pub fn conclude(probe: &mut Probe, invocation: Invocation) {
    let invocation =
        Some(invocation).filter(|each| !probe.digest.is_skipped() && each.is_possible());
    if invocation.is_none() {
        // The candidate's side skips once, however often the probe has.
        probe.digest = Default::default();
        probe.skip();
    }
    match (SETUP.get(), invocation) {
        (None, invocation) => Invocation::report(invocation.as_ref(), probe.observer.board),
        (Some(_), Some(invocation)) => run(probe, &invocation),
        (Some(_), None) => {}
    }
}

fn run(probe: &mut Probe, invocation: &Invocation) {
    let (Some(setup), Some(launcher)) = (SETUP.get(), LAUNCHER.get()) else {
        return;
    };
    let board = probe.observer.board;
    board.note.clear();
    let observed = (|| {
        setup.folder.fill(invocation)?;
        let status = launcher.run(&invocation.args)?;
        probe.observer.work += WORK_OF_A_PROCESS + setup.folder.bytes_printed();
        match Engine::get() {
            Some(engine) => take_trace(engine, setup, status),
            None => observe(probe, setup, status)?,
        }
        setup.folder.clear()
    })();
    or_give_up(board, observed);
}

/// Exploring goes on after a crash, as it does for a library.
fn take_trace(engine: &Engine, setup: &Setup, status: ExitStatus) {
    let was_traced = engine.take_trace(&setup.folder.trace(), status.into_raw());
    if !was_traced && status.code() == Some(OVERWORKED) {
        libc::_exit(OVERWORKED);
    }
}

/// Emits what the program did. If it did not end well, this fork ends in the same way.
fn observe(probe: &mut Probe, setup: &Setup, status: ExitStatus) -> io::Result<()> {
    let board = probe.observer.board;
    let stderr = setup.folder.stderr()?;
    let Some(code) = status.code() else {
        die_of(status.signal().unwrap_or(libc::SIGKILL), &stderr);
    };
    if code == STOPPED && !board.note.contents().is_empty() {
        libc::_exit(STOPPED);
    }
    if let (PANICKED, Program::Executable(_), Some(panic)) =
        (code, &setup.program, panic_in(&stderr))
    {
        board.note.replace(panic.as_bytes());
        libc::_exit(STOPPED);
    }

    probe.emit_bytes("stdout", &setup.folder.stdout()?);
    if setup.compares_stderr {
        probe.emit_bytes("stderr", &stderr);
    }
    probe.emit_int("exit status", code.into());
    setup.folder.walk(&mut |name, contents| {
        probe.emit_bytes("file left", name);
        probe.emit_bytes(&format!("file {}", name.escape_ascii()), contents);
    })
}

fn panic_in(stderr: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(stderr);
    let report = &text[text.find("\nthread '")?..];
    let panic = &report[report.find("panicked at ")?..];
    Some(panic.split("\nnote: run with").next()?.trim_end().into())
}

fn die_of(signal: i32, stderr: &[u8]) -> ! {
    // Its last words tell a stack overflow from a failed allocation.
    let _ = io::Write::write_all(
        &mut io::stderr(),
        &stderr[stderr.len().saturating_sub(2048)..],
    );
    // SAFETY: the default action needs no handler.
    unsafe { libc::signal(signal, libc::SIG_DFL) };
    libc::kill(std::process::id() as i32, signal);
    libc::_exit(128 + signal)
}

/// The machine's failure, which graders/fuzz/invoke.ts keeps from being anybody's result.
fn or_give_up<T>(board: Board, result: io::Result<T>) -> T {
    result.unwrap_or_else(|error| {
        let note = format!("could not run the program: {error}");
        board.note.replace(note.as_bytes());
        libc::_exit(STOPPED)
    })
}
