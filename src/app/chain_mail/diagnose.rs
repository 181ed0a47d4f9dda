//! Puts the faults of a contest file at their places in it, and looks for the cause of an error that stops the reading.

use super::buffer::Buffer;
use crate::app::findings::Findings;
use crate::diagnostic::Diagnostic;
use crate::spam::ast::Group;
use crate::spam::fault::{self, Fault, SpamFault};
use crate::spam::grammar;
use crate::spam::options::Options;
use crate::spam::validate::{self, misalignment};
use crate::text::{self, span_of};

/// Collects the diagnostics of one file.
pub(super) struct Diagnoser<'a> {
    pub findings: &'a mut Findings,
    options: &'a Options,
    may_be_edge_list: bool,
}

impl<'a> Diagnoser<'a> {
    /// For a file whose `text` is given from its first word on.
    pub fn new(text: &[u8], options: &'a Options, findings: &'a mut Findings) -> Self {
        // An edge list begins with a comment, a header, or two people and perhaps a weight and a time.
        let words = first_line(text).split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let may_be_edge_list = grammar::integer(text).is_err() || (2..=4).contains(&words.count());
        Self { findings, options, may_be_edge_list }
    }

    /// Adds `faults`, which point into the buffer's text, to the findings.
    pub fn record<'t>(&mut self, faults: impl IntoIterator<Item = Fault<'t>>, buffer: &'t Buffer<'_>) {
        self.record_in(buffer.text(), Vec::from_iter(faults), buffer);
    }

    /// The same for faults that point into `text`, which begins as a copy of the buffer's.
    fn record_in(&mut self, text: &[u8], mut faults: Vec<Fault<'_>>, buffer: &Buffer<'_>) {
        faults.sort_by_key(|fault| span_of(text, fault.seen_at).start);
        for fault in faults {
            let diagnostic = || {
                let diagnostic = locate(recognise_poll(fault, text, buffer), text, buffer);
                let is_last = self.may_be_edge_list && fault.kind == SpamFault::TextAfterEnd;
                if is_last { fault::with_edge_list_help(diagnostic) } else { diagnostic }
            };
            self.findings.add(fault.severity(), diagnostic);
        }
    }

    /// Records the other faults of the group in or after which an `error` stops the reading. Returns the
    /// diagnostic that ends the file: that of a likely slip if there is one, or else the error's own.
    pub fn stop(&mut self, error: Fault<'_>, buffer: &Buffer<'_>) -> Diagnostic {
        let text = buffer.text();
        let (padded, length) = padded_with_zeros(text, &error);
        let is_written = |part: &[u8]| span_of(&padded, part).end <= length;
        let group = grammar::group(&padded).ok().map(|(_, group)| group);
        let mut faults = group.as_ref().map(|group| validate::group(group, self.options)).unwrap_or_default();
        faults.retain(|fault| is_written(fault.seen_at));

        let error = recognise_poll(error, text, buffer);
        let fields = group.iter().flat_map(Group::fields).take_while(|field| is_written(field.word.text));
        let slip = misalignment::likely_slip(fields).filter(|slip| {
            // A slip explains nothing if the input ends right after it, or if the rest could not be read.
            let is_last = span_of(&padded, slip.word.gap()).end == length;
            misalignment::can_cause(&error) && !(error.is_end_of_text() && (is_last || !buffer.is_complete()))
        });
        let diagnostic = match (slip, error.kind, grammar::count(text)) {
            (Some(slip), ..) => {
                // What was found after the slip is probably no more than its effect.
                faults.retain(|fault| span_of(&padded, fault.seen_at).start <= span_of(&padded, slip.word.text).end);
                let cause = locate(Fault::error(misalignment::kind(&slip), slip.word.text), &padded, buffer);
                fault::with_effect(cause, &error, buffer.spot(span_of(text, error.at)))
            }
            (None, SpamFault::ExpectedNumber(_) | SpamFault::EndsInGroup(_), Ok((_, count))) => {
                fault::with_count(locate(error, text, buffer), count.size(), buffer.spot(0..count.word.text.len()))
            }
            _ => locate(error, text, buffer),
        };
        self.record_in(&padded, faults, buffer);
        if self.may_be_edge_list { fault::with_edge_list_help(diagnostic) } else { diagnostic }
    }
}

fn locate(fault: Fault<'_>, text: &[u8], buffer: &Buffer<'_>) -> Diagnostic {
    fault.kind.diagnostic(buffer.spot(span_of(text, fault.at)))
}

/// The `text` up to a syntax `error` with zeros after it, and its length without them.
///
/// This is how parsing recovers from an error. A `0` ends a list, and is also a threshold, an
/// attribute and a name. So enough zeros complete any group, which can then be validated as usual.
fn padded_with_zeros(text: &[u8], error: &Fault<'_>) -> (Vec<u8>, usize) {
    let mut padded = match error.kind {
        SpamFault::ExpectedNumber(syntax) => text::taken(text, syntax.rest()).to_vec(),
        SpamFault::EndsInGroup(_) => [text.strip_suffix(b"\n").unwrap_or(text), b"\n"].concat(),
        // Any other error stands before or after the group.
        _ => return (text.to_vec(), text.len()),
    };
    let length = padded.len();
    // A damaged count, far beyond what the text could hold, must not decide how much memory is taken.
    if let Ok((_, count)) = grammar::count(text)
        && count.size() < length / 2 + 10_000
    {
        // Each person lacks at most a list and a name, and the messages at most five words and their end.
        padded.extend(b"0\n".repeat(2 * count.size() + 6));
    }
    (padded, length)
}

/// Replaces the fault of a word that does not fit, if its line is a poll's message or a table's header.
fn recognise_poll<'t>(fault: Fault<'t>, text: &[u8], buffer: &Buffer<'_>) -> Fault<'t> {
    use SpamFault::{ExpectedCount, ExpectedNumber, NoSuchPerson};
    if !matches!(fault.kind, ExpectedCount(_) | ExpectedNumber(_) | NoSuchPerson { .. }) {
        return fault;
    }
    let span = span_of(text, fault.at);
    let line = first_line(buffer.text().get(span.start..).unwrap_or_default());
    let sender = line.iter().position(|&byte| byte == b':').map(|colon| &line[..colon]);
    let is_message = sender.is_some_and(|sender| text::chars(sender).any(|(_, c)| text::is_digit(c)));
    let is_header = buffer.spot(span).line() == 1 && line.iter().any(|byte| b",;\t".contains(byte));
    if is_message || is_header { Fault::error(SpamFault::PollInput, fault.at) } else { fault }
}

fn first_line(text: &[u8]) -> &[u8] {
    text.split(|&byte| byte == b'\n').next().unwrap_or_default()
}
