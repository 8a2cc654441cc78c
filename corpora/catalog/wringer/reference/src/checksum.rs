//! A running 32-bit checksum. It catches accidents, not forgery.

const START: u32 = 0x5772_6e67;
const MULTIPLIER: u32 = 0xb5d3_a6c9;

pub struct Checksum {
    mix: u32,
    /// The bytes of an unfinished word, lowest first.
    pending: u32,
    count: u32,
}

impl Default for Checksum {
    fn default() -> Self {
        Self::new()
    }
}

impl Checksum {
    #[doc(alias = "wr_checksum_init")]
    pub fn new() -> Self {
        Self {
            mix: START,
            pending: 0,
            count: 0,
        }
    }

    #[doc(alias = "wr_checksum_update")]
    pub fn update(&mut self, data: &[u8]) {
        for &byte in data {
            let place = self.count % 4;
            self.pending |= u32::from(byte) << (8 * place);
            self.count = self.count.wrapping_add(1);
            if place == 3 {
                self.mix = stir(self.mix, self.pending);
                self.pending = 0;
            }
        }
    }

    /// The checksum of the data so far. More may follow.
    #[doc(alias = "wr_checksum_value")]
    pub fn value(&self) -> u32 {
        let mix = stir(stir(self.mix, self.pending), !self.count);
        mix ^ (mix >> 15)
    }
}

fn stir(mix: u32, word: u32) -> u32 {
    let product = mix.wrapping_add(word).wrapping_mul(MULTIPLIER);
    product.rotate_left(11).wrapping_sub(word)
}
