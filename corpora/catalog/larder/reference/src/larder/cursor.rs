//! Cursors and ranges. A range has the keys from `low` up to but without `high`.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use super::{Error, Larder, Listener, Result};
use crate::slab::Id;
use crate::tree::{Side, Sum};

/// Is on an entry, which it does not hold, or at the end, which lies between the last and the first.
/// It passes to an entry's replacement. If its entry leaves otherwise, it is adrift just before
/// what came next: a step forward lands there.
#[derive(Debug)]
#[must_use = "the cache tracks a cursor until it is closed"]
pub struct Cursor(Id);

#[derive(Clone, Copy)]
pub(super) struct Position {
    entry: Option<Id>,
    adrift: bool,
}

impl Position {
    fn on(entry: Option<Id>) -> Self {
        Self {
            entry,
            adrift: false,
        }
    }
}

impl<L: Listener> Larder<L> {
    /// A cursor opens at the end.
    #[doc(alias = "larder_cursor_open")]
    pub fn open_cursor(&mut self) -> Cursor {
        let id = self.cursors.insert(Position::on(None));
        Cursor(id.expect("cursors have no limit"))
    }

    #[doc(alias = "larder_cursor_close")]
    pub fn close_cursor(&mut self, cursor: Cursor) {
        self.cursors.remove(cursor.0);
    }

    /// Finds the first key that is not below `low`.
    #[doc(alias = "larder_cursor_seek")]
    pub fn seek(&mut self, cursor: &Cursor, low: Option<&[u8]>) {
        self.cursors[cursor.0] = Position::on(self.start_of(low));
    }

    #[doc(alias = "larder_cursor_jump")]
    pub fn jump(&mut self, cursor: &Cursor, rank: usize) {
        self.cursors[cursor.0] = Position::on(self.keys.select(rank));
    }

    #[doc(alias = "larder_cursor_step")]
    pub fn step(&mut self, cursor: &Cursor, side: Side) {
        let position = &mut self.cursors[cursor.0];
        *position = Position::on(match (side, position.adrift) {
            (Side::Right, true) => position.entry,
            _ => self.keys.step(position.entry, side),
        });
    }

    /// `None` at the end or adrift. Retain it to use it beyond the next call.
    #[doc(alias = "larder_cursor_entry")]
    pub fn entry_at(&self, cursor: &Cursor) -> Option<Id> {
        let Position { entry, adrift } = self.cursors[cursor.0];
        entry.filter(|_| !adrift)
    }

    #[doc(alias = "larder_measure")]
    pub fn measure(&self, low: Option<&[u8]>, high: Option<&[u8]>) -> Result<Sum> {
        self.check_range(low, high)?;
        let end = high.and_then(|high| self.lower_bound(high));
        Ok(self.keys.sum_before(end) - self.keys.sum_before(self.start_of(low)))
    }

    /// Moves as a cursor does, and holds each entry for the visitor, which may change the cache.
    #[doc(alias = "larder_visit")]
    pub fn visit(
        &mut self,
        low: Option<&[u8]>,
        high: Option<&[u8]>,
        mut visitor: impl FnMut(&mut Self, Id) -> ControlFlow<()>,
    ) -> Result<()> {
        self.check_range(low, high)?;
        let cursor = self.open_cursor();
        self.seek(&cursor, low);
        let result = loop {
            let in_range = |&id: &Id| high.is_none_or(|high| self.compare_entry(id, high).is_lt());
            let Some(id) = self.entry_at(&cursor).filter(in_range) else {
                break Ok(());
            };
            let handle = self.retain(id);
            let flow = visitor(self, id);
            self.release(handle);
            if flow.is_break() {
                break Err(Error::Stopped);
            }
            self.step(&cursor, Side::Right);
        };
        self.close_cursor(cursor);
        result
    }

    #[doc(alias = "compare_keys")]
    pub(super) fn compare_entry(&self, id: Id, key: &[u8]) -> Ordering {
        self.options.order.compare(&self.read(id).key, key)
    }

    #[doc(alias = "is_below")]
    pub(super) fn lower_bound(&self, key: &[u8]) -> Option<Id> {
        self.keys.seek(|id| self.compare_entry(id, key).is_lt())
    }

    /// Hands the cursors of an entry that is about to leave to its replacement, or sets them adrift.
    pub(super) fn rescue_cursors(&mut self, id: Id, replacement: Option<Id>) {
        for position in self.cursors.iter_mut().filter(|at| at.entry == Some(id)) {
            position.entry = replacement.or_else(|| self.keys.step(Some(id), Side::Right));
            position.adrift |= replacement.is_none();
        }
    }

    fn start_of(&self, low: Option<&[u8]>) -> Option<Id> {
        match low {
            Some(low) => self.lower_bound(low),
            None => self.keys.step(None, Side::Right),
        }
    }

    #[doc(alias = "is_backwards")]
    fn check_range(&self, low: Option<&[u8]>, high: Option<&[u8]>) -> Result<()> {
        match low.zip(high) {
            Some((low, high)) if self.options.order.compare(low, high).is_gt() => {
                Err(Error::BadRange)
            }
            _ => Ok(()),
        }
    }
}
