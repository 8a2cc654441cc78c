//! Draws a probe's arguments and digests what it emits. The oracle and the candidate both link
//! this crate, so the two sides cannot disagree about what an input is.

#[cfg(feature = "oracle")]
mod c_api;
mod digest;
mod explore;
mod generate;
#[cfg(feature = "oracle")]
mod named;
mod observer;
mod program;
mod sandbox;
mod serve;
mod source;
mod tape;
mod trace;
mod wire;

use digest::Digest;
use observer::Observer;
#[doc(hidden)]
pub use program::launch;
#[doc(hidden)]
pub use sandbox::ward;
#[doc(hidden)]
pub use serve::{ProbeFn, serve};
use source::Source;
use trace::Value;

/// No draw is longer than this, whatever its `max`.
const LONGEST_DRAW: usize = 16 << 20;

/// One input, and the results observed on it. Names only label a counterexample.
pub struct Probe {
    source: Source,
    digest: Digest,
    observer: Observer,
}

impl Probe {
    /// An integer from `min` to `max`, both included.
    pub fn draw_int(&mut self, name: &str, min: i64, max: i64) -> i64 {
        assert!(min <= max, "draw \"{name}\" has min {min} above max {max}");
        let value = self.source.int(name, min, max);
        self.drew(name, min, max, Value::Int(value));
        value
    }

    /// Any value, NaN too.
    pub fn draw_float(&mut self, name: &str) -> f64 {
        let value = self.source.float(name);
        self.drew(name, 0, 0, Value::Float(value));
        value
    }

    /// At most `max` bytes.
    pub fn draw_bytes(&mut self, name: &str, max: usize) -> Vec<u8> {
        self.draw_buffer(name, max, false)
    }

    /// At most `max` bytes, none of them NUL. They need not be UTF-8.
    pub fn draw_text(&mut self, name: &str, max: usize) -> Vec<u8> {
        self.draw_buffer(name, max, true)
    }

    pub fn emit_int(&mut self, name: &str, value: i64) {
        self.emit(name, Value::Int(value));
    }

    /// Floats compare by their bits, but every NaN equals every other.
    pub fn emit_float(&mut self, name: &str, value: f64) {
        let value = if value.is_nan() { f64::NAN } else { value };
        self.emit(name, Value::Float(value));
    }

    pub fn emit_bytes(&mut self, name: &str, value: &[u8]) {
        self.emit(name, Value::Bytes(value));
    }

    /// This input is of no use, and the probe returns next. It is compared, but not counted.
    pub fn skip(&mut self) {
        self.emit("skip", Value::Skip);
    }

    #[inline(always)]
    fn draw_buffer(&mut self, name: &str, max: usize, is_text: bool) -> Vec<u8> {
        let max = max.min(LONGEST_DRAW);
        let bytes = self.source.bytes(name, max, is_text);
        let value = if is_text { Value::Text } else { Value::Bytes };
        self.drew(name, 0, max as i64, value(&bytes));
        bytes
    }

    #[inline(always)]
    fn drew(&mut self, name: &str, min: i64, max: i64, value: Value) {
        if let Source::Numbered { product, .. } = self.source {
            let board = self.observer.board;
            board.product.set(product.max(board.product.get()));
            board.is_repeat.set(self.source.is_repeat().into());
        }
        self.observer.draw(name, min, max, value);
    }

    #[inline(always)]
    fn emit(&mut self, name: &str, value: Value) {
        self.digest.add(value);
        self.observer.emit(name, value);
    }
}
