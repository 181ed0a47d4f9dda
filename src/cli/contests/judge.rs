//! Our own side of a comparison: a file is read as `--strict` reads it, and is answered or explained.

use std::io::{self, Write};

use crate::app::chain_mail::{Options, read_groups};
use crate::app::contests::Problem;
use crate::app::error::Error;
use crate::app::findings::Findings;
use crate::app::input::Source;
use crate::app::recount::{self, Input, Kind, Layout, Outcome, Rules, Run};
use crate::cli::{poll, spam};
use crate::diagnostic::escape;
use crate::phone::{Parser, Reading};
use crate::spam::{Explainer, Group, Spread};

/// The right output for a file.
pub(super) fn answer(problem: Problem, source: Source<'_>, findings: &mut Findings) -> Result<Vec<u8>, Error> {
    let mut out = Vec::new();
    match problem {
        Problem::Poll => {
            let inputs = vec![Input::new(source, strict_layout())];
            recount::count(inputs, &Rules::default(), Run::default(), findings, |outcome, _| {
                print_poll(&mut out, outcome).map_err(Error::Report)
            })?;
        }
        Problem::Spam => read_cases(source, findings, |group| spam::text::people(&mut out, &Spread::new(group)))?,
    }
    Ok(out)
}

/// What `--explain` says of each message of a poll, or of each person in chain mail.
pub(super) fn reasons(problem: Problem, source: Source<'_>) -> Result<Vec<u8>, Error> {
    let (mut out, findings) = (Vec::new(), &mut Findings::default());
    match problem {
        Problem::Poll => {
            let (rules, layout, run) = (Rules::default(), strict_layout(), Run { audit: true, ..Run::default() });
            recount::count(vec![Input::new(source, layout.clone())], &rules, run, findings, |_, audit| {
                let Some(audit) = audit else { return Ok(()) };
                audit.for_each(|record| {
                    let complete = record.complete.map(|number| number.to_string()).unwrap_or_default();
                    let reason = poll::explain::describe(&record, None, &rules, &layout).replace('\n', "\n  ");
                    writeln!(out, "{} is the sender {complete}\n  {reason}", escape(record.sender))
                })
            })?;
        }
        Problem::Spam => {
            let mut number = 0;
            read_cases(source, findings, |group| {
                number += 1;
                let explainer = Explainer::new(group, group.people().len());
                let mut explanations = group.people().filter_map(|person| explainer.explain(person));
                explanations.try_for_each(|why| spam::text::explanation(&mut out, number, &why))
            })?;
        }
    }
    Ok(out)
}

fn strict_layout() -> Layout {
    Layout { kind: Some(Kind::Contest), phones: Parser::default().with_reading(Reading::Strict), ..Layout::default() }
}

fn print_poll(out: &mut Vec<u8>, outcome: &Outcome) -> io::Result<()> {
    outcome.percentages().try_for_each(|percent| writeln!(out, "{percent}%"))?;
    writeln!(out, "Participants:{}", outcome.participants())
}

fn read_cases(
    source: Source<'_>,
    findings: &mut Findings,
    report: impl FnMut(&Group) -> io::Result<()>,
) -> Result<(), Error> {
    read_groups(vec![source], &Options { strict: true, ..Options::default() }, findings, report)
}
