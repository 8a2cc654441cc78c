//! What the grader asks of a side, as graders/fuzz/protocol.ts writes it.

use crate::generate::{Generator, SizeClass};
use crate::source::{Recorded, Source};
use crate::trace::{FLOAT, INT};
use crate::wire::Reader;
use std::time::Duration;

/// Run one probe on these inputs, in order, in one fresh fork.
pub struct Request {
    pub probe: String,
    pub tracing: bool,
    pub limit: TimeLimit,
    inputs: Vec<Inputs>,
}

/// The CPU time that one input may take, which grows with its longest draw.
#[derive(Clone, Copy)]
pub struct TimeLimit {
    pub base: Duration,
    pub per_byte: Duration,
}

enum Inputs {
    Generated {
        seed: u64,
        sizes: SizeClass,
        first: u64,
        count: u64,
    },
    Tape(Vec<Recorded>),
}

impl Request {
    pub fn parse(message: &[u8]) -> Request {
        let reader = &mut Reader(message);
        Request {
            probe: String::from_utf8_lossy(reader.bytes()).into(),
            tracing: reader.u32() != 0,
            limit: TimeLimit {
                base: Duration::from_millis(reader.u32().into()),
                per_byte: Duration::from_micros(reader.u32().into()),
            },
            inputs: reader.list(parse_inputs),
        }
    }

    pub fn for_each_input(self, mut run: impl FnMut(Source)) {
        for inputs in self.inputs {
            match inputs {
                Inputs::Tape(tape) => run(Source::Tape(tape.into_iter())),
                Inputs::Generated {
                    seed,
                    sizes,
                    first,
                    count,
                } => {
                    for index in first..first + count {
                        run(Source::Generated(Generator::new(seed, index, sizes)));
                    }
                }
            }
        }
    }
}

fn parse_inputs(reader: &mut Reader) -> Inputs {
    let is_tape = reader.u32() != 0;
    if is_tape {
        return Inputs::Tape(reader.list(parse_value));
    }
    Inputs::Generated {
        seed: reader.u64(),
        sizes: SizeClass {
            shortest: reader.u32() as usize,
            longest: reader.u32() as usize,
        },
        first: reader.u64(),
        count: reader.u64(),
    }
}

fn parse_value(reader: &mut Reader) -> Recorded {
    match reader.u32() {
        INT => Recorded::Int(reader.u64() as i64),
        FLOAT => Recorded::Float(f64::from_bits(reader.u64())),
        _ => Recorded::Bytes(reader.bytes().to_vec()),
    }
}
