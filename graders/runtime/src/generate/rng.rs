use crate::digest::{GOLDEN_RATIO, scramble};

pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64, index: u64) -> Self {
        Rng(scramble(seed.wrapping_mul(GOLDEN_RATIO) ^ index))
    }

    /// One multiplication, as in wyrand: after each mispredicted branch the next choice waits for this.
    pub fn word(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(GOLDEN_RATIO);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0xe703_7ed1_a0b4_28db);
        product as u64 ^ (product >> 64) as u64
    }

    /// Uniform from 0 to `max`, both included.
    pub fn up_to(&mut self, max: u64) -> u64 {
        ((u128::from(self.word()) * (u128::from(max) + 1)) >> 64) as u64
    }

    /// From 0 to `max`, with each count of binary digits about as likely as any other.
    pub fn any_magnitude(&mut self, max: u64) -> u64 {
        let digits = u64::BITS - (max | 1).leading_zeros();
        let dropped = self.up_to(u64::from(digits - 1));
        self.up_to(max >> dropped)
    }

    pub fn between(&mut self, min: usize, max: usize) -> usize {
        min + self.up_to((max - min) as u64) as usize
    }

    pub fn one_in(&mut self, times: u64) -> bool {
        self.up_to(times - 1) == 0
    }

    pub fn choose<'a, T>(&mut self, choices: &'a [T]) -> Option<&'a T> {
        let last = choices.len().checked_sub(1)?;
        choices.get(self.between(0, last))
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0, choices.len() - 1)]
    }
}
