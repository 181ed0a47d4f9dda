//! Checks many phone numbers, each with its place: the lines of files, or a column of tables.
//!
//! Each function goes on after an invalid number, and ends with [`Error::Invalid`](crate::Error::Invalid)
//! if there was one. A number's diagnostic comes with the number; those of a whole input go to the
//! [`Findings`](crate::diagnostic::Findings). `docs/library-phone.md` has examples.

mod checked;
mod column;
pub(crate) mod explain;
mod header;
mod lines;
mod options;
mod range;
mod row;
mod summary;
mod verdict;

pub use checked::Checked;
pub use column::{Event, column};
pub use lines::lines;
pub use options::{Columns, Options};
pub use range::NumberRange;
pub use row::Row;

pub use crate::app::table::{Column, Pattern};
pub(crate) use lines::arguments;
