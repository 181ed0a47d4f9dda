//! What one table's times show, taken together.

use crate::app::findings::Findings;
use crate::app::recount::read::timeline::DateOrder;
use crate::app::time::{Fault, Instant, Resolved};
use crate::diagnostic::{Code, Diagnostic, Spot};

#[derive(Debug, Default)]
pub(super) struct Evidence {
    /// The first date that can only have the day first, and the first that can only have the month first.
    only: [Option<Spot>; 2],
    /// The first date that is another day either way.
    either: Option<Spot>,
    /// What is wrong only if the day stands first, and only if the month does.
    pub faults: [Findings; 2],
    first: Option<([Result<Instant, Fault>; 2], Spot)>,
    several: bool,
    differ: bool,
    any_clock: bool,
    /// The first date without a clock within whose day voting opens or closes.
    pub split_day: Option<Spot>,
}

impl Evidence {
    /// Adds a time that can be read in at least one way.
    #[inline]
    pub fn add(&mut self, time: &Resolved, spot: impl Fn() -> Spot) {
        match time.readings {
            [one, other] if one == other => {}
            [_, Err(Fault::NoSuchDay)] => _ = self.only[0].get_or_insert_with(&spot),
            [Err(Fault::NoSuchDay), _] => _ = self.only[1].get_or_insert_with(&spot),
            _ => _ = self.either.get_or_insert_with(&spot),
        }
        self.several = self.first.is_some();
        self.differ = self.differ || self.first.get_or_insert_with(|| (time.readings, spot())).0 != time.readings;
        self.any_clock |= time.has_clock;
    }

    /// Adds a time in a minute that has been added before.
    #[inline]
    pub fn add_again(&mut self, readings: [Option<Instant>; 2]) {
        self.several = true;
        self.differ = self.differ || self.first.as_ref().is_some_and(|(first, _)| first.map(Result::ok) != readings);
    }

    pub fn merge(&mut self, later: Self) {
        if let (Some((one, _)), Some((other, _))) = (&self.first, &later.first) {
            (self.several, self.differ) = (true, self.differ || one != other);
        }
        self.only.iter_mut().zip(later.only).for_each(|(only, later)| *only = only.take().or(later));
        self.faults.iter_mut().zip(later.faults).for_each(|(faults, later)| faults.merge(later));
        self.either = self.either.take().or(later.either);
        self.first = self.first.take().or(later.first);
        self.several |= later.several;
        self.differ |= later.differ;
        self.any_clock |= later.any_clock;
        self.split_day = self.split_day.take().or(later.split_day);
    }

    /// The first of the times, if they cannot show which way the rows run: they are dates alone, or all alike.
    pub fn too_coarse(&self) -> Option<Spot> {
        let (_, spot) = self.first.as_ref().filter(|_| self.several && !(self.differ && self.any_clock))?;
        Some(spot.clone())
    }

    /// Refuses a window of which nobody can tell whether a message is in it.
    pub fn check_window(&mut self) -> Result<(), Diagnostic> {
        let Some(spot) = self.split_day.take().filter(|_| !self.any_clock) else { return Ok(()) };
        Err(Code::CoarseTimes
            .at(spot)
            .with_message("voting opens or closes within this day, and the messages have only dates")
            .with_label("no time of day")
            .with_help("let the window begin and end at midnight, or export the times of day too"))
    }

    /// The order of day and month. Only the faults of that order go to `findings`.
    pub fn dates(self, findings: &mut Findings) -> Result<DateOrder, Diagnostic> {
        let [day_first, month_first] = self.faults;
        let (dates, faults) = match (self.only, self.either) {
            ([Some(day_first), Some(month_first)], _) => {
                return Err(Code::MixedDates
                    .at(month_first)
                    .with_label("the month is first here")
                    .with_related(day_first, "the day is first here")
                    .with_help("a spreadsheet may have swapped some of them; go back to the original export"));
            }
            ([None, Some(_)], _) => (DateOrder::MonthFirst, month_first),
            ([None, None], Some(spot)) => {
                let fault = Code::AmbiguousDate.at(spot).with_help("pass --time-format dmy or --time-format mdy");
                return if day_first.has_errors() || month_first.has_errors() {
                    Err(fault)
                } else {
                    Ok(DateOrder::Unknown(fault))
                };
            }
            _ => (DateOrder::DayFirst, day_first),
        };
        findings.merge(faults);
        Ok(dates)
    }
}
