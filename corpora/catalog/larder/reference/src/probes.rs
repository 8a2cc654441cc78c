mod caller;
mod draws;

use std::iter::successors;

use te_probe::Probe;

use crate::collate::Order;
use crate::larder::{Error, Larder, Listener, Mode, Options, Reason};
use crate::list::List;
use crate::slab::{Id, Slab};
use crate::table::Table;
use crate::tree::{Side, Tree};
use caller::{Cache, Limits};
use draws::{
    draw_bool, draw_collation, draw_item, draw_key, draw_size, draw_u32, emit_item, emit_stats,
    emit_status, numbered_key,
};

fn emit_id(p: &mut Probe, name: &str, id: Option<Id>) {
    p.emit_int(name, id.map_or(-1, |id| id.0 as i64));
}

pub fn list(p: &mut Probe) {
    const ITEMS: usize = 8;
    let mut lists: [List; 2] = Default::default();
    let mut homes: [Option<usize>; ITEMS] = [None; ITEMS];

    for _ in 0..p.draw_int("moves", 0, 24) {
        let id = Id(draw_size(p, "item", 0, ITEMS - 1));
        let to = usize::try_from(p.draw_int("to", -1, 1)).ok();
        if let Some(from) = std::mem::replace(&mut homes[id.0], to) {
            lists[from].unlink(id);
        }
        if let Some(to) = to {
            lists[to].append(id);
        }
    }

    for list in &lists {
        emit_id(p, "oldest", list.oldest());
        for id in successors(list.oldest(), |&id| list.after(id)) {
            emit_id(p, "item", Some(id));
        }
    }
}

pub fn slab(p: &mut Probe) {
    const OBJECTS: usize = 40;
    let mut objects = [None; OBJECTS];
    let mut pool = Slab::new(draw_size(p, "limit", 0, OBJECTS));

    for call in (1..=p.draw_int("calls", 0, 100)).rev() {
        let object = &mut objects[draw_size(p, "object", 0, OBJECTS - 1)];
        if let Some(id) = object.take() {
            p.emit_int("content", pool.remove(id));
        } else {
            *object = pool.insert(call);
            p.emit_int("taken", object.is_some().into());
        }
        p.emit_int("used", pool.used() as i64);
    }
}

pub fn table(p: &mut Probe) {
    const NODES: usize = 64;
    const INSERT: i64 = 0;
    const REMOVE: i64 = 1;
    const FIND: i64 = 2;
    const FROM: i64 = 3;
    let mut table = Table::default();
    let mut present = [false; NODES];
    let shift = draw_u32(p, "shift", 31);

    for _ in 0..p.draw_int("calls", 0, 150) {
        let call = p.draw_int("call", INSERT, FROM);
        let id = Id(draw_size(p, "node", 0, NODES - 1));
        let hash = draw_u32(p, "hash", u32::MAX >> shift) << shift;
        match (call, present[id.0]) {
            (INSERT, false) => table.insert(id, hash),
            (REMOVE, true) => table.remove(id),
            (FIND, _) => emit_id(p, "node", table.find(hash, |found| found >= id)),
            (FROM, _) => emit_id(p, "node", table.first_from(hash.into())),
            _ => {}
        }
        if call == INSERT || call == REMOVE {
            present[id.0] = call == INSERT;
        }
    }

    for id in successors(table.first_from(0), |&id| table.after(id)) {
        emit_id(p, "node", Some(id));
    }
}

pub fn tree(p: &mut Probe) {
    const NODES: usize = 48;
    const INSERT: i64 = 0;
    const REMOVE: i64 = 1;
    const RECHARGE: i64 = 2;
    const SELECT: i64 = 3;
    let mut tree = Tree::default();

    for _ in 0..p.draw_int("calls", 0, 100) {
        let call = p.draw_int("call", INSERT, SELECT);
        let id = Id(draw_size(p, "node", 0, NODES - 1));
        let charge = draw_u32(p, "charge", u32::MAX);
        let found = tree.seek(|other| other < id);
        let before = tree.sum_before(found);
        p.emit_int("count_before", before.count as i64);
        p.emit_int("charge_before", before.charge as i64);
        emit_id(p, "node", tree.step(found, Side::Left));
        emit_id(p, "node", tree.step(found, Side::Right));

        match (call, found) {
            (INSERT, _) if found != Some(id) => tree.insert_before(found, id, charge),
            (REMOVE, Some(found)) => tree.remove(found),
            (RECHARGE, Some(found)) => tree.recharge(found, charge),
            (SELECT, _) => emit_id(p, "node", tree.select(id.0)),
            _ => {}
        }
    }
}

pub fn collate(p: &mut Probe) {
    const MAX_PART: usize = 16;
    let rules = draw_collation(p);
    let start = p.draw_bytes("start", MAX_PART);
    let a = [start.clone(), p.draw_bytes("a", MAX_PART)].concat();
    let b = [start, p.draw_bytes("b", MAX_PART)].concat();
    p.emit_int("order", rules.compare(&a, &b) as i64);
    p.emit_int("hash", rules.hash(&a).into());
}

pub fn calls(p: &mut Probe) {
    let vast = p.draw_int("vast", 0, 7) == 7;
    let [charge, capacity, ttl] = if vast { [u32::MAX; 3] } else { [8, 120, 12] };
    let last_key = draw_size(p, "last_key", 0, 40);
    let slots = draw_size(p, "slots", 0, 64);
    let Some(mut cache) = caller::open(
        p,
        Limits {
            last_key,
            charge,
            capacity,
            ttl,
        },
        slots,
    ) else {
        return;
    };
    for _ in 0..cache.listener.p.draw_int("calls", 0, 300) {
        caller::make_call(&mut cache);
    }
    caller::close(cache);
}

const CROWD_KEYS: usize = 2000;
const CROWD: Limits = Limits {
    last_key: CROWD_KEYS - 1,
    charge: 4,
    capacity: 3 * CROWD_KEYS as u32,
    ttl: 6,
};
const PUT_RUN: i64 = 0;
const GET_RUN: i64 = 1;
const AGE_AND_SWEEP: i64 = 3;

fn call_on_run(cache: &mut Cache, round: i64) {
    let p = &mut *cache.listener.p;
    let first = draw_size(p, "first", 0, CROWD_KEYS - 1);
    let stride = draw_size(p, "stride", 1, CROWD_KEYS - 1);
    let length = draw_size(p, "length", 1, 600);
    let mut item = draw_item(p, Vec::new(), CROWD.charge, CROWD.ttl);
    for step in 0..length {
        item.key = numbered_key("k", (first + step * stride) % CROWD_KEYS);
        let (name, result) = match round {
            PUT_RUN => ("put", cache.put(item.clone(), Mode::Set)),
            GET_RUN => ("get", cache.touch(&item.key)),
            _ => ("remove", cache.remove(&item.key)),
        };
        emit_status(cache.listener.p, name, result);
    }
}

pub fn crowd(p: &mut Probe) {
    let slots = draw_size(p, "slots", CROWD_KEYS / 4, CROWD_KEYS);
    let Some(mut cache) = caller::open(p, CROWD, slots) else {
        return;
    };
    call_on_run(&mut cache, PUT_RUN);
    for _ in 0..cache.listener.p.draw_int("rounds", 0, 8) {
        for _ in 0..cache.listener.p.draw_int("calls", 0, 20) {
            caller::make_call(&mut cache);
        }
        match cache.listener.p.draw_int("round", PUT_RUN, AGE_AND_SWEEP) {
            AGE_AND_SWEEP => {
                caller::tick(&mut cache);
                caller::sweep(&mut cache);
            }
            round => call_on_run(&mut cache, round),
        }
    }
    caller::close(cache);
}

struct Spillway<'p> {
    p: &'p mut Probe,
    back: Larder,
}

impl Listener for Spillway<'_> {
    fn on_leave(front: &mut Larder<Self>, entry: Id, reason: Reason) {
        if reason == Reason::Evicted {
            let item = front.read(entry).clone();
            let Spillway { p, back } = &mut front.listener;
            emit_status(p, "spill", back.put(item, Mode::Set));
        }
    }
}

fn draw_tier(p: &mut Probe) -> Options {
    Options {
        order: Box::new(draw_collation(p)),
        capacity: draw_u32(p, "capacity", 30),
        hot_percent: draw_u32(p, "hot_percent", 100),
        slots: draw_size(p, "slots", 1, 20),
    }
}

fn fetch(front: &mut Larder<Spillway>, key: &[u8]) {
    let result = front.touch(key);
    emit_status(front.listener.p, "get", result);
    if result != Err(Error::Missing) {
        return;
    }
    let Ok(handle) = front.listener.back.get(key) else {
        return;
    };
    let item = front.listener.back.read(handle.id()).clone();
    let result = front.put(item, Mode::Add);
    let Spillway { p, back } = &mut front.listener;
    emit_status(p, "promote", result);
    emit_item(p, back.read(handle.id()));
    back.release(handle);
}

pub fn tiers(p: &mut Probe) {
    const LAST_KEY: usize = 15;
    const STORE: i64 = 0;
    const FETCH: i64 = 1;
    const AGE: i64 = 2;
    let back = Larder::new(draw_tier(p), ()).expect("the options are valid");
    let mut front = Larder::new(draw_tier(p), Spillway { p, back }).expect("the options are valid");

    for _ in 0..front.listener.p.draw_int("calls", 0, 80) {
        let p = &mut *front.listener.p;
        match p.draw_int("call", STORE, AGE) {
            STORE => {
                let key = draw_key(p, LAST_KEY);
                let item = draw_item(p, key, 8, 8);
                let result = front.put(item, Mode::Set);
                emit_status(front.listener.p, "put", result);
            }
            FETCH => {
                let key = draw_key(p, LAST_KEY);
                fetch(&mut front, &key);
            }
            _ if draw_bool(p, "front") => front.tick(1),
            _ => front.listener.back.tick(1),
        }
    }
    let stats = [front.stats(), front.listener.back.stats()];
    for stats in stats {
        emit_stats(p, stats);
    }
}
