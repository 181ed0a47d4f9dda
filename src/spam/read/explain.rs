//! The diagnostics of a contest file: faults and syntax errors, at their places in the window.

use super::window::Window;
use crate::diagnostic::{Code, Diagnostic, Findings};
use crate::spam::ast::Group;
use crate::spam::diagnose::{diagnostic, too_many_people};
use crate::spam::grammar::token::whole;
use crate::spam::grammar::{Expected, SyntaxError};
use crate::spam::validate::Fault;
use crate::{contest, text};

impl Window<'_> {
    pub fn add(&self, faults: &[Fault<'_>], findings: &mut Findings) {
        for fault in faults {
            findings.add(fault.severity(), || self.explain(fault));
        }
    }

    pub fn explain(&self, fault: &Fault<'_>) -> Diagnostic {
        let other_format = (fault.code() == Code::PersonOutOfRange).then(|| self.other_format(fault.at)).flatten();
        other_format.unwrap_or_else(|| diagnostic(fault, self.spot(fault.at)))
    }

    /// The error for a word that stands where a count should.
    pub fn not_a_count(&self, error: &SyntaxError<'_>) -> Diagnostic {
        let word = error.found();
        let is_negative = text::first_char(word).map(text::to_ascii) == Some('-');
        if whole(word).is_some() && !is_negative {
            return too_many_people(self.spot(word));
        }
        match self.other_format(word) {
            Some(fault) => fault.with_help("if it is an edge list, pass it with --graph"),
            None => Diagnostic::new(Code::ExpectedCount, self.spot(word)).with_message(error.to_string()),
        }
    }

    /// The error that stopped the grammar after this `beginning` of a group.
    pub fn in_group(&self, error: &SyntaxError<'_>, beginning: &Group<'_>) -> Diagnostic {
        let (word, count) = (error.found(), beginning.count);
        let fault = if word.is_empty() {
            Diagnostic::new(Code::CutShort, self.spot(beginning.last_written().end())).with_message(error.to_string())
        } else if let Some(fault) = self.other_format(word) {
            return fault;
        } else {
            let help = match error.expected() {
                Expected::Friend => "if this line is a message, a list of friends is missing or the count is too large",
                Expected::Originator => "if this is a name, a line `0` must end the messages before it",
                _ => "a message is `P T1 T2 A1 A2 A3`",
            };
            Diagnostic::new(Code::ExpectedNumber, self.spot(word)).with_message(error.to_string()).with_help(help)
        };
        fault.with_related(self.spot(count.word.text), format!("a group of {} begins here", count.size()))
    }

    /// The error for a word that does not fit, if its line shows it to be of a poll or a table.
    fn other_format(&self, word: &[u8]) -> Option<Diagnostic> {
        let (line, spot) = (self.rest_of_line(word), self.spot(word));
        let sender = line.iter().position(|&byte| byte == b':').map(|colon| &line[..colon]);
        let is_vote = sender.is_some_and(|sender| text::chars(sender).any(|(_, c)| text::is_digit(c)));
        let is_header = spot.line() == 1 && line.iter().any(|byte| b",;\t".contains(byte));
        (is_vote || is_header).then(|| contest::other_format(spot, "poll"))
    }
}
