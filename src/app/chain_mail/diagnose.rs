//! Puts the faults of a contest file at their places in it, and looks for the cause of an error that stops the reading.

use crate::app::findings::Findings;
use crate::app::window::Window;
use crate::diagnostic::{Code, Diagnostic, Spot};
use crate::spam::ast::Group;
use crate::spam::grammar::{self, Expected, SyntaxError, as_number};
use crate::spam::graph::MAX_PEOPLE;
use crate::spam::layout::Record;
use crate::spam::validate::fault::{Fault, Kind};
use crate::spam::validate::{self, slips};
use crate::text::{self, span_of};

const EDGE_LIST_HELP: &str = "if this file is an edge list, pass it with --graph";

/// An error after which it is not known where the next group begins.
#[derive(Clone, Copy)]
pub(super) enum Stop<'a> {
    Syntax(SyntaxError<'a>),
    Boundary(Fault<'a>),
}

impl Stop<'_> {
    /// Whether parsing ran out of text, so that more text may mend it.
    pub fn is_end_of_text(&self) -> bool {
        matches!(self, Self::Syntax(error) if error.rest.is_empty())
    }
}

/// Collects the diagnostics of one file.
pub(super) struct Diagnoser<'a> {
    pub findings: &'a mut Findings,
    pub strict: bool,
    may_be_edge_list: bool,
}

impl<'a> Diagnoser<'a> {
    /// For a file whose `text` is given from its first word on.
    pub fn new(text: &[u8], strict: bool, findings: &'a mut Findings) -> Self {
        // An edge list begins with a comment, a header, or two people and perhaps a weight and a time.
        let words = first_line(text).split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let may_be_edge_list = grammar::integer(text).is_err() || (2..=4).contains(&words.count());
        Self { findings, strict, may_be_edge_list }
    }

    /// Records `faults` in the order of reading. They point into `text`, which is the window's or begins as a copy.
    pub fn record(&mut self, mut faults: Vec<Fault<'_>>, text: &[u8], window: &Window<'_, '_>) {
        faults.sort_by_key(|fault| span_of(text, fault.seen_at).start);
        for fault in faults {
            self.findings.add(fault.severity(), || {
                let at = in_window(fault.at, text, window);
                match fault.kind {
                    Kind::NoSuchPerson { .. } if is_poll_line(at, window) => poll_input(window.spot(at)),
                    Kind::TextAfterEnd if self.may_be_edge_list => {
                        describe(&fault, window.spot(at)).with_help(EDGE_LIST_HELP)
                    }
                    _ => describe(&fault, window.spot(at)),
                }
            });
        }
    }

    /// Records the other faults of the group in or after which the reading of `text` stops. Returns the
    /// diagnostic that ends the file: that of a likely slip if there is one, or else the error's own.
    pub fn stop(&mut self, stop: Stop<'_>, text: &[u8], window: &Window<'_, '_>) -> Diagnostic {
        let mut error = match stop {
            Stop::Syntax(error) => describe_syntax(error, text, window),
            Stop::Boundary(fault) => describe(&fault, window.spot(fault.at)),
        };
        let (padded, length) = padded_with_zeros(text, stop);
        let end_of = |part: &[u8]| span_of(&padded, part).end;
        let group = grammar::group(&padded).ok().map(|(_, group)| group);
        let mut faults = group.as_ref().map(|group| validate::group(group, self.strict).1).unwrap_or_default();
        faults.retain(|fault| end_of(fault.seen_at) <= length);

        let written = group.iter().flat_map(Group::fields).take_while(|field| end_of(field.word.text) <= length);
        if let Some(slip) = slips::likely_slip(written)
            && !matches!(error.code(), Code::CountTooLarge | Code::OtherFormat)
            // A slip does not explain an early end if the input ends right after it, or if the rest could not be read.
            && (!stop.is_end_of_text() || (window.is_complete() && end_of(slip.word.gap()) != length))
        {
            // What was found after the slip is probably no more than its effect.
            faults.retain(|fault| span_of(&padded, fault.seen_at).start <= end_of(slip.word.text));
            let kind = Kind::Misaligned { record: slip.record, ends_record: slip.ends_record };
            let spot = window.spot(in_window(slip.word.text, &padded, window));
            error = describe(&Fault::error(kind, slip.word.text), spot)
                .with_related(error.spot().clone(), format!("and so: {}", error.message()));
        } else if (error.code() == Code::ExpectedNumber || stop.is_end_of_text())
            && let Ok((_, count)) = grammar::count(text)
        {
            let label = format!("a group of {} begins here", count.size());
            error = error.with_related(window.spot(count.word.text), label);
        }
        self.record(faults, &padded, window);
        if self.may_be_edge_list { error.with_help(EDGE_LIST_HELP) } else { error }
    }
}

/// The diagnostic for a `fault` of the validator.
pub(crate) fn describe(fault: &Fault<'_>, spot: Spot) -> Diagnostic {
    let mut diagnostic = fault.code().at(spot);
    if fault.to_string() != fault.code().rule() {
        diagnostic = diagnostic.with_message(fault.to_string());
    }
    match fault.kind {
        Kind::ThresholdOrder(first, second) => diagnostic.with_label(format!("{first} is greater than {second}")),
        Kind::NotUtf8 => diagnostic.with_help("name the file's encoding, such as --encoding windows-1256"),
        Kind::LastNameMayBeCut => diagnostic.with_help("if the file is whole, end it with a line `0`"),
        Kind::Misaligned { record, ends_record } => diagnostic.with_label(match (record, ends_record) {
            (Record::Count, _) => "is the count missing?",
            (Record::FriendList, false) => "expected `0` after this",
            (Record::FriendList, true) => "this `0` ends it",
            (Record::Message, false) => "is a word missing, or is the count too small?",
            (Record::Message, true) => "the sixth word",
            (Record::Zero, _) => "the end of the messages",
            (Record::Name, _) => "a name cannot have a space in it",
        }),
        _ => diagnostic,
    }
}

fn describe_syntax(error: SyntaxError<'_>, text: &[u8], window: &Window<'_, '_>) -> Diagnostic {
    let word = error.found();
    if word.is_empty() {
        let words = text::trim(text, text::is_blank);
        return Code::CutShort.at(window.spot(&words[words.len()..])).with_message(error.to_string());
    }
    let spot = window.spot(word);
    let is_negative = text::first_char(word).map(text::to_ascii) == Some('-');
    let help = match error.expected {
        Expected::Count if as_number(word).is_some() && !is_negative => return too_many_people(spot),
        _ if is_poll_line(word, window) => return poll_input(spot),
        Expected::Count => return Code::ExpectedCount.at(spot).with_message(error.to_string()),
        Expected::Friend => "if this line is a message, a list of friends is missing or the count is too large",
        Expected::Originator => "if this is a name, a line `0` must end the messages before it",
        _ => "a message is `P T1 T2 A1 A2 A3`",
    };
    Code::ExpectedNumber.at(spot).with_message(error.to_string()).with_help(help)
}

pub(crate) fn too_many_people(spot: Spot) -> Diagnostic {
    Code::CountTooLarge.at(spot).with_note(format!("a group can have at most {MAX_PEOPLE} people"))
}

fn poll_input(spot: Spot) -> Diagnostic {
    Code::OtherFormat.at(spot).with_message("this looks like input for `tallygram poll`")
}

/// Whether the line from `word` on is a poll's message or a table's header.
fn is_poll_line(word: &[u8], window: &Window<'_, '_>) -> bool {
    let line = first_line(&window.text()[span_of(window.text(), word).start..]);
    let sender = line.iter().position(|&byte| byte == b':').map(|colon| &line[..colon]);
    let is_message = sender.is_some_and(|sender| text::chars(sender).any(|(_, c)| text::is_digit(c)));
    let is_header = window.spot(word).line == 1 && line.iter().any(|byte| b",;\t".contains(byte));
    is_message || is_header
}

/// The `text` up to a syntax error with zeros after it, and its length without them.
///
/// This is how parsing recovers from an error. A `0` ends a list, and is also a threshold, an
/// attribute and a name. So enough zeros complete any group, which can then be validated as usual.
fn padded_with_zeros(text: &[u8], stop: Stop<'_>) -> (Vec<u8>, usize) {
    let mut padded = match stop {
        _ if stop.is_end_of_text() => [text.strip_suffix(b"\n").unwrap_or(text), b"\n"].concat(),
        Stop::Syntax(error) if error.expected != Expected::Count => text::taken(text, error.rest).to_vec(),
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

/// The slice of the window's text that stands where `part` does in `copy`.
fn in_window<'w>(part: &[u8], copy: &[u8], window: &'w Window<'_, '_>) -> &'w [u8] {
    let (span, text) = (span_of(copy, part), window.text());
    &text[span.start.min(text.len())..span.end.min(text.len())]
}

fn first_line(text: &[u8]) -> &[u8] {
    text.split(|&byte| byte == b'\n').next().unwrap_or_default()
}
