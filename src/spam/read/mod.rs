//! Feeds a contest file to the grammar group by group, so that each result is out before the next is read.

mod doubt;
mod explain;
mod file;
mod window;

use std::io;

use self::file::File;
use self::window::Window;
use super::group::Group;
use super::options::Options;
use crate::diagnostic::Findings;
use crate::error::Error;
use crate::input::{Reader, Source, Unit};

/// Reads contest files, and gives each group to `report` as soon as it is known to be whole.
///
/// After an error nothing more is reported, but reading goes on to find further faults. Errors and
/// warnings are added to `findings`.
///
/// # Errors
///
/// [`Error::Invalid`] if `findings` has errors, and any failure to read or of `report`.
pub fn read_groups(
    sources: Vec<Source<'_>>,
    options: &Options,
    findings: &mut Findings,
    mut report: impl FnMut(&Group) -> io::Result<()>,
) -> Result<(), Error> {
    take_groups(sources, options, findings, |group| report(&group))
}

/// As [`read_groups`], for a caller that keeps the groups or hands them on.
///
/// # Errors
///
/// Those of [`read_groups`].
pub fn take_groups(
    sources: Vec<Source<'_>>,
    options: &Options,
    findings: &mut Findings,
    mut report: impl FnMut(Group) -> io::Result<()>,
) -> Result<(), Error> {
    for source in sources {
        let read = Reader::open(source, Unit::Word, options.strict)
            .and_then(|reader| File::new(options.strict, findings, &mut report).read(Window::new(reader)));
        findings.record_fault(read)?;
    }
    findings.to_result()
}
