//! Sums up all that a probe emitted in 64 bits, the lowest two of which say whether the input counts.

use crate::trace::Value;

const SKIPPED: u64 = 1;
const REPEAT: u64 = 2;
pub const UNCOUNTED: u64 = SKIPPED | REPEAT;

#[derive(Default)]
pub struct Digest {
    state: u64,
    skipped: bool,
}

impl Digest {
    #[inline(always)]
    pub fn add(&mut self, value: Value) {
        self.state = self
            .state
            .wrapping_add(GOLDEN_RATIO.wrapping_mul(value.tag().into()));
        match value {
            Value::Int(int) => self.absorb(int as u64),
            Value::Float(float) => self.absorb(float.to_bits()),
            Value::Bytes(bytes) | Value::Text(bytes) => self.absorb_bytes(bytes),
            Value::Skip => {
                self.absorb(0);
                self.skipped = true;
            }
        }
    }

    pub fn finish(&self) -> u64 {
        self.state
    }

    pub fn answer(&self, is_repeat: bool) -> u64 {
        self.state << 2
            | if is_repeat {
                REPEAT
            } else {
                u64::from(self.skipped) * SKIPPED
            }
    }

    fn absorb_bytes(&mut self, bytes: &[u8]) {
        self.absorb(bytes.len() as u64);
        let mut rest = bytes;
        while let Some((word, tail)) = rest.split_first_chunk() {
            self.absorb(u64::from_le_bytes(*word));
            rest = tail;
        }
        self.absorb(
            rest.iter()
                .fold(0, |word, &byte| word << 8 | u64::from(byte)),
        );
    }

    fn absorb(&mut self, word: u64) {
        self.state = scramble(self.state.wrapping_add(GOLDEN_RATIO) ^ word);
    }
}

pub const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;

/// A bijection in which every bit affects every other, with SplitMix64's constants.
pub fn scramble(mut word: u64) -> u64 {
    for (shift, factor) in [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb)] {
        word = (word ^ word >> shift).wrapping_mul(factor);
    }
    word ^ word >> 31
}

#[cfg(test)]
mod tests {
    use super::*;
    use Value::*;
    use std::collections::HashSet;

    fn digest(values: &[Value]) -> u64 {
        let mut digest = Digest::default();
        values.iter().for_each(|&value| digest.add(value));
        digest.answer(false)
    }

    #[test]
    fn order_type_length_and_boundaries_all_count() {
        let emits: [&[Value]; 13] = [
            &[],
            &[Int(0)],
            &[Int(0), Int(0)],
            &[Int(1), Int(2)],
            &[Int(2), Int(1)],
            &[Float(0.0)],
            &[Float(-0.0)],
            &[Bytes(b"")],
            &[Bytes(b"\0")],
            &[Bytes(b"\0\0\0\0\0\0\0\0")],
            &[Bytes(b"ab")],
            &[Bytes(b"a"), Bytes(b"b")],
            &[Skip],
        ];
        assert_eq!(HashSet::from(emits.map(digest)).len(), emits.len());
    }

    #[test]
    fn the_lowest_bit_marks_a_skip() {
        assert_eq!(digest(&[Int(7), Skip]) & 1, 1);
        assert_eq!(digest(&[Int(7)]) & 1, 0);
    }
}
