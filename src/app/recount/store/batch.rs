//! Messages in their compact form, on the way from a reader to a store. Any thread can fill a batch.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use super::part::{LineNumbers, NO_TIME};
use super::spool::Spooled;
use crate::app::interner::Interner;
use crate::app::recount::message::Message;
use crate::app::recount::rules::Rules;
use crate::app::recount::sender::{Sender, as_number};
use crate::app::recount::vote::Choices;
use crate::app::time::Instant;
use crate::phone::CompleteForm;
use crate::poll::decide::Status;
use crate::poll::outcome::Choice;
use crate::text;

/// How much is kept of a poll's messages.
#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a fact of its own")]
pub(crate) struct Retention {
    /// Whether each message is stored, with its time, id and place, and not only its sender and choice.
    pub messages: bool,
    /// Whether each distinct text is, so that it can be matched again under other rules.
    pub texts: bool,
    /// Whether each message is also spooled as it was written, for an audit.
    pub written: bool,
    /// Whether all that is kept beyond each batch is a summary.
    pub summary: bool,
}

impl Retention {
    /// At least this much, and what `rules` need of inputs that are `plain`, with phone numbers and texts
    /// alone, or are not.
    pub fn under(self, rules: &Rules, are_inputs_plain: bool) -> Self {
        let are_rules_plain = rules.votes_per_choice.get().is_none() && rules.dimensions().next().is_none();
        Self { messages: self.texts || self.written || !are_rules_plain || !are_inputs_plain, ..self }
    }
}

/// What tells senders apart, in 51 bits: a complete form, the number of an id, or the hash of an unusable sender.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SenderKey(pub(super) u64);

impl SenderKey {
    /// A complete form has at most 15 digits.
    const FIRST_ID: u64 = 10_u64.pow(15);
    const FIRST_UNUSABLE: u64 = 1 << 50;

    pub(super) fn of_id(number: u32) -> Self {
        Self(Self::FIRST_ID + u64::from(number))
    }

    /// Unusable senders are told apart too, because their messages can be duplicates of each other.
    fn of_unusable(written: &[u8]) -> Self {
        Self(Self::FIRST_UNUSABLE + fingerprint(written.trim_ascii()) % Self::FIRST_UNUSABLE)
    }

    #[inline]
    pub fn number(self) -> Option<CompleteForm> {
        (self.0 < Self::FIRST_ID).then_some(CompleteForm(self.0))
    }

    /// The number of the id in its batch or store.
    #[inline]
    pub fn id(self) -> Option<u32> {
        self.0.checked_sub(Self::FIRST_ID)?.try_into().ok()
    }
}

/// A message's sender, status and choice in one word.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Packed(pub(super) u64);

impl Packed {
    const STATUS_SHIFT: u32 = 8;
    const SENDER_SHIFT: u32 = 10;

    #[inline]
    pub(super) fn new(sender: SenderKey, status: Status, choice: Option<Choice>) -> Self {
        Self(
            sender.0 << Self::SENDER_SHIFT | (status as u64) << Self::STATUS_SHIFT | u64::from(Choice::to_byte(choice)),
        )
    }

    #[inline]
    pub fn sender(self) -> SenderKey {
        SenderKey(self.0 >> Self::SENDER_SHIFT)
    }

    #[inline]
    pub fn status(self) -> Status {
        match self.0 >> Self::STATUS_SHIFT & 0b11 {
            0 => Status::Received,
            1 => Status::NotReceived,
            _ => Status::Filtered,
        }
    }

    #[inline]
    pub fn choice(self) -> Option<Choice> {
        Choice::from_byte(self.0.to_le_bytes()[0])
    }
}

/// A stored message, in 32 bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Entry {
    pub packed: Packed,
    pub(super) time: Instant,
    /// The [`fingerprint`] of the gateway's id for it, or 0.
    pub id: u64,
    /// Its position in input order.
    pub index: u32,
    /// Its text's number if texts are kept, and otherwise half of the text's [`fingerprint`].
    pub text: u32,
}

impl Entry {
    #[inline]
    pub fn time(&self) -> Option<Instant> {
        (self.time != NO_TIME).then_some(self.time)
    }
}

/// A hash that is the same on every run, and never 0.
#[inline]
pub(crate) fn fingerprint(text: &[u8]) -> u64 {
    FixedState::default().hash_one(text).max(1)
}

/// Consecutive messages. Their indices, and the numbers of their texts, ids and cells, count from 0 in each
/// batch; the store renumbers them.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    retention: Retention,
    /// Only one of these two is filled, as the retention says.
    pub(super) packed: Vec<Packed>,
    pub(super) entries: Vec<Entry>,
    /// Each distinct content, with its choice and fingerprint.
    pub(super) texts: Interner<(Option<Choice>, u32)>,
    pub(super) ids: Interner,
    /// For each column that a dimension names: its distinct cells, and each message's.
    pub(super) columns: Vec<(Interner, Vec<u32>)>,
    /// The indices of the messages before which the header comes again.
    pub(super) seams: Vec<u32>,
    pub(super) lines: LineNumbers,
    pub(super) written: Vec<u8>,
}

impl Batch {
    pub fn new(retention: Retention, capacity: usize) -> Self {
        let mut batch = Self { retention, ..Self::default() };
        if retention.messages {
            batch.entries.reserve_exact(capacity);
        } else {
            batch.packed.reserve_exact(capacity);
        }
        batch
    }

    /// Adds a message, and tells which choice its text names.
    #[inline(always)] // Inlined so that the message stays in registers.
    pub fn push(&mut self, message: &Message<'_>, choices: &Choices) -> Option<Choice> {
        let (choice, text) = match *message.content {
            // Nearly every vote is one character, which needs no hashing.
            [byte @ b'!'..=b'~'] if !self.retention.texts => (choices.choice(&[byte]), byte.into()),
            _ => self.intern_text(message.content, choices),
        };
        let sender = match message.sender {
            Some(Sender::Number(number)) => SenderKey(number.into()),
            Some(Sender::Id(id)) => SenderKey::of_id(self.ids.intern(id, || ()).0),
            None => SenderKey::of_unusable(message.written_sender),
        };
        let packed = Packed::new(sender, message.status, choice);
        if self.retention.messages {
            self.push_entry(message, packed, text);
        } else {
            self.packed.push(packed);
        }
        choice
    }

    /// Says that another export begins here, as where files were joined.
    pub fn push_seam(&mut self) {
        self.seams.extend(u32::try_from(self.entries.len()));
    }

    /// Adds a message's cells in the columns that the dimensions name.
    #[inline]
    pub fn push_cells<'a>(&mut self, cells: impl ExactSizeIterator<Item = &'a [u8]>) {
        self.columns.resize_with(cells.len(), Default::default);
        for ((distinct, numbers), cell) in self.columns.iter_mut().zip(cells) {
            numbers.push(distinct.intern(cell, || ()).0);
        }
    }

    /// A content's choice, and its [`Entry::text`].
    #[expect(clippy::cast_possible_truncation, reason = "half a fingerprint will do among one sender's texts")]
    fn intern_text(&mut self, content: &[u8], choices: &Choices) -> (Option<Choice>, u32) {
        let (number, &mut (choice, hash)) = self.texts.intern(content, || match *text::trim(content, text::is_blank) {
            [byte] => (choices.choice(content), byte.into()),
            ref trimmed => (choices.choice(content), fingerprint(trimmed) as u32),
        });
        (choice, if self.retention.texts { number } else { hash })
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "the store refuses a batch whose length does not fit")]
    fn push_entry(&mut self, message: &Message<'_>, packed: Packed, text: u32) {
        let index = self.entries.len() as u32;
        let time = message.time.and_then(|time| time.instant()).unwrap_or(NO_TIME);
        let id = if message.id.is_empty() { 0 } else { fingerprint(as_number(message.id)) };
        self.entries.push(Entry { packed, time, id, index, text });
        self.lines.push(index, message.line);
        if self.retention.written {
            Spooled::pack(message, &mut self.written);
        }
    }
}
