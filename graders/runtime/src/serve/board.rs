//! Memory that a fork shares with the server. What the fork wrote there outlives its crash, and
//! costs it no system call, so the server knows which input was to blame at no cost per input.

use super::libc;
use super::sketch::Sketch;
use std::cell::UnsafeCell;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::{io, ptr};

/// The most inputs that one request may hold: `MOST_IN_A_REQUEST` in graders/fuzz/protocol.ts.
const MOST_INPUTS: usize = 1 << 19;

/// Only pages that are written to take up memory.
#[repr(C)]
pub struct Shared {
    /// How many inputs have started.
    pub begun: Counter,
    /// The length of the longest draw of the input that is running.
    pub longest_draw: Counter,
    pub cpu_micros: Counter,
    /// The process id of the program that the fork is waiting for, or 0.
    pub program: Counter,
    /// What the inputs that have ended cost. Comparisons count only in a build that meters them.
    pub work: Counter,
    /// The largest product of ranges of any numbered input.
    pub product: Counter,
    /// Whether a lower number gave the draws that the running input has made so far.
    pub is_repeat: Counter,
    pub sketch: Sketch,
    /// A panic's message, or why the C was stopped.
    pub note: Log<2048>,
    pub digests: Log<{ MOST_INPUTS * 8 }>,
    pub draws: Log<{ 48 << 20 }>,
    pub emits: Log<{ 48 << 20 }>,
}

#[derive(Clone, Copy)]
pub struct Board(pub &'static Shared);

impl Board {
    /// Lends a blank board, which must not be used after `work` returns.
    pub fn with<T>(work: impl FnOnce(Board) -> T) -> io::Result<T> {
        let size = size_of::<Shared>();
        let flags = libc::MAP_SHARED_ANONYMOUS_NORESERVE;
        // SAFETY: this maps new memory, and zeroes are a valid `Shared`.
        let memory =
            unsafe { libc::mmap(ptr::null_mut(), size, libc::PROT_READ_WRITE, flags, -1, 0) };
        if memory as isize == -1 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: as above; it stays mapped until `work` is done.
        let board = Board(unsafe { &*memory.cast() });
        let result = work(board);
        // SAFETY: only forks keep a copy of the board, and they have their own mapping.
        unsafe { libc::munmap(memory, size) };
        Ok(result)
    }

    pub fn begin_input(self) {
        self.begun.add(1);
        self.longest_draw.set(0);
    }
}

impl std::ops::Deref for Board {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        self.0
    }
}

/// Only the fork writes it, so it needs no atomic addition.
#[repr(C)]
pub struct Counter(AtomicU64);

impl Counter {
    pub fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }

    pub fn set(&self, value: u64) {
        self.0.store(value, Relaxed);
    }

    pub fn add(&self, amount: u64) {
        self.set(self.get().wrapping_add(amount));
    }
}

/// Records, end to end. The first that does not fit closes the log, so it never has a gap.
#[repr(C)]
pub struct Log<const CAPACITY: usize> {
    length: AtomicUsize,
    full: AtomicBool,
    bytes: UnsafeCell<[u8; CAPACITY]>,
}

// SAFETY: one thread of the fork writes at a time, and the server reads once the fork has ended.
unsafe impl<const CAPACITY: usize> Sync for Log<CAPACITY> {}

impl<const CAPACITY: usize> Log<CAPACITY> {
    pub fn append(&self, record: &[u8]) {
        let start = self.length();
        let end = start + record.len();
        if end > CAPACITY || self.full.load(Relaxed) {
            return self.full.store(true, Relaxed);
        }
        // SAFETY: see `Sync`.
        (unsafe { &mut *self.bytes.get() })[start..end].copy_from_slice(record);
        self.length.store(end, Relaxed);
    }

    /// Keeps only this record, or as much of it as fits.
    pub fn replace(&self, record: &[u8]) {
        self.clear();
        self.append(&record[..record.len().min(CAPACITY)]);
    }

    pub fn clear(&self) {
        self.length.store(0, Relaxed);
        self.full.store(false, Relaxed);
    }

    pub fn contents(&self) -> &[u8] {
        // SAFETY: see `Sync`.
        &(unsafe { &*self.bytes.get() })[..self.length()]
    }

    /// A wild write in the fork may have left anything here.
    fn length(&self) -> usize {
        self.length.load(Relaxed).min(CAPACITY)
    }
}
