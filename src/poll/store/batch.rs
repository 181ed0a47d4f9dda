//! Messages on their way from a reader to the counter. Any thread can fill a batch.

use super::groups::{Grouped, Keyed, WORTH_DEALING};
use super::line_numbers::LineNumbers;
use super::packed::{Entry, NO_TIME, Packed, fingerprint};
use super::part::Trend;
use super::spool::Spooled;
use super::texts::Memo;
use crate::poll::message::{Choice, Message};
use crate::poll::vote::Choices;
use crate::text;
use crate::time::Instant;

/// Among the times with the month first, stands for the same instant as with the day first.
pub(super) const SAME_TIME: Instant = Instant::MAX;

/// How much is kept of each message.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::poll) struct Keeping {
    /// Its time, id and place.
    pub entries: bool,
    /// Its text, for other ways of matching.
    pub texts: bool,
    /// All of it as written.
    pub audit: bool,
}

/// Messages in input order, or dealt to their shards.
#[derive(Debug)]
pub(super) enum Arranged<T> {
    InOrder(Vec<T>),
    ByShard(Grouped<T>),
}

#[derive(Debug)]
pub(in crate::poll) struct Batch {
    keeping: Keeping,
    /// How many shards to deal to, unless the order of all messages is needed.
    shards: Option<usize>,
    pub(super) len: u32,
    pub(super) packed: Arranged<Packed>,
    pub(super) entries: Arranged<Entry>,
    /// The time with the month first, up to the last message for which that is another.
    pub(super) swapped: Vec<Instant>,
    pub(super) trends: [Trend; 2],
    pub(super) lines: LineNumbers,
    pub(super) written: Vec<u8>,
    /// Each content's choice and fingerprint.
    pub(super) texts: Memo<(Option<Choice>, u64)>,
}

impl Batch {
    pub(super) fn new(keeping: Keeping, shards: Option<usize>) -> Self {
        Self {
            keeping,
            shards,
            len: 0,
            packed: Arranged::InOrder(Vec::new()),
            entries: Arranged::InOrder(Vec::new()),
            swapped: Vec::new(),
            trends: Default::default(),
            lines: LineNumbers::default(),
            written: Vec::new(),
            texts: Memo::default(),
        }
    }

    /// An empty batch like this one, with room for so many messages.
    pub fn another(&self, messages: usize) -> Self {
        let mut batch = Self::new(self.keeping, self.shards);
        if self.keeping.entries {
            batch.entries = Arranged::InOrder(Vec::with_capacity(messages));
        } else {
            batch.packed = Arranged::InOrder(Vec::with_capacity(messages));
        }
        batch
    }

    /// Whether a reader that works alone should hand this batch in.
    pub fn is_full(&self) -> bool {
        self.len >= 1 << 15 || self.written.len() + self.texts.size() >= 1 << 22
    }

    /// Adds a message, and tells which choice its text names.
    #[inline]
    pub fn push(&mut self, message: &Message<'_>, choices: &Choices) -> Option<Choice> {
        let (choice, text) = match *message.content {
            [byte @ b'!'..=b'~'] if !self.keeping.texts => (choices.choice(&[byte]), byte.into()),
            _ => self.meaning(message.content, choices),
        };
        let packed = Packed::new(message, choice);
        match &mut self.packed {
            Arranged::InOrder(all) if !self.keeping.entries => all.push(packed),
            _ => self.hold(message, packed, text),
        }
        self.len += 1;
        choice
    }

    /// A content's choice; and its number if texts are kept, or else its fingerprint. A byte is its own.
    fn meaning(&mut self, content: &[u8], choices: &Choices) -> (Option<Choice>, u64) {
        let (number, &mut (choice, print)) = self.texts.get(content, || match *text::trim(content, text::is_blank) {
            [byte] => (choices.choice(content), byte.into()),
            ref trimmed => (choices.choice(content), fingerprint(trimmed)),
        });
        (choice, if self.keeping.texts { number as u64 } else { print })
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "a batch has few texts, and half a fingerprint will do")]
    fn hold(&mut self, message: &Message<'_>, packed: Packed, text: u64) {
        let [time, swapped] = message.time.map_or([None; 2], |time| time.readings);
        if time != swapped {
            self.swapped.resize(self.len as usize, SAME_TIME);
            self.swapped.push(swapped.unwrap_or(NO_TIME));
        }
        self.trends[0].push(time);
        self.trends[1].push(swapped);
        if let Arranged::InOrder(entries) = &mut self.entries {
            let id = if message.id.is_empty() { 0 } else { fingerprint(message.id) };
            entries.push(Entry { packed, time: time.unwrap_or(NO_TIME), id, place: self.len, text: text as u32 });
        }
        self.lines.push(self.len, message.line);
        if self.keeping.audit {
            Spooled::pack(message, &mut self.written);
        }
    }

    /// Does the part of the counter's work that needs no other batch. Nothing can be added afterwards.
    pub fn seal(&mut self) {
        if let Some(shards) = self.shards {
            self.packed.deal(shards);
            self.entries.deal(shards);
        }
    }
}

impl<T: Keyed> Arranged<T> {
    fn deal(&mut self, shards: usize) {
        if let Self::InOrder(messages) = self
            && messages.len() >= WORTH_DEALING
        {
            *self = Self::ByShard(Grouped::by_shard(messages, shards));
        }
    }

    pub fn messages(&mut self) -> &mut [T] {
        match self {
            Self::InOrder(messages) | Self::ByShard(Grouped { messages, .. }) => messages,
        }
    }
}
