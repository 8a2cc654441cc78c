//! Where an input's values come from.

use crate::generate::{Generator, Rng, bulk};
use crate::tape::{Drawn, Tape};

pub enum Source {
    Generated(Generator),
    Bulk(Rng),
    /// Any tape is a valid input: a value is cut to fit its draw, and where there is none of the
    /// right type the draw gets a filler. So shrinking and exploring may edit tapes blindly.
    Tape(std::vec::IntoIter<Drawn>, Filler),
    /// The draws are the digits of a number, each in the base of its range. Counting up to the
    /// product of the ranges then gives every input that there is.
    Numbered {
        rest: u64,
        product: u64,
        filler: Filler,
    },
    #[cfg(feature = "oracle")]
    Named(crate::named::Named),
}

// Only a workload goes by the names of draws.
#[cfg_attr(not(feature = "oracle"), allow(unused_variables))]
impl Source {
    pub fn tape(tape: Tape) -> Source {
        Source::Tape(tape.into_iter(), Filler(0))
    }

    pub fn bulk(seed: u64, index: u64) -> Source {
        Source::Bulk(Rng::new(seed, index))
    }

    pub fn numbered(number: u64) -> Source {
        Source::Numbered {
            rest: number,
            product: 1,
            filler: Filler(0),
        }
    }

    #[inline(always)]
    pub fn int(&mut self, name: &str, min: i64, max: i64) -> i64 {
        match self {
            Source::Generated(generator) => generator.int(min, max),
            Source::Bulk(rng) => bulk::int(rng, min, max),
            #[cfg(feature = "oracle")]
            Source::Named(named) => named.int(name, min, max),
            Source::Tape(tape, filler) => match tape.next() {
                Some(Drawn::Int { value, .. }) => value.clamp(min, max),
                _ => filler.int(min, max),
            },
            Source::Numbered {
                product: u64::MAX,
                filler,
                ..
            } => filler.int(min, max),
            Source::Numbered { rest, product, .. } => {
                let base = max.abs_diff(min).saturating_add(1);
                let digit = *rest % base;
                (*rest, *product) = (*rest / base, product.saturating_mul(base));
                min.wrapping_add_unsigned(digit)
            }
        }
    }

    pub fn float(&mut self, name: &str) -> f64 {
        match self {
            Source::Generated(generator) => generator.float(),
            Source::Bulk(rng) => bulk::float(rng),
            #[cfg(feature = "oracle")]
            Source::Named(named) => named.float(name),
            _ => match self.next_recorded() {
                Some(Drawn::Float(float)) => float,
                _ => 0.0,
            },
        }
    }

    #[inline(always)]
    pub fn bytes(&mut self, name: &str, max: usize, is_text: bool) -> Vec<u8> {
        let mut bytes = match self {
            Source::Generated(generator) => generator.bytes(max, is_text),
            Source::Bulk(rng) => bulk::bytes(rng, max),
            #[cfg(feature = "oracle")]
            Source::Named(named) => named.bytes(name, max, is_text),
            _ => match self.next_recorded() {
                Some(Drawn::Bytes { value, .. }) => value,
                _ => Vec::new(),
            },
        };
        bytes.truncate(max);
        let allowed = |byte| if is_text && byte == 0 { b'a' } else { byte };
        // In place. Unlike returning `bytes`, it leaves no copy through the stack for the CPU to stall on.
        bytes.into_iter().map(allowed).collect()
    }

    /// Floats and bytes have too many values to count through.
    fn next_recorded(&mut self) -> Option<Drawn> {
        match self {
            Source::Tape(tape, _) => return tape.next(),
            Source::Numbered { product, .. } => *product = u64::MAX,
            _ => {}
        }
        None
    }

    /// Whether a lower number gave the same draws, as where an early draw rules out later ones.
    pub fn is_repeat(&self) -> bool {
        matches!(self, Source::Numbered { rest: 1.., .. })
    }
}

/// Integers for draws that have no value: the simplest, and in the end any, so that a probe which
/// draws until it gets a certain value still returns.
pub struct Filler(u64);

impl Filler {
    fn int(&mut self, min: i64, max: i64) -> i64 {
        self.0 += 1;
        if self.0 <= 64 {
            return 0.clamp(min, max);
        }
        min.wrapping_add_unsigned(Rng::new(0, self.0).up_to(max.abs_diff(min)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tape_is_cut_to_fit_the_draws() {
        let int = |value| Drawn::Int {
            value,
            min: 0,
            max: 0,
        };
        let bytes = Drawn::Bytes {
            value: b"x\0yz".to_vec(),
            max: 0,
        };
        let mut source = Source::tape(vec![int(99), bytes, int(1)]);
        assert_eq!(source.int("", 0, 9), 9);
        assert_eq!(source.bytes("", 3, true), b"xay");
        assert_eq!(source.bytes("", 3, false), b"");
        assert_eq!(source.int("", 5, 9), 5);
    }

    #[test]
    fn drawing_until_a_value_comes_ends_on_any_source() {
        for mut source in [Source::tape(vec![]), Source::numbered(0)] {
            assert!((0..1000).any(|_| source.int("", 0, 5) == 5));
        }
    }

    #[test]
    fn counting_gives_each_input_once_where_one_draw_bounds_the_next() {
        let mut inputs: Vec<_> = (0..9)
            .filter_map(|number| {
                let mut source = Source::numbered(number);
                let length = source.int("", 0, 2);
                let index = source.int("", 0, length);
                (!source.is_repeat()).then_some((length, index))
            })
            .collect();
        inputs.sort_unstable();
        assert_eq!(inputs, [(0, 0), (1, 0), (1, 1), (2, 0), (2, 1), (2, 2)]);
    }
}
