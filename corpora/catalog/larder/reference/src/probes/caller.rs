//! A caller that holds entries and cursors of one cache and makes drawn calls on it, from within
//! its callbacks too.

use std::cmp::Ordering;
use std::ops::ControlFlow;

use te_probe::Probe;

use super::draws::{
    draw_bool, draw_collation, draw_item, draw_key, draw_size, draw_u32, emit_item, emit_stats,
    emit_status,
};
use crate::collate::Order;
use crate::larder::{Cursor, Handle, Item, Larder, Listener, Mode, Options, Reason};
use crate::slab::Id;
use crate::tree::Side;

const HANDS: usize = 4;
const CURSORS: usize = 3;

const GET: i64 = 0;
const REMOVE: i64 = 1;
const TICK: i64 = 2;
const SWEEP: i64 = 3;
const RESIZE: i64 = 4;
const RELEASE: i64 = 5;
const SHARE: i64 = 6;
const INSPECT: i64 = 7;
const RECHARGE: i64 = 8;
const PUT_BACK: i64 = 9;
const MEASURE: i64 = 10;
const VISIT: i64 = 11;
const REOPEN: i64 = 12;
const SEEK: i64 = 13;
const JUMP: i64 = 14;
const FORWARD: i64 = 15;
const BACKWARD: i64 = 16;
const GRAB: i64 = 17;
const REMOVE_AT: i64 = 18;
const PUT: i64 = 19;
const LAST_CALL: i64 = PUT + 5;

const IGNORE: i64 = 0;
const KEEP: i64 = 1;
const CALL: i64 = 2;
const KEEP_AND_CALL: i64 = 3;

/// The most that each draw may be.
#[derive(Clone, Copy)]
pub struct Limits {
    pub last_key: usize,
    pub charge: u32,
    pub capacity: u32,
    pub ttl: u32,
}

pub struct Caller<'p> {
    pub p: &'p mut Probe,
    limits: Limits,
    listens: bool,
    reactions: i64,
    hands: [Option<Handle>; HANDS],
    cursors: [Option<Cursor>; CURSORS],
}

pub type Cache<'p> = Larder<Caller<'p>>;

impl Caller<'_> {
    fn draw_hand(&mut self) -> usize {
        draw_size(self.p, "hand", 0, HANDS - 1)
    }

    fn draw_key(&mut self) -> Vec<u8> {
        draw_key(self.p, self.limits.last_key)
    }

    fn draw_count(&mut self, name: &str) -> usize {
        draw_size(self.p, name, 0, self.limits.last_key + 1)
    }

    fn draw_bound(&mut self) -> Option<Vec<u8>> {
        let bounded = self.p.draw_int("bounded", 0, 2) != 0;
        bounded
            .then(|| self.draw_key())
            .filter(|key| !key.is_empty())
    }
}

impl Listener for Caller<'_> {
    fn on_leave(cache: &mut Larder<Self>, entry: Id, reason: Reason) {
        if cache.listener.listens {
            cache.listener.p.emit_int("reason", reason as i64);
            react(cache, entry);
        }
    }
}

/// Falling, by this many last bytes read backwards.
struct Tails(usize);

impl Order for Tails {
    fn compare(&self, a: &[u8], b: &[u8]) -> Ordering {
        b.iter().rev().take(self.0).cmp(a.iter().rev().take(self.0))
    }

    fn hash(&self, key: &[u8]) -> u32 {
        u32::from(key[key.len() - 1] & 15) * 0x1111_1111
    }
}

pub fn open(p: &mut Probe, limits: Limits, slots: usize) -> Option<Cache<'_>> {
    let capacity = draw_u32(p, "capacity", limits.capacity);
    let hot_percent = draw_u32(p, "hot_percent", 101);
    let listens = p.draw_int("listens", 0, 7) != 0;
    let reactions = p.draw_int("reactions", 0, 40);
    let order: Box<dyn Order> = match p.draw_int("own_order", 0, 3) {
        3 => Box::new(Tails(draw_size(p, "tail", 1, 3))),
        _ => Box::new(draw_collation(p)),
    };

    let options = Options {
        capacity,
        hot_percent,
        slots,
        order,
    };
    emit_status(p, "open", options.check())?;
    let caller = Caller {
        p,
        limits,
        listens,
        reactions,
        hands: Default::default(),
        cursors: Default::default(),
    };
    let mut cache = Larder::new(options, caller).expect("the options were checked");
    cache.listener.cursors = std::array::from_fn(|_| Some(cache.open_cursor()));
    Some(cache)
}

pub fn close(mut cache: Cache) {
    cache.listener.reactions = 0;
    for hand in 0..HANDS {
        fill_hand(&mut cache, hand, None);
    }
    for cursor in std::mem::take(&mut cache.listener.cursors)
        .into_iter()
        .flatten()
    {
        cache.close_cursor(cursor);
    }
    visit(&mut cache, None, None, i64::MAX);
    cache.resize(0);
    let stats = cache.stats();
    emit_stats(cache.listener.p, stats);
}

pub fn make_call(cache: &mut Cache) {
    let caller = &mut cache.listener;
    let limits = caller.limits;
    match caller.p.draw_int("call", GET, LAST_CALL) {
        GET => get(cache),
        REMOVE => {
            let key = caller.draw_key();
            remove(cache, &key);
        }
        TICK => tick(cache),
        SWEEP => sweep(cache),
        RESIZE => {
            let capacity = draw_u32(caller.p, "capacity", limits.capacity);
            cache.resize(capacity);
        }
        call @ RELEASE..=PUT_BACK => call_on_hand(cache, call),
        call @ (MEASURE | VISIT) => call_on_range(cache, call),
        call @ REOPEN..=REMOVE_AT => call_on_cursor(cache, call),
        _ => {
            let key = caller.draw_key();
            let item = draw_item(caller.p, key, limits.charge, limits.ttl);
            put(cache, item);
        }
    }
    let stats = cache.stats();
    emit_stats(cache.listener.p, stats);
}

pub fn tick(cache: &mut Cache) {
    let ticks = draw_u32(cache.listener.p, "ticks", cache.listener.limits.ttl);
    cache.tick(ticks);
}

pub fn sweep(cache: &mut Cache) {
    let budget = cache.listener.draw_count("budget");
    let swept = cache.sweep(budget);
    cache.listener.p.emit_int("swept", swept as i64);
}

fn emit_entry(cache: &mut Cache, entry: Id) {
    let item = cache.read(entry).clone();
    emit_item(cache.listener.p, &item);
}

fn fill_hand(cache: &mut Cache, hand: usize, handle: Option<Handle>) {
    if let Some(old) = std::mem::replace(&mut cache.listener.hands[hand], handle) {
        cache.release(old);
    }
}

fn hold(cache: &mut Cache, handle: Handle) {
    let hand = cache.listener.draw_hand();
    fill_hand(cache, hand, Some(handle));
}

fn retain(cache: &mut Cache, entry: Id) {
    let handle = cache.retain(entry);
    hold(cache, handle);
}

fn react(cache: &mut Cache, entry: Id) {
    emit_entry(cache, entry);
    if cache.listener.reactions == 0 {
        return;
    }
    let reaction = cache.listener.p.draw_int("reaction", IGNORE, KEEP_AND_CALL);
    if reaction != IGNORE {
        cache.listener.reactions -= 1;
    }
    if matches!(reaction, KEEP | KEEP_AND_CALL) {
        retain(cache, entry);
    }
    if matches!(reaction, CALL | KEEP_AND_CALL) {
        make_call(cache);
    }
}

fn put(cache: &mut Cache, item: Item) {
    let p = &mut *cache.listener.p;
    let mode = [Mode::Set, Mode::Add, Mode::Update][draw_size(p, "mode", 0, 2)];
    let result = match p.draw_int("keep", 0, 3) {
        3 => cache.put_and_hold(item, mode).map(Some),
        _ => cache.put(item, mode).map(|()| None),
    };
    if let Some(handle) = emit_status(cache.listener.p, "put", result).flatten() {
        hold(cache, handle);
    }
}

fn get(cache: &mut Cache) {
    let key = cache.listener.draw_key();
    let result = if draw_bool(cache.listener.p, "keep") {
        cache.get(&key).map(Some)
    } else {
        cache.touch(&key).map(|()| None)
    };
    if let Some(handle) = emit_status(cache.listener.p, "get", result).flatten() {
        emit_entry(cache, handle.id());
        hold(cache, handle);
    }
}

fn remove(cache: &mut Cache, key: &[u8]) {
    let result = cache.remove(key);
    emit_status(cache.listener.p, "remove", result);
}

fn visit(cache: &mut Cache, low: Option<&[u8]>, high: Option<&[u8]>, mut left: i64) {
    let result = cache.visit(low, high, |cache, entry| {
        react(cache, entry);
        left -= 1;
        if left > 0 {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    });
    emit_status(cache.listener.p, "visit", result);
}

fn call_on_hand(cache: &mut Cache, call: i64) {
    let hand = cache.listener.draw_hand();
    let Some(entry) = cache.listener.hands[hand].as_ref().map(Handle::id) else {
        return;
    };
    match call {
        RELEASE => fill_hand(cache, hand, None),
        SHARE => retain(cache, entry),
        INSPECT => {
            emit_entry(cache, entry);
            let result = cache.rank(entry);
            if let Some(rank) = emit_status(cache.listener.p, "rank_status", result) {
                cache.listener.p.emit_int("rank", rank as i64);
            }
        }
        RECHARGE => {
            let charge = draw_u32(cache.listener.p, "charge", cache.listener.limits.charge);
            let result = cache.recharge(entry, charge);
            emit_status(cache.listener.p, "recharge", result);
        }
        _ => put(cache, cache.read(entry).clone()),
    }
}

fn call_on_range(cache: &mut Cache, call: i64) {
    let low = cache.listener.draw_bound();
    let high = cache.listener.draw_bound();
    if call == VISIT {
        let visits = cache.listener.p.draw_int("visits", 1, 12);
        return visit(cache, low.as_deref(), high.as_deref(), visits);
    }
    let result = cache.measure(low.as_deref(), high.as_deref());
    let p = &mut *cache.listener.p;
    if let Some(sum) = emit_status(p, "measure", result) {
        p.emit_int("range_count", sum.count as i64);
        p.emit_int("range_charge", sum.charge as i64);
    }
}

fn call_on_cursor(cache: &mut Cache, call: i64) {
    let index = draw_size(cache.listener.p, "cursor", 0, CURSORS - 1);
    let mut cursor = cache.listener.cursors[index]
        .take()
        .expect("moving a cursor never calls back");
    match call {
        REOPEN => {
            cache.close_cursor(cursor);
            cursor = cache.open_cursor();
        }
        SEEK => {
            let low = cache.listener.draw_bound();
            cache.seek(&cursor, low.as_deref());
        }
        JUMP => {
            let rank = cache.listener.draw_count("rank");
            cache.jump(&cursor, rank);
        }
        FORWARD => cache.step(&cursor, Side::Right),
        BACKWARD => cache.step(&cursor, Side::Left),
        _ => {}
    }
    let entry = cache.entry_at(&cursor);
    cache.listener.cursors[index] = Some(cursor);

    cache
        .listener
        .p
        .emit_int("on_entry", entry.is_some().into());
    let Some(entry) = entry else {
        return;
    };
    emit_entry(cache, entry);
    match call {
        GRAB => retain(cache, entry),
        REMOVE_AT => remove(cache, &cache.read(entry).key.clone()),
        _ => {}
    }
}
