use te_probe::Probe;

use crate::buffer::{Reader, put_u32, put_varint};
use crate::checksum::Checksum;
use crate::filter::{Filter, MAX_STRIDE};
use crate::lz::{MAX_BLOCK, MAX_LEVEL, Token};
use crate::range::{BitModel, ByteModel, Decoder, Encoder, MAX_NUMBER, NumberModel};
use crate::status::Result;
use crate::wringer::{
    self, MAX_BLOCK_BITS, MAX_WINDOW_BITS, MIN_BLOCK_BITS, MIN_WINDOW_BITS, Options,
};

const MAX_DATA: usize = 70000;

pub fn buffer(p: &mut Probe) {
    let input = p.draw_bytes("in", 12);
    let number = p.draw_int("number", 0, u32::MAX.into()) as u32;

    let mut written = Vec::new();
    put_varint(&mut written, number);
    put_u32(&mut written, number);
    written.extend_from_slice(&input);
    p.emit_bytes("written", &written);

    let mut reader = Reader::new(&input);
    let Some(value) = emit_status(p, "varint_status", reader.varint()) else {
        return;
    };
    p.emit_int("varint", value.into());
    if let Some(value) = emit_status(p, "u32_status", reader.u32()) {
        p.emit_int("u32", value.into());
    }
}

pub fn checksum(p: &mut Probe) {
    let first = p.draw_bytes("first", 1024);
    let second = p.draw_bytes("second", 64);

    let mut sum = Checksum::new();
    sum.update(&first);
    p.emit_int("after_first", sum.value().into());
    sum.update(&second);
    p.emit_int("after_second", sum.value().into());
}

pub fn filter(p: &mut Probe) {
    let data = p.draw_bytes("data", 1024);
    let filter = draw_filter(p);
    let stride = draw_size(p, "stride", 1, MAX_STRIDE);
    p.emit_bytes("applied", &filter.apply(&data, stride));
    p.emit_bytes("undone", &filter.undo(&data, stride));
}

pub fn lz(p: &mut Probe) {
    let data = p.draw_bytes("data", MAX_BLOCK);
    let level = draw_size(p, "level", 1, MAX_LEVEL);
    let window = draw_window(p);
    if data.is_empty() {
        return p.skip();
    }

    for token in crate::lz::parse(&data, level, window) {
        match token {
            Token::Literal => p.emit_int("distance", 0),
            Token::Match(found) => {
                p.emit_int("distance", found.distance as i64);
                p.emit_int("length", found.length as i64);
            }
        }
    }
}

#[derive(Default)]
struct Models {
    bit: BitModel,
    byte: ByteModel,
    number: NumberModel,
}

pub fn range(p: &mut Probe) {
    let data = p.draw_bytes("data", 512);
    let rounds = p.draw_int("rounds", 0, 12);

    let mut models = Models::default();
    let mut encoder = Encoder::new();
    for _ in 0..rounds {
        let bit = draw_bool(p, "bit");
        let number = draw_size(p, "number", 0, MAX_NUMBER);
        encoder.bit(&mut models.bit, bit);
        encoder.number(&mut models.number, number);
    }
    for &byte in &data {
        encoder.byte(&mut models.byte, byte);
    }
    p.emit_bytes("encoded", &encoder.finish());

    let mut models = Models::default();
    let mut decoder = Decoder::new(&data);
    for _ in 0..rounds {
        p.emit_int("bit", decoder.bit(&mut models.bit).into());
        p.emit_int("number", decoder.number(&mut models.number) as i64);
        p.emit_int("byte", decoder.byte(&mut models.byte).into());
        p.emit_int("at_end", decoder.at_end().into());
    }
}

pub fn block(p: &mut Probe) {
    let data = p.draw_bytes("data", 2048);
    let level = draw_size(p, "level", 1, MAX_LEVEL);
    let mut window = draw_window(p);
    if data.is_empty() {
        return p.skip();
    }

    let mut payload = crate::block::pack(&data, level, window);
    p.emit_bytes("payload", &payload);

    if draw_bool(p, "flip") {
        draw_flip(p, &mut payload);
    }
    if draw_bool(p, "new_window") {
        window = draw_window(p);
    }
    let unpacked = crate::block::unpack(&payload, window, data.len());
    if let Some(out) = emit_status(p, "status", unpacked) {
        p.emit_bytes("out", &out);
    }
}

pub fn compress(p: &mut Probe) {
    let data = p.draw_bytes("data", MAX_DATA);
    let slack = p.draw_int("slack_if_5", 0, 9) == 5;
    let options = draw_options(p, slack.into());
    if let Some(frame) = emit_status(p, "status", wringer::compress(&data, options)) {
        p.emit_bytes("frame", &frame);
    }
}

pub fn decompress(p: &mut Probe) {
    const INTACT: i64 = 0;
    const TIGHT_LIMIT: i64 = 1;
    const TRUNCATE: i64 = 2;
    const NEW_TAIL: i64 = 3;
    const NEW_BLOCKS: i64 = 4;
    const RAW: i64 = 5;
    const FLIP_TWICE: i64 = 6;
    const FLIP: i64 = 7;
    const HEADER_SIZE: usize = 5;

    let data = p.draw_bytes("data", MAX_DATA);
    let options = draw_options(p, 0);
    let mut frame = wringer::compress(&data, options).expect("the options are in range");

    let mut limit = 2 * MAX_DATA;
    let harm = p.draw_int("harm", INTACT, FLIP);
    match harm {
        TIGHT_LIMIT => limit = draw_size(p, "limit", 0, data.len()),
        TRUNCATE | NEW_TAIL => frame.truncate(draw_size(p, "keep", 0, frame.len())),
        NEW_BLOCKS => frame.truncate(HEADER_SIZE),
        RAW => frame.clear(),
        FLIP | FLIP_TWICE => draw_flip(p, &mut frame),
        _ => {}
    }
    match harm {
        NEW_TAIL | NEW_BLOCKS | RAW => frame.extend(p.draw_bytes("tail", 64)),
        FLIP_TWICE => draw_flip(p, &mut frame),
        _ => {}
    }

    let mut out = Vec::new();
    emit_status(p, "status", wringer::decompress(&frame, limit, &mut out));
    p.emit_bytes("out", &out);
}

fn emit_status<T>(p: &mut Probe, name: &str, result: Result<T>) -> Option<T> {
    p.emit_int(name, result.as_ref().err().map_or(0, |&error| error as i64));
    result.ok()
}

fn draw_bool(p: &mut Probe, name: &str) -> bool {
    p.draw_int(name, 0, 1) == 1
}

fn draw_size(p: &mut Probe, name: &str, min: usize, max: usize) -> usize {
    p.draw_int(name, min as i64, max as i64) as usize
}

fn draw_u8(p: &mut Probe, name: &str, min: u8, max: u8) -> u8 {
    p.draw_int(name, min.into(), max.into()) as u8
}

fn draw_filter(p: &mut Probe) -> Filter {
    Filter::ALL[draw_size(p, "filter", 0, Filter::ALL.len() - 1)]
}

fn draw_options(p: &mut Probe, slack: u8) -> Options {
    let extra = usize::from(slack);
    Options {
        level: draw_size(p, "level", 0, MAX_LEVEL + extra),
        filter: draw_filter(p),
        stride: draw_size(p, "stride", 1 - extra, MAX_STRIDE + extra),
        window_bits: draw_u8(
            p,
            "window_bits",
            MIN_WINDOW_BITS - slack,
            MAX_WINDOW_BITS + slack,
        ),
        block_bits: draw_u8(
            p,
            "block_bits",
            MIN_BLOCK_BITS - slack,
            MAX_BLOCK_BITS + slack,
        ),
        checksums: draw_bool(p, "checksums"),
    }
}

fn draw_window(p: &mut Probe) -> usize {
    1 << draw_u8(p, "window_bits", MIN_WINDOW_BITS, MAX_WINDOW_BITS)
}

fn draw_flip(p: &mut Probe, bytes: &mut [u8]) {
    let at = draw_size(p, "flip_at", 0, bytes.len() - 1);
    bytes[at] ^= draw_u8(p, "flip_bits", 1, 255);
}
