//! The values that a probe draws and emits, and how traces and tapes spell them.

use crate::wire::Writer;

pub const INT: u32 = 0;
pub const FLOAT: u32 = 1;
pub const BYTES: u32 = 2;
pub const TEXT: u32 = 3;
pub const SKIP: u32 = 4;

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Int(i64),
    Float(f64),
    Bytes(&'a [u8]),
    Text(&'a [u8]),
    Skip,
}

impl Value<'_> {
    pub fn tag(self) -> u32 {
        match self {
            Value::Int(_) => INT,
            Value::Float(_) => FLOAT,
            Value::Bytes(_) => BYTES,
            Value::Text(_) => TEXT,
            Value::Skip => SKIP,
        }
    }

    pub fn write(self, min: i64, max: i64, writer: &mut Writer) {
        writer.u32(self.tag()).u64(min as u64).u64(max as u64);
        match self {
            Value::Int(int) => writer.u64(int as u64),
            Value::Float(float) => writer.u64(float.to_bits()),
            Value::Bytes(bytes) | Value::Text(bytes) => writer.bytes(bytes),
            Value::Skip => writer,
        };
    }
}
