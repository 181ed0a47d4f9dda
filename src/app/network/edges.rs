//! Reads an edge list into labels and a graph: `grammar-notes/edge-list.md`.

use super::labels::Labels;
use super::layout::{self, Layout};
use super::other_formats::{ARROWS, NAME_THE_ENDS, not_edge_list, other_format};
use super::preamble::Preamble;
use super::rows::{EdgeChunk, EdgeReader, TEXT};
use crate::app::chain_mail::Options;
use crate::app::chain_mail::diagnose::too_many_people;
use crate::app::error::ReadError;
use crate::app::findings::Findings;
use crate::app::input::Source;
use crate::app::occurrences::Occurrences;
use crate::app::parallel::Threads;
use crate::app::table::{Cells, Dialect, Header, Opened, Row, Selection, Table, TableOutcome, read_tables};
use crate::diagnostic::{Code, Diagnostic, Spot, pluralize, quote};
use crate::spam::graph::{Graph, Index};

/// Repeats are removed whenever a list has doubled, but not before it is this long.
const MIN_DEDUP_LEN: usize = 1 << 24;

/// Reads every table of `source` that holds edges.
pub(super) fn read(
    mut source: Source<'_>,
    options: &Options,
    findings: &mut Findings,
) -> Result<(Labels, Graph), ReadError> {
    let selection = Selection { sheets: options.sheet.as_slice(), encoding: source.encoding, pattern: None };
    let (opened, threads) = (Opened::new(&mut source, None)?, Threads::start(options.threads)?);
    let (is_text, is_package) = (matches!(opened, Opened::Lines(_)), matches!(opened, Opened::Package(..)));
    let mut network = Network::default();
    let may_be_edge = |row: &Row<'_>| row.filled() > 1 && row.cells().take(2).all(|cell| !cell.is_empty());
    let read = read_tables(opened, selection, findings, |mut table, findings| {
        let mut preamble = Preamble::default();
        table.skip_lines(|line, block| preamble.take(line, block))?;
        let mut header = layout::find_header(&mut table.head, &preamble, options);
        let layout = match Layout::new(&mut header, &preamble, options, findings) {
            Ok(layout) if is_text || layout.is_named => layout,
            // Any two columns of a workbook's notes would pass for edges.
            Ok(_) => {
                let why = not_edge_list("a table without known names for the two ends", header.spot.clone());
                return Ok(table.pass_over(
                    &header,
                    why.with_help(format!("if it holds edges, {NAME_THE_ENDS}")),
                    may_be_edge,
                ));
            }
            Err(why) if matches!(why.code(), Code::NotEdgeList | Code::MissingColumn) => {
                return Ok(table.pass_over(&header, why, may_be_edge));
            }
            Err(fault) => return Err(fault.into()),
        };
        network.undirected = options.undirected || (preamble.undirected && !options.directed);
        let listed_before = network.listed;
        let outcome = network.read_table(table, &header, &layout, &threads, findings)?;
        if let Some(size) = preamble.size
            && !findings.has_errors()
        {
            size.check(network.listed - listed_before, &network.labels, findings)?;
        }
        Ok(outcome)
    });
    let omissions = match read {
        // GraphML, GEXF and the JSON of nodes and links are no tables.
        Err(ReadError::Fault(fault))
            if !is_text && !is_package && matches!(fault.code(), Code::OtherFormat | Code::BrokenFile) =>
        {
            return Err(other_format(fault.spot().clone()).with_note(fault.message()).into());
        }
        other => other?,
    };
    omissions.finish(findings);
    let first = network.first.take().unwrap_or_else(|| Spot::of_line(&source.name, 1));
    if network.listed == 0 && !findings.has_errors() {
        return Err(Code::EmptyInput.at(first).with_message("this edge list has no edges").into());
    }
    Ok(network.finish())
}

#[derive(Default)]
struct Network {
    /// Whether edges go both ways where no row says otherwise.
    undirected: bool,
    labels: Labels,
    one_way: Edges,
    two_way: Edges,
    listed: u64,
    /// The first label that is one of the [`ARROWS`].
    arrow: Option<&'static str>,
    /// The first header or edge.
    first: Option<Spot>,
}

#[derive(Default)]
struct Edges {
    list: Vec<[Index; 2]>,
    /// How long the list was when it last had no repeats.
    distinct: usize,
}

impl Edges {
    fn dedup(&mut self) {
        self.list.sort_unstable();
        self.list.dedup();
        self.distinct = self.list.len();
    }
}

impl Network {
    fn read_table(
        &mut self,
        table: Table<'_>,
        header: &Header,
        layout: &Layout,
        threads: &Threads,
        findings: &mut Findings,
    ) -> Result<TableOutcome, ReadError> {
        self.first.get_or_insert_with(|| header.spot.clone());
        let mut further_cells = Occurrences::default();
        let outcome = table.read_chunks(
            header,
            threads,
            |most_rows| (EdgeReader::new(header, layout, most_rows), Cells::default()),
            |(reader, cells), row| {
                reader.add_row(row, cells);
                Ok(())
            },
            |(EdgeReader { found, .. }, _)| {
                self.add(&found).ok_or_else(|| too_many_people(header.spot.clone()))?;
                further_cells.merge(found.further_cells);
                findings.merge(found.findings);
                Ok(())
            },
        )?;

        if let Some(arrow) = self.arrow
            && layout.known_width.is_some()
            && !findings.has_errors()
        {
            findings.ask(
                Code::NotEdgeList
                    .at(header.spot.clone())
                    .with_message(format!("{} is read as a person", quote(arrow)))
                    .with_label("in this edge list")
                    .with_help(format!("write each edge as two labels; if this is one, {NAME_THE_ENDS}")),
            );
        }
        if let Some((rows, spot)) = further_cells.found() {
            findings.ask(further_cells_question(header, layout, rows, spot));
        }
        Ok(outcome)
    }

    /// `None` if there are too many people.
    fn add(&mut self, chunk: &EdgeChunk) -> Option<()> {
        let mut texts = (0..).map(|index| chunk.texts.get(index));
        for (at, mut ends) in chunk.edges.iter().copied().enumerate() {
            for end in &mut ends {
                *end = if *end == TEXT { self.intern(texts.next()?)? } else { self.labels.intern_number(*end)? };
            }
            let [from, to] = ends;
            if from == to {
                continue;
            }
            if chunk.undirected.get(at).copied().flatten().unwrap_or(self.undirected) {
                self.two_way.list.push([from.min(to), from.max(to)]);
            } else {
                self.one_way.list.push([from, to]);
            }
        }
        for edges in [&mut self.one_way, &mut self.two_way] {
            if edges.list.len() > MIN_DEDUP_LEN.max(2 * edges.distinct) {
                edges.dedup();
            }
        }
        self.listed += chunk.edges.len() as u64;
        Some(())
    }

    fn intern(&mut self, label: &str) -> Option<Index> {
        let people = self.labels.len();
        let person = self.labels.intern(label)?;
        if self.labels.len() > people && self.arrow.is_none() {
            self.arrow = ARROWS.into_iter().find(|&arrow| arrow == label);
        }
        Some(person)
    }

    /// The graph, in which a repeated edge counts once.
    fn finish(self) -> (Labels, Graph) {
        let (one_way, two_way) = (self.one_way.list.iter().copied(), self.two_way.list.iter().copied());
        let edges = one_way.chain(two_way.flat_map(|[from, to]| [[from, to], [to, from]]));
        let graph = Graph::from_edges(self.labels.len(), &edges);
        (self.labels, graph)
    }
}

/// The question for so many `rows` that have more cells than are read. The first such cell is at `spot`.
fn further_cells_question(header: &Header, layout: &Layout, rows: u64, spot: Spot) -> Diagnostic {
    let question = match header.dialect {
        _ if header.is_written && !header.is_named => {
            Code::UnknownHeader.at(header.spot.clone()).with_label("names that are not known")
        }
        Dialect::Parsed(_) => Code::DroppedWords.at(spot).with_label("not read"),
        _ => Code::AdjacencyList.at(spot).with_label("not read"),
    };
    let ([source, target], rows) = (layout.ends.map(|end| end + 1), pluralize(rows, "row"));
    question
        .with_message(format!(
            "columns {source} and {target} were taken as the ends, and the further cells of {rows} are not read"
        ))
        .with_note("a list may begin with a time, name several friends in a row, or have separators in its labels")
        .with_help(format!("{NAME_THE_ENDS}, by their names or positions"))
}
