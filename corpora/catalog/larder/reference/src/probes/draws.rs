//! Draws and emits that several probes share.

use te_probe::Probe;

use crate::collate::Collation;
use crate::larder::{Item, MAX_KEY, Result, Stats};

pub fn draw_bool(p: &mut Probe, name: &str) -> bool {
    p.draw_int(name, 0, 1) == 1
}

pub fn draw_u32(p: &mut Probe, name: &str, max: u32) -> u32 {
    p.draw_int(name, 0, max.into()) as u32
}

pub fn draw_size(p: &mut Probe, name: &str, min: usize, max: usize) -> usize {
    p.draw_int(name, min as i64, max as i64) as usize
}

pub fn draw_collation(p: &mut Probe) -> Collation {
    Collation {
        fold_case: draw_bool(p, "fold_case"),
        numeric: draw_bool(p, "numeric"),
        seed: draw_u32(p, "seed", u32::MAX),
    }
}

pub fn numbered_key(prefix: &str, number: usize) -> Vec<u8> {
    format!("{prefix}{number}").into_bytes()
}

pub fn draw_key(p: &mut Probe, last_key: usize) -> Vec<u8> {
    let prefix = match p.draw_int("spelling", 0, 9) {
        9 => return p.draw_bytes("key", MAX_KEY + 1),
        8 => "K",
        7 => "k0",
        _ => "k",
    };
    numbered_key(prefix, draw_size(p, "key_number", 0, last_key))
}

pub fn draw_item(p: &mut Probe, key: Vec<u8>, max_charge: u32, max_ttl: u32) -> Item {
    Item {
        key,
        value: p.draw_bytes("value", 48),
        charge: draw_u32(p, "charge", max_charge),
        ttl: draw_u32(p, "ttl", max_ttl),
    }
}

pub fn emit_status<T>(p: &mut Probe, name: &str, result: Result<T>) -> Option<T> {
    p.emit_int(name, result.as_ref().err().map_or(0, |&error| error as i64));
    result.ok()
}

pub fn emit_item(p: &mut Probe, item: &Item) {
    p.emit_bytes("key", &item.key);
    p.emit_bytes("value", &item.value);
    p.emit_int("charge", item.charge.into());
    p.emit_int("ttl", item.ttl.into());
}

pub fn emit_stats(p: &mut Probe, stats: Stats) {
    p.emit_int("count", stats.count as i64);
    p.emit_int("slots", stats.slots as i64);
    p.emit_int("total_charge", stats.charge as i64);
    p.emit_int("hot_charge", stats.hot_charge as i64);
    p.emit_int("hits", stats.hits as i64);
    p.emit_int("misses", stats.misses as i64);
}
