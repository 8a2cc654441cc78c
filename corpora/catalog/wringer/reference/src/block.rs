//! Packs one block by range coding its tokens. Nothing carries over from one block to the next.

use crate::lz::{self, MAX_MATCH, MIN_MATCH, Match, Token};
use crate::range::{BitModel, ByteModel, Decoder, Encoder, NumberModel};
use crate::status::{Error, Result};

/// The payload may be longer than the data. The limits are those of [`lz::parse`].
#[doc(alias = "wr_block_pack")]
pub fn pack(data: &[u8], level: usize, window: usize) -> Vec<u8> {
    let mut model = Model::default();
    let mut encoder = Encoder::new();
    let mut pos = 0;
    for token in lz::parse(data, level, window) {
        let is_match = token != Token::Literal;
        encoder.bit(model.kind(), is_match);
        model.record_kind(is_match);
        match token {
            Token::Literal => {
                encoder.byte(model.literal(&data[..pos]), data[pos]);
                pos += 1;
            }
            Token::Match(found) => {
                model.encode_match(&mut encoder, found);
                pos += found.length;
            }
        }
    }
    encoder.finish()
}

#[doc(alias = "wr_block_unpack")]
pub fn unpack(payload: &[u8], window: usize, len: usize) -> Result<Vec<u8>> {
    let mut model = Model::default();
    let mut decoder = Decoder::new(payload);
    let mut data = Vec::with_capacity(len);
    while data.len() < len {
        let is_match = decoder.bit(model.kind());
        model.record_kind(is_match);
        if !is_match {
            data.push(decoder.byte(model.literal(&data)));
            continue;
        }
        let pos = data.len();
        let Match { length, distance } = model.decode_match(&mut decoder).ok_or(Error::BadMatch)?;
        if length > MAX_MATCH.min(len - pos) || distance > window.min(pos) {
            return Err(Error::BadMatch);
        }
        // A byte at a time, because a match may run into its own output.
        for to in pos..pos + length {
            data.push(data[to - distance]);
        }
    }
    decoder.at_end().then_some(data).ok_or(Error::BadPayload)
}

/// All that the two directions must keep in step.
#[derive(Default)]
struct Model {
    is_match: [BitModel; 4],
    is_repeat: BitModel,
    literal: [ByteModel; 2],
    length: NumberModel,
    distance: [NumberModel; 2],
    /// A bit for each of the last two tokens, set for a match.
    history: usize,
    last_distance: Option<usize>,
}

impl Model {
    #[doc(alias = "kind_model")]
    fn kind(&mut self) -> &mut BitModel {
        &mut self.is_match[self.history]
    }

    fn record_kind(&mut self, is_match: bool) {
        self.history = (2 * self.history + usize::from(is_match)) % 4;
    }

    #[doc(alias = "literal_model")]
    fn literal(&mut self, before: &[u8]) -> &mut ByteModel {
        let after_text = matches!(before.last(), Some(b' '..=0x7f));
        &mut self.literal[usize::from(after_text)]
    }

    fn distance(&mut self, length: usize) -> &mut NumberModel {
        &mut self.distance[usize::from(length == MIN_MATCH)]
    }

    fn encode_match(&mut self, encoder: &mut Encoder, Match { length, distance }: Match) {
        let repeat = self.last_distance == Some(distance);
        encoder.number(&mut self.length, length - MIN_MATCH);
        encoder.bit(&mut self.is_repeat, repeat);
        if !repeat {
            encoder.number(self.distance(length), distance - 1);
        }
        self.last_distance = Some(distance);
    }

    /// `None` if the payload repeats a distance before there is one.
    fn decode_match(&mut self, decoder: &mut Decoder) -> Option<Match> {
        let length = decoder.number(&mut self.length) + MIN_MATCH;
        if !decoder.bit(&mut self.is_repeat) {
            self.last_distance = Some(decoder.number(self.distance(length)) + 1);
        }
        let distance = self.last_distance?;
        Some(Match { length, distance })
    }
}
