//! Uses the line structure to find the cause of an error that shows only later.
//!
//! Words are read without regard to lines, so one word too many or too few shifts all that follows.
//! But most files do have one record a line, and the first place where that stops is the slip.

use super::tokens::Mark;
use crate::diagnostic::{Code, Diagnostic, Findings, Severity};

/// One slip puts at most this many line ends out of place before it leads to an error.
const MOST_FROM_ONE_SLIP: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Record {
    Count,
    FriendList,
    Message,
    EndOfMessages,
    Name,
}

/// How the lines of one group disagree with its records.
#[derive(Default)]
pub(super) struct Slips {
    /// The first word whose line ends where its record does not, or (`true`) goes on where it ends.
    first: Option<(Mark, Record, bool)>,
    /// How many such words there are before the names.
    before_names: usize,
    pub last_name_ends_line: bool,
    /// What was found after the first slip, and may be no more than its echo.
    echoes: Findings,
}

impl Slips {
    #[cold]
    pub fn note(&mut self, word: Mark, record: Record, record_ends: bool) {
        self.first.get_or_insert((word, record, record_ends));
        self.before_names += usize::from(record != Record::Name);
    }

    /// Whether the records stood on their own lines, up to a slip that leaves the last name on the
    /// line of the next count.
    pub fn runs_into_next_count(&self) -> bool {
        !self.last_name_ends_line && self.likely().is_some_and(|(_, record, _)| *record != Record::Count)
    }

    /// The first slip, unless there are so many that the lines are just broken freely.
    fn likely(&self) -> Option<&(Mark, Record, bool)> {
        let most = |record| if record == Record::Count { 1 } else { MOST_FROM_ONE_SLIP };
        self.first.as_ref().filter(|(_, record, _)| self.before_names <= most(*record))
    }

    /// Where to put a finding for now.
    pub fn findings<'a>(&'a mut self, certain: &'a mut Findings) -> &'a mut Findings {
        if self.first.is_some() { &mut self.echoes } else { certain }
    }

    /// The group was read to its end, so all findings stand.
    pub fn close(self, findings: &mut Findings, strict: bool) {
        findings.absorb(self.echoes);
        match self.first.filter(|_| !strict) {
            Some((name, Record::Name, _)) => {
                findings.add(Severity::Warning, || Diagnostic::new(Code::NamesShareLine, name.spot()));
            }
            // Without its count, a group can still parse: the first friend takes the count's place.
            Some((count, Record::Count, ends)) if self.before_names == 1 => {
                findings.add(Severity::Warning, || likely_slip(&count, Record::Count, ends));
            }
            _ => {}
        }
    }

    /// Reading stopped with `fault` at the word `last`. Gives the fault, or the slip behind it.
    pub fn blame(self, fault: Diagnostic, last: &Mark, findings: &mut Findings) -> Diagnostic {
        let shifts = matches!(
            fault.code(),
            Code::ExpectedNumber | Code::ExpectedCount | Code::CutShort | Code::MissingName | Code::TextAfterEnd
        );
        let Some((word, record, record_ends)) = self.likely().filter(|(word, ..)| shifts && !word.is(last)).cloned()
        else {
            findings.absorb(self.echoes);
            return fault;
        };
        likely_slip(&word, record, record_ends).relating(fault.spot().clone(), format!("and so: {}", fault.message()))
    }
}

fn likely_slip(word: &Mark, record: Record, record_ends: bool) -> Diagnostic {
    let (message, label) = match (record, record_ends) {
        (Record::FriendList, false) => ("this list of friends seems to lack its `0`", "expected `0` after this"),
        (Record::FriendList, true) => ("this list of friends seems to end too early", "this `0` ends it"),
        (Record::Message, false) => (
            "this line is read as a message, and has fewer than six words",
            "is a word missing, or is the count too small?",
        ),
        (Record::Message, true) => ("this message seems to have more than six words", "the sixth word"),
        (Record::Name, _) => ("this line is read as more than one name", "a name cannot have a space in it"),
        (Record::Count, _) => ("this is read as a count, though its line goes on", "is the count missing?"),
        (Record::EndOfMessages, _) => ("this `0` ends the messages, but not its line", "the end of the messages"),
    };
    Diagnostic::new(Code::LikelySlip, word.spot()).saying(message).labelled(label)
}
