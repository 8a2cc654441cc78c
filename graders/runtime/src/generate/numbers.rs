//! Integers and floats, leaning to the values at which translations go wrong.

use super::rng::Rng;

pub fn int(rng: &mut Rng, min: i64, max: i64) -> i64 {
    let span = max.abs_diff(min);
    let uniform = |rng: &mut Rng| min.wrapping_add_unsigned(rng.up_to(span));
    let is_choice_of_few = span < 8;
    if is_choice_of_few {
        return uniform(rng);
    }
    let signed = |rng: &mut Rng, value: i64| {
        if min < 0 && rng.one_in(2) {
            value.wrapping_neg()
        } else {
            value
        }
    };
    let favoured = match rng.up_to(15) {
        0 => min,
        1 => max,
        2 if rng.one_in(2) => min + 1 + rng.up_to(2) as i64,
        2 => max - 1 - rng.up_to(2) as i64,
        3 => {
            let small = rng.any_magnitude(16) as i64;
            signed(rng, small)
        }
        4 | 5 => {
            let round = near_round_number(rng, min.unsigned_abs().max(max.unsigned_abs()));
            signed(rng, round as i64)
        }
        6 | 7 if min < 0 && max > 0 => {
            let size = rng.any_magnitude(span / 2) as i64;
            signed(rng, size)
        }
        6 | 7 => min.wrapping_add_unsigned(rng.any_magnitude(span)),
        _ => return uniform(rng),
    };
    if (min..=max).contains(&favoured) {
        favoured
    } else {
        uniform(rng)
    }
}

/// Within one of a power of two, or now and then of ten, that is at most `max`.
pub fn near_round_number(rng: &mut Rng, max: u64) -> u64 {
    let base: u64 = if rng.one_in(5) { 10 } else { 2 };
    let exponent = rng.up_to(max.max(1).ilog(base).into());
    base.pow(exponent as u32) - 1 + rng.up_to(2)
}

const SPECIAL_FLOATS: [f64; 16] = [
    0.0,
    1.0,
    0.5,
    0.1,
    f64::NAN,
    f64::INFINITY,
    f64::MAX,
    f64::MIN_POSITIVE,
    f64::EPSILON,
    f64::from_bits(1),
    f32::MAX as f64,
    f32::MIN_POSITIVE as f64,
    (1u64 << 24) as f64,
    (1u64 << 31) as f64,
    (1u64 << 53) as f64,
    (1u64 << 63) as f64,
];

pub fn float(rng: &mut Rng) -> f64 {
    let size = match rng.up_to(8) {
        0 | 1 => rng.pick(&SPECIAL_FLOATS),
        // Scaled by a power of two, these are ties.
        8 => rng.any_magnitude(1 << 16) as f64 / (1u64 << rng.up_to(33)) as f64,
        2 => rng.any_magnitude(u64::MAX) as f64,
        3 => rng.any_magnitude(1 << 32) as f64 + 0.5,
        4 => rng.any_magnitude(1 << 40) as f64 / 10u64.pow(rng.up_to(18) as u32) as f64,
        5 => rng.word() as f64 / u64::MAX as f64,
        6 => f32::from_bits(rng.word() as u32).into(),
        _ => f64::from_bits(rng.word()),
    };
    around(rng, size)
}

/// That float or the next one to it, with either sign.
pub fn around(rng: &mut Rng, size: f64) -> f64 {
    let neighbour = if rng.one_in(8) { rng.pick(&[-1, 1]) } else { 0 };
    let size = f64::from_bits(size.to_bits().saturating_add_signed(neighbour));
    if rng.one_in(3) { -size } else { size }
}
