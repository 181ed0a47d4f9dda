//! What reading some lines or rows gives: their messages, and all that was noticed in them.
//!
//! Chunks are read on any thread and merged in input order, so nothing depends on the number of threads.

use std::ops::Range;

use super::missing::{Missing, WiderChoices};
use super::timeline::Timeline;
use crate::app::findings::Findings;
use crate::app::occurrences::Occurrences;
use crate::app::recount::doubt::DoubtKind;
use crate::app::recount::losses::Losses;
use crate::app::recount::message::Message;
use crate::app::recount::places::setting;
use crate::app::recount::rules::{Rules, Spans};
use crate::app::recount::sender::{Sender, SenderKind};
use crate::app::recount::store::{Batch, Retention, fingerprint};
use crate::app::time::Instant;
use crate::diagnostic::{Code, Diagnostic, Severity, Spot, quote};
use crate::phone::{self, Number};
use crate::poll::decide::{Eligibility, Status};
use crate::text;

/// What all chunks of one part have in common.
pub(super) struct ChunkMaker<'a> {
    pub rules: &'a Rules,
    pub open_times: Spans,
    pub source_span: Range<Instant>,
    pub retention: Retention,
    /// Only real input has these, and only real input is asked for settings.
    pub wider_choices: Option<&'a WiderChoices>,
    pub sender_kind: SenderKind,
    /// Whether the user or the format says how the texts are encoded.
    pub is_encoding_known: bool,
}

impl ChunkMaker<'_> {
    /// An empty chunk with room for so many messages.
    pub fn chunk(&self, capacity: usize) -> Chunk<'_> {
        Chunk {
            part: self,
            batch: Batch::new(self.retention, capacity),
            findings: Findings::default(),
            notes: Notes::default(),
            timeline: Timeline::default(),
            losses: Losses::default(),
        }
    }
}

pub(super) struct Chunk<'a> {
    pub part: &'a ChunkMaker<'a>,
    pub batch: Batch,
    pub findings: Findings,
    pub notes: Notes,
    pub timeline: Timeline,
    pub losses: Losses,
}

impl Chunk<'_> {
    /// Adds a message, whose sender and content stand at these places.
    #[inline(always)] // Inlined so that the message stays in registers.
    pub fn push(&mut self, message: &Message<'_>, sender_spot: impl Fn() -> Spot, content_spot: impl Fn() -> Spot) {
        let rules = self.part.rules;
        let choice = self.batch.push(message, &rules.choices);
        let mut is_in_time = true;
        if let Some(time) = &message.time {
            self.timeline.push(time);
            let is_open_at = |time| self.part.source_span.contains(&time) && self.part.open_times.contains(time);
            is_in_time = time.instant().is_none_or(is_open_at) || time.alternative().is_some_and(is_open_at);
        }
        if message.status != Status::Received {
            return;
        }
        if self.losses.received == 0 && self.part.wider_choices.is_some() {
            self.losses.first.insert(DoubtKind::SilentSource, content_spot());
        }
        self.losses.received += 1;
        self.notes.missing.has_choice |= choice.is_some();
        if !is_in_time {
            return;
        }
        if (message.content.len() > 1 || choice.is_none()) && !message.content.is_ascii() {
            self.check_encoding(message.content, &content_spot);
        }
        match (message.sender, choice) {
            (Some(_), Some(_))
                if rules.roll.is_some() && rules.eligibility(message.sender) == Eligibility::NotOnRoll =>
            {
                self.losses.add(DoubtKind::NotOnRoll, sender_spot);
            }
            (Some(_), Some(_)) => self.losses.has_vote = true,
            (Some(sender), None) => self.note_unmatched(message.content, sender, &content_spot),
            (None, Some(_)) => {
                self.losses.add(DoubtKind::UnusableSenders, &sender_spot);
                self.check_name(message.written_sender, &sender_spot);
            }
            (None, None) if self.part.wider_choices.is_some_and(|wider| wider.have_vote(message.content)) => {
                self.check_name(message.written_sender, &sender_spot);
            }
            (None, None) => {}
        }
    }

    /// Notes a sender whose number no phone could have. Lengths say nothing of a number whose area was filled in.
    #[inline]
    pub fn check_length(&mut self, number: &Number, spot: impl FnOnce() -> Spot) {
        if self.part.wider_choices.is_some() && !number.is_possible() && !number.area_filled_in() {
            self.notes.impossible.add(spot);
        }
    }

    pub fn check_encoding(&mut self, content: &[u8], spot: &dyn Fn() -> Spot) {
        let is_open = self.part.wider_choices.is_some() && !self.part.is_encoding_known;
        if is_open && str::from_utf8(content).is_err() && !self.findings.has_asked(Code::NotUtf8) {
            let example = setting("encoding", "windows-1252");
            let help = format!("name the file's encoding, such as {example}; with utf-8 such texts are no votes");
            self.findings.ask(Code::NotUtf8.at(spot()).with_help(help));
        }
    }

    fn note_unmatched(&mut self, content: &[u8], sender: Sender<'_>, spot: &dyn Fn() -> Spot) {
        // The text of a sender who may not vote is no loss.
        if self.part.rules.eligibility(Some(sender)) != Eligibility::Eligible {
            return;
        }
        self.losses.add(DoubtKind::UnmatchedText, spot);
        let is_new = self
            .losses
            .texts
            .add(content, sender.number().map_or_else(|| fingerprint(sender.id().unwrap_or_default()), u64::from));
        if let Some(wider) = self.part.wider_choices.filter(|_| is_new) {
            self.notes.missing.add_text(content, wider, spot, &mut self.findings);
        }
    }

    /// Asks what the senders are, if the unusable `sender` of a possible vote is a name.
    fn check_name(&mut self, sender: &[u8], spot: &dyn Fn() -> Spot) {
        let sender = text::trim(sender, text::is_blank);
        let is_name = sender.contains(&b'@')
            || (text::first_char(sender).is_some_and(char::is_alphabetic) && !sender.contains(&b':'));
        let is_open = self.part.wider_choices.is_some() && self.part.sender_kind == SenderKind::Unstated;
        if is_open && is_name && !self.findings.has_asked(Code::NamesOnly) {
            let question = Code::NamesOnly
                .at(spot())
                .with_message(format!("{} sent a vote, and is no phone number", quote(sender)))
                .with_help(format!(
                    "pass {} to count such senders, --sender-kind phone to set them aside, or --sender-kind none if \
                     each row is a voter",
                    setting("sender-kind", "id")
                ));
            self.findings.ask(question);
        }
    }

    /// Notes the `written` sender of a received message, which is this `number` if the parser's default country is
    /// right. It tells whether the country must be named first, so that nothing else can be said of the sender.
    #[inline]
    pub fn needs_country(
        &mut self,
        written: &[u8],
        number: Option<&Number>,
        phones: &phone::Parser,
        spot: impl FnOnce() -> Spot,
    ) -> bool {
        if !phones.country_is_assumed() || self.part.wider_choices.is_none() {
            return false;
        }
        let missing = &mut self.notes.missing;
        if !written.starts_with(b"+") && phones.needs_country(written) {
            missing.add_unsigned(written, spot);
            return true;
        }
        missing.signed = missing.signed.or(number.map(Number::complete));
        false
    }

    /// Notes the usable id of a received message's sender.
    pub fn note_id(&mut self, id: &[u8], spot: impl FnOnce() -> Spot) {
        self.notes.ids.add(|| (id.into(), spot()));
        self.notes.has_several_ids |= self.notes.ids.first.as_ref().is_some_and(|(first, _)| first != id);
    }

    pub fn invalid_sender(&mut self, explain: impl FnOnce() -> Diagnostic) {
        self.notes.invalid_senders += 1;
        invalid_sender(self.part.rules, &mut self.findings, explain);
    }
}

/// Reports an invalid sender: as an error, or under `--skip-invalid` as a warning that the message was set aside.
pub(super) fn invalid_sender(rules: &Rules, findings: &mut Findings, explain: impl FnOnce() -> Diagnostic) {
    if rules.skip_invalid {
        findings.add(Severity::Warning, || explain().with_note("this message is set aside as `invalid-sender`"));
    } else {
        findings.error(explain);
    }
}

/// What is judged once the whole poll is read.
#[derive(Debug, Default)]
pub(super) struct Notes {
    pub missing: Missing,
    /// How many received messages of tables are from a valid number, and the messages from an impossible one.
    pub numbers: u64,
    pub impossible: Occurrences,
    /// The received messages from a usable id, and whether there is more than one such id.
    pub ids: Occurrences<(Vec<u8>, Spot)>,
    pub has_several_ids: bool,
    pub invalid_senders: u64,
}

impl Notes {
    pub fn merge(&mut self, later: Self) {
        self.missing.merge(later.missing);
        self.numbers += later.numbers;
        self.impossible.merge(later.impossible);
        let firsts = self.ids.first.as_ref().zip(later.ids.first.as_ref());
        self.has_several_ids |= later.has_several_ids || firsts.is_some_and(|((one, _), (other, _))| one != other);
        self.ids.merge(later.ids);
        self.invalid_senders += later.invalid_senders;
    }
}
