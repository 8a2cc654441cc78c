//! The values that a probe draws and emits, and how a trace spells them.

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

    /// The name and the value.
    pub fn record(self, name: &str) -> Writer {
        let mut record = Writer::default();
        record.bytes(name.as_bytes()).u32(self.tag());
        match self {
            Value::Int(int) => record.u64(int as u64),
            Value::Float(float) => record.u64(float.to_bits()),
            Value::Bytes(bytes) | Value::Text(bytes) => record.bytes(bytes),
            Value::Skip => &mut record,
        };
        record
    }
}
