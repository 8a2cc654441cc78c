//! Waits for a fork, and kills it when one input takes too long, or it passes the sandbox's limits.
//! Time is what the fork spent computing or asleep, never waiting for a core, so load fails nobody.

use super::request::Request;
use super::{Board, GRADER_FD, libc, usage};
use crate::LONGEST_DRAW;
use crate::sandbox::Sandbox;
use crate::sandbox::processes::{self, Process};
use std::io::Read;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

const TICK: Duration = Duration::from_millis(25);
const STDERR_KEPT: usize = 2048;

pub struct Ended {
    pub status: Result<ExitStatus, Killed>,
    pub stderr_tail: Vec<u8>,
}

pub enum Killed {
    Timeout,
    Excess(&'static str),
}

pub fn wait(pid: i32, mut stderr: UnixStream, board: Board, request: &Request) -> Ended {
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
            break Ok(status);
        }
        if last_tick.elapsed() >= TICK {
            last_tick = Instant::now();
            if let Err(killed) = look_at(pid, board, request, &mut stopwatch) {
                // All at once, before any of them can start more.
                libc::kill(Sandbox::own().map_or(pid, |_| -1), libc::SIGKILL);
                reap(pid, 0);
                break Err(killed);
            }
        }
    };
    libc::kill(-pid, libc::SIGKILL);
    Ended {
        status,
        stderr_tail,
    }
}

fn look_at(
    pid: i32,
    board: Board,
    request: &Request,
    stopwatch: &mut Stopwatch,
) -> Result<(), Killed> {
    let finds = request.explore.as_ref().map(|plan| plan.folder.as_str());
    let processes = match Sandbox::own() {
        Some(sandbox) => sandbox.inspect(finds).map_err(Killed::Excess)?,
        None => group_of(pid),
    };
    // The fork writes these, and unsafe code could make them anything.
    let longest_draw = board.longest_draw.get().min(LONGEST_DRAW as u64);
    let begun = board.begun.get().min(request.count());
    let allowed = request.limit.base + request.limit.per_byte * longest_draw as u32;
    // The grader says nothing while it waits for us, so anything there is its hanging up.
    if stopwatch.tick(&processes, begun) > allowed || is_readable(GRADER_FD, Duration::ZERO) {
        return Err(Killed::Timeout);
    }
    Ok(())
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

/// Orphans come to a sandbox's first process, and are reaped along the way.
fn reap(pid: i32, options: i32) -> Option<ExitStatus> {
    let mut status = 0;
    loop {
        match usage::wait(-1, &mut status, options) {
            ..=0 => return None,
            ended if ended == pid => return Some(ExitStatus::from_raw(status)),
            _ => {}
        }
    }
}

/// How long the fork, with the processes that it has started, has been on its present input.
#[derive(Default)]
struct Stopwatch {
    begun: u64,
    cpu_at_start: Option<Duration>,
    asleep: Duration,
}

impl Stopwatch {
    fn tick(&mut self, processes: &[Process], begun: u64) -> Duration {
        if begun > self.begun {
            *self = Stopwatch {
                begun,
                ..Stopwatch::default()
            };
            return Duration::ZERO;
        }
        if processes.iter().all(Process::is_asleep) {
            self.asleep += TICK;
        }
        let cpu: Duration = processes.iter().map(|each| each.cpu).sum();
        let at_start = *self.cpu_at_start.get_or_insert(cpu);
        cpu.saturating_sub(at_start) + self.asleep
    }
}

/// Where there is no sandbox, what stands for its other processes.
fn group_of(leader: i32) -> Vec<Process> {
    let members = processes::all().filter(|each| each.id == leader || each.group == leader);
    members.collect()
}
