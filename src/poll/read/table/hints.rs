//! Columns without a role that may change the meaning of others. No option reads them, so they get a warning.

use super::fault;
use super::roles::Roles;
use crate::diagnostic::{Diagnostic, Spot};
use crate::records;
use crate::time::Zone;

/// The names of columns that say yes or no to a direction.
const SWITCHES: [&str; 8] =
    ["incoming", "isincoming", "inbound", "outgoing", "isoutgoing", "outbound", "isfromme", "fromme"];

/// The warning for `column`, in a table that may have times, and may lack directions.
pub(super) fn warning(roles: &Roles<'_>, column: usize, is_timed: bool, lacks_direction: bool) -> Option<Diagnostic> {
    let name = roles.names.get(column)?;
    let spot = || roles.below.iter().find(|row| !row.is_blank(column)).map(|row| row.spot(column));
    let cells = || roles.cells(column).map(String::from_utf8_lossy);
    let is_half = |cell: &str| cell.eq_ignore_ascii_case("am") || cell.eq_ignore_ascii_case("pm");
    let is_zone = |cell: &str| {
        (cell.contains('/') || cell.contains([':', 'C', 'T']) && cell.contains(['+', '-']))
            && cell.parse::<Zone>().is_ok()
    };
    if is_timed && cells().all(|cell| is_half(&cell)) {
        Some(fault::unread(
            name,
            "say AM or PM",
            "export the times with a 24-hour clock, or with AM and PM in their own cells",
            spot()?,
        ))
    } else if is_timed && !roles.has_zone && cells().all(|cell| is_zone(&cell)) {
        Some(fault::unread(
            name,
            "hold time zones",
            "pass --time-zone, or export the times with their offsets",
            spot()?,
        ))
    } else if lacks_direction
        && SWITCHES.contains(&&*records::fold(name))
        && cells().any(|cell| Some(cell) != cells().next())
    {
        Some(sent_rows(name, spot()?))
    } else {
        None
    }
}

pub(super) fn sent_rows(name: &str, spot: Spot) -> Diagnostic {
    let help = "if it does, pass --where with the values that mean received; and pass --direction-column none";
    fault::unread(name, "mark some messages as sent", help, spot)
}
