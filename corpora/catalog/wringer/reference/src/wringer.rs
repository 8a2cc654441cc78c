//! Frames: a header, any number of blocks, and a zero byte. `wringer.h` gives the layout.

use crate::block;
use crate::buffer::{Reader, put_u32, put_varint};
use crate::checksum::Checksum;
use crate::filter::{Filter, MAX_STRIDE};
use crate::lz::MAX_LEVEL;
use crate::status::{Error, Result};

pub const MIN_WINDOW_BITS: u8 = 4;
pub const MAX_WINDOW_BITS: u8 = 15;
pub const MIN_BLOCK_BITS: u8 = 5;
pub const MAX_BLOCK_BITS: u8 = 16;

const MAGIC: &[u8] = b"Wr";
const VERSION: u8 = 1;
const FLAG_CHECKSUMS: u8 = 0x40;
const FLAG_RESERVED: u8 = 0x80;
const END_OF_FRAME: u32 = 0;

const STORED: u32 = 1;
const RUN: u32 = 2;
const PACKED: u32 = 3;

#[derive(Clone, Copy, Debug)]
pub struct Options {
    /// Up to `MAX_LEVEL`; 0 packs nothing.
    pub level: usize,
    pub filter: Filter,
    /// 1 to `MAX_STRIDE`, even for a filter that ignores it.
    pub stride: usize,
    pub window_bits: u8,
    pub block_bits: u8,
    pub checksums: bool,
}

impl Options {
    #[doc(alias = "options_valid")]
    fn is_valid(&self) -> bool {
        self.level <= MAX_LEVEL
            && (1..=MAX_STRIDE).contains(&self.stride)
            && (MIN_WINDOW_BITS..=MAX_WINDOW_BITS).contains(&self.window_bits)
            && (MIN_BLOCK_BITS..=MAX_BLOCK_BITS).contains(&self.block_bits)
    }

    fn window(&self) -> usize {
        1 << self.window_bits
    }

    fn block_size(&self) -> usize {
        1 << self.block_bits
    }
}

#[doc(alias = "wr_compress")]
pub fn compress(data: &[u8], options: Options) -> Result<Vec<u8>> {
    if !options.is_valid() {
        return Err(Error::BadOptions);
    }
    let mut out = Vec::new();
    write_header(options, &mut out);
    let mut frame = Frame::new(options);
    for block in data.chunks(options.block_size()) {
        frame.write_block(block, &mut out);
    }
    put_varint(&mut out, END_OF_FRAME);
    Ok(out)
}

/// Appends at most `limit` bytes. After a failure, `out` keeps every block before the fault.
#[doc(alias = "wr_decompress")]
pub fn decompress(frame: &[u8], limit: usize, out: &mut Vec<u8>) -> Result<()> {
    let mut input = Reader::new(frame);
    let options = read_header(&mut input)?;
    Frame::new(options).read_blocks(&mut input, limit, out)
}

fn write_header(options: Options, out: &mut Vec<u8>) {
    let checksums = if options.checksums { FLAG_CHECKSUMS } else { 0 };
    let flags = options.filter as u8 | ((options.stride as u8 - 1) << 3) | checksums;
    let window = options.window_bits - MIN_WINDOW_BITS;
    let block = options.block_bits - MIN_BLOCK_BITS;
    out.extend_from_slice(MAGIC);
    out.extend([VERSION, flags, window | (block << 4)]);
}

fn read_header(input: &mut Reader) -> Result<Options> {
    if input.bytes(MAGIC.len()) != Ok(MAGIC) {
        return Err(Error::NotAFrame);
    }
    let &[VERSION, flags, sizes] = input.bytes(3)? else {
        return Err(Error::BadVersion);
    };
    let filter = Filter::ALL.get(usize::from(flags & 7));
    let options = Options {
        level: 0,
        filter: *filter.ok_or(Error::BadHeader)?,
        stride: usize::from((flags >> 3) & 7) + 1,
        window_bits: (sizes & 15) + MIN_WINDOW_BITS,
        block_bits: (sizes >> 4) + MIN_BLOCK_BITS,
        checksums: flags & FLAG_CHECKSUMS != 0,
    };
    if flags & FLAG_RESERVED != 0 || !options.is_valid() {
        return Err(Error::BadHeader);
    }
    Ok(options)
}

enum Encoding {
    Stored,
    Run(u8),
    Packed(Vec<u8>),
}

/// What lasts for one frame, in either direction.
struct Frame {
    options: Options,
    sum: Checksum,
}

impl Frame {
    #[doc(alias = "state_init")]
    fn new(options: Options) -> Self {
        Self {
            options,
            sum: Checksum::new(),
        }
    }

    #[doc(alias = "choose_kind")]
    fn choose_encoding(&self, data: &[u8]) -> Encoding {
        let options = &self.options;
        if data.len() > 1 && data.iter().all(|&byte| byte == data[0]) {
            return Encoding::Run(data[0]);
        }
        if options.level == 0 {
            return Encoding::Stored;
        }
        let filtered = options.filter.apply(data, options.stride);
        let payload = block::pack(&filtered, options.level, options.window());
        // The payload's length takes a byte or more, and a tie goes to the faster kind to read.
        if payload.len() + 1 < data.len() {
            Encoding::Packed(payload)
        } else {
            Encoding::Stored
        }
    }

    fn write_block(&mut self, data: &[u8], out: &mut Vec<u8>) {
        let tag = (data.len() as u32) << 2;
        match self.choose_encoding(data) {
            Encoding::Stored => {
                put_varint(out, tag | STORED);
                out.extend_from_slice(data);
            }
            Encoding::Run(byte) => {
                put_varint(out, tag | RUN);
                out.push(byte);
            }
            Encoding::Packed(payload) => {
                put_varint(out, tag | PACKED);
                put_varint(out, payload.len() as u32);
                out.extend(payload);
            }
        }
        if self.options.checksums {
            self.sum.update(data);
            put_u32(out, self.sum.value());
        }
    }

    fn read_packed(&self, input: &mut Reader, size: usize) -> Result<Vec<u8>> {
        let payload_len = input.varint()? as usize;
        if payload_len >= size {
            return Err(Error::BadBlock);
        }
        let filtered = block::unpack(input.bytes(payload_len)?, self.options.window(), size)?;
        Ok(self.options.filter.undo(&filtered, self.options.stride))
    }

    fn read_block(&mut self, input: &mut Reader, kind: u32, size: usize) -> Result<Vec<u8>> {
        let data = match kind {
            STORED => input.bytes(size)?.to_vec(),
            RUN => input.bytes(1)?.repeat(size),
            PACKED => self.read_packed(input, size)?,
            _ => return Err(Error::BadBlock),
        };
        if self.options.checksums {
            self.sum.update(&data);
            if input.u32()? != self.sum.value() {
                return Err(Error::BadChecksum);
            }
        }
        Ok(data)
    }

    fn read_blocks(
        &mut self,
        input: &mut Reader,
        mut limit: usize,
        out: &mut Vec<u8>,
    ) -> Result<()> {
        loop {
            let tag = input.varint()?;
            if tag == END_OF_FRAME {
                return input.is_empty().then_some(()).ok_or(Error::TrailingData);
            }
            let size = (tag >> 2) as usize;
            if size == 0 || size > self.options.block_size() {
                return Err(Error::BadBlock);
            }
            limit = limit.checked_sub(size).ok_or(Error::OverLimit)?;
            out.extend(self.read_block(input, tag & 3, size)?);
        }
    }
}
