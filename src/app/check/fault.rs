//! What can be wrong with a list or a table of numbers, beyond the numbers themselves, and the words for it.

use crate::diagnostic::{Code, Diagnostic, Severity, Spot, pluralize, quote};
use crate::phone::Prefix;

/// An error or a warning of `check` that is not about the rules of phone numbers.
#[derive(Clone, Copy, Debug)]
pub(super) enum CheckFault<'a> {
    /// A workbook holds the cell as a date or a time.
    DateCell,
    /// A workbook holds the cell as a number with more digits than it keeps.
    RoundedCell,
    /// A valid number is also a date.
    LooksLikeDate,
    /// This many numbers were completed with `country`, which nobody named.
    AssumedCountry { count: u64, country: Prefix, in_table: bool },
    /// A row's country is neither a code nor a region.
    UnknownCountry(&'a [u8]),
    /// A cell's bytes are not UTF-8.
    NotUtf8,
    /// A row has cells that the header has no place for.
    ExtraCells,
    /// The row that is taken as the header has an unusual name in the numbers' column.
    MaybeRow { column: usize },
    /// A table has other columns than the first, whose header is here.
    OtherColumns(&'a Spot),
}

impl CheckFault<'_> {
    /// The fault in words, as an error.
    pub fn diagnostic(self, spot: Spot) -> Diagnostic {
        match self {
            Self::DateCell => Code::OtherFormat
                .at(spot)
                .with_message("this cell holds a date or a time, not a phone number")
                .with_label("a date or a time")
                .with_note("a spreadsheet can turn what is typed into a date")
                .with_help("format the column as text, and enter the number again"),
            Self::RoundedCell => Code::DestroyedNumber
                .at(spot)
                .with_message("a spreadsheet has rounded this number")
                .with_note("a workbook keeps only 15 digits of a cell that is not text")
                .with_help("format the column as text, and enter the number again"),
            Self::LooksLikeDate => Code::OtherFormat
                .at(spot)
                .with_message("this is read as a phone number, but looks like a date")
                .with_label("a date?")
                .with_note("the loose reading allows dots, slashes and dashes between any digits"),
            Self::AssumedCountry { count, country, in_table } => Code::AssumedCountry
                .at(spot)
                .with_message(format!("{} had no country, and got {country}", pluralize(count, "number")))
                .with_note("numbers without a country are taken as Iranian")
                .with_help(if in_table { "pass --country or --country-column" } else { "pass --country" }),
            Self::UnknownCountry(name) => Code::UnknownCountry
                .at(spot)
                .with_message(format!("{} is neither a calling code nor a region", quote(name)))
                .with_help("write the country as in `44` or `GB`, or the number with `+` and its code"),
            Self::NotUtf8 => Code::NotUtf8
                .at(spot)
                .with_note("such bytes are kept only as U+FFFD")
                .with_help("pass --encoding with the file's encoding, such as windows-1252"),
            Self::ExtraCells => Code::RowWidth
                .at(spot)
                .with_message("some rows have cells that the header has no place for")
                .with_label("the first of them")
                .with_note("those cells are kept, after all others"),
            Self::MaybeRow { column } => Code::UnknownHeader
                .at(spot)
                .with_message(format!(
                    "this row is taken as the header, so its cell in column {} is not checked",
                    column + 1
                ))
                .with_label("a header, or a row?")
                .with_note("a first row with no number in that column is the header")
                .with_help("if it is the header, pass --column with the column's name; if not, put a header above it"),
            Self::OtherColumns(first) => Code::RepeatedHeader
                .at(spot)
                .with_message("this table has other columns than the first")
                .with_related(first.clone(), "the first header")
                .with_help("check one table at a time; in a workbook, pass --sheet"),
        }
    }

    /// The fault in words, as a warning.
    pub fn warning(self, spot: Spot) -> Diagnostic {
        self.diagnostic(spot).with_severity(Severity::Warning)
    }
}

/// The help for an invalid number that is the name of a file.
pub(super) const NAMES_A_FILE: &str =
    "this names a file: pass --file to check its numbers, or run `poll --strict` to validate a contest file";

/// The help for a workbook or an archive that was to be read line by line.
pub(super) const NEEDS_A_COLUMN: &str = "pass --column with the name of the numbers' column";

/// The help for a quoted cell whose lines look like rows.
pub(super) const STRAY_QUOTES: &str = "if the quotes are stray ones, remove them";
