//! The cache.
//!
//! An entry starts cold, and a hit makes it hot. The oldest hot entries cool again while the hot
//! ones exceed their share of the capacity. While all exceed the capacity, the oldest that nobody
//! holds is evicted, cold before hot. An entry that has outlived its ttl stays, and counts, until a
//! put, get, remove or sweep comes upon it.

mod cursor;

use std::collections::VecDeque;

pub use cursor::Cursor;
use cursor::Position;

use crate::collate::Order;
use crate::list::List;
use crate::slab::{Id, Slab};
use crate::table::Table;
use crate::tree::Tree;

pub const MAX_KEY: usize = 24;

/// The discriminants are the C library's status codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Error {
    BadOptions = 1,
    BadKey,
    BadRange,
    TooBig,
    Exists,
    Missing,
    NoSlot,
    Gone,
    Stopped,
}

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    Evicted,
    Expired,
    Replaced,
    Removed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Set,
    Add,
    Update,
}

#[derive(Clone, Debug)]
pub struct Item {
    /// From 1 to [`MAX_KEY`] bytes.
    pub key: Vec<u8>,
    pub value: Vec<u8>,
    /// Its part of the capacity.
    pub charge: u32,
    /// How many ticks it lives, or 0 for ever.
    pub ttl: u32,
}

pub struct Options {
    pub capacity: u32,
    pub hot_percent: u32,
    /// At least 1. An entry has one until it has left, been reported and lost its last holder.
    pub slots: usize,
    pub order: Box<dyn Order>,
}

impl Options {
    pub fn check(&self) -> Result<()> {
        if self.slots == 0 || self.hot_percent > 100 {
            return Err(Error::BadOptions);
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Stats {
    pub count: usize,
    pub slots: usize,
    pub charge: u64,
    pub hot_charge: u64,
    pub hits: u64,
    pub misses: u64,
}

/// The cache owns its listener, so that a callback can reach both through one borrow.
pub trait Listener: Sized {
    /// Told of each entry that left, in order, just before the call that caused it returns. It may
    /// retain the entry and call anything. It never nests: what leaves meanwhile waits its turn.
    fn on_leave(cache: &mut Larder<Self>, entry: Id, reason: Reason);
}

impl Listener for () {
    fn on_leave(_: &mut Larder<Self>, _: Id, _: Reason) {}
}

/// Keeps an entry from eviction, and readable even if it leaves in another way.
#[derive(Debug)]
#[must_use = "the entry keeps its slot until this is released"]
pub struct Handle(Id);

impl Handle {
    pub fn id(&self) -> Id {
        self.0
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shelf {
    Cold,
    Hot,
}

struct Entry {
    item: Item,
    /// `None` once it has left.
    shelf: Option<Shelf>,
    /// One is the cache's own, until the listener has been told.
    refs: usize,
    born: u64,
}

pub struct Larder<L = ()> {
    pub listener: L,
    options: Options,
    entries: Slab<Entry>,
    hashes: Table,
    keys: Tree,
    shelves: [List; 2],
    leaving: VecDeque<(Id, Reason)>,
    cursors: Slab<Position>,
    now: u64,
    hot_charge: u64,
    hits: u64,
    misses: u64,
    sweep_from: u32,
    reporting: bool,
}

impl<L: Listener> Larder<L> {
    #[doc(alias = "larder_open")]
    pub fn new(options: Options, listener: L) -> Result<Self> {
        options.check()?;
        Ok(Self {
            listener,
            entries: Slab::new(options.slots),
            options,
            hashes: Table::default(),
            keys: Tree::default(),
            shelves: Default::default(),
            leaving: VecDeque::new(),
            cursors: Slab::new(usize::MAX),
            now: 0,
            hot_charge: 0,
            hits: 0,
            misses: 0,
            sweep_from: 0,
            reporting: false,
        })
    }

    #[doc(alias = "larder_resize")]
    pub fn resize(&mut self, capacity: u32) {
        self.options.capacity = capacity;
        self.settle();
    }

    #[doc(alias = "larder_tick")]
    pub fn tick(&mut self, ticks: u32) {
        self.now += u64::from(ticks);
    }

    #[doc(alias = "larder_get_stats")]
    pub fn stats(&self) -> Stats {
        let all = self.keys.sum();
        Stats {
            count: all.count,
            slots: self.entries.used(),
            charge: all.charge,
            hot_charge: self.hot_charge,
            hits: self.hits,
            misses: self.misses,
        }
    }

    /// The new entry takes a slot even to replace another, and is hot if that one was.
    #[doc(alias = "larder_put")]
    pub fn put(&mut self, item: Item, mode: Mode) -> Result<()> {
        self.check_charge(item.charge)?;
        self.settled(|cache| cache.insert(item, mode).map(drop))
    }

    /// As `put`, but the entry is held before anything is evicted.
    pub fn put_and_hold(&mut self, item: Item, mode: Mode) -> Result<Handle> {
        self.check_charge(item.charge)?;
        self.settled(|cache| cache.insert(item, mode).map(|id| cache.retain(id)))
    }

    #[doc(alias = "larder_get")]
    pub fn get(&mut self, key: &[u8]) -> Result<Handle> {
        self.settled(|cache| cache.hit(key).map(|id| cache.retain(id)))
    }

    /// As `get`, without holding the entry.
    pub fn touch(&mut self, key: &[u8]) -> Result<()> {
        self.settled(|cache| cache.hit(key).map(drop))
    }

    #[doc(alias = "larder_remove")]
    pub fn remove(&mut self, key: &[u8]) -> Result<()> {
        self.settled(|cache| {
            let id = cache.look_up(key)?.ok_or(Error::Missing)?;
            cache.retire(id, Reason::Removed, None);
            Ok(())
        })
    }

    /// Expires what is due among the next `budget` distinct hashes, and returns how many. It stops
    /// after the highest, and the next sweep starts again from the lowest.
    #[doc(alias = "larder_sweep")]
    pub fn sweep(&mut self, mut budget: usize) -> usize {
        let mut expired = 0;
        let mut next = self.hashes.first_from(self.sweep_from.into());
        while let Some(id) = next.filter(|_| budget > 0) {
            next = self.hashes.after(id);
            if next.is_some_and(|next| self.hashes.hash_of(next) != self.hashes.hash_of(id)) {
                budget -= 1;
            }
            expired += usize::from(self.expire_if_due(id));
        }
        self.sweep_from = next.map_or(0, |id| self.hashes.hash_of(id));
        self.settle();
        expired
    }

    #[doc(alias = "larder_retain")]
    pub fn retain(&mut self, id: Id) -> Handle {
        self.entries[id].refs += 1;
        Handle(id)
    }

    #[doc(alias = "larder_release")]
    pub fn release(&mut self, handle: Handle) {
        self.unref(handle.0);
        self.settle();
    }

    #[doc(alias = "larder_read")]
    pub fn read(&self, id: Id) -> &Item {
        &self.entries[id].item
    }

    #[doc(alias = "larder_recharge")]
    pub fn recharge(&mut self, id: Id, charge: u32) -> Result<()> {
        let shelf = self.entries[id].shelf.ok_or(Error::Gone)?;
        self.check_charge(charge)?;
        let old = std::mem::replace(&mut self.entries[id].item.charge, charge);
        if shelf == Shelf::Hot {
            self.hot_charge = self.hot_charge - u64::from(old) + u64::from(charge);
        }
        self.keys.recharge(id, charge);
        self.settle();
        Ok(())
    }

    #[doc(alias = "larder_rank")]
    pub fn rank(&self, id: Id) -> Result<usize> {
        self.entries[id].shelf.ok_or(Error::Gone)?;
        Ok(self.keys.sum_before(Some(id)).count)
    }

    fn check_charge(&self, charge: u32) -> Result<()> {
        if charge > self.options.capacity {
            return Err(Error::TooBig);
        }
        Ok(())
    }

    fn insert(&mut self, item: Item, mode: Mode) -> Result<Id> {
        let old = match (self.look_up(&item.key)?, mode) {
            (Some(_), Mode::Add) => return Err(Error::Exists),
            (None, Mode::Update) => return Err(Error::Missing),
            (old, _) => old,
        };
        let hash = self.options.order.hash(&item.key);
        let next = self.lower_bound(&item.key);
        let charge = item.charge;
        let entry = Entry {
            item,
            shelf: None,
            refs: 1,
            born: self.now,
        };
        let id = self.entries.insert(entry).ok_or(Error::NoSlot)?;

        self.hashes.insert(id, hash);
        self.keys.insert_before(next, id, charge);
        let inherited = old.and_then(|old| self.entries[old].shelf);
        self.shelve(id, inherited.unwrap_or(Shelf::Cold));
        if let Some(old) = old {
            self.retire(old, Reason::Replaced, Some(id));
        }
        Ok(id)
    }

    fn hit(&mut self, key: &[u8]) -> Result<Id> {
        let Some(id) = self.look_up(key)? else {
            self.misses += 1;
            return Err(Error::Missing);
        };
        self.hits += 1;
        self.shelve(id, Shelf::Hot);
        Ok(id)
    }

    #[doc(alias = "has_key")]
    fn look_up(&mut self, key: &[u8]) -> Result<Option<Id>> {
        if !(1..=MAX_KEY).contains(&key.len()) {
            return Err(Error::BadKey);
        }
        let hash = self.options.order.hash(key);
        let found = self
            .hashes
            .find(hash, |id| self.compare_entry(id, key).is_eq());
        Ok(found.filter(|&id| !self.expire_if_due(id)))
    }

    fn expire_if_due(&mut self, id: Id) -> bool {
        let Entry { item, born, .. } = &self.entries[id];
        let due = item.ttl != 0 && self.now - born >= item.ttl.into();
        if due {
            self.retire(id, Reason::Expired, None);
        }
        due
    }

    /// Makes an entry the newest on that shelf, wherever it was.
    #[doc(alias = "reshelve")]
    fn shelve(&mut self, id: Id, shelf: Shelf) {
        self.unshelve(id);
        self.entries[id].shelf = Some(shelf);
        self.shelves[shelf as usize].append(id);
        if shelf == Shelf::Hot {
            self.hot_charge += u64::from(self.read(id).charge);
        }
    }

    fn unshelve(&mut self, id: Id) {
        let Some(shelf) = self.entries[id].shelf.take() else {
            return;
        };
        self.shelves[shelf as usize].unlink(id);
        if shelf == Shelf::Hot {
            self.hot_charge -= u64::from(self.read(id).charge);
        }
    }

    fn retire(&mut self, id: Id, reason: Reason, replacement: Option<Id>) {
        self.rescue_cursors(id, replacement);
        self.hashes.remove(id);
        self.keys.remove(id);
        self.unshelve(id);
        self.leaving.push_back((id, reason));
    }

    fn unref(&mut self, id: Id) {
        self.entries[id].refs -= 1;
        if self.entries[id].refs == 0 {
            self.entries.remove(id);
        }
    }

    fn evict_from(&mut self, shelf: Shelf) {
        let capacity = u64::from(self.options.capacity);
        let mut next = self.shelves[shelf as usize].oldest();
        while let Some(id) = next.filter(|_| self.keys.sum().charge > capacity) {
            next = self.shelves[shelf as usize].after(id);
            if self.entries[id].refs == 1 {
                self.retire(id, Reason::Evicted, None);
            }
        }
    }

    /// Settles after a change, even one that fails: it may have expired an entry on its way.
    fn settled<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        let result = change(self);
        self.settle();
        result
    }

    /// Ends every call that changes the cache. Only here is the listener called.
    fn settle(&mut self) {
        let hot_limit =
            u64::from(self.options.capacity) * u64::from(self.options.hot_percent) / 100;
        while self.hot_charge > hot_limit {
            let oldest = self.shelves[Shelf::Hot as usize].oldest();
            self.shelve(oldest.expect("a hot entry has that charge"), Shelf::Cold);
        }
        self.evict_from(Shelf::Cold);
        self.evict_from(Shelf::Hot);

        if self.reporting {
            return;
        }
        self.reporting = true;
        while let Some((id, reason)) = self.leaving.pop_front() {
            L::on_leave(self, id, reason);
            self.unref(id);
        }
        self.reporting = false;
    }
}
