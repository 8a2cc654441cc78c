//! Makes an input's values as the probe asks for them, so each suits its draw's type and range.
//! They depend on nothing but the seed, the index, the size class and the draws so far.

mod contents;
mod numbers;
mod rng;

use rng::Rng;

/// The lengths that an input's bytes and text should have, as far as each draw's `max` allows.
#[derive(Clone, Copy)]
pub struct SizeClass {
    pub shortest: usize,
    pub longest: usize,
}

const SMALL: SizeClass = SizeClass {
    shortest: 0,
    longest: 64,
};

pub struct Generator {
    rng: Rng,
    sizes: SizeClass,
    /// Whether some draws stay small, as a short key beside a long text would.
    mixes_sizes: bool,
    /// How often, in sixteenths, an integer repeats the last one from its range. That makes ties,
    /// and long sequences of the same call.
    stickiness: u64,
    recent_ints: [Option<i64>; 8],
}

impl Generator {
    pub fn new(seed: u64, index: u64, sizes: SizeClass) -> Self {
        let mut rng = Rng::new(seed, index);
        let stickiness = rng.pick(&[0, 0, 0, 0, 1, 2, 8, 15]);
        Generator {
            rng,
            sizes,
            mixes_sizes: index % 4 == 3,
            stickiness,
            recent_ints: [None; 8],
        }
    }

    pub fn int(&mut self, min: i64, max: i64) -> i64 {
        let slot = crate::digest::scramble(min as u64 ^ (max as u64).rotate_left(32)) % 8;
        let recent = &mut self.recent_ints[slot as usize];
        match *recent {
            Some(int) if (min..=max).contains(&int) && self.rng.up_to(15) < self.stickiness => int,
            _ => *recent.insert(numbers::int(&mut self.rng, min, max)),
        }
    }

    pub fn float(&mut self) -> f64 {
        numbers::float(&mut self.rng)
    }

    pub fn bytes(&mut self, max: usize) -> Vec<u8> {
        let length = self.length(max);
        contents::fill(&mut self.rng, contents::BINARY, length)
    }

    pub fn text(&mut self, max: usize) -> Vec<u8> {
        let length = self.length(max);
        contents::fill(&mut self.rng, contents::TEXTUAL, length)
    }

    fn length(&mut self, max: usize) -> usize {
        let rng = &mut self.rng;
        let sizes = if self.mixes_sizes && rng.one_in(2) {
            SMALL
        } else {
            self.sizes
        };
        let longest = sizes.longest.min(max);
        if sizes.shortest == sizes.longest {
            return longest;
        }
        let shortest = if sizes.shortest < max {
            sizes.shortest
        } else {
            max / 2
        };
        let span = (longest - shortest) as u64;
        let favoured = match rng.up_to(15) {
            0 => shortest,
            1 => longest,
            2 | 3 => numbers::near_round_number(rng, longest as u64) as usize,
            4..=6 => shortest + rng.any_magnitude(span) as usize,
            _ => rng.between(shortest, longest),
        };
        if (shortest..=longest).contains(&favoured) {
            favoured
        } else {
            rng.between(shortest, longest)
        }
    }
}

#[cfg(test)]
mod tests;
