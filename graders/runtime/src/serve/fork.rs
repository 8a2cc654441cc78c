//! What happens in the fork that runs a request.

use super::request::{Inputs, Origin, Request};
use super::{Board, ProbeFn, STOPPED, libc};
use crate::Probe;
use crate::explore::{Engine, explore};
use crate::observer::{Observe, Observer};
use crate::source::Source;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, OnceLock};

static BOARD: OnceLock<Board> = OnceLock::new();

#[derive(Clone, Copy)]
pub struct Fork {
    pub board: Board,
    probe: ProbeFn,
}

pub fn run_request(request: Request, probe: ProbeFn, board: Board) -> ! {
    BOARD.get_or_init(|| board);
    let one_writer = Mutex::new(board);
    panic::set_hook(Box::new(move |panic| {
        if let Ok(board) = one_writer.lock() {
            board.note.replace(panic.to_string().as_bytes());
        }
    }));
    if let Some(engine) = Engine::get() {
        // The server's own allocations were metered too, and are no work of these inputs.
        engine.work.set(0);
        engine.work_limit.set(request.work_limit);
    }

    crate::program::prepare(board);
    let fork = Fork { board, probe };
    if let Some(exploration) = request.explore {
        explore(fork, exploration, request.inputs, request.material);
    }
    let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
        for inputs in &request.inputs {
            let indices = inputs.indices();
            match *inputs {
                // In a loop of their own, these do not pay for moving a `Source` as large as a generator.
                Inputs::Batch {
                    origin: Origin::Bulk,
                    seed,
                    ..
                } => fork.answer_each(&request, indices, |index| Source::bulk(seed, index)),
                _ => fork.answer_each(&request, indices, |index| {
                    inputs.source(index, request.material)
                }),
            }
        }
    }));
    if outcome.is_err() {
        libc::_exit(STOPPED);
    }
    board.cpu_micros.add(libc::clock() as u64);
    // Not `_exit`: a coverage build writes its profile at exit.
    std::process::exit(0)
}

/// Forks, and in the parent waits. An input that its fork does not answer gets a digest of zero.
fn is_in_a_new_fork(board: Board) -> bool {
    let before = board.digests.contents().len();
    // SAFETY: no probe has run in this process, so it has one thread.
    let pid = unsafe { libc::fork() };
    if pid == 0 {
        return true;
    }
    // SAFETY: it writes only the status.
    unsafe { libc::waitpid(pid, &mut 0, 0) };
    if board.digests.contents().len() == before {
        board.digests.append(&[0; 8]);
    }
    false
}

impl Fork {
    fn answer_each(self, request: &Request, indices: Range<u64>, source: impl Fn(u64) -> Source) {
        for index in indices {
            if request.isolates && !is_in_a_new_fork(self.board) {
                continue;
            }
            let digest = self.run(source(index), request.observe);
            self.board.digests.append(&digest.to_le_bytes());
            if request.isolates {
                libc::_exit(0);
            }
        }
    }

    /// Runs the probe on one input, and returns its digest.
    #[inline(always)]
    pub fn run(self, source: Source, observe: Observe) -> u64 {
        let Fork {
            board,
            probe: run_probe,
        } = self;
        let compared = || Engine::get().map_or(0, |engine| engine.work.take());
        // What was compared between two inputs.
        board.work.add(compared());
        let mut probe = Probe {
            source,
            digest: Default::default(),
            observer: Observer::begin(board, observe),
        };
        match Engine::get() {
            // A panic is a path like any other here. Whether it is a fault depends on the C.
            Some(engine) => engine.survive(&mut || run_probe(&mut probe)),
            None => run_probe(&mut probe),
        }

        board.work.add(compared() + probe.observer.work);
        let digest = probe.digest.answer(probe.source.is_repeat());
        probe.observer.end(digest & crate::digest::UNCOUNTED == 0);
        digest
    }
}

/// Gives up on the present input, for a reason that the grader will read.
#[cfg(feature = "oracle")]
pub fn stop(reason: &[u8]) -> ! {
    if let Some(board) = BOARD.get() {
        board.note.replace(reason);
    }
    libc::_exit(STOPPED)
}
