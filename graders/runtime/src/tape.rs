//! One input, spelled out as the values of its draws.

use crate::trace::{BYTES, FLOAT, INT, TEXT, Value};
use crate::wire::{Reader, Writer};

pub type Tape = Vec<Drawn>;

/// A value, with the bounds of the draw that it was made for.
#[derive(Clone, Debug, PartialEq)]
pub enum Drawn {
    Int { value: i64, min: i64, max: i64 },
    Float(f64),
    Bytes { value: Vec<u8>, max: usize },
}

impl Drawn {
    /// Nothing, where the bytes are cut short or are no tape.
    pub fn read(reader: &mut Reader) -> Option<Drawn> {
        let (tag, min, max) = (reader.u32()?, reader.u64()? as i64, reader.u64()? as i64);
        match tag {
            INT if min <= max => Some(Drawn::Int {
                value: reader.u64()? as i64,
                min,
                max,
            }),
            FLOAT => Some(Drawn::Float(f64::from_bits(reader.u64()?))),
            BYTES | TEXT => Some(Drawn::Bytes {
                value: reader.bytes()?.to_vec(),
                max: max as usize,
            }),
            _ => None,
        }
    }

    pub fn write(&self, writer: &mut Writer) {
        let (value, min, max) = match *self {
            Drawn::Int { value, min, max } => (Value::Int(value), min, max),
            Drawn::Float(value) => (Value::Float(value), 0, 0),
            Drawn::Bytes { ref value, max } => (Value::Bytes(value), 0, max as i64),
        };
        value.write(min, max, writer);
    }

    pub fn bytes(&self) -> &[u8] {
        match self {
            Drawn::Bytes { value, .. } => value,
            _ => &[],
        }
    }
}

/// As much of it as is whole.
pub fn read_tape(bytes: &[u8]) -> Tape {
    let mut reader = Reader(bytes);
    std::iter::from_fn(|| Drawn::read(&mut reader)).collect()
}
