//! A bounded pool of objects, and side tables that are indexed as it is.

use std::ops::{Index, IndexMut};

/// Names an object until it is removed. After that it may name another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Id(pub usize);

pub struct Slab<T> {
    objects: Vec<Option<T>>,
    spare: Vec<Id>,
    limit: usize,
}

impl<T> Slab<T> {
    #[doc(alias = "slab_init")]
    pub fn new(limit: usize) -> Self {
        Self {
            objects: Vec::new(),
            spare: Vec::new(),
            limit,
        }
    }

    pub fn used(&self) -> usize {
        self.objects.len() - self.spare.len()
    }

    /// Fails if the limit is reached.
    #[doc(alias = "slab_take")]
    pub fn insert(&mut self, object: T) -> Option<Id> {
        if self.used() == self.limit {
            return None;
        }
        let id = self.spare.pop().unwrap_or_else(|| {
            self.objects.push(None);
            Id(self.objects.len() - 1)
        });
        self.objects[id.0] = Some(object);
        Some(id)
    }

    #[doc(alias = "slab_give")]
    pub fn remove(&mut self, id: Id) -> T {
        let object = self.objects[id.0].take().expect("the id is in use");
        self.spare.push(id);
        object
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.objects.iter_mut().flatten()
    }
}

impl<T> Index<Id> for Slab<T> {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        self.objects[id.0].as_ref().expect("the id is in use")
    }
}

impl<T> IndexMut<Id> for Slab<T> {
    fn index_mut(&mut self, id: Id) -> &mut T {
        self.objects[id.0].as_mut().expect("the id is in use")
    }
}

/// What one structure records about each of its members.
#[derive(Default)]
pub struct ById<T>(Vec<T>);

impl<T: Default> ById<T> {
    pub fn set(&mut self, id: Id, value: T) {
        if self.0.len() <= id.0 {
            self.0.resize_with(id.0 + 1, T::default);
        }
        self[id] = value;
    }
}

impl<T> Index<Id> for ById<T> {
    type Output = T;

    fn index(&self, id: Id) -> &T {
        &self.0[id.0]
    }
}

impl<T> IndexMut<Id> for ById<T> {
    fn index_mut(&mut self, id: Id) -> &mut T {
        &mut self.0[id.0]
    }
}
