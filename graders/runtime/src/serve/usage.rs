//! What a request cost, as the kernel tells the server. Unlike the board, no fork can write to it.

use super::libc::{self, Usage};
use crate::wire::Writer;
use std::ffi::c_ulong;

/// It counts only in a side that graders/speed/ has started.
pub struct Meter {
    is_on: bool,
}

#[derive(Default)]
pub struct Spent {
    /// With its threads and the children that it waited for. The peak is that of all forks so far.
    fork: Cost,
    /// The processes that outlived the fork, such as the launcher of its programs.
    orphans: Cost,
    /// Whether one of those still runs, and so is not counted.
    has_straggler: bool,
}

#[derive(Default)]
struct Cost {
    cpu_micros: u64,
    peak_bytes: u64,
}

impl Meter {
    pub fn set_up() -> Meter {
        let is_on = std::env::var_os("TE_TIMED").is_some();
        if is_on {
            // SAFETY: each takes one number. The second keeps forks out of this process's memory.
            unsafe {
                libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1 as c_ulong);
                libc::prctl(libc::PR_SET_DUMPABLE, 0 as c_ulong);
            }
        }
        Meter { is_on }
    }

    /// `work` returns once it has waited for its fork, and killed that one's group.
    pub fn measure<T>(&self, work: impl FnOnce() -> T) -> (T, Spent) {
        if !self.is_on {
            return (work(), Spent::default());
        }
        // A fork could otherwise reuse freed pages, and its peak would not show them.
        libc::malloc_trim(0);
        let before = of_children().cpu_micros();
        let result = work();
        let after = of_children();
        let fork = Cost {
            cpu_micros: after.cpu_micros() - before,
            peak_bytes: after.peak_bytes(),
        };
        let (orphans, has_straggler) = reap_orphans();
        let spent = Spent {
            fork,
            orphans,
            has_straggler,
        };
        (result, spent)
    }
}

impl Spent {
    pub fn write(&self, writer: &mut Writer) {
        for cost in [&self.fork, &self.orphans] {
            writer.u64(cost.cpu_micros).u64(cost.peak_bytes);
        }
        writer.u64(self.has_straggler.into());
    }
}

fn of_children() -> Usage {
    let mut usage = Usage::default();
    // SAFETY: it writes only the usage.
    unsafe { libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage) };
    usage
}

/// Also says whether one is left. Those that were killed get some seconds to die, on a busy machine.
fn reap_orphans() -> (Cost, bool) {
    let mut cost = Cost::default();
    for _ in 0..5000 {
        let mut usage = Usage::default();
        // SAFETY: it writes only the status and the usage.
        match unsafe { libc::wait4(-1, &mut 0, libc::WNOHANG, &mut usage) } {
            ..0 => return (cost, false),
            0 => std::thread::sleep(std::time::Duration::from_millis(1)),
            _ => {
                cost.cpu_micros += usage.cpu_micros();
                cost.peak_bytes = cost.peak_bytes.max(usage.peak_bytes());
            }
        }
    }
    (cost, true)
}
