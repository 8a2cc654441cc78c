//! Each input leans its own way in each range that it draws from. An even mix of calls never
//! fills a table or empties it again, and a one-sided one does.

use super::rng::Rng;
use crate::digest::scramble;

const SLOTS: usize = 16;

/// A value is repeated but for one time in two to the power of this.
const STICKINESS: [u8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 2, 3, 5, 7, 9, 12];

pub struct Habits {
    seed: u64,
    /// The last value of each range. Ranges may share a slot. A generator is made and moved for each
    /// input, so this takes no room until an integer is drawn.
    last: Vec<Option<i64>>,
}

impl Habits {
    pub fn new(seed: u64) -> Self {
        Habits {
            seed,
            last: Vec::new(),
        }
    }

    pub fn int(
        &mut self,
        rng: &mut Rng,
        min: i64,
        max: i64,
        mut fresh: impl FnMut(&mut Rng) -> i64,
    ) -> i64 {
        let habit = scramble(self.seed ^ min as u64 ^ (max as u64).rotate_left(32));
        let slot = habit as usize % SLOTS;
        self.last.resize(SLOTS, None);

        let stickiness = STICKINESS[(habit >> 4) as usize % STICKINESS.len()];
        match self.last[slot] {
            Some(last)
                if (min..=max).contains(&last)
                    && rng.word().leading_zeros() < stickiness.into() =>
            {
                return last;
            }
            _ => {}
        }
        // Half of the inputs all but shun some of a few choices.
        let has_dislikes = max.abs_diff(min) < 32 && habit >> 8 & 1 == 1;
        let is_shunned = |value: i64| has_dislikes && habit >> (32 + value.abs_diff(min)) & 1 == 1;
        let tries = if habit >> 9 & 1 == 1 { 8 } else { 1 };
        let mut value = fresh(rng);
        for _ in 0..tries {
            if !is_shunned(value) {
                break;
            }
            value = fresh(rng);
        }
        self.last[slot] = Some(value);
        value
    }
}
