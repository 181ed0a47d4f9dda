//! CSV with a header, in which no user's text can run as a spreadsheet's formula.

use std::fmt::Display;
use std::io::{self, Write};

use super::Checked;
use crate::cli::console::Out;
use crate::poll::{Choices, Fate, Outcome, Record};
use crate::spam::Spread;

pub const AUDIT: &str = "poll,file,line,time,sender,complete,content,choice,fate,counted_file,counted_line";
pub const NUMBER: &str =
    "input,valid,complete,e164,country,area,local,filled,error_code,error_message,error_column,error_help";
const POLL: &str = "poll,choice,votes,percent,participants,messages";
const PEOPLE: &str = "group,person,name,message,reached,t,attribute";
const SUMMARY: &str =
    "group,message,origin,reached,mails,attribute_1,people_1,attribute_2,people_2,attribute_3,people_3";

/// One row, built cell by cell.
struct Row {
    bytes: Vec<u8>,
}

impl Default for Row {
    fn default() -> Self {
        Self { bytes: Vec::with_capacity(128) }
    }
}

impl Row {
    /// A cell of our own making, which needs no quotes.
    fn value(mut self, value: impl Display) -> Self {
        let _ = write!(self.bytes, "{value},");
        self
    }

    fn maybe(self, value: Option<impl Display>) -> Self {
        match value {
            Some(value) => self.value(value),
            None => self.value(""),
        }
    }

    /// A cell of a user's text. Bytes that are not UTF-8 become U+FFFD.
    fn text(self, text: impl AsRef<[u8]>) -> Self {
        let text = String::from_utf8_lossy(text.as_ref());
        let guard = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
        // A spreadsheet in another locale splits at a semicolon or tab, and could find a formula after it.
        if text.contains([',', '"', '\n', '\r', ';', '\t']) {
            self.value(format_args!("\"{guard}{}\"", text.replace('"', "\"\"")))
        } else {
            self.value(format_args!("{guard}{text}"))
        }
    }

    fn write(mut self, out: &mut impl Write) -> io::Result<()> {
        self.bytes.pop();
        self.bytes.push(b'\n');
        out.write_all(&self.bytes)
    }
}

/// Writes `header` before the rows of the first poll or group.
fn header(out: &mut Out, number: u64, header: impl Display) -> io::Result<()> {
    if number == 1 { writeln!(out, "{header}") } else { Ok(()) }
}

pub fn number(out: &mut Vec<u8>, checked: &Checked<'_>) -> io::Result<()> {
    let error = checked.error.as_ref();
    Row::default()
        .text(&*checked.input)
        .value(checked.valid)
        .maybe(checked.complete.as_ref())
        .text(checked.e164.as_deref().unwrap_or(""))
        .maybe(checked.country.as_ref())
        .maybe(checked.area.as_ref())
        .maybe(checked.local.as_ref())
        .value(checked.filled.join(" "))
        .maybe(error.map(|error| error.code))
        .text(error.map_or("", |error| error.message))
        .maybe(error.map(|error| error.column))
        .text(error.and_then(|error| error.help).unwrap_or(""))
        .write(out)
}

pub fn poll(out: &mut Out, number: u64, choices: &Choices, outcome: &Outcome) -> io::Result<()> {
    let fates: Vec<_> = Fate::ALL.iter().map(|fate| fate.name()).collect();
    header(out, number, format_args!("{POLL},{}", fates.join(",")))?;
    for ((label, votes), percent) in choices.labels().iter().zip(outcome.votes()).zip(outcome.percentages()) {
        let row = Row::default()
            .value(number)
            .text(label)
            .value(votes)
            .value(percent)
            .value(outcome.participants())
            .value(outcome.total());
        Fate::ALL.iter().fold(row, |row, &fate| row.value(outcome.messages(fate))).write(out)?;
    }
    Ok(())
}

pub fn record(out: &mut impl Write, poll: u64, record: &Record<'_>) -> io::Result<()> {
    Row::default()
        .value(poll)
        .text(record.file)
        .value(record.line)
        .text(record.time.unwrap_or(""))
        .text(record.sender)
        .maybe(record.complete)
        .text(record.content)
        .text(record.choice.unwrap_or(""))
        .value(record.fate.name())
        .text(record.counted_instead.map_or("", |(file, _)| file))
        .maybe(record.counted_instead.map(|(_, line)| line))
        .write(out)
}

pub fn people(out: &mut Out, group: u64, spread: &Spread<'_>) -> io::Result<()> {
    header(out, group, PEOPLE)?;
    for (person, (name, acquired)) in (1_u64..).zip(spread.people()) {
        for (message, got) in (1_u64..).zip(acquired) {
            let row = Row::default().value(group).value(person).text(name).value(message);
            row.value(got.reached).value(got.t).text(got.attribute).write(out)?;
        }
    }
    Ok(())
}

pub fn summary(out: &mut Out, group: u64, spread: &Spread<'_>) -> io::Result<()> {
    header(out, group, SUMMARY)?;
    (1_u64..).zip(spread.summaries()).try_for_each(|(message, summary)| {
        let row =
            Row::default().value(group).value(message).text(summary.origin).value(summary.reached).value(summary.mails);
        summary.attributes.iter().fold(row, |row, (attribute, people)| row.text(attribute).value(people)).write(out)
    })
}
