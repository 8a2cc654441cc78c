//! The tape that a mutant follows, and where it departs from it.

use super::material::Material;
use super::rng::Rng;
use super::{mutate, phrases};
use crate::tape::Drawn;
use std::ops::Range;

#[derive(Default)]
pub struct Parent {
    tape: &'static [Drawn],
    next: usize,
    /// The draw that is sure to change.
    target: usize,
    /// A stretch of draws, and how often it is still to come. That makes long sequences of calls.
    stretch: Range<usize>,
    times: usize,
}

impl Parent {
    pub fn new(rng: &mut Rng, material: &Material, tape: &'static [Drawn]) -> Parent {
        let mut any = || rng.between(0, tape.len().saturating_sub(1));
        // Bytes have far more to vary than a number has.
        let choices = [any(), any(), any()];
        let is_bytes = |&at: &usize| matches!(tape.get(at), Some(Drawn::Bytes { .. }));
        let target = choices.into_iter().find(is_bytes).unwrap_or(choices[0]);
        if tape.len() < 4 || !rng.one_in(3) {
            return Parent {
                tape,
                target,
                ..Parent::default()
            };
        }
        Parent {
            tape,
            next: 0,
            // An early draw often says how many calls follow.
            target: rng.between(0, 2),
            stretch: mutate::stretch_of(rng, tape.len()),
            times: phrases::count(rng, material, 0, 4096),
        }
    }

    /// The next value, and whether to change it.
    pub fn next(&mut self, rng: &mut Rng) -> Option<(&'static Drawn, bool)> {
        if self.next == self.stretch.end && self.times > 0 {
            (self.next, self.times) = (self.stretch.start, self.times - 1);
        }
        let drawn = self.tape.get(self.next)?;
        let changes = self.next == self.target || rng.one_in(self.tape.len() as u64 + 1);
        self.next += 1;
        Some((drawn, changes))
    }
}
