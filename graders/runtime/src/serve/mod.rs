//! One side's long-lived process. It runs each request in a fresh fork of itself, so whatever a
//! probe does, the server lives to say what happened and on which input.

mod board;
mod fork;
pub mod libc;
mod request;
mod sketch;
pub mod usage;
mod watchdog;

use crate::Probe;
use crate::digest::fingerprint;
use crate::explore::report_finds;
use crate::generate::Material;
use crate::observer::Observe;
use crate::sandbox::{Sandbox, forbid_programs};
use crate::wire::Writer;
pub use board::Board;
pub use fork::Fork;
#[cfg(feature = "oracle")]
pub use fork::stop;
use request::Request;
pub use request::{Exploration, Inputs};
use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use watchdog::Killed;

/// The grader's socket. Neither standard stream is used, so a probe may print what it likes.
const GRADER_FD: i32 = 3;

/// The exit code of a fork that gave up, with its reason in the board's note.
pub const STOPPED: i32 = 113;

pub type ProbeFn = fn(&mut Probe);

/// Answers requests until the grader hangs up.
pub fn serve(probes: &[(&str, ProbeFn)]) -> ! {
    // SAFETY: the grader opened it for us, and nothing else owns it.
    let mut grader = unsafe { UnixStream::from_raw_fd(GRADER_FD) };
    let sandbox = Sandbox::own();
    if std::env::var_os("TE_NO_PROGRAMS").is_some() {
        forbid_programs();
    }
    crate::program::set_up();
    usage::set_up();
    // An empty message says that whatever runs before `main` is over.
    let _ = grader.write_all(&[0; 4]);
    let mut material: &Material = Box::leak(Box::default());
    while let Ok(message) = receive(&mut grader) {
        let request = Request::parse(&message, material).expect("a whole request");
        material = request.material;
        let found = probes.iter().find(|(name, _)| *name == request.probe);
        let (_, probe) = found.expect("a probe that this side was built with");
        let is_brief = request.is_brief;
        let finds = request.explore.as_ref().map(|plan| plan.folder.clone());
        let first = request.inputs.first().map_or(0, |one| one.indices().start);
        let sent = Board::with(|board| {
            let ended = answer(request, *probe, board).expect("a fork to run the probe in");
            if let Some(sandbox) = sandbox {
                sandbox.sweep().expect("files that can be removed");
            }
            if let Some(folder) = finds {
                report_finds(&folder, board);
            }
            let fingerprint = fingerprint(board.digests.contents(), first);
            if is_brief && !wants_reply(&mut grader, board, fingerprint)? {
                return Ok(());
            }
            send_reply(&mut grader, ended, board, fingerprint)
        });
        if sent.expect("memory to share with a fork").is_err() {
            break;
        }
    }
    // Exit handlers are for the forks. Here one would write a profile that nobody waits for.
    libc::_exit(0)
}

fn receive(grader: &mut UnixStream) -> io::Result<Vec<u8>> {
    let mut length = [0; 4];
    grader.read_exact(&mut length)?;
    let mut message = vec![0; u32::from_le_bytes(length) as usize];
    grader.read_exact(&mut message)?;
    Ok(message)
}

fn answer(request: Request, probe: ProbeFn, board: Board) -> io::Result<watchdog::Ended> {
    let (stderr, forks_stderr) = UnixStream::pair()?;
    let nowhere = File::options().write(true).open("/dev/null")?;
    // SAFETY: the server has one thread.
    let pid = usage::counting(|| unsafe { libc::fork() });
    if pid < 0 {
        return Err(io::Error::last_os_error());
    }
    if pid == 0 {
        // Only Rust says there why it aborted, and printing must not slow the C in a trial.
        let is_heard = request.observe == Observe::Last && !cfg!(feature = "oracle");
        detach(if is_heard {
            forks_stderr.as_raw_fd()
        } else {
            nowhere.as_raw_fd()
        });
        fork::run_request(request, probe, board);
    }
    drop(forks_stderr);
    Ok(watchdog::wait(pid, stderr, board, &request))
}

/// Cuts a fork off from the grader, and makes sure that it dies with the server.
fn detach(stderr: i32) {
    libc::setpgid(0, 0);
    // SAFETY: the fork never returns to the code that uses these descriptors.
    unsafe {
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as std::ffi::c_ulong);
        libc::close(GRADER_FD);
        libc::dup2(stderr, 2);
    }
}

/// The grader does the comparing. Were we told what it expects, a fork could read that and forge it.
fn wants_reply(grader: &mut UnixStream, board: Board, fingerprint: u64) -> io::Result<bool> {
    let mut brief = Writer::default();
    let length = board.digests.contents().len();
    brief.u32(length as u32).u64(fingerprint);
    grader.write_all(&Writer::default().bytes(&brief.0).0)?;
    Ok(receive(grader)? == [1])
}

/// As graders/fuzz/protocol.ts reads it.
fn send_reply(
    grader: &mut UnixStream,
    ended: watchdog::Ended,
    board: Board,
    fingerprint: u64,
) -> io::Result<()> {
    let mut note = board.note.contents();
    let (how, number) = match ended.status.map(|status| (status.code(), status.signal())) {
        Err(Killed::Timeout) => ("timeout", 0),
        Err(Killed::Excess(excess)) => {
            note = excess.as_bytes();
            ("excess", 0)
        }
        Ok((Some(STOPPED), _)) if !note.is_empty() => ("stopped", 0),
        Ok((Some(code), _)) => ("exit", code),
        Ok((None, signal)) => ("signal", signal.unwrap_or(0)),
    };
    let mut reply = Writer::default();
    reply
        .bytes(how.as_bytes())
        .u32(number as u32)
        .bytes(note)
        .bytes(&ended.stderr_tail);
    for counter in [
        &board.cpu_micros,
        &board.begun,
        &board.work,
        &board.product,
        &board.is_repeat,
    ] {
        reply.u64(counter.get());
    }
    usage::report(&mut reply);
    reply.u64(fingerprint).bytes(&board.sketch.registers());
    // The logs go straight from the board. A copy would be faulted in again after each fork.
    let logs = [
        board.digests.contents(),
        board.draws.contents(),
        board.emits.contents(),
    ];
    let length = reply.0.len() + logs.iter().map(|log| 4 + log.len()).sum::<usize>();
    grader.write_all(&[&(length as u32).to_le_bytes()[..], &reply.0].concat())?;
    logs.iter().try_for_each(|log| {
        grader.write_all(&(log.len() as u32).to_le_bytes())?;
        grader.write_all(log)
    })
}
