//! What the grader asks of a side, as graders/fuzz/protocol.ts writes it.

use crate::generate::{Generator, Material, SizeClass};
use crate::observer::Observe;
use crate::source::Source;
use crate::tape::{Tape, read_tape};
use crate::wire::Reader;
use std::time::Duration;

/// Run one probe on these inputs, in order, in one fresh fork.
pub struct Request {
    pub probe: String,
    pub observe: Observe,
    /// Each input gets a fork of its own, so that none can affect another.
    pub isolates: bool,
    /// The grader hears only a fingerprint at first, and then says whether it wants the reply.
    pub is_brief: bool,
    pub limit: TimeLimit,
    /// The work after which a metered build gives an input up.
    pub work_limit: u64,
    pub material: &'static Material,
    pub inputs: Vec<Inputs>,
    /// The inputs are then only where libFuzzer starts.
    pub explore: Option<Exploration>,
}

/// The CPU time that one input may take, which grows with its longest draw.
#[derive(Clone, Copy)]
pub struct TimeLimit {
    pub base: Duration,
    pub per_byte: Duration,
}

pub struct Exploration {
    /// Where the tapes that are worth keeping go.
    pub folder: String,
    pub seed: u32,
    pub executions: u64,
    /// It ends early after so many executions that found nothing, or as many as came before them.
    pub patience: u64,
    pub work: u64,
}

pub enum Inputs {
    Tape(Tape),
    Batch {
        origin: Origin,
        seed: u64,
        sizes: SizeClass,
        indices: std::ops::Range<u64>,
    },
}

#[derive(Clone, Copy)]
pub enum Origin {
    Fresh,
    Mutant,
    Bulk,
    Pool,
    Numbered,
    #[cfg(feature = "oracle")]
    Named,
}

impl Request {
    /// Material is sent only when it changes, so the last request's stays in force.
    pub fn parse(message: &[u8], last_material: &'static Material) -> Option<Request> {
        use Observe::*;
        let reader = &mut Reader(message);
        Some(Request {
            probe: reader.text()?,
            observe: [Nothing, Distinct, Last, EveryInput][reader.u32()? as usize],
            isolates: reader.u32()? != 0,
            is_brief: reader.u32()? != 0,
            limit: TimeLimit {
                base: Duration::from_millis(reader.u32()?.into()),
                per_byte: Duration::from_micros(reader.u32()?.into()),
            },
            work_limit: reader.u64()?,
            material: match reader.list(Material::read)?.pop() {
                Some(material) => Box::leak(Box::new(material)),
                None => last_material,
            },
            inputs: reader.list(parse_inputs)?,
            explore: reader.list(parse_exploration)?.pop(),
        })
    }

    pub fn count(&self) -> u64 {
        let ranges = self.inputs.iter().map(Inputs::indices);
        ranges.map(|range| range.end - range.start).sum()
    }
}

impl Inputs {
    pub fn indices(&self) -> std::ops::Range<u64> {
        match self {
            Inputs::Tape(_) => 0..1,
            Inputs::Batch { indices, .. } => indices.clone(),
        }
    }

    #[inline(always)]
    pub fn source(&self, index: u64, material: &'static Material) -> Source {
        match *self {
            Inputs::Tape(ref tape) => Source::tape(tape.clone()),
            Inputs::Batch {
                origin,
                seed,
                sizes,
                ..
            } => match origin {
                Origin::Fresh => Source::Generated(Generator::fresh(seed, index, sizes, material)),
                Origin::Mutant => {
                    Source::Generated(Generator::mutant(seed, index, sizes, material))
                }
                Origin::Bulk => Source::bulk(seed, index),
                Origin::Pool => Source::tape(material.pool[index as usize].clone()),
                Origin::Numbered => Source::numbered(index),
                #[cfg(feature = "oracle")]
                Origin::Named => Source::Named(crate::named::Named::new(&material.pool, index)),
            },
        }
    }
}

fn parse_inputs(reader: &mut Reader) -> Option<Inputs> {
    use Origin::*;
    let origin = match reader.u32()? {
        number @ 0..5 => [Fresh, Mutant, Bulk, Pool, Numbered][number as usize],
        #[cfg(feature = "oracle")]
        5 => Named,
        _ => return Some(Inputs::Tape(read_tape(reader.bytes()?))),
    };
    Some(Inputs::Batch {
        origin,
        seed: reader.u64()?,
        sizes: SizeClass {
            shortest: reader.u32()? as usize,
            longest: reader.u32()? as usize,
        },
        indices: reader.u64()?..reader.u64()?,
    })
}

fn parse_exploration(reader: &mut Reader) -> Option<Exploration> {
    Some(Exploration {
        folder: reader.text()?,
        seed: reader.u32()?,
        executions: reader.u64()?,
        patience: reader.u64()?,
        work: reader.u64()?,
    })
}
