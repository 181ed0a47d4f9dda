//! One contest file: each group is parsed, validated, and reported once the word after it bears it out.

use std::io;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{eof, opt};

use super::doubt::{Doubt, take_echoes};
use super::window::Window;
use crate::diagnostic::{Code, Diagnostic, Findings, Severity};
use crate::error::{Error, ReadError};
use crate::spam::ast::{self, End, Number};
use crate::spam::grammar::partial::{Awaited, beginning};
use crate::spam::grammar::token::whole;
use crate::spam::grammar::{self, Expected, Parsed, SyntaxError, expect};
use crate::spam::group::Group;
use crate::spam::resolve::resolve;
use crate::spam::validate::{self, Fault, meaning, promises, slips};

pub(super) struct File<'a> {
    strict: bool,
    findings: &'a mut Findings,
    report: &'a mut dyn FnMut(Group) -> io::Result<()>,
    /// A group that parsed, but whose lines suggest a slip, waits for the next one to bear it out.
    waiting: Option<(Option<Group>, Doubt)>,
}

/// How far a step has come.
enum Step {
    /// The window must hold more.
    Short,
    /// A group is dealt with, and this many bytes are left.
    Group(usize),
    /// The final `0` is next.
    End,
    /// The input has ended without it.
    Finished,
}

impl<'a> File<'a> {
    pub fn new(strict: bool, findings: &'a mut Findings, report: &'a mut dyn FnMut(Group) -> io::Result<()>) -> Self {
        Self { strict, findings, report, waiting: None }
    }

    pub fn read(mut self, mut window: Window<'_>) -> Result<(), ReadError> {
        self.start(&mut window)?;
        loop {
            match self.step(&window)? {
                Step::Short => window.fill(Awaited::Count),
                Step::Group(rest) => window.leave(rest),
                Step::End => return self.end(&mut window),
                Step::Finished => return window.check(),
            }
        }
    }

    /// Passes over what stands before the first count.
    fn start(&mut self, window: &mut Window<'_>) -> Result<(), ReadError> {
        window.fill(Awaited::Words(1));
        let (rest, gap) = grammar::blanks(window.text()).unwrap_or_default();
        window.add(promises::start(gap).filter(|_| self.strict).as_slice(), self.findings);
        if next_count(rest).map_err(|error| window.not_a_count(&error.into()))?.1.is_none() {
            window.check()?;
            return Err(window.empty().into());
        }
        window.leave(rest.len());
        Ok(())
    }

    /// Deals with what the window begins with, which is a count or the final `0`.
    fn step(&mut self, window: &Window<'_>) -> Result<Step, ReadError> {
        let text = window.text();
        let parsed = grammar::group(text).map_err(SyntaxError::from);
        let rest = parsed.as_ref().map_or_else(SyntaxError::rest, |&(rest, _)| rest);
        match parsed {
            Err(error) if error.expected() == Expected::Other => Ok(Step::End),
            _ if rest.is_empty() && !window.has_ended() => Ok(Step::Short),
            Ok((rest, group)) if !(rest.is_empty() && window.is_broken()) => self.group(&group, rest, window),
            parsed => {
                let Ok((_, group)) = beginning(&text[..text.len() - rest.len()]) else { return Ok(Step::Finished) };
                let echoes = self.add_certain(&group, None, window);
                let doubt = self.doubt(&group, &echoes, rest, window);
                match parsed {
                    Err(error) if !(rest.is_empty() && window.is_broken()) => {
                        Err(doubt.blame(window.in_group(&error, &group), self.findings).into())
                    }
                    _ => {
                        doubt.dispel(self.findings);
                        Ok(Step::Finished)
                    }
                }
            }
        }
    }

    /// Judges a `group` that parsed, by its own records and by the count that `rest` begins with.
    fn group(&mut self, group: &ast::Group<'_>, rest: &[u8], window: &Window<'_>) -> Result<Step, ReadError> {
        let next = next_count(rest).map_err(|error| window.not_a_count(&error.into())).and_then(|(_, next)| {
            match slips::last_name(group, next.map(|next| next.word)) {
                Some(fault) if fault.severity() == Severity::Error => Err(window.explain(&fault)),
                warning => Ok((next, warning)),
            }
        });
        let mut echoes = self.add_certain(group, next.as_ref().ok().and_then(|&(_, warning)| warning), window);
        let next = match next {
            Ok((next, _)) => next,
            Err(fault) => return Err(self.doubt(group, &echoes, rest, window).blame(fault, self.findings).into()),
        };
        if let Some((earlier, doubt)) = self.waiting.take() {
            doubt.dispel(self.findings);
            earlier.map_or(Ok(()), |earlier| self.report(|| earlier))?;
        }

        echoes.extend(slips::warning(group).filter(|_| !self.strict));
        match next.filter(|_| slips::runs_into_next_count(group)) {
            Some(count) if !count.is_zero() => {
                let is_valid =
                    !self.findings.has_errors() && echoes.iter().all(|echo| echo.severity() != Severity::Error);
                self.waiting =
                    Some((is_valid.then(|| resolve(group, window.text())), Doubt::new(group, &echoes, false, window)));
            }
            Some(zero) if !zero.word.ends_line() => {
                let fault = Diagnostic::new(Code::TextAfterEnd, window.spot(zero.word.text));
                return Err(self.doubt(group, &echoes, rest, window).blame(fault, self.findings).into());
            }
            _ => {
                window.add(&echoes, self.findings);
                self.report(|| resolve(group, window.text()))?;
            }
        }
        if next.is_none() {
            window.add(&[validate::missing_end(group, self.strict)], self.findings);
            return Ok(Step::Finished);
        }
        Ok(Step::Group(rest.len()))
    }

    /// Adds the faults of `group`, and one `more`, that no slip can have caused. Returns the others.
    fn add_certain<'t>(
        &mut self,
        group: &ast::Group<'t>,
        more: Option<Fault<'t>>,
        window: &Window<'_>,
    ) -> Vec<Fault<'t>> {
        let mut faults = validate::records(group, group.count.size(), self.strict);
        // One look at all the text, in place of one at each word, saves over a tenth of a run on contest groups.
        if !self.strict && !window.is_ascii() {
            faults.extend(meaning::words(group));
        }
        faults.extend(more);
        let echoes = take_echoes(&mut faults, group, window);
        window.add(&faults, self.findings);
        echoes
    }

    /// The doubt that an error in or after `group` bears on: that of the waiting group, or its own.
    fn doubt(&mut self, group: &ast::Group<'_>, echoes: &[Fault<'_>], rest: &[u8], window: &Window<'_>) -> Doubt {
        self.waiting.take().map_or_else(|| Doubt::new(group, echoes, rest.is_empty(), window), |(_, doubt)| doubt)
    }

    fn report(&mut self, group: impl FnOnce() -> Group) -> Result<(), Error> {
        if self.findings.has_errors() { Ok(()) } else { (self.report)(group()).map_err(Error::Report) }
    }

    /// Reads on from the final `0` to the first word that is out of place, or to the end.
    fn end(&mut self, window: &mut Window<'_>) -> Result<(), ReadError> {
        loop {
            window.fill(Awaited::Words(2));
            let Ok((rest, zero)) = grammar::zero(window.text()) else { return Ok(()) };
            let next = opt(grammar::word).parse(rest).ok().and_then(|(_, next)| next);
            if !self.strict && next.and_then(|next| whole(next.text)).is_some_and(|next| next.is_zero()) {
                window.leave(rest.len());
                continue;
            }
            window.add(&validate::end(&End { zero, ignored: Vec::from_iter(next) }, self.strict), self.findings);
            return if next.is_some() { Ok(()) } else { window.check() };
        }
    }
}

/// What may follow a group: a count, the final `0`, or nothing.
fn next_count(input: &[u8]) -> Parsed<'_, Option<Number<'_>>> {
    expect(Expected::Count, alt((grammar::count.map(Some), grammar::zero.map(Some), eof.map(|_| None)))).parse(input)
}
