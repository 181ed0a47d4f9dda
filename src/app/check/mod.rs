//! Checks many phone numbers, each with its place: a list, the lines of files, or a column of tables.
//!
//! Each function goes on after an invalid number, and ends with [`Error::Invalid`](crate::Error::Invalid)
//! if there was one. A number's diagnostic comes with the number; those of a whole input go to the
//! [`Findings`](crate::diagnostic::Findings).
//!
//! ```
//! use tallygram::check::{self, Columns, Event, Options};
//! use tallygram::diagnostic::Findings;
//! use tallygram::Source;
//!
//! let table = Source::new("contacts.csv", &b"Name,Phone\nAnn,0912 555 0101\nBen,\n"[..]);
//! let (columns, mut numbers) = (Columns::new("phone".parse()?), Vec::new());
//! check::column(vec![table], &columns, &Options::default(), &mut Findings::default(), |event| {
//!     if let Event::Row(row) = event {
//!         numbers.push(row.number().map(|number| u64::from(number.complete())));
//!     }
//!     Ok(())
//! })?;
//! assert_eq!(numbers, [Some(989_125_550_101), None]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checked;
mod column;
mod fault;
mod header;
mod lines;
mod options;
mod row;

pub use checked::Checked;
pub use column::{Event, column};
pub use lines::{lines, list};
pub use options::{Columns, Options};
pub use row::Row;

pub use crate::app::table::{Column, Pattern};
pub(crate) use lines::check_arguments;
