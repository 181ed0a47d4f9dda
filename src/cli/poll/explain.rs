//! `--explain`: one sender's messages, each with what became of it and the rule that decided that.

use std::io::{self, Write};

use crate::app::error::Error;
use crate::app::recount::sender::Sender;
use crate::app::recount::{Audit, Fate, Input, Keep, Layout, ListLayout, Record, Rules, SenderList, VoteLimit};
use crate::diagnostic::{escape, pluralize, quote};
use jiff::Timestamp;

pub struct Explanation {
    /// The sender as it was typed, and in every form that it matches.
    typed: String,
    sender: SenderList,
    /// The sender as an id is compared.
    id: Option<Vec<u8>>,
    /// Each input's layout.
    layouts: Vec<Layout>,
    /// Each message's time, its description, and whether it counted.
    messages: Vec<(Option<Timestamp>, String, bool)>,
}

impl Explanation {
    pub fn new(sender: &str, list_layout: &ListLayout, rules: &Rules, inputs: &[Input<'_>]) -> Self {
        // The audit writes `id:` before an id.
        let named = sender.strip_prefix("id:").filter(|_| list_layout.has_ids).unwrap_or(sender);
        Self {
            typed: sender.trim().into(),
            sender: list_layout.list_of(named),
            id: rules.sender_id(named.as_bytes()).map(Into::into),
            layouts: inputs.iter().map(|input| input.layout.clone()).collect(),
            messages: Vec::new(),
        }
    }

    /// Adds the sender's messages in one poll.
    pub fn add(&mut self, audit: &Audit<'_>, rules: &Rules) -> Result<(), Error> {
        audit.for_each(|record| {
            if self.is_from_sender(&record) {
                let time = record.time.and_then(|time| time.parse().ok());
                let description = describe(&record, time, rules, &self.layouts[record.input]);
                self.messages.push((time, description, record.fate == Fate::Counted));
            }
            Ok(())
        })
    }

    /// A sender that is unusable, such as a name, is found by how it is written.
    fn is_from_sender(&self, record: &Record<'_>) -> bool {
        match (record.complete, record.id) {
            (Some(number), _) => self.sender.includes(Sender::Number(number)),
            (_, Some(id)) => self.id.as_deref() == Some(id),
            _ => record.sender.trim_ascii() == self.typed.as_bytes(),
        }
    }

    /// Prints the messages in the order of time, or else of the input.
    pub fn print(mut self, out: &mut impl Write) -> io::Result<()> {
        let sender = quote(&self.typed);
        if self.messages.is_empty() {
            let remark = if self.sender.is_empty() { ", which is no phone number" } else { "" };
            return writeln!(out, "No message came from {sender}{remark}.");
        }
        let votes = self.messages.iter().filter(|(_, _, is_vote)| *is_vote).count();
        writeln!(out, "{sender}: {}, {}", pluralize(self.messages.len(), "message"), pluralize(votes, "vote"))?;
        self.messages.sort_by_key(|(time, ..)| *time);
        self.messages.iter().try_for_each(|(_, description, _)| writeln!(out, "\n{description}"))
    }
}

pub fn describe(record: &Record<'_>, time: Option<Timestamp>, rules: &Rules, layout: &Layout) -> String {
    let written_time = || record.time.filter(|time| !time.is_empty()).map(|time| escape(time.as_bytes()));
    let when = time.map(|time| local(time, rules)).or_else(written_time).map(|when| when + "  ").unwrap_or_default();
    let (place, text) = (place((record.file, record.line)), escape(record.content));
    format!("{place}  {when}`{text}`\n  {}: {}", record.fate.name(), reason(record, time, rules, layout))
}

fn reason(record: &Record<'_>, time: Option<Timestamp>, rules: &Rules, layout: &Layout) -> String {
    let choice = record.choice.map(quote).unwrap_or_default();
    match record.fate {
        Fate::Counted => format!("it is a vote for {choice}"),
        Fate::NotReceived => "the column of directions says that it was not received (--direction-column)".into(),
        Fate::Filtered if layout.filters.is_empty() => "the gateway marks it as a test, or as no text message".into(),
        Fate::Filtered => {
            let filters: Vec<_> = layout.filters.iter().map(|filter| quote(filter.to_string())).collect();
            format!("its row does not pass the filters (--where {})", filters.join(", "))
        }
        Fate::Duplicate => {
            let rule = if rules.merge_overlap == Some(true) { "--id-column or --merge-overlap" } else { "--id-column" };
            format!("it is another record of the message at {} ({rule})", record.copy_of.map(place).unwrap_or_default())
        }
        Fate::OutsideWindow => outside_window(time, rules, layout),
        Fate::InvalidSender => "its sender is neither a subscriber's number nor a usable id (--sender-kind)".into(),
        Fate::Barred => "its sender is on the barred list (--barred)".into(),
        Fate::NotOnRoll => "its sender is not on the roll (--roll)".into(),
        Fate::InvalidContent => format!("its text names no choice (--choices, --match {})", rules.choices.matching()),
        Fate::Repeat => repeat(record, &choice, rules),
    }
}

fn outside_window(time: Option<Timestamp>, rules: &Rules, layout: &Layout) -> String {
    let Some(time) = time else { return "it came while voting was closed".into() };
    let before = |from: Option<Timestamp>| from.filter(|&from| time < from).map(|from| local(from, rules));
    let after = |until: Option<Timestamp>| until.filter(|&until| until <= time).map(|until| local(until, rules));
    if let Some(from) = before(rules.from) {
        return format!("voting opened only at {from} (--from)");
    }
    if let Some(until) = after(rules.until) {
        return format!("voting had closed at {until} (--until)");
    }
    if let Some(from) = before(layout.origin.from) {
        return format!("its source opened only at {from} (the source's `from`)");
    }
    if let Some(until) = after(layout.origin.until) {
        return format!("its source had closed at {until} (the source's `until`)");
    }
    let (closed, coming) = rules.windows.split_at(rules.windows.partition_point(|window| window.until <= time));
    let closed =
        closed.last().map(|window| format!("{} had closed at {}", quote(&window.name), local(window.until, rules)));
    let coming =
        coming.first().map(|window| format!("{} opened only at {}", quote(&window.name), local(window.from, rules)));
    format!("the window {} (--window)", closed.into_iter().chain(coming).collect::<Vec<_>>().join(", and "))
}

fn repeat(record: &Record<'_>, choice: &str, rules: &Rules) -> String {
    let votes = |cap: VoteLimit| pluralize(cap.get().unwrap_or_default(), "vote");
    let (used, mut flags) = if record.is_over_choice_cap {
        let cap = rules.votes_per_choice;
        (format!("{} for this choice", votes(cap)), format!("--votes-per-choice {cap}"))
    } else {
        (votes(rules.votes_per_sender), format!("--votes-per-sender {}", rules.votes_per_sender))
    };
    flags.extend(
        rules.cap_per.iter().map(|dimension| format!(" --cap-per {}", escape(dimension.to_string().as_bytes()))),
    );
    let (others, keep) = if rules.keep == Keep::Last { ("later", " --keep last") } else { ("earlier", "") };
    let instead = record.counted_instead.map(place).unwrap_or_default();
    format!("it names {choice}, but {others} messages, such as {instead}, used the sender's {used} ({flags}{keep})")
}

fn place((file, line): (&str, u64)) -> String {
    format!("{file}:{line}")
}

/// A time in the poll's zone.
fn local(time: Timestamp, rules: &Rules) -> String {
    time.to_zoned_datetime(rules.zone().clone()).strftime("%Y-%m-%d %H:%M:%S%.f %Z").to_string()
}
