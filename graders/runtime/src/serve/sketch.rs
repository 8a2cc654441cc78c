//! The registers of a HyperLogLog, from which graders/fuzz/distinct.ts estimates how many inputs differ.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

const INDEX_BITS: u32 = 11;

#[repr(C)]
pub struct Sketch([AtomicU8; 1 << INDEX_BITS]);

impl Sketch {
    pub fn add(&self, hash: u64) {
        let register = &self.0[(hash >> (64 - INDEX_BITS)) as usize];
        let rank = (hash << INDEX_BITS).leading_zeros() as u8 + 1;
        register.store(rank.max(register.load(Relaxed)), Relaxed);
    }

    pub fn registers(&self) -> Vec<u8> {
        self.0
            .iter()
            .map(|register| register.load(Relaxed))
            .collect()
    }
}
