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

    #[cfg(feature = "oracle")]
    pub fn is_skipped(&self) -> bool {
        self.skipped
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

/// Sums up the digests of consecutive inputs, the first of which has this index. One wrong digest
/// always changes it, and several go unseen no more often than two results share a digest. Being a
/// sum, it does not depend on how the inputs were split among forks.
pub fn fingerprint(digests: &[u8], first: u64) -> u64 {
    let words = digests.chunks_exact(8).flat_map(<[u8; 8]>::try_from);
    (first..).zip(words).fold(0, |sum, (index, word)| {
        let place = index.wrapping_mul(GOLDEN_RATIO);
        sum.wrapping_add(scramble(u64::from_le_bytes(word) ^ place))
    })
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
    fn a_fingerprint_sees_every_bit_and_the_order_and_adds_up() {
        let digests = [1, 2, 2].map(|int| digest(&[Int(int)]).to_le_bytes());
        let whole = fingerprint(digests.as_flattened(), 5);
        let mut seen = HashSet::from([whole]);
        for bit in 0..64 {
            for places in [&[0][..], &[1], &[2], &[1, 2]] {
                let mut changed = digests;
                for &at in places {
                    changed[at][bit / 8] ^= 1 << (bit % 8);
                }
                assert!(seen.insert(fingerprint(changed.as_flattened(), 5)));
            }
        }
        let [a, b, c] = digests;
        assert!(seen.insert(fingerprint([b, a, c].as_flattened(), 5)));
        let parts = fingerprint(&a, 5).wrapping_add(fingerprint([b, c].as_flattened(), 6));
        assert_eq!(parts, whole);
    }

    #[test]
    fn the_lowest_bit_marks_a_skip() {
        assert_eq!(digest(&[Int(7), Skip]) & 1, 1);
        assert_eq!(digest(&[Int(7)]) & 1, 0);
    }
}
