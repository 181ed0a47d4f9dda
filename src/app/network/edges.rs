//! Reads an edge list into labels and a graph: `grammar-notes/edge-list.md`.

use std::thread;

use super::fault::{FurtherCells, NetworkFault};
use super::labels::Labels;
use super::layout::{self, ARROWS, Layout};
use super::preamble::Preamble;
use super::rows::{self, EdgeChunk, TEXT};
use crate::app::error::ReadError;
use crate::app::findings::Findings;
use crate::app::input::Source;
use crate::app::occurrences::Occurrences;
use crate::app::parallel::Threads;
use crate::app::table::{Dialect, Header, Opened, Selection, Table, Tables};
use crate::diagnostic::{Code, Spot};
use crate::spam::fault::SpamFault;
use crate::spam::graph::{Graph, Index};
use crate::spam::options::Options;

/// Repeats are removed whenever a list has doubled, but not before it is this long.
const MIN_DEDUP_LEN: usize = 1 << 24;

/// Reads every table of `source` that holds edges.
pub(super) fn read(
    mut source: Source<'_>,
    options: &Options,
    findings: &mut Findings,
) -> Result<(Labels, Graph), ReadError> {
    let selection = Selection { sheet: options.sheet.as_deref(), encoding: source.encoding, pattern: None };
    let (opened, threads) = (Opened::new(&mut source, None)?, Threads::start(options.threads)?);
    let (is_text, is_package) = (matches!(opened, Opened::Lines(_)), matches!(opened, Opened::Package(..)));
    let mut network = Network::default();
    let read = thread::scope(|scope| {
        let mut tables = Tables::open(scope, opened, selection)?;
        while let Some(mut table) = tables.next().transpose()? {
            let mut preamble = Preamble::default();
            table.skip_lines(|line, block| preamble.take(line, block))?;
            let mut header = layout::find_header(&mut table.head, &preamble, options);
            match Layout::new(&mut header, &preamble, options, findings) {
                Ok(layout) if is_text || layout.is_named => {
                    network.undirected = options.undirected || (preamble.undirected && !options.directed);
                    let listed = network.read_table(table, &header, &layout, &threads, findings)?;
                    if let Some(size) = preamble.size.filter(|_| !findings.has_errors()) {
                        size.check(listed, &network.labels, findings)?;
                    }
                }
                // Any two columns of a workbook's notes would pass for edges.
                Ok(_) => tables.pass_over(table, &header, NetworkFault::UnnamedEnds.at(header.spot.clone())),
                Err(why) if matches!(why.code(), Code::NotEdgeList | Code::MissingColumn) => {
                    tables.pass_over(table, &header, why);
                }
                Err(fault) => return Err(fault.into()),
            }
        }
        tables.finish(findings)?.finish(findings);
        Ok(())
    });
    match read {
        // GraphML, GEXF and the JSON of nodes and links are no tables.
        Err(ReadError::Fault(fault))
            if !is_text && !is_package && matches!(fault.code(), Code::OtherFormat | Code::BrokenFile) =>
        {
            return Err(NetworkFault::OtherFormat.at(fault.spot().clone()).with_note(fault.message()).into());
        }
        other => other?,
    }
    let first = network.first.take().unwrap_or_else(|| Spot::of_line(&source.name, 1));
    if network.listed == 0 && !findings.has_errors() {
        return Err(NetworkFault::NoEdges.at(first).into());
    }
    Ok(network.finish(first, findings))
}

#[derive(Default)]
struct Network {
    /// Whether edges go both ways where no row says otherwise.
    undirected: bool,
    labels: Labels,
    one_way: Edges,
    two_way: Edges,
    /// How many edges were listed, and how many of those are self-loops.
    listed: u64,
    loops: u64,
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
    /// Adds the edges of one table, and says how many it lists.
    fn read_table(
        &mut self,
        table: Table<'_>,
        header: &Header,
        layout: &Layout,
        threads: &Threads,
        findings: &mut Findings,
    ) -> Result<u64, ReadError> {
        self.first.get_or_insert_with(|| header.spot.clone());
        let (before, mut further_cells) = (self.listed, Occurrences::default());
        let read = |chunk| rows::read(&chunk, header, layout);
        threads.stream(header.chunks(table), read, |chunk| {
            self.add(&chunk).ok_or_else(|| SpamFault::TooManyPeople.diagnostic(header.spot.clone()))?;
            further_cells.merge(chunk.further_cells);
            findings.merge(chunk.findings);
            chunk.fault.map_or(Ok(()), |fault| Err(fault.into()))
        })?;

        let arrow = ARROWS.iter().find(|arrow| self.labels.find(arrow).is_some());
        if let Some(arrow) = arrow.filter(|_| layout.known_width.is_some() && !findings.has_errors()) {
            findings.warn_once(NetworkFault::ArrowAsPerson(arrow).at(header.spot.clone()));
        }
        if let Some((rows, spot)) = further_cells.found() {
            let kind = match header.dialect {
                _ if header.is_written && !header.is_named => FurtherCells::UnderUnknownHeader,
                Dialect::Parsed(_) => FurtherCells::Spaced,
                _ => FurtherCells::Delimited,
            };
            let spot = if matches!(kind, FurtherCells::UnderUnknownHeader) { header.spot.clone() } else { spot };
            findings.warn_once(NetworkFault::FurtherCells { rows, ends: layout.ends, layout: kind }.at(spot));
        }
        Ok(self.listed - before)
    }

    /// `None` if there are too many people.
    fn add(&mut self, chunk: &EdgeChunk) -> Option<()> {
        let mut texts = chunk.texts.iter();
        for (at, labels) in chunk.edges.iter().enumerate() {
            let mut ends = *labels;
            for end in &mut ends {
                *end = if *end == TEXT { self.labels.intern(texts.next()?) } else { self.labels.intern_number(*end) }?;
            }
            let [from, to] = ends;
            if from == to {
                self.loops += 1;
            } else if chunk.undirected.get(at).copied().flatten().unwrap_or(self.undirected) {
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

    fn finish(mut self, first: Spot, findings: &mut Findings) -> (Labels, Graph) {
        let is_mixed = !self.one_way.list.is_empty();
        if is_mixed {
            self.two_way.dedup();
        }
        let (one_way, two_way) = (self.one_way.list.iter().copied(), self.two_way.list.iter().copied());
        let edges = one_way.chain(two_way.flat_map(|[from, to]| [[from, to], [to, from]]));
        let graph = Graph::from_edges(self.labels.names.len(), &edges);

        let pairs = if is_mixed { self.two_way.list.len() } else { graph.edge_count() / 2 };
        let (repeats, loops) = (self.listed - self.loops - (graph.edge_count() - pairs) as u64, self.loops);
        if repeats + loops > 0 {
            findings.warn_once(NetworkFault::DroppedEdges { repeats, loops }.at(first));
        }
        (self.labels, graph)
    }
}
