//! The few Linux calls that `std` lacks, declared here so that the crate builds with no registry.

use std::ffi::{c_char, c_int, c_long, c_short, c_ulong, c_void};

pub const PROT_READ_WRITE: c_int = 0x3;
pub const MAP_SHARED_ANONYMOUS_NORESERVE: c_int = 0x4021;
pub const POLLIN: c_short = 0x1;
pub const PR_SET_PDEATHSIG: c_int = 1;
pub const PR_SET_DUMPABLE: c_int = 4;
pub const PR_SET_CHILD_SUBREAPER: c_int = 36;
pub const SIG_DFL: usize = 0;
pub const SIGKILL: c_int = 9;
pub const WNOHANG: c_int = 1;
pub const WALL: c_int = 0x4000_0000;
pub const AT_FDCWD: c_long = -100;

/// The numbers of system calls.
#[cfg(target_arch = "x86_64")]
pub mod call {
    pub const EXECVE: i64 = 59;
    pub const EXECVEAT: i64 = 322;
    pub const SECCOMP: i64 = 317;
}

/// The numbers of system calls, as Arm and the other newer ports have them.
#[cfg(not(target_arch = "x86_64"))]
pub mod call {
    pub const EXECVE: i64 = 221;
    pub const EXECVEAT: i64 = 281;
    pub const SECCOMP: i64 = 277;
}

/// `struct statvfs`.
#[repr(C)]
#[derive(Default)]
pub struct FileSystem {
    _best_transfer: u64,
    pub block_size: u64,
    pub blocks: u64,
    pub free_blocks: u64,
    _available_blocks: u64,
    pub files: u64,
    pub free_files: u64,
    _rest: [u64; 9],
}

#[repr(C)]
pub struct PollFd {
    pub fd: c_int,
    pub events: c_short,
    pub revents: c_short,
}

/// `struct rusage`, which starts with the seconds and microseconds of user and of system time.
#[repr(C)]
#[derive(Default)]
pub struct Usage([c_long; 18]);

impl Usage {
    pub fn cpu_micros(&self) -> u64 {
        ((self.0[0] + self.0[2]) * 1_000_000 + self.0[1] + self.0[3]) as u64
    }

    pub fn peak_bytes(&self) -> u64 {
        self.0[4] as u64 * 1024
    }
}

unsafe extern "C" {
    pub fn close(fd: c_int) -> c_int;
    pub fn dup2(from: c_int, to: c_int) -> c_int;
    /// By its other name. MemorySanitizer takes over `fork` to lock tables against threads that we
    /// do not have, which takes a hundred times as long as forking.
    #[link_name = "__fork"]
    pub fn fork() -> c_int;
    pub fn mmap(
        at: *mut c_void,
        size: usize,
        prot: c_int,
        flags: c_int,
        fd: c_int,
        offset: c_long,
    ) -> *mut c_void;
    pub fn munmap(at: *mut c_void, size: usize) -> c_int;
    pub fn poll(fds: *mut PollFd, count: c_ulong, timeout_ms: c_int) -> c_int;
    pub fn prctl(option: c_int, ...) -> c_int;
    pub fn signal(signal: c_int, handler: usize) -> usize;
    pub fn statvfs(path: *const c_char, found: &mut FileSystem) -> c_int;
    pub fn syscall(number: c_long, ...) -> c_long;
    pub fn wait4(pid: c_int, status: &mut c_int, options: c_int, usage: &mut Usage) -> c_int;
    pub fn waitpid(pid: c_int, status: &mut c_int, options: c_int) -> c_int;
    pub safe fn atexit(handler: extern "C" fn()) -> c_int;
    /// CPU time of this process, in microseconds.
    pub safe fn clock() -> c_long;
    pub safe fn kill(pid: c_int, signal: c_int) -> c_int;
    pub safe fn malloc_trim(kept: usize) -> c_int;
    pub safe fn setpgid(pid: c_int, group: c_int) -> c_int;
    pub safe fn _exit(code: c_int) -> !;
}
