//! Notes what a probe draws and emits, as far as the request asks for that.

use crate::digest::Digest;
use crate::serve::Board;
use crate::trace::Value;
use crate::wire::Writer;

/// As `OBSERVE` in graders/fuzz/protocol.ts numbers them.
#[derive(Clone, Copy, PartialEq)]
pub enum Observe {
    Nothing,
    /// How many of the inputs differ.
    Distinct,
    /// The draws and emits of the last input.
    Last,
    /// The draws of every input.
    EveryInput,
    /// The draws of the last input.
    LastDraws,
}

/// What a draw costs besides its bytes, in the unit of work: one comparison.
const WORK_OF_A_DRAW: u64 = 8;

pub struct Observer {
    pub board: Board,
    observe: Observe,
    draws: Digest,
    emits: u32,
    longest_draw: usize,
    /// What making the input has cost.
    pub work: u64,
    record: Writer,
}

impl Observer {
    pub fn begin(board: Board, observe: Observe) -> Observer {
        board.begin_input();
        if matches!(observe, Observe::Last | Observe::LastDraws) {
            board.draws.clear();
            board.emits.clear();
        }
        Observer {
            board,
            observe,
            draws: Digest::default(),
            emits: 0,
            longest_draw: 0,
            work: 0,
            record: Writer::default(),
        }
    }

    #[cfg(feature = "oracle")]
    pub fn wants_names(&self) -> bool {
        matches!(self.observe, Observe::Last | Observe::EveryInput)
    }

    #[inline(always)]
    pub fn draw(&mut self, name: &str, min: i64, max: i64, value: Value) {
        self.work += WORK_OF_A_DRAW;
        if let Value::Bytes(bytes) | Value::Text(bytes) = value {
            self.work += bytes.len() as u64;
            self.longest_draw = self.longest_draw.max(bytes.len());
            self.board.longest_draw.set(self.longest_draw as u64);
        }
        match self.observe {
            Observe::Nothing => {}
            Observe::Distinct => self.draws.add(value),
            _ => self
                .board
                .0
                .draws
                .append(self.record(name, min, max, value)),
        }
    }

    #[inline(always)]
    pub fn emit(&mut self, name: &str, value: Value) {
        if self.observe == Observe::Last {
            self.board.0.emits.append(self.record(name, 0, 0, value));
            self.emits += 1;
        }
    }

    #[inline(always)]
    pub fn end(&mut self, counts: bool) {
        match self.observe {
            Observe::Distinct if counts => self.board.sketch.add(self.draws.finish()),
            Observe::EveryInput => self
                .board
                .0
                .draws
                .append(self.record("", 0, 0, Value::Skip)),
            _ => {}
        }
    }

    /// Its name, how many emits came before it, and its value as a tape has it.
    #[cold]
    fn record(&mut self, name: &str, min: i64, max: i64, value: Value) -> &[u8] {
        self.record.0.clear();
        if self.observe != Observe::LastDraws {
            self.record.bytes(name.as_bytes()).u32(self.emits);
        }
        value.write(min, max, &mut self.record);
        &self.record.0
    }
}
