//! How keys are ordered, and a ready-made order.

use std::cmp::Ordering;
use std::iter;

/// Keys that compare equal must hash alike.
pub trait Order {
    fn compare(&self, a: &[u8], b: &[u8]) -> Ordering;
    fn hash(&self, key: &[u8]) -> u32;
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Collation {
    /// ASCII capitals count as small letters.
    pub fold_case: bool,
    /// A run of digits counts as its value: a9 < a10 = a010.
    pub numeric: bool,
    pub seed: u32,
}

/// One byte of a key, or a whole number: the symbol `0`, and its digits without leading zeros.
/// Tokens compare by their fields, in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Token<'a> {
    symbol: u8,
    magnitude: usize,
    digits: &'a [u8],
}

impl Collation {
    #[doc(alias = "take_token")]
    fn tokens(self, mut rest: &[u8]) -> impl Iterator<Item = Token<'_>> {
        iter::from_fn(move || {
            let (&first, others) = rest.split_first()?;
            let (symbol, digits) = if self.numeric && first.is_ascii_digit() {
                let zeros = rest.iter().take_while(|&&byte| byte == b'0').count();
                let end = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
                let digits = &rest[zeros..end];
                rest = &rest[end..];
                (b'0', digits)
            } else {
                rest = others;
                let symbol = if self.fold_case {
                    first.to_ascii_lowercase()
                } else {
                    first
                };
                (symbol, &[][..])
            };
            Some(Token {
                symbol,
                magnitude: digits.len(),
                digits,
            })
        })
    }
}

impl Order for Collation {
    #[doc(alias = "larder_collate")]
    fn compare(&self, a: &[u8], b: &[u8]) -> Ordering {
        self.tokens(a).cmp(self.tokens(b))
    }

    #[doc(alias = "larder_collate_hash")]
    fn hash(&self, key: &[u8]) -> u32 {
        self.tokens(key).fold(self.seed, |hash, token| {
            token
                .digits
                .iter()
                .copied()
                .fold(stir(hash, token.symbol), stir)
        })
    }
}

fn stir(hash: u32, byte: u8) -> u32 {
    hash.rotate_left(7)
        .wrapping_add(u32::from(byte) + 1)
        .wrapping_mul(0xb5a6_3d4f)
}
