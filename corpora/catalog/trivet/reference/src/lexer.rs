//! Splits a script into tokens.

use crate::fault::{Fault, Result, bail};
use crate::number::{is_space, parse_int, parse_real};
use crate::value::Value;

const MAX_NAME: usize = 15;

const KEYWORDS: [&str; 16] = [
    "again", "and", "each", "else", "give", "if", "in", "leave", "let", "nil", "not", "or", "set",
    "to", "try", "while",
];

/// The longer come first.
const SYMBOLS: [&str; 25] = [
    "==", "!=", "<=", ">=", "<<", ">>", "<", ">", "=", "+", "-", "*", "/", "%", "&", "|", "^", "(",
    ")", "[", "]", "{", "}", ",", ";",
];

pub enum Token {
    End,
    Literal(Value),
    Name(String),
    /// A keyword or a symbol.
    Word(&'static str),
}

pub struct Lexer<'a> {
    rest: &'a [u8],
    pub line: usize,
}

/// An int as C spells it, or else a real.
pub fn parse_number(bytes: &[u8]) -> Option<Value> {
    parse_int(bytes, 0)
        .map(Value::Int)
        .or_else(|| parse_real(bytes).map(Value::Real))
}

impl<'a> Lexer<'a> {
    #[doc(alias = "lexer_open")]
    pub fn new(source: &'a [u8]) -> Self {
        Self {
            rest: source,
            line: 1,
        }
    }

    #[doc(alias = "lexer_advance")]
    pub fn next_token(&mut self) -> Result<Token> {
        self.skip_blanks();
        match self.rest.first() {
            None => Ok(Token::End),
            Some(b'0'..=b'9') => self.read_number(),
            Some(b'A'..=b'Z' | b'a'..=b'z' | b'_') => self.read_name(),
            Some(b'"') => self.read_text(),
            Some(&byte) => self.read_symbol(byte),
        }
    }

    fn take(&mut self, len: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(len);
        self.rest = rest;
        taken
    }

    fn take_while(&mut self, mut wanted: impl FnMut(u8) -> bool) -> &'a [u8] {
        self.take(self.rest.iter().take_while(|&&byte| wanted(byte)).count())
    }

    fn skip_blanks(&mut self) {
        let mut in_comment = false;
        let blanks = self.take_while(|byte| {
            in_comment = byte == b'#' || (in_comment && byte != b'\n');
            in_comment || is_space(byte)
        });
        self.line += blanks.iter().filter(|&&byte| byte == b'\n').count();
    }

    fn read_number(&mut self) -> Result<Token> {
        let (mut is_hex, mut after_e) = (false, false);
        let numeral = self.take_while(|byte| {
            let is_sign = after_e && !is_hex && matches!(byte, b'+' | b'-');
            is_hex |= matches!(byte, b'x' | b'X');
            after_e = matches!(byte, b'e' | b'E');
            is_sign || byte == b'.' || byte.is_ascii_alphanumeric()
        });
        parse_number(numeral)
            .map(Token::Literal)
            .ok_or_else(|| Fault::of(&[numeral, b" is no number"]))
    }

    fn read_name(&mut self) -> Result<Token> {
        let name = self.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let name = String::from_utf8_lossy(name);
        if name.len() > MAX_NAME {
            bail!("the name {name:.MAX_NAME$}... is too long");
        }
        let keyword = KEYWORDS.into_iter().find(|&keyword| keyword == name);
        Ok(keyword.map_or_else(|| Token::Name(name.into()), Token::Word))
    }

    fn read_text(&mut self) -> Result<Token> {
        let mut text = Vec::new();
        self.take(1);
        loop {
            let (byte, len) = match self.rest {
                [] | [b'\n', ..] => bail!("a text is not closed"),
                [b'"', ..] => break,
                [b'\\', escape @ ..] => match read_escape(escape) {
                    Some((byte, len)) => (byte, 1 + len),
                    None => bail!("a text has a bad escape"),
                },
                [byte, ..] => (*byte, 1),
            };
            text.push(byte);
            self.take(len);
        }
        self.take(1);
        Value::text(&text).map(Token::Literal)
    }

    fn read_symbol(&mut self, first: u8) -> Result<Token> {
        match SYMBOLS
            .into_iter()
            .find(|symbol| self.rest.starts_with(symbol.as_bytes()))
        {
            Some(symbol) => {
                self.take(symbol.len());
                Ok(Token::Word(symbol))
            }
            None if first.is_ascii_graphic() => bail!("stray '{}'", char::from(first)),
            None => bail!("stray byte \\{first:03o}"),
        }
    }
}

/// The byte that the escape after a backslash stands for, and the escape's length.
fn read_escape(escape: &[u8]) -> Option<(u8, usize)> {
    let digit = |byte: u8| char::from(byte).to_digit(16);
    match *escape {
        [b'n', ..] => Some((b'\n', 1)),
        [b't', ..] => Some((b'\t', 1)),
        [byte @ (b'"' | b'\\'), ..] => Some((byte, 1)),
        [b'x', high, low, ..] => Some(((digit(high)? * 16 + digit(low)?) as u8, 3)),
        _ => None,
    }
}
