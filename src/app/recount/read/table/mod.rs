//! Reads the messages of gateways' and spreadsheets' exports, through the table layer: `grammar-notes/table.md`.

mod columns;
mod dates;
mod guards;
mod known;
mod rows;
mod sheets;

use std::mem;

use self::columns::MessageColumns;
pub(crate) use self::columns::{KnownColumns, find_header};
use self::guards::Guards;
pub(crate) use self::guards::lacking_time_columns;
use self::rows::{RowReader, TableLayout, TableNotes};
use self::sheets::Sheets;
use super::reader::{CurrentInput, PollReader};
use crate::app::error::{Error, ReadError};
use crate::app::findings::Findings;
use crate::app::number_memo::NumberMemos;
use crate::app::occurrences::Occurrences;
use crate::app::recount::sender::SenderKind;
use crate::app::recount::vote::Choices;
use crate::app::table::{
    self, Column, ColumnKind, Dialect, Header, Omissions, Opened, Row, Selection, Table, TableOutcome, read_tables,
};
use crate::app::time::Likeness;
use crate::diagnostic::Code;

/// Reads every table of one input into `poll`. A text's `header` may have been found while its kind was told.
pub(super) fn read(
    opened: Opened<'_>,
    mut header: Option<Header>,
    input: CurrentInput<'_>,
    poll: &mut PollReader<'_>,
    findings: &mut Findings,
) -> Result<(), ReadError> {
    let layout = input.layout;
    let choices = &poll.context.rules.choices;
    let sheets = if matches!(opened, Opened::Package(..)) { &layout.sheets[..] } else { &[] };
    let selection = Selection { sheets, encoding: input.encoding, pattern: layout.pattern.as_ref() };
    let mut unnamed = Sheets::default();
    let omissions = read_tables(opened, selection, findings, |table, findings| {
        let mut header = header.take().unwrap_or_else(|| find_header(&table.head, layout));
        match MessageColumns::keys(&header, layout) {
            Ok(keys) => {
                // Without senders, only its text can show that the first row is no header.
                header.is_written &= layout.sender_kind != SenderKind::None
                    || header.is_keyed()
                    || choices.vote(&header.cells[keys[1]]).is_none();
                let is_hidden = table.head.is_hidden;
                if layout.sender_kind == SenderKind::None {
                    unnamed.reject_other_columns(&header, is_hidden)?;
                }
                let (outcome, received) = read_table(table, &header, keys, input, poll, findings)?;
                if received > 0 && sheets.is_empty() {
                    unnamed.add(&header, is_hidden);
                }
                Ok(outcome)
            }
            Err(_) if table.head.is_empty() => {
                findings.warn_once(Code::NoMessages.at(header.spot));
                Ok(TableOutcome::AcceptedEmpty)
            }
            Err(why) => {
                if why.code() == Code::MissingColumn {
                    guards::reject_messages_without_header(&header, choices)?;
                }
                table.reject_with(&header, why, may_be_message(&header, layout.sender_kind, choices))
            }
        }
    })?;
    unnamed.question().into_iter().for_each(|question| findings.ask(question));
    poll.omissions.merge(input.index, omissions);
    Ok(())
}

/// Tells whether a row of a table that is passed over may be a message. Any word could be an id, so there it takes a
/// vote, and a column of ids or of times.
fn may_be_message(header: &Header, kind: SenderKind, choices: &Choices) -> impl Fn(&Row<'_>) -> bool {
    let profile = header.profile(None);
    let kinds = [ColumnKind::Ids, ColumnKind::Times(Likeness::DateAndTime)];
    let has_voters = !kind.is_phone() && kinds.iter().any(|&kind| profile.holding(kind).next().is_some());
    move |row| table::has_phone_number(row) || (has_voters && row.cells().any(|cell| choices.vote(cell).is_some()))
}

/// Reads a table whose senders and contents are in the columns `keys`. It also gives how many messages were received.
fn read_table(
    table: Table<'_>,
    header: &Header,
    keys: [usize; 2],
    input: CurrentInput<'_>,
    poll: &mut PollReader<'_>,
    findings: &mut Findings,
) -> Result<(TableOutcome, u64), ReadError> {
    let (layout, rules) = (input.layout, poll.context.rules);
    let profile = header.profile(layout.sender_kind.is_phone().then_some(keys[0]));
    let columns = MessageColumns::new(header, &profile, keys, layout)?;
    let guards = Guards::new(header, &profile, &columns, layout, &rules.choices)?;
    let is_narrowed = layout.origin.from.or(layout.origin.until).is_some();
    let needs_times = rules.have_window() || is_narrowed || rules.day_key().is_some();
    let mut chunks = match (poll.begin_part(input, &header.table, !columns.time.is_empty()), &guards.unread_times) {
        (Err(_), Some(question)) => return Err(question.clone().into()),
        (chunks, _) => chunks?,
    };
    // What is not UTF-8 in JSON is half of a character, which a gateway has cut.
    chunks.is_encoding_known |= matches!(header.dialect, Dialect::Json(_));
    let dimensions = poll.set_header(&header.names(), &header.spot)?;

    let memos = &NumberMemos::new(layout.phones.with_always_international(columns.always_international));
    let table_layout =
        TableLayout { header, columns: &columns, guards: &guards, dimensions: &dimensions, layout, memos };
    let begin = |rows| RowReader::new(table_layout, chunks.chunk(rows));
    let mut notes = TableNotes::default();
    let outcome = table.read_chunks(header, poll.context.threads, begin, RowReader::add, |rows| {
        notes.merge(rows.notes);
        Ok(poll.add(rows.chunk, findings)?)
    })?;

    let TableNotes { mut seen, mut dates, unread } = notes;
    let mut omissions = Omissions::default();
    for (rows, why) in unread.into_values().filter_map(Occurrences::found) {
        omissions.add(why, Some(rows));
    }
    guards.second_table(&profile).into_iter().for_each(|why| omissions.add(why, None));
    poll.omissions.merge(input.index, omissions);
    // Without times, only ids can show that exports overlap.
    let copies_count =
        layout.sender_kind == SenderKind::None || rules.votes_per_sender.get() != Some(1) || !rules.cap_per.is_empty();
    if let Some(question) = guards.id_question(&profile).filter(|_| copies_count && columns.time.is_empty())
        && mem::replace(&mut poll.has_unread_ids, true)
    {
        findings.ask(question);
    }
    if !layout.filters.is_empty() {
        let [received, passed] =
            poll.filtered.entry(layout.filters.iter().map(ToString::to_string).collect()).or_default();
        *received += seen.received;
        *passed += seen.selected;
    }
    let coarse_times = dates.too_coarse().filter(|_| layout.columns.time == Column::Detect);
    let unread_times = guards.unread_times.clone().or(seen.unread_times.take());
    match &unread_times {
        Some(question) if needs_times => findings.ask(question.clone()),
        _ => dates.check_window().map_err(Error::Rules)?,
    }
    poll.part.tie_question = coarse_times.filter(|_| unread_times.is_none()).map(|first| guards.coarse_times(first));
    poll.part.order_question = unread_times;
    let names_only = guards.conclude(&mut seen, findings)?;
    poll.names_only = poll.names_only.take().or(names_only);
    poll.end_part(dates.dates(findings)?);
    Ok((outcome, seen.selected))
}
