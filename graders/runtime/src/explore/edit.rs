//! One random change to a tape.

use super::Engine;
use crate::generate::{Material, Rng, any_float, any_int, mutate};
use crate::tape::{Drawn, Tape};

/// Longer inputs would cost more than they reach. The size classes see to those.
pub const LONGEST_BYTES: usize = 4096;

pub fn tape(rng: &mut Rng, engine: &Engine, material: &Material, tape: &mut Tape) {
    if tape.len() > 3 && rng.one_in(5) {
        return rearrange(rng, tape);
    }
    let Some(last) = tape.len().checked_sub(1) else {
        return;
    };
    let choices = [
        rng.between(0, last),
        rng.between(0, last),
        rng.any_magnitude(last as u64) as usize,
    ];
    let is_bytes = |&at: &usize| matches!(tape[at], Drawn::Bytes { .. });
    let at = choices[..2]
        .iter()
        .copied()
        .find(is_bytes)
        .unwrap_or(rng.pick(&choices));

    match &mut tape[at] {
        Drawn::Int { value, min, max } => {
            *value = match rng.up_to(3) {
                0 => mutate::int(rng, *value, *min, *max),
                1 => Some(word(engine, *value as u64) as i64)
                    .filter(|changed| (*min..=*max).contains(changed))
                    .unwrap_or_else(|| any_int(rng, material, *min, *max)),
                _ => any_int(rng, material, *min, *max),
            }
        }
        Drawn::Float(value) if rng.one_in(3) => {
            *value = f64::from_bits(word(engine, value.to_bits()))
        }
        Drawn::Float(value) => *value = any_float(rng, material),
        Drawn::Bytes { value, max } => {
            let longest = (*max).min(LONGEST_BYTES);
            if rng.one_in(2) {
                engine.mutate(value, longest);
            } else {
                let room = if rng.one_in(16) { LONGEST_BYTES } else { 64 };
                let longest = longest.min(value.len() + room);
                mutate::bytes(rng, material, value, longest);
            }
        }
    }
}

/// Drops or repeats a stretch of draws, which is how a sequence gains and loses calls.
fn rearrange(rng: &mut Rng, tape: &mut Tape) {
    let stretch = mutate::stretch_of(rng, tape.len());
    let times = rng.any_magnitude(256 / (stretch.len() as u64 + 1)) as usize + rng.between(0, 1);
    let copies: Tape = tape[stretch.clone()]
        .iter()
        .cycle()
        .take(stretch.len() * times)
        .cloned()
        .collect();
    tape.splice(stretch, copies);
}

fn word(engine: &Engine, value: u64) -> u64 {
    let mut bytes = value.to_le_bytes().to_vec();
    engine.mutate(&mut bytes, 8);
    bytes
        .iter()
        .rev()
        .fold(0, |word, &byte| word << 8 | u64::from(byte))
}
