//! Reads an edge list into labels and a graph: `grammar-notes/edge-list.md`.

use std::sync::Arc;

use super::labels::Labels;
use super::layout::Layout;
use super::oddities::Oddities;
use super::other_formats::arrow_as_person;
use super::piece::{Piece, TEXT};
use super::preamble::Preamble;
use super::sample::{HEAD, Separator};
use crate::diagnostic::{Code, Diagnostic, Findings, Spot, counted};
use crate::error::ReadError;
use crate::input::{Reader, Source, Unit};
use crate::parallel::Threads;
use crate::records::{Sample, Table};
use crate::spam::fault::SpamFault;
use crate::spam::graph::{Graph, Index};
use crate::spam::options::Options;

/// Repeats are weeded out whenever a list has doubled, but not before it is this long.
const FIRST_WEEDING: usize = 1 << 24;

pub(super) fn read(
    source: Source<'_>,
    options: &Options,
    findings: &mut Findings,
) -> Result<(Labels, Graph), ReadError> {
    let mut reader = Reader::open(source, Unit::Line, false)?;
    let preamble = Preamble::read(&mut reader)?;
    let head = reader.head(HEAD)?;
    let (layout, file) = (Layout::new(&head, &preamble, options, findings)?, Arc::clone(&head.file));
    reader.put_back(head);

    let undirected = options.undirected || (preamble.undirected && !options.directed);
    let mut network = Network { undirected, ..Network::default() };
    if let Some(names) = &layout.header {
        network.oddities.widen(names.len(), names.len());
    }
    let separator = if let Separator::Byte(byte) = layout.separator { byte } else { b' ' };
    Table::separated(reader)?.rows(
        &Sample::separated_by(separator),
        layout.first_line(),
        &Threads::start(options.threads)?,
        |rows| Piece::read(rows, &layout, &file),
        |piece| {
            Ok(network.add(piece, findings).ok_or_else(|| SpamFault::TooManyPeople.diagnostic(layout.first.clone()))?)
        },
    )?;

    if !findings.has_errors() {
        if let Some(promise) = &preamble.promise {
            promise.check(network.listed, &network.labels, findings)?;
        }
        if network.listed == 0 {
            let message = "this edge list has a header and no edges";
            return Err(Diagnostic::new(Code::EmptyInput, layout.first).with_message(message).into());
        }
        if let Some(warning) = arrow_as_person(&network.labels, &layout.first).filter(|_| !layout.is_certain) {
            findings.warn_once(warning);
        }
    }
    Ok(network.finish(layout.first, findings))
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
    oddities: Oddities,
}

#[derive(Default)]
struct Edges {
    list: Vec<[Index; 2]>,
    /// How long the list was when it last had no repeats.
    weeded: usize,
}

impl Edges {
    fn weed(&mut self) {
        self.list.sort_unstable();
        self.list.dedup();
        self.weeded = self.list.len();
    }
}

impl Network {
    /// `None` if there are too many people.
    fn add(&mut self, piece: Piece, findings: &mut Findings) -> Option<()> {
        let mut texts = piece.texts.iter();
        for (at, labels) in piece.edges.iter().enumerate() {
            let mut ends = *labels;
            for end in &mut ends {
                *end = if *end == TEXT { self.labels.enrol(texts.next()?) } else { self.labels.enrol_number(*end) }?;
            }
            let [from, to] = ends;
            if from == to {
                self.loops += 1;
            } else if piece.undirected.get(at).copied().flatten().unwrap_or(self.undirected) {
                self.two_way.list.push([from.min(to), from.max(to)]);
            } else {
                self.one_way.list.push([from, to]);
            }
        }
        for edges in [&mut self.one_way, &mut self.two_way] {
            if edges.list.len() > FIRST_WEEDING.max(2 * edges.weeded) {
                edges.weed();
            }
        }
        self.listed += piece.edges.len() as u64;
        self.oddities.absorb(piece.oddities);
        findings.merge(piece.findings);
        Some(())
    }

    fn finish(mut self, first: Spot, findings: &mut Findings) -> (Labels, Graph) {
        let is_mixed = !self.one_way.list.is_empty();
        if is_mixed {
            self.two_way.weed();
        }
        let (one_way, two_way) = (self.one_way.list.iter().copied(), self.two_way.list.iter().copied());
        let edges = one_way.chain(two_way.flat_map(|[from, to]| [[from, to], [to, from]]));
        let graph = Graph::from_edges(self.labels.names.len(), &edges);

        let pairs = if is_mixed { self.two_way.list.len() } else { graph.edge_count() / 2 };
        let (repeats, loops) = (self.listed - self.loops - (graph.edge_count() - pairs) as u64, self.loops);
        self.oddities.warnings().for_each(|warning| findings.warn_once(warning));
        if repeats + loops > 0 {
            let message = format!("dropped {} and {}", counted(repeats, "repeated edge"), counted(loops, "self-loop"));
            findings.warn_once(Diagnostic::new(Code::DroppedEdges, first).with_message(message));
        }
        (self.labels, graph)
    }
}
