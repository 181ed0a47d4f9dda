//! What can be wrong with any table, and the words for it.

use std::fmt::Display;

use super::column::Column;
use crate::diagnostic::{Code, Diagnostic, Spot, escape, pluralize, quote};

/// How many columns, sheets or members a message lists at most.
const LISTED: usize = 40;

const JSON_SHAPES: &str = "JSON is read as one object a line, an array of objects, or a page with one such array";

/// A fault of a table, or of the file that holds it.
pub(crate) enum TableFault<'a> {
    // Files
    Empty,
    NotUtf8,
    NotPackage,
    /// `what`, such as "this workbook", cannot be read for a `cause` that some crate gives.
    Broken {
        what: &'static str,
        cause: &'a dyn Display,
    },
    /// The text says which limit has been passed.
    TooLarge(String),
    TooManyCells {
        most: u64,
    },
    PassedOver {
        names: &'a [&'a str],
        why: &'a Diagnostic,
    },

    // Archives and workbooks
    UnsupportedArchive,
    NameTwice,
    JoinedArchives,
    Password,
    NotWorkbook,
    MissingSheet {
        wanted: &'a str,
        sheets: &'a [String],
    },
    UnknownErrorValue(&'a str),
    UnsavedFormula,

    // JSON and XML
    NotObjects {
        cause: &'a str,
    },
    NoArrayOfObjects,
    MissingPages {
        key: &'static str,
    },
    NotBackup {
        root: Option<&'a str>,
    },
    ShortBackup {
        missing: u64,
    },
    OtherElements {
        count: u64,
        name: &'a str,
    },

    // Patterns
    NoLineMatches {
        expected: &'a str,
    },
    UnmatchedLines {
        count: u64,
        expected: &'a str,
    },

    // Rows
    RowTooLong,
    OpenQuoteTooLong,
    UnclosedQuote,
    StrayQuote,
    BackslashEscape,
    RowWidth {
        cells: usize,
        width: usize,
        header: &'a Spot,
    },
    RowsInCell {
        row: Spot,
    },

    // Headers
    /// No column fits `wanted`, or several do. The option `flag` picks the column of the `noun`.
    Column {
        noun: &'a str,
        flag: &'a str,
        wanted: &'a Column,
        fitting: &'a [usize],
        names: &'a [String],
    },
    RowAboveHeader {
        header: &'a Spot,
    },
    OtherHeader {
        first: &'a Spot,
    },
}

impl TableFault<'_> {
    /// The diagnostic for this fault at `spot`.
    #[allow(clippy::too_many_lines, reason = "all of the module's wording stands in one place")]
    pub fn at(self, spot: Spot) -> Diagnostic {
        let new = |code| Diagnostic::new(code, spot);
        let no_table = |fault: Diagnostic| {
            fault.with_label("no table").with_note(
                "a table is CSV, a workbook, JSON objects, or the XML of SMS Backup & Restore, perhaps in gzip or zip",
            )
        };
        match self {
            Self::Empty => new(Code::EmptyInput),
            Self::NotUtf8 => new(Code::NotUtf8).with_help("pass --encoding, such as --encoding windows-1256"),
            Self::NotPackage => {
                no_table(new(Code::OtherFormat).with_message("this is text, not a workbook or archive"))
                    .with_help("drop --input")
            }
            Self::Broken { what, cause } => new(Code::BrokenFile)
                .with_message(format!("{what} is damaged or cut short"))
                .with_note(escape(cause.to_string().as_bytes()))
                .with_help("get a new copy of the file"),
            Self::TooLarge(limit) => new(Code::TooLarge).with_message(limit),
            Self::TooManyCells { most } => new(Code::TooLarge)
                .with_message(format!("the sheets of this workbook span more than {most} cells"))
                .with_help("delete cells that stand far from the table, or save the workbook as xlsx"),
            Self::PassedOver { names, why } => {
                let named: Vec<_> = names.iter().take(LISTED / 2).map(|name| format!("`{name}`")).collect();
                let more = names.len() - named.len();
                let more = if more > 0 { format!(" and {more} more") } else { String::new() };
                new(Code::PassedOver)
                    .with_message(format!("passed over {}{more}", named.join(", ")))
                    .with_note(why.message())
                    .with_help("if that holds data, read it by itself with --sheet, or unpacked, and name its columns")
            }

            Self::UnsupportedArchive => new(Code::BrokenFile)
                .with_message("this archive has a password, or a compression other than deflate")
                .with_help("unpack it first"),
            Self::NameTwice => new(Code::BrokenFile)
                .with_message("this archive has two members of the same name")
                .with_note("only one of them could be read")
                .with_help("unpack it with a program that keeps both, such as `unzip -B`, and name the files"),
            Self::JoinedArchives => new(Code::BrokenFile)
                .with_message("this file holds more than one archive, or other bytes before its archive")
                .with_note("only one archive could be read")
                .with_help("name each archive as a file of its own, and do not join them"),
            Self::Password => no_table(new(Code::OtherFormat).with_message("this workbook has a password"))
                .with_help("open it in a spreadsheet, and save it without a password"),
            Self::NotWorkbook => {
                no_table(new(Code::OtherFormat).with_message("this Office document is no xlsx, xls or ods workbook"))
                    .with_help("save its table as xlsx or CSV")
            }
            Self::MissingSheet { wanted, sheets } => new(Code::MissingSheet)
                .with_message(format!("no sheet is named {}", quote(wanted)))
                .with_note(format!("the sheets are {}", list(sheets.iter().map(quote)))),
            Self::UnknownErrorValue(value) => new(Code::BrokenFile)
                .with_message(format!("a cell in this row or the next holds the error value {}", quote(value)))
                .with_note("only the seven classic error values, such as `#N/A`, can be read")
                .with_help("clear the cell or save the sheet as CSV; if the sheet is not needed, pass --sheet"),
            Self::UnsavedFormula => new(Code::UnsavedFormula)
                .with_message("this sheet has formulas without a value, which are read as blank")
                .with_help("open the workbook in a spreadsheet, and save it"),

            Self::NotObjects { cause } => new(Code::BrokenFile)
                .with_message("this JSON is not a table of objects")
                .with_note(escape(cause.as_bytes()))
                .with_help(JSON_SHAPES),
            Self::NoArrayOfObjects => new(Code::OtherFormat)
                .with_message("this JSON value holds no array of objects")
                .with_label("no table")
                .with_note(JSON_SHAPES)
                .with_help(
                    "`jq -c .` puts each object on one line, and `jq -c '.[]'` does so for objects that are keyed by \
                     id; pandas writes rows with `orient=\"records\"`",
                ),
            Self::MissingPages { key } => new(Code::MissingPages)
                .with_message(format!("every page says by its `{key}` that more follow, so the last page is missing"))
                .with_help("fetch the remaining pages, and name them too"),
            Self::NotBackup { root } => {
                let root = root.map_or("no element".into(), |root| format!("the root {}", quote(root)));
                no_table(
                    new(Code::OtherFormat).with_message(format!("this XML or HTML has {root}, and is no SMS backup")),
                )
                .with_help("open it in a spreadsheet, and save it as a workbook or as CSV")
            }
            Self::ShortBackup { missing } => new(Code::CountMismatch)
                .with_message(format!("this backup has {} fewer than its `count` says", pluralize(missing, "message")))
                .with_label("the backup"),
            Self::OtherElements { count, name } => {
                let (elements, example) = (pluralize(count, "element"), quote(format!("<{name}>")));
                new(Code::PassedOver)
                    .with_message(format!("passed over {elements} other than `<sms>`, such as {example}"))
                    .with_label("the first of them")
            }

            Self::NoLineMatches { expected } => new(Code::UnmatchedLines)
                .with_message("no line matches the pattern")
                .with_label(format!("expected {expected}"))
                .with_note("a pattern matches a whole line, and a field ends where the next literal first appears")
                .with_help("correct --pattern, in which `{}` skips any text"),
            Self::UnmatchedLines { count, expected } => new(Code::UnmatchedLines)
                .with_message(format!("passed over {} that the pattern does not match", pluralize(count, "line")))
                .with_label(format!("the first of them; expected {expected}")),

            Self::RowTooLong => new(Code::LineTooLong).with_message("this row is too long"),
            Self::OpenQuoteTooLong => new(Code::LineTooLong)
                .with_message("this row is too long")
                .with_help("look for a quote that is never closed"),
            Self::UnclosedQuote => new(Code::BrokenQuote)
                .with_message("the input ends inside a quoted cell")
                .with_label("a quote in this row is never closed"),
            Self::StrayQuote => new(Code::BrokenQuote),
            Self::BackslashEscape => new(Code::BackslashEscape)
                .with_help("export the table again as standard CSV, with quotes doubled and no escape character"),
            Self::RowWidth { cells, width, header } => {
                let (label, help) = if cells > width {
                    ("one cell too many", "put a cell that holds the separator in quotes")
                } else {
                    ("the row ends here", "remove the row if it is no data, and put a cell with a line break in quotes")
                };
                new(Code::RowWidth)
                    .with_message(format!(
                        "this row has {}, but the header has {width}",
                        pluralize(cells as u64, "cell")
                    ))
                    .with_label(label)
                    .with_related(header.clone(), "the header")
                    .with_help(help)
            }
            Self::RowsInCell { row } => new(Code::RowsInCell)
                .with_related(row, "this looks like a row")
                .with_help("if the quotes belong to two cells, double them and put each of those cells in quotes"),

            Self::Column { noun, flag, wanted, fitting, names } => {
                let column = |index: usize| format!("{} {}", index + 1, quote(&names[index]));
                let fault = match wanted {
                    _ if fitting.len() > 1 => new(Code::AmbiguousColumn).with_message(format!(
                        "several columns could be the {noun}: {}",
                        list(fitting.iter().copied().map(column))
                    )),
                    Column::Named(name) => {
                        new(Code::MissingColumn).with_message(format!("no column is named {}", quote(name)))
                    }
                    Column::At(position) => {
                        new(Code::MissingColumn).with_message(format!("there is no column {position}"))
                    }
                    _ => new(Code::MissingColumn).with_message(format!("no column has a known name for the {noun}")),
                };
                let is_garbled = names.iter().any(|name| name.contains(char::REPLACEMENT_CHARACTER));
                let encoding = if is_garbled { ", or --encoding, since the header is not UTF-8" } else { "" };
                fault
                    .with_note(format!("the columns are {}", list((0..names.len()).map(column))))
                    .with_help(format!("pass {flag} with a name or a position{encoding}"))
            }
            Self::RowAboveHeader { header } => new(Code::RowAboveHeader)
                .with_message("this row stands above the header")
                .with_label("a title, or data?")
                .with_note("data stands below the header")
                .with_related(header.clone(), "the header")
                .with_help("move the header to the top, or remove this row if it is a title"),
            Self::OtherHeader { first } => new(Code::RepeatedHeader)
                .with_related(first.clone(), "the first header")
                .with_help("give each export as a file of its own, and do not join them"),
        }
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.take(LISTED).collect::<Vec<_>>().join(", ")
}
