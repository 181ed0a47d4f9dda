//! Reads the messages of gateways' and spreadsheets' exports, through the table layer: `grammar-notes/table.md`.

mod columns;
mod dates;
mod fault;
mod guards;
mod known;
mod rows;

use encoding_rs::Encoding;

use self::columns::MessageColumns;
pub(crate) use self::columns::{KnownColumns, find_header};
use self::guards::Guards;
use self::rows::{RowReader, TableLayout, TableNotes};
use super::reader::{CurrentInput, PollReader};
use crate::app::error::ReadError;
use crate::app::findings::Findings;
use crate::app::recount::sender::SenderKind;
use crate::app::table::{Header, Opened, Selection, Table, TableOutcome, read_tables};
use crate::diagnostic::Code;

/// Reads every table of one input into `poll`. A text's `header` may have been found while its kind was told.
pub(super) fn read(
    opened: Opened<'_>,
    mut header: Option<Header>,
    encoding: Option<&'static Encoding>,
    input: CurrentInput<'_>,
    poll: &mut PollReader<'_>,
    findings: &mut Findings,
) -> Result<(), ReadError> {
    let layout = input.layout;
    let sheet = layout.sheet.as_deref().filter(|_| matches!(opened, Opened::Package(..)));
    let selection = Selection { sheet, encoding, pattern: layout.pattern.as_ref() };
    let omissions = read_tables(opened, selection, findings, |table, findings| {
        let header = header.take().unwrap_or_else(|| find_header(&table.head, layout));
        match MessageColumns::keys(&header, layout) {
            Ok(keys) => read_table(table, &header, keys, input, poll, findings),
            Err(_) if table.head.is_empty() => {
                findings.warn_once(Code::NoMessages.at(header.spot));
                Ok(TableOutcome::AcceptedEmpty)
            }
            Err(why) => {
                if why.code() == Code::MissingColumn {
                    guards::reject_messages_without_header(&header, &poll.context.rules.choices)?;
                }
                table.reject(&header, why)
            }
        }
    })?;
    poll.omissions.merge(input.index, omissions);
    Ok(())
}

/// Reads a table whose senders and contents are in the columns `keys`.
fn read_table(
    table: Table<'_>,
    header: &Header,
    keys: [usize; 2],
    input: CurrentInput<'_>,
    poll: &mut PollReader<'_>,
    findings: &mut Findings,
) -> Result<TableOutcome, ReadError> {
    let layout = input.layout;
    let profile = header.profile((layout.sender_kind == SenderKind::Phone).then_some(keys[0]));
    let columns = MessageColumns::new(header, &profile, keys, layout)?;
    let guards = Guards::new(header, &profile, &columns, layout, &poll.context.rules.choices)?;
    let chunks = poll.begin_part(input, &header.table, columns.time.is_some())?;
    let dimensions = poll.set_header(&header.names(), columns.sender, &header.spot)?;

    let table_layout = TableLayout { header, columns: &columns, guards: &guards, dimensions: &dimensions, layout };
    let begin = |rows| RowReader::new(table_layout, chunks.chunk(rows));
    let mut notes = TableNotes::default();
    let outcome = table.read_chunks(header, poll.context.threads, begin, RowReader::add, |rows| {
        notes.merge(rows.notes);
        Ok(poll.add(rows.chunk, findings)?)
    })?;

    let names_only = guards.conclude(&mut notes.seen, findings)?;
    poll.names_only = poll.names_only.take().or(names_only);
    notes.dates.too_coarse().into_iter().for_each(|warning| findings.warn_once(warning));
    poll.end_part(notes.dates.dates(findings)?);
    Ok(outcome)
}
