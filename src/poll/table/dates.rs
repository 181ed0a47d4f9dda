//! What one file's times show, taken together.

use crate::diagnostic::{Code, Diagnostic, Spot};
use crate::poll::ast::Instant;
use crate::poll::count::Dates;

#[derive(Debug, Default)]
pub(super) struct Evidence {
    /// The first date that can only have the day first, and the first that can only have the month first.
    only: [Option<Spot>; 2],
    /// The first date that is another day either way.
    either: Option<Spot>,
    first: Option<([Option<Instant>; 2], Spot)>,
    several: bool,
    differ: bool,
    any_clock: bool,
}

impl Evidence {
    pub fn add(&mut self, instants: [Option<Instant>; 2], has_clock: bool, spot: impl Fn() -> Spot) {
        match instants {
            [Some(one), Some(other)] if one == other => {}
            [Some(_), Some(_)] => _ = self.either.get_or_insert_with(&spot),
            [day_first, _] => _ = self.only[usize::from(day_first.is_none())].get_or_insert_with(&spot),
        }
        self.several = self.first.is_some();
        self.differ |= self.first.get_or_insert_with(|| (instants, spot())).0 != instants;
        self.any_clock |= has_clock;
    }

    /// The warning for times that cannot show which way the rows run: dates alone, or all alike.
    pub fn too_coarse(&self) -> Option<Diagnostic> {
        let (_, spot) = self.first.as_ref().filter(|_| self.several && !(self.differ && self.any_clock))?;
        Some(Diagnostic::new(Code::CoarseTimes, spot.clone()))
    }

    pub fn dates(self) -> Result<Dates, Diagnostic> {
        match (self.only, self.either) {
            ([Some(day), Some(month)], _) => Err(Diagnostic::new(Code::MixedDates, month)
                .labelled("the month is first here")
                .relating(day, "the day is first here")
                .advising("a spreadsheet may have swapped some of them; go back to the original export")),
            ([None, Some(_)], _) => Ok(Dates::MonthFirst),
            ([None, None], Some(spot)) => Ok(Dates::Open(
                Diagnostic::new(Code::AmbiguousDate, spot).advising("pass --time-format dmy or --time-format mdy"),
            )),
            _ => Ok(Dates::DayFirst),
        }
    }
}
