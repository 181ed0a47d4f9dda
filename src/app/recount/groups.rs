//! Sorts messages into groups by their values in some dimensions, for `--by` and `--cap-per` alike.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::rules::{Dimension, Rules, Spans};
use super::store::{Entry, MessageStore, NO_VALUE, SortBuffer, StoredColumn};
use crate::app::time::{self};
use crate::poll::outcome::{Group, Outcome};

/// A group's value in each dimension, as a number that sorts in the order in which groups are listed.
pub(crate) type Key = Box<[u32]>;

/// How to find a message's value in one dimension.
enum Axis<'a> {
    /// For each part, the index of the first part whose source has the same name.
    Source(Vec<u32>),
    Window(Spans),
    Day,
    Country,
    /// `None` if the store was filled under rules that did not name this column.
    Column(Option<&'a StoredColumn>),
}

/// Some dimensions, applied to the messages of one store.
pub(crate) struct Grouping<'a> {
    store: &'a MessageStore,
    rules: &'a Rules,
    axes: Vec<Axis<'a>>,
}

impl<'a> Grouping<'a> {
    /// `None` if there are no dimensions.
    pub fn new(dimensions: &[Dimension], store: &'a MessageStore, rules: &'a Rules) -> Option<Self> {
        let axis = |dimension: &Dimension| match dimension {
            Dimension::Source => {
                let mut first_parts = HashMap::default();
                let parts = store.parts.iter().zip(0..);
                Axis::Source(parts.map(|(part, at)| *first_parts.entry(part.source_name()).or_insert(at)).collect())
            }
            Dimension::Window => Axis::Window(Spans::new(rules.windows.iter().map(|window| window.from..window.until))),
            Dimension::Day => Axis::Day,
            Dimension::Country => Axis::Country,
            Dimension::Column(name) => Axis::Column(store.columns.iter().find(|column| column.name == *name)),
        };
        (!dimensions.is_empty()).then(|| Self { store, rules, axes: dimensions.iter().map(axis).collect() })
    }

    #[inline]
    fn value(&self, axis: &Axis<'_>, entry: &Entry) -> Option<u32> {
        match axis {
            Axis::Source(first_parts) => Some(first_parts[self.store.part_index(entry.index)]),
            Axis::Window(windows) => windows.position(entry.time()?)?.try_into().ok(),
            Axis::Day => {
                let date = self.rules.zone().to_datetime(time::timestamp(entry.time()?)).date();
                (i32::from(date.year()) * 10_000 + i32::from(date.month()) * 100 + i32::from(date.day()))
                    .try_into()
                    .ok()
            }
            Axis::Country => Some(entry.packed.sender().number()?.calling_code().map(u16::from)?.into()),
            Axis::Column(column) => column.as_ref()?.cells.get(entry.index as usize).copied(),
        }
    }

    /// A value as people read it.
    fn label(&self, axis: &Axis<'_>, value: u32) -> Option<String> {
        Some(match axis {
            _ if value == NO_VALUE => return None,
            Axis::Source(_) => self.store.parts[value as usize].source_name().into(),
            Axis::Window(_) => self.rules.windows[value as usize].name.clone(),
            Axis::Day => format!("{:04}-{:02}-{:02}", value / 10_000, value / 100 % 100, value % 100),
            Axis::Country => value.to_string(),
            Axis::Column(column) => column.as_ref()?.values.value(value).clone(),
        })
    }

    /// For each message by its index, the place of its group in the order of the groups. A count has checked that the
    /// groups are few enough.
    pub fn of_each_message(&self) -> Vec<u16> {
        let (mut numbers, mut buffer) = (GroupNumbers::default(), SortBuffer::default());
        let mut groups = vec![0; self.store.len as usize];
        for shard in 0..self.store.shard_count() {
            let entries = self.store.sorted_shard(shard, &mut buffer);
            numbers.assign(self, entries);
            for (entry, &number) in entries.iter().zip(&numbers.of_shard) {
                groups[entry.index as usize] = number;
            }
        }
        let in_order: BTreeMap<_, _> = numbers.numbers.into_iter().collect();
        let mut places = vec![0; in_order.len()];
        for (number, place) in in_order.into_values().zip(0..=u16::MAX) {
            places[number as usize] = place;
        }
        groups.into_iter().map(|number| places[number as usize]).collect()
    }

    /// The groups with these outcomes, in order.
    pub fn groups(&self, outcomes: BTreeMap<Key, Outcome>) -> Vec<Group> {
        let labels = |key: Key| self.axes.iter().zip(key).map(|(axis, value)| self.label(axis, value)).collect();
        outcomes.into_iter().map(|(key, outcome)| Group { key: labels(key), outcome }).collect()
    }
}

/// Numbers groups from 0, in the order in which one thread meets them.
#[derive(Default)]
pub(crate) struct GroupNumbers {
    numbers: HashMap<Key, u32>,
    /// The group of each message of the shard at hand.
    pub of_shard: Vec<u32>,
}

impl GroupNumbers {
    /// Finds the group of each of a shard's messages.
    ///
    /// The keys of many messages are gathered before any is looked up. A column's cells lie far apart in
    /// memory, and in a loop that does nothing else the processor fetches many of them at once.
    #[expect(clippy::cast_possible_truncation, reason = "there are no more groups than messages, which fit 32 bits")]
    pub fn assign(&mut self, grouping: &Grouping<'_>, shard: &[Entry]) {
        let width = grouping.axes.len();
        let mut keys = Vec::new();
        self.of_shard.clear();
        for entries in shard.chunks(1 << 10) {
            keys.resize(entries.len() * width, NO_VALUE);
            for (dimension, axis) in grouping.axes.iter().enumerate() {
                for (key, entry) in keys.chunks_exact_mut(width).zip(entries) {
                    key[dimension] = grouping.value(axis, entry).unwrap_or(NO_VALUE);
                }
            }
            for key in keys.chunks_exact(width) {
                let next = self.numbers.len() as u32;
                let known = self.numbers.get(key).copied();
                self.of_shard.push(known.unwrap_or_else(|| *self.numbers.entry(key.into()).or_insert(next)));
            }
        }
    }

    /// The groups' keys, in the order of their numbers.
    pub fn into_keys(self) -> impl Iterator<Item = Key> {
        let mut keys: Vec<_> = self.numbers.into_iter().collect();
        keys.sort_unstable_by_key(|&(_, number)| number);
        keys.into_iter().map(|(key, _)| key)
    }
}
