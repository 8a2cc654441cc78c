//! larder: a cache that keeps its keys in order.
//!
//! Entries live in a slab, and a slab's [`slab::Id`] stands for the C's pointer. The lists, the
//! table and the tree each keep their own links for an id, where the C embeds them in the entry.

pub mod collate;
pub mod larder;
pub mod list;
pub mod probes;
pub mod slab;
pub mod table;
pub mod tree;
