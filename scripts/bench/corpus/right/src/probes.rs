use crate::work;
use te_probe::Probe;

pub fn trivial(p: &mut Probe) {
    let input = p.draw_bytes("in", 63);
    p.emit_int("hash", work::trivial(&input) as i64);
}

pub fn busy(p: &mut Probe) {
    let input = p.draw_bytes("in", 63);
    p.emit_int("hash", work::busy(&input) as i64);
}
