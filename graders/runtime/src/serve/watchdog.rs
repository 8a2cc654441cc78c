//! Waits for a fork, and kills it when one input takes too long. Time is what the fork spent
//! computing or asleep, never what it spent waiting for a core, so load fails nobody.

use super::request::TimeLimit;
use super::{Board, GRADER_FD, libc};
use std::fs;
use std::io::Read;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(25);
const STDERR_KEPT: usize = 2048;

pub struct Ended {
    /// `None` where the watchdog killed it.
    pub status: Option<ExitStatus>,
    pub stderr_tail: Vec<u8>,
}

pub fn wait(pid: i32, mut stderr: UnixStream, board: Board, limit: TimeLimit) -> Ended {
    let mut stderr_tail = Vec::new();
    let mut stderr_open = true;
    let mut nap = Duration::from_micros(20);
    let mut stopwatch = Stopwatch::default();
    let mut last_tick = Instant::now();
    let status = loop {
        // Its standard error closes as it exits, which wakes us sooner than polling could.
        if stderr_open {
            stderr_open = drain(&mut stderr, &mut stderr_tail);
        } else {
            std::thread::sleep(nap);
            nap = TICK.min(nap * 2);
        }
        if let Some(status) = reap(pid, libc::WNOHANG) {
            break Some(status);
        }
        if last_tick.elapsed() >= TICK {
            last_tick = Instant::now();
            let allowed = limit.base + limit.per_byte * board.longest_draw.get() as u32;
            let working = match board.program.get() {
                0 => pid,
                program => program as i32,
            };
            // The grader says nothing while it waits for us, so anything there is its hanging up.
            if stopwatch.tick(working, board.begun.get()) > allowed
                || is_readable(GRADER_FD, Duration::ZERO)
            {
                libc::kill(pid, libc::SIGKILL);
                reap(pid, 0);
                break None;
            }
        }
    };
    libc::kill(-pid, libc::SIGKILL);
    Ended {
        status,
        stderr_tail,
    }
}

/// Waits a tick at most for output, keeps its end, and says whether more can come.
fn drain(stderr: &mut UnixStream, tail: &mut Vec<u8>) -> bool {
    if !is_readable(stderr.as_raw_fd(), TICK) {
        return true;
    }
    let mut chunk = [0; 16384];
    let length = stderr.read(&mut chunk).unwrap_or(0);
    tail.extend_from_slice(&chunk[..length]);
    tail.drain(..tail.len().saturating_sub(STDERR_KEPT));
    length > 0
}

fn is_readable(fd: i32, within: Duration) -> bool {
    let mut watched = libc::PollFd {
        fd,
        events: libc::POLLIN,
        revents: 0,
    };
    // SAFETY: it points to one `PollFd`.
    unsafe { libc::poll(&mut watched, 1, within.as_millis() as i32) > 0 }
}

fn reap(pid: i32, options: i32) -> Option<ExitStatus> {
    let mut status = 0;
    // SAFETY: it writes only to `status`.
    (unsafe { libc::waitpid(pid, &mut status, options) } == pid)
        .then(|| ExitStatus::from_raw(status))
}

/// How long the fork, or its program, has been on the present input.
#[derive(Default)]
struct Stopwatch {
    pid: i32,
    begun: u64,
    cpu_at_start: Duration,
    asleep: Duration,
}

impl Stopwatch {
    fn tick(&mut self, pid: i32, begun: u64) -> Duration {
        let cpu = cpu_time(pid).unwrap_or(self.cpu_at_start);
        if (pid, begun) != (self.pid, self.begun) {
            *self = Stopwatch {
                pid,
                begun,
                cpu_at_start: cpu,
                asleep: Duration::ZERO,
            };
        } else if is_asleep(pid) {
            self.asleep += TICK;
        }
        cpu.saturating_sub(self.cpu_at_start) + self.asleep
    }
}

fn cpu_time(pid: i32) -> Option<Duration> {
    let fields = stat_fields(&format!("/proc/{pid}"))?;
    let user_and_system = fields.split(' ').skip(11).take(2);
    let hundredths: u64 = user_and_system
        .filter_map(|field| field.parse::<u64>().ok())
        .sum();
    Some(Duration::from_millis(hundredths * 10))
}

/// Whether no thread is running, waiting for a core or reading from the disk.
fn is_asleep(pid: i32) -> bool {
    let threads = fs::read_dir(format!("/proc/{pid}/task"))
        .into_iter()
        .flatten()
        .flatten();
    !threads
        .filter_map(|thread| stat_fields(thread.path().to_str()?))
        .any(|fields| fields.starts_with(['R', 'D']))
}

/// The fields of a `stat` file that follow the command's name, starting with the state.
fn stat_fields(folder: &str) -> Option<String> {
    let stat = fs::read(format!("{folder}/stat")).ok()?;
    Some(
        String::from_utf8_lossy(&stat)
            .rsplit_once(") ")?
            .1
            .to_owned(),
    )
}
