//! Numbers to and from text, as the C library reads and writes them.

pub const MAX_DIGITS: usize = 17;
const MAX_NUMERAL: usize = 70;

/// C's `isspace`, which unlike Rust's takes the vertical tab.
pub fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

fn numeral(bytes: &[u8]) -> Option<&str> {
    std::str::from_utf8(bytes)
        .ok()
        .filter(|text| text.len() <= MAX_NUMERAL)
}

/// `strtoll` of the whole, where base 0 goes by the prefix.
pub fn parse_int(bytes: &[u8], base: u32) -> Option<i64> {
    let text = numeral(bytes)?.trim_start_matches(|c| u8::try_from(c).is_ok_and(is_space));
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (base, digits) = match (base, unsigned.as_bytes()) {
        (0 | 16, [b'0', b'x' | b'X', ..]) => (16, &unsigned[2..]),
        (0, [b'0', ..]) => (8, unsigned),
        (0, _) => (10, unsigned),
        _ => (base, unsigned),
    };
    if digits.starts_with('+') {
        return None;
    }
    let magnitude = i128::from(u64::from_str_radix(digits, base).ok()?);
    i64::try_from(if text.starts_with('-') {
        -magnitude
    } else {
        magnitude
    })
    .ok()
}

pub fn parse_real(bytes: &[u8]) -> Option<f64> {
    numeral(bytes)?
        .parse()
        .ok()
        .filter(|real: &f64| real.is_finite())
}

/// So many significant digits, or else enough to read it back. It never looks like an int.
#[doc(alias = "write_real")]
pub fn real_text(real: f64, digits: Option<usize>) -> String {
    let text = match digits {
        Some(digits) => general(real, digits),
        None => (15..MAX_DIGITS)
            .map(|digits| general(real, digits))
            .find(|text| text.parse() == Ok(real))
            .unwrap_or_else(|| general(real, MAX_DIGITS)),
    };
    if text.contains(['.', 'e', 'n']) {
        text
    } else {
        text + ".0"
    }
}

/// `%.*f`, with no sign for a NaN.
pub fn fixed(real: f64, precision: usize) -> String {
    format!("{real:.precision$}").to_lowercase()
}

/// `%.*e`.
pub fn scientific(real: f64, precision: usize) -> String {
    match decimal_parts(real, precision) {
        Some((mantissa, exponent)) => format!("{mantissa}e{exponent:+03}"),
        None => fixed(real, 0),
    }
}

/// `%.*g`.
pub fn general(real: f64, digits: usize) -> String {
    let precision = digits.saturating_sub(1);
    let Some((mantissa, exponent)) = decimal_parts(real, precision) else {
        return fixed(real, 0);
    };
    match precision.checked_add_signed(-exponent) {
        Some(decimals) if exponent >= -4 => without_zeros(&fixed(real, decimals)).to_owned(),
        _ => format!("{}e{exponent:+03}", without_zeros(&mantissa)),
    }
}

/// The rounded mantissa and the exponent of a finite number.
fn decimal_parts(real: f64, precision: usize) -> Option<(String, isize)> {
    let text = format!("{real:.precision$e}");
    let (mantissa, exponent) = text.split_once('e')?;
    Some((mantissa.to_owned(), exponent.parse().ok()?))
}

fn without_zeros(text: &str) -> &str {
    if text.contains('.') {
        text.trim_end_matches('0').trim_end_matches('.')
    } else {
        text
    }
}
