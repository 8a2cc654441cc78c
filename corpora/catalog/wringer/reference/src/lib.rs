//! wringer: a small lossless compressor.
//!
//! A function that keeps its C name has no `doc(alias)`: rustc rejects one equal to the name.

pub mod block;
pub mod buffer;
pub mod checksum;
pub mod filter;
pub mod lz;
pub mod probes;
pub mod range;
pub mod status;
pub mod wringer;
