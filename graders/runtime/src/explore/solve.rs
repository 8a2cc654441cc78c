//! Makes a comparison that has just failed succeed, where one of its operands stands in the input.
//! libFuzzer's own such mutation is too rare to mend a checksum after every change to its body.

use super::edit::LONGEST_BYTES;
use super::engine::{COMPARISONS_KEPT, Comparison, Engine};
use crate::generate::Rng;
use crate::tape::{Drawn, Tape};

/// The comparison that it solved, if any. The latest are the likeliest to have turned the input away.
pub fn comparison(rng: &mut Rng, engine: &Engine, tape: &mut Tape) -> Option<Comparison> {
    let count = engine.unequal_count.get();
    let oldest = count.min(COMPARISONS_KEPT).checked_sub(1)?;
    (0..6).find_map(|_| {
        let age = rng.any_magnitude(oldest as u64) as usize;
        let comparison = engine.unequal[(count - 1 - age) % COMPARISONS_KEPT].get();
        let [a, b] = comparison.operands;
        // A constant is the first operand.
        let ways = &[(b, a), (a, b)][..if comparison.is_constant { 1 } else { 2 }];
        let first = rng.between(0, tape.len());
        let solves = |&(found, wanted): &(u64, u64)| {
            let (early, late) = tape.split_at_mut(first);
            late.iter_mut()
                .chain(early)
                .any(|drawn| replace(drawn, found, wanted, comparison.bits))
        };
        ways.iter().any(solves).then_some(comparison)
    })
}

pub fn looks_like_a_checksum(comparison: Comparison) -> bool {
    !comparison.is_constant && comparison.operands.iter().all(|&operand| operand > 0xff)
}

fn replace(drawn: &mut Drawn, found: u64, wanted: u64, bits: u32) -> bool {
    let spare = u64::BITS - bits;
    match drawn {
        Drawn::Int { value, min, max } if (*value as u64) << spare == found << spare => {
            let readings = [wanted as i64, (wanted << spare) as i64 >> spare];
            let fitting = readings
                .into_iter()
                .find(|reading| (*min..=*max).contains(reading));
            fitting.map(|fitting| *value = fitting).is_some()
        }
        Drawn::Bytes { value, max }
            if found == value.len() as u64 && wanted <= (*max).min(LONGEST_BYTES) as u64 =>
        {
            value.resize(wanted as usize, value.last().copied().unwrap_or(b'a'));
            true
        }
        Drawn::Bytes { value, .. } => (0..5).any(|way| {
            let width = (u64::BITS - (found | wanted).leading_zeros()).div_ceil(8) as usize;
            let old = spell(found, width, way);
            let at = value.windows(old.len()).rposition(|window| window == old);
            at.map(|at| drop(value.splice(at..at + old.len(), spell(wanted, width, way))))
                .is_some()
        }),
        _ => false,
    }
}

fn spell(number: u64, width: usize, way: u8) -> Vec<u8> {
    let digits = 2 * width;
    match way {
        0 => number.to_le_bytes()[..width].to_vec(),
        1 => number.to_be_bytes()[8 - width..].to_vec(),
        2 => number.to_string().into(),
        3 => format!("{number:0digits$x}").into(),
        _ => format!("{number:0digits$X}").into(),
    }
}
