//! Memory that a fork shares with the server. What the fork wrote there outlives its crash, and
//! costs it no system call, so the server knows which input was to blame at no cost per input.

use super::libc;
use crate::trace::Value;
use std::cell::UnsafeCell;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::{io, ptr};

/// The most inputs that one request may hold.
const MOST_INPUTS: usize = 1 << 16;

/// Only pages that are written to take up memory.
#[repr(C)]
pub struct Shared {
    tracing: AtomicBool,
    longest_draw: AtomicUsize,
    pub cpu_micros: AtomicUsize,
    /// A panic's message, or why the C was stopped.
    pub note: Log<2048>,
    pub digests: Log<{ MOST_INPUTS * 8 }>,
    pub draws: Log<{ 48 << 20 }>,
    pub emits: Log<{ 48 << 20 }>,
}

#[derive(Clone, Copy)]
pub struct Board(&'static Shared);

impl Board {
    /// Lends a blank board, which must not be used after `work` returns.
    pub fn with<T>(tracing: bool, work: impl FnOnce(Board) -> T) -> io::Result<T> {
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
        board.tracing.store(tracing, Relaxed);
        let result = work(board);
        // SAFETY: only forks keep a copy of the board, and they have their own mapping.
        unsafe { libc::munmap(memory, size) };
        Ok(result)
    }

    pub fn is_tracing(self) -> bool {
        self.tracing.load(Relaxed)
    }

    pub fn answered(self) -> usize {
        self.digests.length() / 8
    }

    /// The trace is of the last input alone.
    pub fn begin_input(self) {
        self.longest_draw.store(0, Relaxed);
        if self.is_tracing() {
            self.draws.clear();
            self.emits.clear();
        }
    }

    pub fn answer(self, digest: u64) {
        self.digests.append(&digest.to_le_bytes());
    }

    /// The length of the longest draw of the input that is running.
    pub fn longest_draw(self) -> usize {
        self.longest_draw.load(Relaxed)
    }

    pub fn note_draw_length(self, length: usize) {
        self.longest_draw
            .store(length.max(self.longest_draw()), Relaxed);
    }

    pub fn trace_draw(self, name: &str, min: i64, max: i64, value: Value) {
        if self.is_tracing() {
            self.draws
                .append(&value.record(name).u64(min as u64).u64(max as u64).0);
        }
    }

    pub fn trace_emit(self, name: &str, value: Value) {
        if self.is_tracing() {
            self.emits.append(&value.record(name).0);
        }
    }
}

impl std::ops::Deref for Board {
    type Target = Shared;

    fn deref(&self) -> &Shared {
        self.0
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
        let (start, end) = (self.length(), self.length() + record.len());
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

    fn clear(&self) {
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
