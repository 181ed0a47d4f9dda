//! Which messages reach which circle, all at hand at once.

use super::circles::{BATCH, Circle, Circles};
use crate::spam::graph::Index;

/// A row of `width` words for each circle, with a bit for each message.
#[derive(Debug)]
pub(in crate::spam) struct Table {
    bits: Vec<u64>,
    width: usize,
}

impl Table {
    pub fn new(circles: &Circles, origins: &[Index]) -> Self {
        let width = origins.len().div_ceil(BATCH);
        let mut bits = vec![0; circles.count() * width];
        circles.follow(origins, |circle, batch| bits[circle as usize * width + batch.number] = batch.bits);
        Self { bits, width }
    }

    /// Whether the message with a given index reaches `circle`.
    pub fn row(&self, circle: Circle) -> impl Fn(usize) -> bool + Clone {
        let row = &self.bits[circle as usize * self.width..][..self.width];
        move |message| row[message / BATCH] >> (message % BATCH) & 1 == 1
    }
}
