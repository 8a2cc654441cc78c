//! `printf` for values.

use std::iter::repeat_n;
use std::slice::Iter;

use crate::fault::{Fault, Result, bail};
use crate::number::{fixed, general, scientific};
use crate::value::{Value, before_nul};

const MAX_FIELD: i64 = 60;

struct Directive<'a> {
    flags: &'a [u8],
    /// A negative width pads on the right.
    width: i64,
    precision: Option<usize>,
    letter: u8,
}

type Conversion = fn(&Directive, &Value) -> Option<Vec<u8>>;

struct Cursor<'a> {
    rest: &'a [u8],
    args: Iter<'a, Value>,
}

pub fn format(pattern: &[u8], args: &[Value]) -> Result<Vec<u8>> {
    let mut cursor = Cursor {
        rest: pattern,
        args: args.iter(),
    };
    let mut out = Vec::new();
    while let Some(byte) = cursor.next_byte() {
        if byte != b'%' || cursor.eat(b'%') {
            out.push(byte);
        } else {
            out.extend(cursor.apply_directive()?);
        }
    }
    match cursor.args.len() {
        0 => Ok(out),
        left => bail!("the format leaves {left} unused"),
    }
}

impl<'a> Cursor<'a> {
    fn next_byte(&mut self) -> Option<u8> {
        let (&byte, rest) = self.rest.split_first()?;
        self.rest = rest;
        Some(byte)
    }

    fn eat(&mut self, byte: u8) -> bool {
        self.rest.first() == Some(&byte) && self.next_byte().is_some()
    }

    fn take_while(&mut self, wanted: impl Fn(&u8) -> bool) -> &'a [u8] {
        let len = self.rest.iter().take_while(|byte| wanted(byte)).count();
        let (taken, rest) = self.rest.split_at(len);
        self.rest = rest;
        taken
    }

    fn next_argument(&mut self) -> Result<&'a Value> {
        let Some(value) = self.args.next() else {
            bail!("the format needs more arguments");
        };
        Ok(value)
    }

    fn read_field(&mut self) -> Result<i64> {
        let field = if self.eat(b'*') {
            self.next_argument()?.clone()
        } else {
            let digits = self.take_while(u8::is_ascii_digit).iter();
            Value::Int(digits.fold(0, |field: i64, digit| {
                field
                    .saturating_mul(10)
                    .saturating_add((digit - b'0').into())
            }))
        };
        match field {
            Value::Int(field) if (-MAX_FIELD..=MAX_FIELD).contains(&field) => Ok(field),
            _ => bail!("a width or precision is an int of at most {MAX_FIELD}"),
        }
    }

    fn read_directive(&mut self) -> Result<Directive<'a>> {
        let flags = self.take_while(|byte| b"-+ #0".contains(byte));
        let width = self.read_field()?;
        let precision = if self.eat(b'.') {
            self.read_field()?.try_into().ok()
        } else {
            None
        };
        let Some(letter @ 1..) = self.next_byte() else {
            bail!("the format ends within a directive");
        };
        Ok(Directive {
            flags,
            width,
            precision,
            letter,
        })
    }

    fn apply_directive(&mut self) -> Result<Vec<u8>> {
        let directive = self.read_directive()?;
        let (flags, convert): (&[u8], Conversion) = match directive.letter {
            b'd' => (b"-+ 0", convert_int),
            b'x' | b'X' | b'o' => (b"-#0", convert_int),
            b'e' | b'E' | b'f' | b'g' | b'G' => (b"-+ 0", convert_real),
            b's' | b'q' => (b"-", convert_any),
            code => bail!("no conversion has the code {code:#04x}"),
        };
        let letter = char::from(directive.letter);
        if let Some(&stray) = directive.flags.iter().find(|flag| !flags.contains(flag)) {
            bail!("%{letter} has no flag '{}'", char::from(stray));
        }
        let value = self.next_argument()?;
        convert(&directive, value).ok_or_else(|| {
            Fault::of(&[format!("%{letter} cannot take {}", value.kind_name()).as_bytes()])
        })
    }
}

impl Directive<'_> {
    fn has(&self, flag: u8) -> bool {
        self.flags.contains(&flag)
    }

    fn sign(&self, is_negative: bool) -> &'static str {
        match (is_negative, self.has(b'+'), self.has(b' ')) {
            (true, _, _) => "-",
            (_, true, _) => "+",
            (_, _, true) => " ",
            _ => "",
        }
    }

    fn pad(&self, prefix: &str, body: &[u8], may_fill_with_zeros: bool) -> Vec<u8> {
        let gap = (self.width.unsigned_abs() as usize).saturating_sub(prefix.len() + body.len());
        let mut text = [prefix.as_bytes(), body].concat();
        if self.letter.is_ascii_uppercase() {
            text.make_ascii_uppercase();
        }
        let (at, fill) = if self.has(b'-') || self.width < 0 {
            (text.len(), b' ')
        } else if self.has(b'0') && may_fill_with_zeros {
            (prefix.len(), b'0')
        } else {
            (0, b' ')
        };
        text.splice(at..at, repeat_n(fill, gap));
        text
    }
}

fn convert_int(directive: &Directive, value: &Value) -> Option<Vec<u8>> {
    let &Value::Int(int) = value else {
        return None;
    };
    let digits = match directive.letter {
        _ if int == 0 => String::new(),
        b'd' => int.unsigned_abs().to_string(),
        b'o' => format!("{int:o}"),
        _ => format!("{int:x}"),
    };
    let digits = format!("{digits:0>0$}", directive.precision.unwrap_or(1));
    let prefix = match directive.letter {
        b'd' => directive.sign(int < 0),
        b'o' if directive.has(b'#') && !digits.starts_with('0') => "0",
        b'x' | b'X' if directive.has(b'#') && int != 0 => "0x",
        _ => "",
    };
    Some(directive.pad(prefix, digits.as_bytes(), directive.precision.is_none()))
}

fn convert_real(directive: &Directive, value: &Value) -> Option<Vec<u8>> {
    let real = value.as_real()?;
    let write = match directive.letter {
        b'f' => fixed,
        b'e' | b'E' => scientific,
        _ => general,
    };
    let digits = write(real.abs(), directive.precision.unwrap_or(6));
    let sign = directive.sign(real.is_sign_negative() && !real.is_nan());
    Some(directive.pad(sign, digits.as_bytes(), real.is_finite()))
}

fn convert_any(directive: &Directive, value: &Value) -> Option<Vec<u8>> {
    let mut shown = value.show(None, directive.letter == b'q');
    shown.truncate(directive.precision.unwrap_or(usize::MAX));
    Some(directive.pad("", before_nul(&shown), false))
}
