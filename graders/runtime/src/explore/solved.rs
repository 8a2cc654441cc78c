//! Inputs whose checksum was mended. No later mutant will have a right one, so these are kept even
//! where they reach nothing new, as long as the probe emits something new.

use crate::generate::Rng;
use std::collections::HashSet;
use std::fs;

const MOST_KEPT: usize = 2000;

#[derive(Default)]
pub struct Solved {
    tapes: Vec<Vec<u8>>,
    digests: HashSet<u64>,
}

impl Solved {
    /// Ever fewer are kept, so that the first part of the code to be reached does not fill the sample.
    pub fn offer(&mut self, tape: &[u8], digest: u64, path_prefix: &str) {
        let is_lucky = Rng::new(digest, 0).one_in(1 + self.tapes.len() as u64 / 256);
        if self.tapes.len() < MOST_KEPT && is_lucky && self.digests.insert(digest) {
            fs::write(format!("{path_prefix}-{digest:016x}"), tape)
                .expect("a folder that can be written to");
            self.tapes.push(tape.to_vec());
        }
    }

    pub fn has(&self, digest: u64) -> bool {
        self.digests.contains(&digest)
    }

    pub fn choose(&self, rng: &mut Rng) -> Option<&Vec<u8>> {
        rng.choose(&self.tapes)
    }
}
