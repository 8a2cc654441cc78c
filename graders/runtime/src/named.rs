//! The inputs of a workload, whose values go by the names of their draws. Only the C is given
//! these, and what it then draws is kept as tapes.

use crate::generate::Rng;
use crate::serve::stop;
use crate::tape::Tape;
use std::collections::HashMap;
use std::str::FromStr;

pub struct Named {
    /// As graders/speed/inputs.ts writes them: each is a name and then its values, all as text.
    lists: &'static [Tape],
    /// How often each name has been drawn.
    counts: HashMap<String, usize>,
    index: usize,
    rng: Rng,
}

impl Named {
    pub fn new(lists: &'static [Tape], index: u64) -> Named {
        Named {
            lists,
            counts: HashMap::new(),
            index: index as usize,
            rng: Rng::new(0, index),
        }
    }

    pub fn int(&mut self, name: &str, min: i64, max: i64) -> i64 {
        match self.next(name) {
            None => 0.clamp(min, max),
            Some(b"min") => min,
            Some(b"max") => max,
            Some(b"any") => min.wrapping_add_unsigned(self.rng.up_to(max.abs_diff(min))),
            Some(text) => parse(text)
                .filter(|value| (min..=max).contains(value))
                .unwrap_or_else(|| refuse(name, &format!("an integer from {min} to {max}"), text)),
        }
    }

    pub fn float(&mut self, name: &str) -> f64 {
        let read = |text| parse(text).unwrap_or_else(|| refuse(name, "a number", text));
        self.next(name).map_or(0.0, read)
    }

    pub fn bytes(&mut self, name: &str, max: usize, is_text: bool) -> Vec<u8> {
        let value = self.next(name).unwrap_or_default();
        if value.len() > max {
            let length = value.len();
            stop(format!("\"{name}\" may have at most {max} bytes, and has {length}").as_bytes());
        }
        if is_text && value.contains(&0) {
            refuse(name, "text without a NUL", value);
        }
        value.to_vec()
    }

    /// `NAME#2` is for the second draw of a name alone. An input's first draw from a list has a
    /// value of its own, and a later one picks any.
    fn next(&mut self, name: &str) -> Option<&'static [u8]> {
        let count = self.counts.entry(name.into()).or_default();
        *count += 1;
        let lists = self.lists;
        let values_of = |key: &str| {
            let list = lists
                .iter()
                .find(|list| list[0].bytes() == key.as_bytes())?;
            Some(&list[1..])
        };
        let numbered = values_of(&format!("{name}#{count}"));
        let values = numbered.or_else(|| values_of(name))?;
        let value = match numbered.is_some() || *count == 1 {
            true => &values[self.index % values.len()],
            false => self.rng.choose(values)?,
        };
        Some(value.bytes())
    }
}

fn parse<T: FromStr>(text: &[u8]) -> Option<T> {
    std::str::from_utf8(text).ok()?.trim().parse().ok()
}

fn refuse(name: &str, wanted: &str, given: &[u8]) -> ! {
    let shown = given[..given.len().min(40)].escape_ascii();
    stop(format!("\"{name}\" must be {wanted}, and is \"{shown}\"").as_bytes())
}
