//! Small changes to a value that was worth keeping, by its type.

use super::contents::any_byte;
use super::material::Material;
use super::rng::Rng;
use super::{SizeClass, phrases};
use std::ops::Range;

pub fn int(rng: &mut Rng, value: i64, min: i64, max: i64) -> i64 {
    let changed = match rng.up_to(3) {
        0 => value ^ 1 << rng.up_to(max.abs_diff(min).max(1).ilog2().into()),
        1 => value.saturating_add(rng.any_magnitude(32) as i64),
        2 => value.saturating_sub(rng.any_magnitude(32) as i64),
        _ => value.saturating_add(rng.pick(&[-1, 1])),
    };
    changed.clamp(min, max)
}

/// One edit, which leaves at most `longest` bytes.
pub fn bytes(rng: &mut Rng, material: &Material, value: &mut Vec<u8>, longest: usize) {
    if rng.one_in(12) && put_limits(rng, value).is_some() {
        return value.truncate(longest);
    }
    let (target, mut new) = (stretch_of(rng, value.len()), Vec::new());
    let before = target.start..target.start;
    let replaced = match rng.up_to(11) {
        0 | 1 => {
            if let Some(byte) = value.get_mut(target.start) {
                *byte = if rng.one_in(2) {
                    any_byte(rng)
                } else {
                    *byte ^ 1 << rng.up_to(7)
                };
            }
            before
        }
        2 => target,
        3 if rng.one_in(2) => target.start..value.len(),
        3..=7 => {
            phrases::piece(rng, material, &mut new);
            let overwritten = target.start..value.len().min(target.start + new.len());
            [before.clone(), before, target, overwritten][rng.between(0, 3)].clone()
        }
        8 => {
            phrases::number_as_text(rng, material, &mut new);
            digits_from(value, target.start).unwrap_or(before)
        }
        9 => {
            let drawn = material
                .tape(rng, longest)
                .and_then(|tape| rng.choose(tape));
            let donor = drawn.map_or(&value[..], |drawn| drawn.bytes());
            let ends_with_it = rng.one_in(2);
            let given = stretch_of(rng, donor.len());
            new.extend(&donor[given.start..if ends_with_it { donor.len() } else { given.end }]);
            if ends_with_it {
                target.start..value.len()
            } else {
                before
            }
        }
        10 => {
            new.extend(&value[stretch_of(rng, value.len())]);
            before
        }
        _ => {
            return grow(
                rng,
                material,
                value,
                SizeClass {
                    shortest: 0,
                    longest,
                },
            );
        }
    };
    value.splice(replaced, new);
    value.truncate(longest);
}

/// Repeats a stretch where it stands, or two as often as each other, which nests what is between.
pub fn grow(rng: &mut Rng, material: &Material, value: &mut Vec<u8>, sizes: SizeClass) {
    let room = sizes.longest.saturating_sub(value.len());
    let least = (sizes.shortest / 2).min(room);
    let open = stretch_of(rng, value.len());
    if open.is_empty() || rng.one_in(4) {
        let mut new = Vec::new();
        phrases::counted(rng, material, &mut new, least, room);
        value.splice(open.start..open.start, new);
    } else {
        let after = if rng.one_in(2) {
            value.len() - open.end
        } else {
            0
        };
        let close = stretch_of(rng, after);
        let close = open.end + close.start..open.end + close.end;
        let unit = open.len() + close.len();
        let times = phrases::count(rng, material, least / unit, room / unit);
        for stretch in [close, open] {
            let copies = value[stretch.clone()].repeat(times.saturating_sub(1));
            value.splice(stretch.end..stretch.end, copies);
        }
    }
    value.truncate(sizes.longest);
}

/// Mostly short, and empty only at the very end.
pub fn stretch_of(rng: &mut Rng, length: usize) -> Range<usize> {
    let start = if rng.one_in(8) {
        rng.pick(&[0, length])
    } else {
        rng.between(0, length)
    };
    let size = if rng.one_in(2) {
        1
    } else {
        1 + rng.any_magnitude((length - start) as u64) as usize
    };
    start..length.min(start + size)
}

/// Makes limits of two numbers in a row, if there are two. Arithmetic fails at such pairs, and
/// exploring does not lead there, since one of them alone shows nothing new.
fn put_limits(rng: &mut Rng, text: &mut Vec<u8>) -> Option<()> {
    let first = digits_from(text, rng.any_magnitude(text.len() as u64) as usize)?;
    let second = digits_from(text, first.end)?;
    let half = 1i128 << rng.pick(&[7, 15, 31, 31, 31, 63, 63]);
    let limits = [0, 1, -1, -1, -half, -half, half - 1, half, 2 * half - 1];
    for digits in [second, first] {
        text.splice(digits, rng.pick(&limits).to_string().bytes());
    }
    Some(())
}

fn digits_from(text: &[u8], from: usize) -> Option<Range<usize>> {
    let within = from + text[from..].iter().position(u8::is_ascii_digit)?;
    let before = text[..within]
        .iter()
        .rev()
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    let after = text[within..]
        .iter()
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    Some(within - before..within + after)
}
