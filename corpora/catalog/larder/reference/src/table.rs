//! A chained hash table of ids that resizes a few buckets at a time. The top bits of a hash choose
//! its bucket and chains are sorted, so ids lie in order of hash, the older first among equals.

use std::iter::successors;

use crate::slab::{ById, Id};

const HASHES: u64 = 1 << 32;
const MIN_BUCKETS: usize = 4;
const STEPS_PER_CHANGE: usize = 3;

#[derive(Clone, Copy, Default)]
struct Node {
    next: Option<Id>,
    hash: u32,
}

struct Buckets {
    heads: Vec<Option<Id>>,
    /// How many hashes share a bucket.
    span: u64,
}

impl Buckets {
    #[doc(alias = "new_array")]
    fn new(count: usize) -> Self {
        Self {
            heads: vec![None; count],
            span: HASHES / count as u64,
        }
    }

    fn index_of(&self, hash: u64) -> usize {
        (hash / self.span) as usize
    }
}

struct Resize {
    coming: Buckets,
    /// Hashes below it have moved.
    frontier: u64,
}

pub struct Table {
    nodes: ById<Node>,
    current: Buckets,
    resize: Option<Resize>,
    count: usize,
}

impl Default for Table {
    #[doc(alias = "table_init")]
    fn default() -> Self {
        Self {
            nodes: ById::default(),
            current: Buckets::new(MIN_BUCKETS),
            resize: None,
            count: 0,
        }
    }
}

impl Table {
    pub fn hash_of(&self, id: Id) -> u32 {
        self.nodes[id].hash
    }

    #[doc(alias = "table_insert")]
    pub fn insert(&mut self, id: Id, hash: u32) {
        self.nodes.set(id, Node { next: None, hash });
        self.chain(id);
        self.count += 1;
        self.maintain();
    }

    #[doc(alias = "table_remove")]
    pub fn remove(&mut self, id: Id) {
        let Node { next, hash } = self.nodes[id];
        *self.link_to(hash, |other, _| other == id) = next;
        self.count -= 1;
        self.maintain();
    }

    /// The first id that has this hash and that `matches` accepts.
    #[doc(alias = "table_find")]
    pub fn find(&self, hash: u32, matches: impl Fn(Id) -> bool) -> Option<Id> {
        self.bucket(hash.into())
            .find(|&id| self.hash_of(id) == hash && matches(id))
    }

    /// The first id whose hash is at least `hash`.
    #[doc(alias = "table_from")]
    pub fn first_from(&self, mut hash: u64) -> Option<Id> {
        while hash < HASHES {
            let found = self
                .bucket(hash)
                .find(|&id| u64::from(self.hash_of(id)) >= hash);
            if found.is_some() {
                return found;
            }
            hash = (hash + 1).next_multiple_of(self.buckets_of(hash).span);
        }
        None
    }

    #[doc(alias = "table_next")]
    pub fn after(&self, id: Id) -> Option<Id> {
        let Node { next, hash } = self.nodes[id];
        next.or_else(|| self.first_from(u64::from(hash) + 1))
    }

    #[doc(alias = "array_of")]
    fn buckets_of(&self, hash: u64) -> &Buckets {
        match &self.resize {
            Some(resize) if hash < resize.frontier => &resize.coming,
            _ => &self.current,
        }
    }

    fn bucket(&self, hash: u64) -> impl Iterator<Item = Id> {
        let buckets = self.buckets_of(hash);
        successors(buckets.heads[buckets.index_of(hash)], |&id| {
            self.nodes[id].next
        })
    }

    /// The link to the first id in the chain for `hash` that `stop` accepts, or else the last link.
    fn link_to(&mut self, hash: u32, stop: impl Fn(Id, u32) -> bool) -> &mut Option<Id> {
        let hash = u64::from(hash);
        let passed = self
            .bucket(hash)
            .take_while(|&id| !stop(id, self.hash_of(id)));
        if let Some(id) = passed.last() {
            return &mut self.nodes[id].next;
        }
        let buckets = match &mut self.resize {
            Some(resize) if hash < resize.frontier => &mut resize.coming,
            _ => &mut self.current,
        };
        let index = buckets.index_of(hash);
        &mut buckets.heads[index]
    }

    fn chain(&mut self, id: Id) {
        let hash = self.hash_of(id);
        self.nodes[id].next = self.link_to(hash, |_, other| other > hash).replace(id);
    }

    /// Advances by one bucket of the smaller array, so that the frontier cuts a bucket of neither.
    fn migrate(&mut self) {
        let Some(resize) = &mut self.resize else {
            return;
        };
        let first = self.current.index_of(resize.frontier);
        resize.frontier += self.current.span.max(resize.coming.span);
        for index in first..self.current.index_of(resize.frontier) {
            let mut next = self.current.heads[index].take();
            while let Some(id) = next {
                next = self.nodes[id].next;
                self.chain(id);
            }
        }
        if let Some(done) = self.resize.take_if(|resize| resize.frontier == HASHES) {
            self.current = done.coming;
        }
    }

    fn maintain(&mut self) {
        let buckets = self.current.heads.len();
        if self.resize.is_some() {
            for _ in 0..STEPS_PER_CHANGE {
                self.migrate();
            }
        } else if self.count > buckets {
            self.start_resize(buckets * 2);
        } else if buckets > MIN_BUCKETS && self.count < buckets / 4 {
            self.start_resize(buckets / 2);
        }
    }

    fn start_resize(&mut self, buckets: usize) {
        self.resize = Some(Resize {
            coming: Buckets::new(buckets),
            frontier: 0,
        });
    }
}
