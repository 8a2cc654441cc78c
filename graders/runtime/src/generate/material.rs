//! What is known of the code under test: the constants mined from it, and the pool.

use super::rng::Rng;
use crate::tape::{Tape, read_tape};
use crate::wire::Reader;

/// Whatever is listed more than once is picked more often.
#[derive(Default)]
pub struct Material {
    /// In ascending order.
    pub numbers: Vec<i64>,
    pub floats: Vec<f64>,
    /// Neither a word nor a class is empty.
    pub words: Vec<Vec<u8>>,
    pub classes: Vec<Vec<u8>>,
    pub pool: Vec<Tape>,
    /// So many tapes at the pool's start get a good share of all mutants, however large the pool.
    favoured: usize,
    /// The length of each tape's longest draw, and its index, shortest first.
    by_length: Vec<(usize, usize)>,
}

impl Material {
    /// As graders/fuzz/material.ts writes it.
    pub fn read(reader: &mut Reader) -> Option<Material> {
        let mut material = Material {
            numbers: reader.list(|reader| Some(reader.u64()? as i64))?,
            floats: reader.list(|reader| reader.u64().map(f64::from_bits))?,
            words: reader.list(|reader| reader.bytes().map(Vec::from))?,
            classes: reader.list(|reader| reader.bytes().map(Vec::from))?,
            pool: reader.list(|reader| reader.bytes().map(read_tape))?,
            favoured: reader.u32()? as usize,
            by_length: Vec::new(),
        };
        material.numbers.sort_unstable();
        material.by_length = material.pool.iter().map(longest_draw).zip(0..).collect();
        material.by_length.sort_unstable();
        Some(material)
    }

    /// A mined number or its neighbour, if there is one from `min` to `max`.
    pub fn number(&self, rng: &mut Rng, min: i64, max: i64) -> Option<i64> {
        let start = self
            .numbers
            .partition_point(|&number| number < min.saturating_sub(1));
        let end = self
            .numbers
            .partition_point(|&number| number <= max.saturating_add(1));
        let number = rng.choose(&self.numbers[start..end.max(start)])?;
        let offset = rng.pick(&[0, 0, 0, 0, 0, 0, -1, -1, -1, -1, 1, 1, 1, 1, -2, 2]);
        Some(number.saturating_add(offset).clamp(min, max))
    }

    /// A tape with no draw longer than this, if the pool has one.
    pub fn tape(&self, rng: &mut Rng, longest: usize) -> Option<&Tape> {
        if let Some(tape) = rng
            .choose(&self.pool[..self.favoured])
            .filter(|tape| rng.one_in(3) && longest_draw(tape) <= longest)
        {
            return Some(tape);
        }
        let fitting = self
            .by_length
            .partition_point(|&(length, _)| length <= longest);
        rng.choose(&self.by_length[..fitting])
            .map(|&(_, index)| &self.pool[index])
    }
}

fn longest_draw(tape: &Tape) -> usize {
    tape.iter()
        .map(|drawn| drawn.bytes().len())
        .max()
        .unwrap_or(0)
}
