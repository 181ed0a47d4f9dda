//! What is worth one warning about a whole table, gathered row by row.

use super::header::NumberColumns;
use super::row::Row;
use crate::diagnostic::{Code, Diagnostic, Findings, Severity, counted};
use crate::phone::{Parser, Prefix};
use crate::table;

/// The first warning of each kind, and what decides whether the country was wrongly assumed.
#[derive(Default)]
pub(super) struct Warnings {
    first: Vec<Diagnostic>,
    /// About single numbers.
    pub each: Findings,
    /// How many numbers were completed with an assumed country, state that one, and state another.
    completed: u64,
    at_home: u64,
    abroad: u64,
}

impl Warnings {
    pub fn look_at(&mut self, written: &table::Row<'_>, row: &Row, columns: &NumberColumns<'_>, phones: Parser) {
        if let Some(index) = (0..written.len()).find(|&index| str::from_utf8(written.untrimmed(index)).is_err()) {
            self.note(Code::NotUtf8, || {
                Diagnostic::new(Code::NotUtf8, written.spot(index))
                    .with_note("such bytes are kept only as U+FFFD")
                    .with_help("pass --encoding with the file's encoding, such as windows-1252")
            });
        }
        if !row.extra.is_empty() {
            self.note(Code::RowWidth, || {
                Diagnostic::new(Code::RowWidth, written.whole())
                    .with_message("some rows have cells that the header has no place for")
                    .with_label("the first of them")
                    .with_note("those cells are kept, after all others")
            });
        }
        let is_number = |cell: &[u8]| phones.number(cell).is_some();
        if let Some(warning) = written.rows_in_cell(columns.names.len(), columns.number, is_number) {
            self.note(Code::RowsInCell, || warning.with_help("if the quotes are stray ones, remove them"));
        }
        let has_country = columns.country.is_some_and(|column| !written.cell(column).is_empty());
        match row.number().filter(|_| phones.country_is_assumed()) {
            Some(number) if number.country_filled_in() && !has_country => {
                self.completed += 1;
                self.note(Code::AssumedCountry, || Diagnostic::new(Code::AssumedCountry, written.spot(columns.number)));
            }
            Some(number) if number.calling_code() == Some(phones.country()) => self.at_home += 1,
            Some(_) => self.abroad += 1,
            None => {}
        }
    }

    /// Adds those of the rows that follow.
    pub fn absorb(&mut self, later: Self) {
        later.first.into_iter().for_each(|warning| self.note(warning.code(), || warning));
        self.each.merge(later.each);
        self.completed += later.completed;
        self.at_home += later.at_home;
        self.abroad += later.abroad;
    }

    pub fn report(self, country: Prefix, findings: &mut Findings) {
        findings.merge(self.each);
        for warning in self.first {
            if warning.code() != Code::AssumedCountry {
                findings.warn_once(warning);
            } else if self.abroad >= self.at_home {
                let message = format!("{} had no country, and got {country}", counted(self.completed, "number"));
                let warning = warning.with_message(message).with_note("numbers without a country are taken as Iranian");
                findings.warn_once(warning.with_help("pass --country or --country-column"));
            }
        }
    }

    fn note(&mut self, code: Code, warning: impl FnOnce() -> Diagnostic) {
        if self.first.iter().all(|noted| noted.code() != code) {
            self.first.push(warning().with_severity(Severity::Warning));
        }
    }
}
