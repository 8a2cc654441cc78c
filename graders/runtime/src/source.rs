//! Where an input's values come from.

use crate::generate::Generator;

/// A value that an earlier run drew, or that shrinking made of one.
#[derive(Clone)]
pub enum Recorded {
    Int(i64),
    Float(f64),
    Bytes(Vec<u8>),
}

pub enum Source {
    Generated(Generator),
    /// Any tape is a valid input: a value is cut to fit its draw, and where there is none of the
    /// right type the draw gets its simplest value. So shrinking may edit tapes blindly.
    Tape(std::vec::IntoIter<Recorded>),
}

impl Source {
    pub fn int(&mut self, min: i64, max: i64) -> i64 {
        match self {
            Source::Generated(generator) => generator.int(min, max),
            Source::Tape(tape) => match tape.next() {
                Some(Recorded::Int(int)) => int.clamp(min, max),
                _ => 0.clamp(min, max),
            },
        }
    }

    pub fn float(&mut self) -> f64 {
        match self {
            Source::Generated(generator) => generator.float(),
            Source::Tape(tape) => match tape.next() {
                Some(Recorded::Float(float)) => float,
                _ => 0.0,
            },
        }
    }

    pub fn bytes(&mut self, max: usize) -> Vec<u8> {
        match self {
            Source::Generated(generator) => generator.bytes(max),
            Source::Tape(tape) => match tape.next() {
                Some(Recorded::Bytes(mut bytes)) => {
                    bytes.truncate(max);
                    bytes
                }
                _ => Vec::new(),
            },
        }
    }

    pub fn text(&mut self, max: usize) -> Vec<u8> {
        let mut text = match self {
            Source::Generated(generator) => generator.text(max),
            Source::Tape(_) => self.bytes(max),
        };
        text.iter_mut()
            .filter(|byte| **byte == 0)
            .for_each(|byte| *byte = b'a');
        text
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tape_is_cut_to_fit_the_draws() {
        let tape = vec![
            Recorded::Int(99),
            Recorded::Bytes(b"x\0yz".to_vec()),
            Recorded::Int(1),
        ];
        let mut source = Source::Tape(tape.into_iter());
        assert_eq!(source.int(0, 9), 9);
        assert_eq!(source.text(3), b"xay");
        assert_eq!(source.bytes(3), b"");
        assert_eq!(source.int(5, 9), 5);
    }
}
