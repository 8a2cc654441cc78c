//! Values that cost next to nothing to make. They take no branch, since mispredicted ones are most
//! of what crafting costs.

use super::rng::Rng;

/// Uniform, or as often of any magnitude above `min`.
#[inline(always)]
pub fn int(rng: &mut Rng, min: i64, max: i64) -> i64 {
    let span = max.abs_diff(min);
    let offsets = [rng.up_to(span), rng.any_magnitude(span)];
    min.wrapping_add_unsigned(rng.pick(&offsets))
}

/// Up to 64 random bytes over an alphabet of some size.
#[inline(always)]
pub fn bytes(rng: &mut Rng, max: usize) -> Vec<u8> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    const VARYING_BITS: u64 = u64::from_le_bytes([0xff, 0xff, 0xff, 0x7f, 0x1f, 0x0f, 0x83, 0x03]);
    let length = rng.between(0, max.min(64));
    let choices = rng.word();
    let varying = (VARYING_BITS >> (choices % 8 * 8) & 0xff) * EACH_BYTE;
    let fixed = ((choices >> 8 & 0x7f) * EACH_BYTE) & !varying;
    let words = (0..8).map(|_| (rng.word() & varying | fixed).to_le_bytes());
    let mut out = Vec::from_iter(words).into_flattened();
    out.truncate(length);
    out
}

#[inline(always)]
pub fn float(rng: &mut Rng) -> f64 {
    let fraction = (rng.word() as i64) as f64 / (1u64 << rng.up_to(63)) as f64;
    let choices = [f64::from_bits(rng.word()), fraction];
    rng.pick(&choices)
}
