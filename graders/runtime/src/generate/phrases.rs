//! Bytes and text made of what the code under test knows: its words, classes and numbers.

use super::contents::any_byte;
use super::material::Material;
use super::rng::Rng;
use super::{SizeClass, numbers};
use std::io::Write;

pub const PUNCTUATION: &[u8] = b"    \t\n\r,,.:;--+=\"'\\/[]{}()<>%&#*_";
const BRACKETS: &[[u8; 2]] = &[*b"()", *b"[]", *b"{}", *b"<>"];

/// A few whole pieces. It may fall short of the class, since a parser would trip on any padding.
pub fn phrase(rng: &mut Rng, material: &Material, sizes: SizeClass) -> Vec<u8> {
    let mut out = Vec::with_capacity(96);
    let last = rng.any_magnitude(15).saturating_sub(1);
    let long_one = (sizes.shortest > 0 || rng.one_in(4)).then(|| rng.up_to(last));
    for position in 0..=last {
        let before = out.len();
        let room = sizes.longest - before;
        if long_one == Some(position) {
            counted(rng, material, &mut out, sizes.shortest.min(room) / 2, room);
        } else {
            piece(rng, material, &mut out);
        }
        if out.len() > sizes.longest {
            out.truncate(before);
            break;
        }
    }
    out
}

/// Appends a word, a number, a mark or a few bytes of a class.
pub fn piece(rng: &mut Rng, material: &Material, out: &mut Vec<u8>) {
    match (rng.up_to(15), rng.choose(&material.words)) {
        (0..=5, Some(word)) => out.extend(word),
        (6, Some(word)) => near_miss(rng, word, out),
        (0 | 7 | 8, _) => number_as_text(rng, material, out),
        (9, _) => number_as_bytes(rng, material, out),
        (1..=3 | 10..=12, _) => {
            let length = 1 + rng.any_magnitude(7) as usize;
            of_a_class(rng, material, out, length);
        }
        (13, _) => out.push(any_byte(rng)),
        _ => out.push(rng.pick(PUNCTUATION)),
    }
}

/// Appends a run, a repeat or a nest of about these lengths, so that limits on counts are met.
pub fn counted(
    rng: &mut Rng,
    material: &Material,
    out: &mut Vec<u8>,
    shortest: usize,
    longest: usize,
) {
    let [mut open, mut close] = [Vec::new(), Vec::new()];
    let single_byte = |rng: &mut Rng| match rng.choose(&material.words) {
        Some(word) if rng.one_in(2) => word[0],
        _ => any_byte(rng),
    };
    match rng.up_to(7) {
        0 | 1 => {
            let length = count(rng, material, shortest, longest);
            return of_a_class(rng, material, out, length);
        }
        2 | 3 => open.push(single_byte(rng)),
        4 => (0..=rng.up_to(2)).for_each(|_| piece(rng, material, &mut open)),
        5 => [open, close] = [(); 2].map(|()| vec![single_byte(rng)]),
        _ => [open, close] = rng.pick(BRACKETS).map(|bracket| vec![bracket]),
    }
    let unit = (open.len() + close.len()).max(1);
    let times = count(rng, material, shortest / unit, longest / unit);
    out.extend(open.repeat(times));
    if !close.is_empty() && rng.one_in(2) {
        piece(rng, material, out);
    }
    out.extend(close.repeat(times));
}

/// A length, a depth or a number of repeats.
pub fn count(rng: &mut Rng, material: &Material, min: usize, max: usize) -> usize {
    let favoured = match rng.up_to(7) {
        0..=3 => material
            .number(rng, min as i64, max as i64)
            .map(|number| number as usize),
        4 | 5 => (0..4)
            .map(|_| numbers::near_round_number(rng, max as u64) as usize)
            .find(|&round| round >= min),
        6 => Some(max),
        _ => None,
    };
    favoured
        .filter(|&count| count <= max)
        .unwrap_or_else(|| min + rng.any_magnitude((max - min) as u64) as usize)
}

fn of_a_class(rng: &mut Rng, material: &Material, out: &mut Vec<u8>, length: usize) {
    let class: &[u8] = match (rng.up_to(7), rng.choose(&material.classes)) {
        (2.., Some(class)) => class,
        (choice, _) if choice % 2 == 0 => b"0123456789",
        _ => b"abcdefghijklmnopqrstuvwxyz",
    };
    out.resize_with(out.len() + length, || rng.pick(class));
    // The byte just outside a class is where two spellings of it differ.
    if let Some(last) = out.last_mut().filter(|_| rng.one_in(8)) {
        *last = last.wrapping_add(rng.pick(&[1, 0xff, 0x80]));
    }
}

fn near_miss(rng: &mut Rng, word: &[u8], out: &mut Vec<u8>) {
    match rng.up_to(3) {
        0 => out.extend(word.to_ascii_uppercase()),
        1 => out.extend(word.to_ascii_lowercase()),
        2 => out.extend(&word[..word.len() - 1]),
        _ => out.extend(
            word.iter()
                .map(|&byte| byte ^ (u8::from(rng.one_in(4)) << 5)),
        ),
    }
}

pub fn number_as_text(rng: &mut Rng, material: &Material, out: &mut Vec<u8>) {
    let size: u128 = match rng.up_to(7) {
        0..=2 => any_number(rng, material).unsigned_abs().into(),
        3..=5 => {
            (1u128 << rng.pick(&[7, 8, 15, 16, 31, 31, 32, 32, 53, 63, 63, 64]))
                + u128::from(rng.up_to(3))
                - 2
        }
        6 => rng.any_magnitude(9999).into(),
        _ => rng.up_to(1).into(),
    };
    out.extend(rng.pick(&["", "", "", "", "-", "-", "-", "+"]).bytes());
    let zeroes = if rng.one_in(8) {
        rng.any_magnitude(24) as usize
    } else {
        0
    };
    let written = match rng.up_to(15) {
        0 => write!(out, "0x{size:0zeroes$x}"),
        1 => write!(out, "{size:0zeroes$X}"),
        2 => write!(out, "{size}.{:0zeroes$}", rng.any_magnitude(999)),
        3 => write!(out, "{size}e{}", numbers::int(rng, -400, 400)),
        4 => write!(out, "{:?}", numbers::float(rng).abs()),
        _ => write!(out, "{size:0zeroes$}"),
    };
    written.expect("a Vec takes anything");
}

fn number_as_bytes(rng: &mut Rng, material: &Material, out: &mut Vec<u8>) {
    let number = any_number(rng, material);
    let needed = (u64::BITS - number.leading_zeros())
        .div_ceil(8)
        .next_power_of_two();
    let width = rng.pick(&[1, 2, 4]).max(needed as usize);
    if rng.one_in(2) {
        out.extend(&number.to_le_bytes()[..width]);
    } else {
        out.extend(&number.to_be_bytes()[8 - width..]);
    }
}

fn any_number(rng: &mut Rng, material: &Material) -> i64 {
    let mined = material
        .number(rng, i64::MIN, i64::MAX)
        .filter(|_| !rng.one_in(4));
    mined.unwrap_or_else(|| numbers::int(rng, i64::MIN, i64::MAX))
}
