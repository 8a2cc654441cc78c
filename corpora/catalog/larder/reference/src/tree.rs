//! A weight-balanced tree of ids in which every node totals its subtree. It is a sequence and knows
//! no keys. `None` stands for the end, which lies after the last node and before the first.

use std::cmp::Ordering;
use std::ops::{Add, Not, Sub};

use crate::slab::{ById, Id};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

use Side::{Left, Right};

impl Not for Side {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Left => Right,
            Right => Left,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sum {
    pub count: usize,
    pub charge: u64,
}

impl Add for Sum {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            charge: self.charge + other.charge,
        }
    }
}

impl Sub for Sum {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self {
            count: self.count - other.count,
            charge: self.charge - other.charge,
        }
    }
}

#[derive(Default)]
struct Node {
    parent: Option<Id>,
    children: [Option<Id>; 2],
    charge: u32,
    sum: Sum,
}

#[derive(Default)]
pub struct Tree {
    nodes: ById<Node>,
    root: Option<Id>,
}

impl Tree {
    #[doc(alias = "tree_insert_before")]
    pub fn insert_before(&mut self, next: Option<Id>, id: Id, charge: u32) {
        self.nodes.set(
            id,
            Node {
                charge,
                ..Node::default()
            },
        );
        if let Some(next) = next.filter(|&next| self.child(next, Left).is_none()) {
            self.adopt(next, Left, Some(id));
        } else if let Some(previous) = self.step(next, Left) {
            self.adopt(previous, Right, Some(id));
        } else {
            self.root = Some(id);
        }
        self.repair(Some(id));
    }

    #[doc(alias = "tree_remove")]
    pub fn remove(&mut self, id: Id) {
        let (heir, lowest) = match self.nodes[id].children {
            [Some(left), Some(right)] => {
                let heir = self.outermost(right, Left);
                let lowest = if heir == right {
                    Some(heir)
                } else {
                    self.nodes[heir].parent
                };
                self.transplant(heir, self.child(heir, Right));
                self.adopt(heir, Left, Some(left));
                self.adopt(heir, Right, self.child(id, Right));
                (Some(heir), lowest)
            }
            [left, right] => (left.or(right), self.nodes[id].parent),
        };
        self.transplant(id, heir);
        self.repair(lowest);
    }

    #[doc(alias = "tree_recharge")]
    pub fn recharge(&mut self, id: Id, charge: u32) {
        self.nodes[id].charge = charge;
        self.repair(Some(id));
    }

    /// The neighbour on that side.
    #[doc(alias = "tree_step")]
    pub fn step(&self, from: Option<Id>, side: Side) -> Option<Id> {
        let below = from.map_or(self.root, |id| self.child(id, side));
        if let Some(below) = below {
            return Some(self.outermost(below, !side));
        }
        let mut id = from?;
        loop {
            let (parent, hangs) = self.hook_of(id)?;
            if hangs != side {
                return Some(parent);
            }
            id = parent;
        }
    }

    /// The first node for which `precedes` is false, as `partition_point` finds it in a slice.
    #[doc(alias = "tree_seek")]
    pub fn seek(&self, precedes: impl Fn(Id) -> bool) -> Option<Id> {
        let mut found = None;
        let mut next = self.root;
        while let Some(id) = next {
            if precedes(id) {
                next = self.child(id, Right);
            } else {
                found = next;
                next = self.child(id, Left);
            }
        }
        found
    }

    /// The node that has `rank` others before it.
    #[doc(alias = "tree_select")]
    pub fn select(&self, mut rank: usize) -> Option<Id> {
        let mut id = self.root?;
        loop {
            let before = self.sum_below(id, Left).count;
            id = match rank.cmp(&before) {
                Ordering::Equal => return Some(id),
                Ordering::Less => self.child(id, Left)?,
                Ordering::Greater => {
                    rank -= before + 1;
                    self.child(id, Right)?
                }
            };
        }
    }

    pub fn sum(&self) -> Sum {
        self.sum_of(self.root)
    }

    #[doc(alias = "tree_sum_before")]
    pub fn sum_before(&self, place: Option<Id>) -> Sum {
        let Some(mut id) = place else {
            return self.sum();
        };
        let mut sum = self.sum_below(id, Left);
        while let Some((parent, side)) = self.hook_of(id) {
            if side == Right {
                sum = sum + (self.nodes[parent].sum - self.nodes[id].sum);
            }
            id = parent;
        }
        sum
    }

    fn child(&self, id: Id, side: Side) -> Option<Id> {
        self.nodes[id].children[side as usize]
    }

    /// A node's parent, and the side of it on which the node hangs.
    #[doc(alias = "side_of")]
    fn hook_of(&self, id: Id) -> Option<(Id, Side)> {
        let parent = self.nodes[id].parent?;
        let is_right = self.child(parent, Right) == Some(id);
        Some((parent, if is_right { Right } else { Left }))
    }

    fn outermost(&self, mut id: Id, side: Side) -> Id {
        while let Some(child) = self.child(id, side) {
            id = child;
        }
        id
    }

    fn sum_of(&self, subtree: Option<Id>) -> Sum {
        subtree.map_or_else(Sum::default, |id| self.nodes[id].sum)
    }

    fn sum_below(&self, id: Id, side: Side) -> Sum {
        self.sum_of(self.child(id, side))
    }

    fn weight(&self, id: Id, side: Side) -> usize {
        self.sum_below(id, side).count + 1
    }

    fn total(&mut self, id: Id) {
        let own = Sum {
            count: 1,
            charge: self.nodes[id].charge.into(),
        };
        self.nodes[id].sum = self.sum_below(id, Left) + own + self.sum_below(id, Right);
    }

    fn adopt(&mut self, parent: Id, side: Side, child: Option<Id>) {
        self.nodes[parent].children[side as usize] = child;
        if let Some(child) = child {
            self.nodes[child].parent = Some(parent);
        }
    }

    /// Hangs `heir` where `id` hangs.
    fn transplant(&mut self, id: Id, heir: Option<Id>) {
        if let Some((parent, side)) = self.hook_of(id) {
            return self.adopt(parent, side, heir);
        }
        self.root = heir;
        if let Some(heir) = heir {
            self.nodes[heir].parent = None;
        }
    }

    /// Lifts the child on that side above its parent, and returns it.
    fn rotate(&mut self, id: Id, side: Side) -> Id {
        let child = self.child(id, side).expect("the heavier side has a node");
        self.transplant(id, Some(child));
        self.adopt(id, side, self.child(child, !side));
        self.adopt(child, !side, Some(id));
        self.total(id);
        self.total(child);
        child
    }

    /// Mends the totals up to the root, and lets no subtree weigh over three times its sibling.
    fn repair(&mut self, mut next: Option<Id>) {
        while let Some(mut id) = next {
            self.total(id);
            let side = if self.weight(id, Right) > self.weight(id, Left) {
                Right
            } else {
                Left
            };
            let lopsided = self.weight(id, side) > 3 * self.weight(id, !side);
            if let Some(heavy) = self.child(id, side).filter(|_| lopsided) {
                if self.weight(heavy, !side) >= 2 * self.weight(heavy, side) {
                    self.rotate(heavy, !side);
                }
                id = self.rotate(id, side);
            }
            next = self.nodes[id].parent;
        }
    }
}
