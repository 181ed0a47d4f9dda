//! contest = { group } "0", read word by word: `grammar-notes/spam-contest.md`.

mod fault;
mod group;
mod slips;
mod tokens;

use std::{io, mem};

use self::slips::Slips;
use self::tokens::Tokens;
use super::ast::{Group, MOST_PEOPLE};
use super::{Options, grammar};
use crate::diagnostic::{Code, Diagnostic, Findings, Severity};
use crate::error::Halt;
use crate::input::{Reader, Unit};
use crate::{Error, Source, contest};

/// Reads contest files, and gives each group to `report` as soon as it is known to be whole.
///
/// After an error nothing more is reported, but reading goes on to find further faults. Errors and
/// warnings are added to `findings`.
///
/// # Errors
///
/// [`Error::Invalid`] if `findings` has errors, and any failure to read or of `report`.
pub fn read_groups(
    sources: Vec<Source<'_>>,
    options: &Options,
    findings: &mut Findings,
    mut report: impl FnMut(&Group) -> io::Result<()>,
) -> Result<(), Error> {
    for source in sources {
        let read = Reader::open(source, Unit::Word, options.strict).and_then(|reader| {
            let (tokens, strict) = (Tokens::new(reader), options.strict);
            Contest { tokens, strict, findings, slips: Slips::default(), group: Group::default(), people: 0 }
                .contest(&mut report)
        });
        findings.settle(read)?;
    }
    findings.verdict()
}

fn report_unless_faulty(
    group: &Group,
    findings: &Findings,
    report: &mut dyn FnMut(&Group) -> io::Result<()>,
) -> Result<(), Error> {
    if findings.has_errors() { Ok(()) } else { report(group).map_err(Error::Report) }
}

struct Contest<'a, 'f> {
    tokens: Tokens<'a>,
    strict: bool,
    findings: &'f mut Findings,
    slips: Slips,
    group: Group,
    /// The current group's count.
    people: u32,
}

impl Contest<'_, '_> {
    fn contest(&mut self, report: &mut dyn FnMut(&Group) -> io::Result<()>) -> Result<(), Halt> {
        let mut count = Some(self.count()?.ok_or_else(|| self.tokens.reader.empty())?);
        // A group that parsed, but whose lines suggest a slip, waits for the next one to bear it out.
        let mut waiting: Option<(Group, Slips)> = None;
        while let Some(people @ 1..) = count {
            let read = self.group(people).and_then(|()| self.next_count());
            let slips = mem::take(&mut self.slips);
            count = match read {
                Ok(count) => count,
                Err(Halt::Fault(fault)) => {
                    let slips = waiting.map_or(slips, |(_, earlier)| earlier);
                    return Err(slips.blame(fault, &self.tokens.mark(), self.findings).into());
                }
                Err(error) => return Err(error),
            };
            if let Some((group, slips)) = waiting.take() {
                slips.close(self.findings, self.strict);
                report_unless_faulty(&group, self.findings, report)?;
            }
            if slips.runs_into_next_count() && count.is_some_and(|count| count > 0) {
                waiting = Some((mem::take(&mut self.group), slips));
            } else if slips.runs_into_next_count() && !self.tokens.gap.ends_line {
                let fault = Diagnostic::new(Code::TextAfterEnd, self.tokens.spot());
                return Err(slips.blame(fault, &self.tokens.mark(), self.findings).into());
            } else {
                slips.close(self.findings, self.strict);
                report_unless_faulty(&self.group, self.findings, report)?;
            }
        }
        if count.is_none() {
            self.complain(contest::severity(self.strict), |tokens| {
                Diagnostic::new(Code::MissingEnd, tokens.mark().end())
            });
            return Ok(());
        }
        self.end()
    }

    /// count = natural
    fn count(&mut self) -> Result<Option<u32>, Halt> {
        if !self.advance()? {
            return Ok(None);
        }
        match grammar::integer(self.tokens.word()) {
            Some(count) if count > MOST_PEOPLE.into() => Err(super::fault::too_many_people(self.tokens.spot()).into()),
            Some(count @ 0..) => Ok(count.try_into().ok()),
            _ => Err(fault::expected_count(&self.tokens.mark()).into()),
        }
    }

    /// The count after a group, which also shows whether the group's last name was one.
    fn next_count(&mut self) -> Result<Option<u32>, Halt> {
        let (last_name, name_ends_line) = (self.tokens.mark(), self.tokens.gap.ends_line);
        self.slips.last_name_ends_line = name_ends_line;
        let is_number = |name: &[u8]| grammar::integer(name).is_some();
        let doubtful = is_number(last_name.text())
            && (last_name.text() == b"0" || !self.group.names.iter().all(|name| is_number(name.as_bytes())));
        let count = self.count()?;
        if doubtful && !(name_ends_line && self.tokens.gap.ends_line && count.is_some() && last_name.text() != b"0") {
            return Err(Diagnostic::new(Code::MissingName, last_name.spot()).into());
        }
        if doubtful {
            self.complain(Severity::Warning, |_| Diagnostic::new(Code::MissingName, last_name.spot()));
        }
        if count.is_none() && last_name.is_unterminated() {
            return Err(contest::maybe_cut_short(last_name.end()).into());
        }
        Ok(count)
    }

    /// end = "0" { "0" }
    fn end(&mut self) -> Result<(), Halt> {
        let (zero, gap) = (self.tokens.mark(), self.tokens.gap);
        let gap_spot = (self.strict && !(gap.is_plain && gap.ends_line)).then(|| self.tokens.gap_spot());
        self.check_number();
        while self.advance()? {
            if self.strict || grammar::integer(self.tokens.word()) != Some(0) {
                self.complain(contest::severity(self.strict), |tokens| {
                    Diagnostic::new(Code::TextAfterEnd, tokens.spot())
                });
                return Ok(());
            }
        }
        match gap_spot {
            Some(spot) => self.findings.error(|| Diagnostic::new(Code::TextAfterEnd, spot)),
            None if self.strict && zero.is_unterminated() => {
                self.findings.error(|| contest::missing_line_end(zero.end()));
            }
            None => {}
        }
        Ok(())
    }
}
