//! What one table's times show, taken together.

use super::fault::ExportFault;
use crate::app::findings::Findings;
use crate::app::recount::read::timeline::DateOrder;
use crate::app::time::{Fault, Instant, Resolved};
use crate::diagnostic::{Diagnostic, Spot};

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

    /// Adds a time that has been added before.
    #[inline]
    pub fn add_again(&mut self) {
        self.several = true;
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
    }

    /// The warning for times that cannot show which way the rows run: dates alone, or all alike.
    pub fn too_coarse(&self) -> Option<Diagnostic> {
        let (_, spot) = self.first.as_ref().filter(|_| self.several && !(self.differ && self.any_clock))?;
        Some(ExportFault::CoarseTimes.at(spot.clone()))
    }

    /// The order of day and month. Only the faults of that order go to `findings`.
    pub fn dates(self, findings: &mut Findings) -> Result<DateOrder, Diagnostic> {
        let [day_first, month_first] = self.faults;
        let (dates, faults) = match (self.only, self.either) {
            ([Some(day_first), Some(month_first)], _) => {
                return Err(ExportFault::MixedDates { day_first }.at(month_first));
            }
            ([None, Some(_)], _) => (DateOrder::MonthFirst, month_first),
            ([None, None], Some(spot)) => {
                let fault = ExportFault::AmbiguousDate.at(spot);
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
