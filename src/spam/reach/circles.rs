//! Follows many messages at once, through circles of people in which one who is reached reaches all.

use std::collections::BinaryHeap;
use std::{iter, mem};

use super::components::{Components, components};
use crate::spam::graph::{Graph, Index};

/// A circle's number. Mail only ever flows within a circle, or to one with a lower number.
pub(in crate::spam) type Circle = u32;

/// How many messages are followed together: one for each bit of a word.
pub(super) const BATCH: usize = u64::BITS as usize;

#[derive(Debug)]
pub(in crate::spam) struct Circles {
    pub(super) components: Components,
    /// For each circle, the others to which its members forward.
    downstream: Graph,
}

/// Some of the messages of one batch.
#[derive(Clone, Copy)]
pub(in crate::spam) struct Batch {
    pub(super) number: usize,
    pub(super) bits: u64,
}

impl Circles {
    pub fn new(friends: &Graph) -> Self {
        let components = components(friends);
        let Components { of, members } = &components;
        let downstream = Graph::from_lists(
            members.people().map(|circle| {
                let friends = members.of(circle).iter().flat_map(|&member| friends.of(member));
                friends.map(|&friend| of[friend as usize]).filter(move |&other| other != circle)
            }),
            0,
        );
        Self { components, downstream }
    }

    pub fn of(&self, person: Index) -> Circle {
        self.components.of[person as usize]
    }

    pub(super) fn count(&self) -> usize {
        self.downstream.people().len()
    }

    /// Tells `visit` which messages reach which circle, batch by batch. What is not reached costs nothing.
    pub fn follow(&self, origins: &[Index], mut visit: impl FnMut(Circle, Batch)) {
        let mut mail = Mail { arrived: vec![0; self.count()], unread: BinaryHeap::new() };
        for (number, origins) in origins.chunks(BATCH).enumerate() {
            for (bit, &origin) in origins.iter().enumerate() {
                mail.send(self.of(origin), 1 << bit);
            }
            // The highest circle can get no more mail, so each is visited once.
            while let Some(circle) = mail.unread.pop() {
                let bits = mem::take(&mut mail.arrived[circle as usize]);
                self.downstream.of(circle).iter().for_each(|&next| mail.send(next, bits));
                visit(circle, Batch { number, bits });
            }
        }
    }
}

/// The messages that have arrived at each circle, and the circles that have yet to pass theirs on.
struct Mail {
    arrived: Vec<u64>,
    unread: BinaryHeap<Circle>,
}

impl Mail {
    fn send(&mut self, to: Circle, bits: u64) {
        if self.arrived[to as usize] == 0 {
            self.unread.push(to);
        }
        self.arrived[to as usize] |= bits;
    }
}

impl Batch {
    /// The index of each message.
    pub fn messages(self) -> impl Iterator<Item = usize> {
        let without_lowest = |bits: &u64| Some(bits & bits.wrapping_sub(1));
        let rests = iter::successors(Some(self.bits), without_lowest).take_while(|&bits| bits != 0);
        rests.map(move |bits| self.number * BATCH + bits.trailing_zeros() as usize)
    }
}
