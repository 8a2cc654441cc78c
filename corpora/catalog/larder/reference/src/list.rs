//! A doubly linked list of ids, from oldest to newest.

use crate::slab::{ById, Id};

#[derive(Clone, Copy, Default)]
struct Links {
    prev: Option<Id>,
    next: Option<Id>,
}

#[derive(Default)]
pub struct List {
    links: ById<Links>,
    /// The links of the place between the newest and the oldest.
    end: Links,
}

impl List {
    #[doc(alias = "list_oldest")]
    pub fn oldest(&self) -> Option<Id> {
        self.end.next
    }

    pub fn after(&self, id: Id) -> Option<Id> {
        self.links[id].next
    }

    #[doc(alias = "list_unlink")]
    pub fn unlink(&mut self, id: Id) {
        let Links { prev, next } = self.links[id];
        self.links_of(prev).next = next;
        self.links_of(next).prev = prev;
    }

    #[doc(alias = "list_append")]
    pub fn append(&mut self, id: Id) {
        let prev = self.end.prev.replace(id);
        self.links.set(id, Links { prev, next: None });
        self.links_of(prev).next = Some(id);
    }

    fn links_of(&mut self, place: Option<Id>) -> &mut Links {
        match place {
            Some(id) => &mut self.links[id],
            None => &mut self.end,
        }
    }
}
