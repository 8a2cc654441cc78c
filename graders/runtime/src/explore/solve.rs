//! Makes a comparison that has just failed succeed, where one of its operands stands in the input.
//! libFuzzer's own such mutation is too rare to mend a checksum after every change to its body.

use super::edit::LONGEST_BYTES;
use super::engine::{COMPARISONS_KEPT, Comparison, Engine};
use crate::generate::Rng;
use crate::tape::{Drawn, Tape};

pub struct Solution {
    /// Bytes of the input were made to equal a large number that the code had computed.
    pub is_checksum: bool,
}

/// The latest comparisons are the likeliest to have turned the input away.
pub fn comparison(rng: &mut Rng, engine: &Engine, tape: &mut Tape) -> Option<Solution> {
    let count = engine.unequal_count.get();
    let oldest = count.min(COMPARISONS_KEPT).checked_sub(1)?;
    (0..6).find_map(|_| {
        let age = if rng.one_in(2) {
            0
        } else {
            rng.any_magnitude(oldest as u64) as usize
        };
        let comparison = engine.unequal[(count - 1 - age) % COMPARISONS_KEPT].get();
        let [a, b] = comparison.operands;
        // A constant is the first operand.
        let ways = &[(b, a), (a, b)][..if comparison.is_constant { 1 } else { 2 }];
        let first = rng.between(0, tape.len());
        ways.iter().find_map(|&(found, wanted)| {
            let (early, late) = tape.split_at_mut(first);
            let mut draws = late.iter_mut().chain(early);
            draws.find_map(|drawn| replace(drawn, found, wanted, comparison))
        })
    })
}

fn replace(drawn: &mut Drawn, found: u64, wanted: u64, comparison: Comparison) -> Option<Solution> {
    let spare = u64::BITS - comparison.bits;
    let mut is_checksum = !comparison.is_constant && wanted > 0xff;
    match drawn {
        Drawn::Int { value, min, max } if (*value as u64) << spare == found << spare => {
            let readings = [wanted as i64, (wanted << spare) as i64 >> spare];
            *value = readings
                .into_iter()
                .find(|reading| (*min..=*max).contains(reading))?;
        }
        Drawn::Bytes { value, max }
            if found == value.len() as u64 && wanted <= (*max).min(LONGEST_BYTES) as u64 =>
        {
            value.resize(wanted as usize, value.last().copied().unwrap_or(b'a'));
            is_checksum = false;
        }
        Drawn::Bytes { value, .. } => {
            let width = (u64::BITS - (found | wanted).leading_zeros()).div_ceil(8) as usize;
            let (way, range) = (0..5).find_map(|way| {
                let old = spell(found, width, way);
                let at = value.windows(old.len()).rposition(|window| window == old)?;
                Some((way, at..at + old.len()))
            })?;
            value.splice(range, spell(wanted, width, way));
        }
        _ => return None,
    }
    Some(Solution { is_checksum })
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
