//! What a bytes or text draw holds: one pattern throughout, or stretches of several.

use super::material::Material;
use super::rng::Rng;
use super::{numbers, phrases};

/// Appends to `out`, as a rule until it has `end` bytes. Any more are cut off.
type Pattern = fn(&mut Rng, &mut Vec<u8>, usize);

pub const BINARY: &[Pattern] = &[
    noise,
    noise,
    run,
    few_symbols,
    few_symbols,
    skewed,
    edges,
    cycle,
    ramp,
    words,
    unicode,
];
pub const TEXTUAL: &[Pattern] = &[
    words,
    words,
    words,
    printable,
    unicode,
    few_symbols,
    run,
    cycle,
    edges,
    noise,
];

pub fn fill(rng: &mut Rng, material: &Material, patterns: &[Pattern], length: usize) -> Vec<u8> {
    let mut out = Vec::with_capacity(length + 32);
    let mixed = if length > 64 {
        !rng.one_in(4)
    } else {
        rng.one_in(2)
    };
    let longest_stretch = if mixed { length >> rng.up_to(2) } else { 0 };
    while out.len() < length {
        let stretch = if mixed {
            1 + rng.any_magnitude(longest_stretch as u64) as usize
        } else {
            length
        };
        let end = length.min(out.len() + stretch);
        match rng.up_to(11) {
            0..=3 if !out.is_empty() => repeat(rng, &mut out, end),
            4..=6 => pieces(rng, material, &mut out, end),
            _ => rng.pick(patterns)(rng, &mut out, end),
        }
        out.truncate(end);
    }
    if length > 0 && rng.one_in(8) {
        out[rng.between(0, length - 1)] = any_byte(rng);
    }
    out
}

const EDGE_BYTES: &[u8] = b"\x00\x00\x01\x7e\x7f\x80\x81\xfe\xff\xff";

pub fn any_byte(rng: &mut Rng) -> u8 {
    match rng.up_to(3) {
        0 => rng.pick(EDGE_BYTES),
        1 => printable_byte(rng),
        _ => rng.word() as u8,
    }
}

fn printable_byte(rng: &mut Rng) -> u8 {
    rng.between(0x20, 0x7e) as u8
}

fn noise(rng: &mut Rng, out: &mut Vec<u8>, end: usize) {
    while out.len() < end {
        out.extend(rng.word().to_le_bytes());
    }
}

fn run(rng: &mut Rng, out: &mut Vec<u8>, end: usize) {
    out.resize(end, any_byte(rng));
}

/// A megabyte over a tiny alphabet is the worst case of every match finder, and tells no more.
const LONGEST_DULL_STRETCH: usize = 1 << 16;

fn few_symbols(rng: &mut Rng, out: &mut Vec<u8>, end: usize) {
    let symbols = [(); 6].map(|()| any_byte(rng));
    let symbols = &symbols[..rng.between(2, symbols.len())];
    out.resize_with(end.min(out.len() + LONGEST_DULL_STRETCH), || {
        rng.pick(symbols)
    });
}

/// Each symbol half as common as the one before, which makes the deepest prefix codes.
fn skewed(rng: &mut Rng, out: &mut Vec<u8>, end: usize) {
    let first = any_byte(rng);
    let end = end.min(out.len() + LONGEST_DULL_STRETCH);
    out.resize_with(end, || first.wrapping_add(rng.word().leading_zeros() as u8));
}

fn edges(rng: &mut Rng, out: &mut Vec<u8>, end: usize) {
    out.resize_with(end, || rng.pick(EDGE_BYTES));
}

fn printable(rng: &mut Rng, out: &mut Vec<u8>, end: usize) {
    out.resize_with(end, || printable_byte(rng));
}

fn ramp(rng: &mut Rng, out: &mut Vec<u8>, end: usize) {
    let (mut byte, slope) = (any_byte(rng), rng.pick(&[1, 1, 2, 3, 255]));
    out.resize_with(end, || {
        byte = byte.wrapping_add(slope);
        byte
    });
}

fn cycle(rng: &mut Rng, out: &mut Vec<u8>, end: usize) {
    let period = 2 + rng.any_magnitude((end - out.len()) as u64 / 2) as usize;
    out.resize_with(out.len() + period, || any_byte(rng));
    copy_from(out, period, end);
}

/// What came earlier, once more, from any distance.
fn repeat(rng: &mut Rng, out: &mut Vec<u8>, end: usize) {
    let distance = match rng.up_to(2) {
        0 => numbers::near_round_number(rng, out.len() as u64),
        1 => rng.any_magnitude(out.len() as u64),
        _ => rng.up_to(out.len() as u64),
    };
    copy_from(out, (distance as usize).clamp(1, out.len()), end);
}

fn copy_from(out: &mut Vec<u8>, distance: usize, end: usize) {
    while out.len() < end {
        out.push(out[out.len() - distance]);
    }
}

fn pieces(rng: &mut Rng, material: &Material, out: &mut Vec<u8>, end: usize) {
    while out.len() < end {
        phrases::piece(rng, material, out);
    }
}

fn words(rng: &mut Rng, out: &mut Vec<u8>, end: usize) {
    const WORDS: &[&str] = &[
        "a", "of", "the", "and", "Rust", "null", "true", "false", "0x", "e", "inf", "NaN", "GET",
    ];
    while out.len() < end {
        match rng.up_to(7) {
            0 | 1 => out.extend(rng.pick(WORDS).bytes()),
            2 | 3 => out.extend((0..=rng.up_to(5)).map(|_| b'a' + rng.up_to(25) as u8)),
            4 => out.extend((0..=rng.up_to(2)).map(|_| b'0' + rng.up_to(9) as u8)),
            5 => out.push(rng.pick(b"     \t\n\n\r\x0b\x0c")),
            _ => out.push(rng.pick(phrases::PUNCTUATION)),
        }
    }
}

/// UTF-8 of every width, among the sequences that a strict decoder refuses.
fn unicode(rng: &mut Rng, out: &mut Vec<u8>, end: usize) {
    const ILL_FORMED: &[&[u8]] = &[
        b"\x80",
        b"\xc3",
        b"\xc0\x80",
        b"\xe2\x82",
        b"\xed\xa0\x80",
        b"\xf4\x90\x80\x80",
        b"\xff",
    ];
    const TREACHEROUS: &[char] = &['\u{85}', '\u{a0}', 'ß', 'İ', '٣', '\u{2028}', '\u{feff}'];
    let strict = rng.one_in(2);
    while out.len() < end {
        let character = match rng.up_to(3) {
            0 if !strict => {
                out.extend(rng.pick(ILL_FORMED));
                continue;
            }
            1 => rng.pick(TREACHEROUS),
            _ => char::from_u32(rng.any_magnitude(0x10_ffff) as u32).unwrap_or('?'),
        };
        out.extend(character.encode_utf8(&mut [0; 4]).bytes());
    }
}
