//! Makes an input's values as the probe asks for them, so each suits its draw's type and range.
//! They depend on nothing but the seed, the index, the size class, the material and the draws so far.

pub mod bulk;
mod contents;
mod habits;
mod material;
pub mod mutate;
mod numbers;
mod parent;
mod phrases;
mod rng;

use crate::tape::Drawn;
use habits::Habits;
pub use material::Material;
use parent::Parent;
pub use rng::Rng;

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
    material: &'static Material,
    sizes: SizeClass,
    /// The first inputs of a class keep to it, since a costly class may get no others.
    is_strict: bool,
    /// Half of the inputs seldom take a special number, or a probe of one draw would mostly repeat itself.
    is_plain: bool,
    habits: Habits,
    parent: Parent,
}

impl Generator {
    #[inline]
    pub fn fresh(seed: u64, index: u64, sizes: SizeClass, material: &'static Material) -> Self {
        let mut rng = Rng::new(seed, index);
        let habits = Habits::new(rng.word());
        Generator {
            rng,
            material,
            sizes,
            is_strict: index < 4,
            is_plain: index % 2 == 1,
            habits,
            parent: Parent::default(),
        }
    }

    /// Follows a tape of the pool, with a few changes, and goes on afresh where that ends.
    pub fn mutant(seed: u64, index: u64, sizes: SizeClass, material: &'static Material) -> Self {
        let mut generator = Generator::fresh(seed, index, sizes, material);
        if let Some(tape) = material.tape(&mut generator.rng, sizes.longest) {
            generator.parent = Parent::new(&mut generator.rng, material, tape);
        }
        generator
    }

    pub fn int(&mut self, min: i64, max: i64) -> i64 {
        let (rng, material) = (&mut self.rng, self.material);
        match self.parent.next(rng) {
            Some((&Drawn::Int { value, .. }, false)) if (min..=max).contains(&value) => value,
            Some((&Drawn::Int { value, .. }, _)) if rng.one_in(3) => {
                mutate::int(rng, value, min, max)
            }
            _ => self
                .habits
                .int(rng, min, max, |rng| match self.is_plain && !rng.one_in(4) {
                    true => min.wrapping_add_unsigned(rng.up_to(max.abs_diff(min))),
                    false => any_int(rng, material, min, max),
                }),
        }
    }

    pub fn float(&mut self) -> f64 {
        match self.parent.next(&mut self.rng) {
            Some((&Drawn::Float(value), false)) => value,
            _ => any_float(&mut self.rng, self.material),
        }
    }

    pub fn bytes(&mut self, max: usize, is_text: bool) -> Vec<u8> {
        let sizes = self.sizes_for(max);
        let (rng, material) = (&mut self.rng, self.material);
        match self.parent.next(rng) {
            Some((Drawn::Bytes { value, .. }, false)) => value.clone(),
            Some((Drawn::Bytes { value, .. }, true)) => {
                let (mut value, longest) = (value.clone(), self.sizes.longest.min(max));
                if value.len() < sizes.shortest && rng.one_in(2) {
                    mutate::grow(rng, material, &mut value, sizes);
                } else {
                    (0..rng.pick(&[1, 1, 2, 4]))
                        .for_each(|_| mutate::bytes(rng, material, &mut value, longest));
                }
                value
            }
            _ if !self.is_strict
                && sizes.shortest < sizes.longest
                && rng.one_in(if is_text { 2 } else { 3 }) =>
            {
                phrases::phrase(rng, material, sizes)
            }
            _ => {
                let length = length(rng, material, sizes);
                contents::fill(
                    rng,
                    material,
                    if is_text {
                        contents::TEXTUAL
                    } else {
                        contents::BINARY
                    },
                    length,
                )
            }
        }
    }

    /// Some draws of a large input stay small, as a short key beside a long text would.
    fn sizes_for(&mut self, max: usize) -> SizeClass {
        let stays_small = self.sizes.shortest > 0 && !self.is_strict && self.rng.one_in(8);
        let SizeClass { shortest, longest } = if stays_small { SMALL } else { self.sizes };
        SizeClass {
            shortest: match shortest {
                _ if shortest == longest => longest.min(max),
                _ if shortest < max => shortest,
                _ => max / 2,
            },
            longest: longest.min(max),
        }
    }
}

pub fn any_int(rng: &mut Rng, material: &Material, min: i64, max: i64) -> i64 {
    let mined = if max.abs_diff(min) >= 8 && rng.one_in(6) {
        material.number(rng, min, max)
    } else {
        None
    };
    mined.unwrap_or_else(|| numbers::int(rng, min, max))
}

pub fn any_float(rng: &mut Rng, material: &Material) -> f64 {
    let mined = match rng.up_to(7) {
        0 => rng.choose(&material.floats).copied(),
        1 => material
            .number(rng, i64::MIN, i64::MAX)
            .map(|number| number as f64 + rng.pick(&[0.0, 0.0, 0.5, -0.5])),
        2 => material
            .number(rng, 2, i64::MAX)
            .map(|scale| (rng.any_magnitude(scale as u64) as f64 + 0.5) / scale as f64),
        _ => None,
    };
    match mined {
        Some(size) => numbers::around(rng, size),
        None => numbers::float(rng),
    }
}

fn length(rng: &mut Rng, material: &Material, SizeClass { shortest, longest }: SizeClass) -> usize {
    match rng.up_to(15) {
        0 => shortest,
        1..=7 => phrases::count(rng, material, shortest, longest),
        _ => rng.between(shortest, longest),
    }
}

#[cfg(test)]
mod tests;
