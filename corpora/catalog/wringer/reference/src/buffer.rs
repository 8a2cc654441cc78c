//! Numbers as bytes, and a bounded cursor to read from. `Vec<u8>` is the growable buffer.

use crate::status::{Error, Result};

/// A varint's first byte is the whole value or, from here up, says that one to four bytes follow.
const VARINT_ESCAPE: u32 = 252;

fn put_big_endian(out: &mut Vec<u8>, value: u32, width: usize) {
    out.extend_from_slice(&value.to_be_bytes()[4 - width..]);
}

#[doc(alias = "wr_put_u32")]
pub fn put_u32(out: &mut Vec<u8>, value: u32) {
    put_big_endian(out, value, 4);
}

fn width_of(value: u32) -> usize {
    value.max(1).ilog(256) as usize + 1
}

#[doc(alias = "wr_put_varint")]
pub fn put_varint(out: &mut Vec<u8>, value: u32) {
    let Some(excess) = value.checked_sub(VARINT_ESCAPE) else {
        out.push(value as u8);
        return;
    };
    let width = width_of(excess);
    out.push(VARINT_ESCAPE as u8 + (width - 1) as u8);
    put_big_endian(out, excess, width);
}

pub struct Reader<'a> {
    rest: &'a [u8],
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { rest: bytes }
    }

    pub fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    #[doc(alias = "wr_get_bytes")]
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8]> {
        let (bytes, rest) = self.rest.split_at_checked(count).ok_or(Error::Truncated)?;
        self.rest = rest;
        Ok(bytes)
    }

    #[doc(alias = "get_big_endian")]
    fn big_endian(&mut self, width: usize) -> Result<u32> {
        let bytes = self.bytes(width)?.iter();
        Ok(bytes.fold(0, |value, &byte| (value << 8) | u32::from(byte)))
    }

    #[doc(alias = "wr_get_u32")]
    pub fn u32(&mut self) -> Result<u32> {
        self.big_endian(4)
    }

    #[doc(alias = "wr_get_varint")]
    pub fn varint(&mut self) -> Result<u32> {
        let first = self.big_endian(1)?;
        if first < VARINT_ESCAPE {
            return Ok(first);
        }
        let width = (first - VARINT_ESCAPE) as usize + 1;
        let excess = self.big_endian(width)?;
        // Every number has one spelling.
        if width_of(excess) != width {
            return Err(Error::BadVarint);
        }
        excess.checked_add(VARINT_ESCAPE).ok_or(Error::BadVarint)
    }
}
