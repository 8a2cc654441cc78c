//! An adaptive binary range coder.

use std::cmp::min;

pub const MAX_NUMBER: usize = 65534;

const HALF: i32 = 0x8000;
const MIN_RANGE: u32 = 1 << 24;

/// The decoder holds four bytes, and the encoder ends with only the first of them.
const UNWRITTEN_BYTES: usize = 3;

/// How far a model moves towards each bit, in 256ths: fast while it knows little.
const RATES: [i32; 10] = [80, 56, 42, 34, 28, 23, 19, 16, 14, 12];

/// What one yes-or-no decision has been so far.
#[derive(Clone, Copy, Default)]
pub struct BitModel {
    /// The chance of a 0, less one half, in units of 2^-16.
    lean: i16,
    seen: u16,
}

impl BitModel {
    fn zero_share(self, range: u32) -> u32 {
        (range >> 16) * (HALF + i32::from(self.lean)) as u32
    }

    fn learn(&mut self, bit: bool) {
        let target = i32::from(if bit { -i16::MAX } else { i16::MAX });
        let step = (target - i32::from(self.lean)) * RATES[usize::from(self.seen)] / 256;
        self.lean += step as i16;
        self.seen = min(self.seen + 1, RATES.len() as u16 - 1);
    }
}

/// Models a value below `LEAVES`: each bit has a model for every value of the bits above it.
pub struct Tree<const LEAVES: usize>([BitModel; LEAVES]);

impl<const LEAVES: usize> Default for Tree<LEAVES> {
    fn default() -> Self {
        Self([BitModel::default(); LEAVES])
    }
}

pub type ByteModel = Tree<256>;

/// A number is its magnitude, the bit after its leading 1, and the other bits at even odds.
#[derive(Default)]
pub struct NumberModel {
    magnitude: Tree<16>,
    second_bit: [BitModel; 16],
}

pub struct Encoder {
    out: Vec<u8>,
    low: u32,
    range: u32,
}

impl Default for Encoder {
    fn default() -> Self {
        Self::new()
    }
}

impl Encoder {
    #[doc(alias = "wr_encoder_init")]
    pub fn new() -> Self {
        Self {
            out: Vec::new(),
            low: 0,
            range: u32::MAX,
        }
    }

    fn raise_low(&mut self, amount: u32) {
        let mut carry;
        (self.low, carry) = self.low.overflowing_add(amount);
        for byte in self.out.iter_mut().rev() {
            if !carry {
                break;
            }
            (*byte, carry) = byte.overflowing_add(1);
        }
    }

    #[doc(alias = "encode_split")]
    fn split(&mut self, share: u32, bit: bool) {
        self.raise_low(u32::from(bit) * share);
        self.range = if bit { self.range - share } else { share };
        while self.range < MIN_RANGE {
            self.out.push((self.low >> 24) as u8);
            self.low <<= 8;
            self.range <<= 8;
        }
    }

    #[doc(alias = "wr_encode_bit")]
    pub fn bit(&mut self, model: &mut BitModel, bit: bool) {
        self.split(model.zero_share(self.range), bit);
        model.learn(bit);
    }

    #[doc(alias = "encode_tree")]
    fn tree<const LEAVES: usize>(&mut self, tree: &mut Tree<LEAVES>, value: usize) {
        let mut node = 1;
        for place in (0..LEAVES.ilog2()).rev() {
            let bit = bit_at(value, place);
            self.bit(&mut tree.0[node], bit);
            node = 2 * node + usize::from(bit);
        }
    }

    #[doc(alias = "wr_encode_byte")]
    pub fn byte(&mut self, model: &mut ByteModel, byte: u8) {
        self.tree(model, byte.into());
    }

    /// `number` is at most `MAX_NUMBER`.
    #[doc(alias = "wr_encode_number")]
    pub fn number(&mut self, model: &mut NumberModel, number: usize) {
        let value = number + 1;
        let magnitude = value.ilog2() as usize;
        self.tree(&mut model.magnitude, magnitude);
        let mut bits = (0..value.ilog2()).rev().map(|place| bit_at(value, place));
        if let Some(second) = bits.next() {
            self.bit(&mut model.second_bit[magnitude], second);
        }
        for bit in bits {
            self.split(self.range / 2, bit);
        }
    }

    #[doc(alias = "wr_encoder_finish")]
    pub fn finish(mut self) -> Vec<u8> {
        // The interval is wide enough to hold a number that ends in three zero bytes.
        self.raise_low(self.low.wrapping_neg() % MIN_RANGE);
        self.out.push((self.low >> 24) as u8);
        self.out
    }
}

fn bit_at(value: usize, place: u32) -> bool {
    (value >> place) & 1 == 1
}

/// Any bytes decode to something.
pub struct Decoder<'a> {
    data: &'a [u8],
    /// Runs past the end, where every byte reads as 0.
    pos: usize,
    offset: u32,
    range: u32,
}

impl<'a> Decoder<'a> {
    #[doc(alias = "wr_decoder_init")]
    pub fn new(data: &'a [u8]) -> Self {
        let mut decoder = Self {
            data,
            pos: 0,
            offset: 0,
            range: u32::MAX,
        };
        for _ in 0..4 {
            decoder.shift_in();
        }
        decoder
    }

    fn shift_in(&mut self) {
        let byte = self.data.get(self.pos).copied().unwrap_or(0);
        self.offset = (self.offset << 8) | u32::from(byte);
        self.pos += 1;
    }

    #[doc(alias = "decode_split")]
    fn split(&mut self, share: u32) -> bool {
        let bit = self.offset >= share;
        self.offset -= u32::from(bit) * share;
        self.range = if bit { self.range - share } else { share };
        while self.range < MIN_RANGE {
            self.shift_in();
            self.range <<= 8;
        }
        bit
    }

    #[doc(alias = "wr_decode_bit")]
    pub fn bit(&mut self, model: &mut BitModel) -> bool {
        let bit = self.split(model.zero_share(self.range));
        model.learn(bit);
        bit
    }

    #[doc(alias = "decode_tree")]
    fn tree<const LEAVES: usize>(&mut self, tree: &mut Tree<LEAVES>) -> usize {
        let mut node = 1;
        while node < LEAVES {
            node = 2 * node + usize::from(self.bit(&mut tree.0[node]));
        }
        node - LEAVES
    }

    #[doc(alias = "wr_decode_byte")]
    pub fn byte(&mut self, model: &mut ByteModel) -> u8 {
        self.tree(model) as u8
    }

    #[doc(alias = "wr_decode_number")]
    pub fn number(&mut self, model: &mut NumberModel) -> usize {
        let magnitude = self.tree(&mut model.magnitude);
        if magnitude == 0 {
            return 0;
        }
        let mut value = 2 + usize::from(self.bit(&mut model.second_bit[magnitude]));
        for _ in 1..magnitude {
            value = 2 * value + usize::from(self.split(self.range / 2));
        }
        value - 1
    }

    /// Whether the input is just as long as an encoder would have made it.
    #[doc(alias = "wr_decoder_at_end")]
    pub fn at_end(&self) -> bool {
        self.pos == self.data.len() + UNWRITTEN_BYTES
    }
}
