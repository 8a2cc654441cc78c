//! What a request cost, as the kernel tells the server. Unlike the board, no fork can write to it.

use super::libc::{self, Usage};
use crate::wire::Writer;
use std::cell::Cell;
use std::ffi::c_ulong;

thread_local! {
    static IS_TIMED: Cell<bool> = Cell::default();
    static SPENT: Cell<Spent> = Cell::default();
}

/// Each process counts with its threads, and with the children that it waited for.
#[derive(Clone, Copy, Default)]
struct Spent {
    fork_id: i32,
    fork: Cost,
    /// The processes that nobody but the server waited for, such as the launcher of programs.
    orphans: Cost,
}

#[derive(Clone, Copy, Default)]
struct Cost {
    cpu_micros: u64,
    peak_bytes: u64,
}

/// Once, as the server starts. Only graders/speed/ sets `TE_TIMED`.
pub fn set_up() {
    if std::env::var_os("TE_TIMED").is_none() {
        return;
    }
    IS_TIMED.set(true);
    // SAFETY: each takes one number. Orphans then come to us with no sandbox too, and forks are
    // kept out of our memory.
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as c_ulong);
        libc::prctl(libc::PR_SET_DUMPABLE, 0 as c_ulong);
    }
}

/// Calls `fork`, and counts anew from there.
pub fn counting(fork: impl FnOnce() -> i32) -> i32 {
    if IS_TIMED.get() {
        // A fork could otherwise reuse freed pages, and its peak would not show them.
        libc::malloc_trim(0);
    }
    let fork_id = fork();
    SPENT.set(Spent {
        fork_id,
        ..Spent::default()
    });
    fork_id
}

/// As `waitpid`, and counts what it reaps.
pub fn wait(pid: i32, status: &mut i32, options: i32) -> i32 {
    let (mut usage, mut spent) = (Usage::default(), SPENT.get());
    // SAFETY: it writes only the status and the usage.
    let ended = unsafe { libc::wait4(pid, status, options, &mut usage) };
    let cost = match ended == spent.fork_id {
        true => &mut spent.fork,
        false => &mut spent.orphans,
    };
    cost.cpu_micros += usage.cpu_micros();
    cost.peak_bytes = cost.peak_bytes.max(usage.peak_bytes());
    SPENT.set(spent);
    ended
}

/// Once the fork's group has been killed. With no sandbox to sweep, it is still to be reaped.
pub fn report(writer: &mut Writer) {
    while IS_TIMED.get() && wait(-SPENT.get().fork_id, &mut 0, 0) > 0 {}
    let Spent { fork, orphans, .. } = SPENT.get();
    for cost in [fork, orphans] {
        writer.u64(cost.cpu_micros).u64(cost.peak_bytes);
    }
}
