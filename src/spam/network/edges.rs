//! edge-list = { edge-line }, perhaps under a header: `grammar-notes/edge-list.md`.

use super::grammar::{self, Line, Separator};
use super::labels::{self, Labels, small_number};
use crate::diagnostic::{Code, Diagnostic, Findings, Severity, Spot, counted};
use crate::error::Halt;
use crate::input::{Block, Reader};
use crate::parallel::{self, Round};
use crate::spam::diagnose::too_many_people;
use crate::spam::grammar::token::whole;
use crate::spam::graph::{Graph, Index};
use crate::spam::names::canonical;
use crate::spam::options::Options;
use crate::spam::words::Words;
use crate::text;

const ROUND: Round = Round { lines: 1 << 19, bytes: 1 << 24, prompt: false };
const HEADERS: [[&str; 2]; 3] = [["source", "target"], ["from", "to"], ["u", "v"]];

/// Repeats are weeded out whenever the list has doubled, but not before it is this long.
const FIRST_WEEDING: usize = 1 << 24;

/// Stands for the next of a block's labels that are not small numbers.
const TEXT: u32 = u32::MAX;

/// The edges of one block, before its labels are numbered.
#[derive(Default)]
struct Parsed {
    edges: Vec<[u32; 2]>,
    texts: Words,
    /// How many of `texts` are not numbers of any size.
    words: u64,
    findings: Findings,
}

#[derive(Default)]
struct Network {
    labels: Labels,
    edges: Vec<[Index; 2]>,
    /// How many edges were listed, self-loops apart.
    listed: u64,
    loops: u64,
    words: u64,
    weeded: usize,
}

pub(super) fn edge_list(
    reader: &mut Reader<'_>,
    options: &Options,
    findings: &mut Findings,
) -> Result<(Labels, Graph), Halt> {
    let (separator, first) = first_edge(reader)?;
    let mut network = Network::default();
    let read = |block| parse(&block, separator);
    parallel::in_rounds(options.threads, reader, ROUND, read, |round| {
        let added = round.into_iter().try_for_each(|parsed| network.add(parsed, findings));
        Ok(added.ok_or_else(|| too_many_people(first.clone()))?)
    })?;
    if network.is_words_above_numbers() {
        network.drop_header();
    }
    if network.labels.names.len() == 0 && !findings.has_errors() {
        return Err(Diagnostic::new(Code::EmptyInput, first).saying("this edge list has a header and no edges").into());
    }

    let Network { labels, edges, listed, loops, .. } = network;
    let ways = if options.undirected { 2 } else { 1 };
    let edges = edges.iter().flat_map(|&[from, to]| [[from, to], [to, from]].into_iter().take(ways));
    let graph = Graph::from_edges(labels.names.len(), &edges);
    let repeats = listed - (graph.edge_count() / ways) as u64;
    if repeats + loops > 0 {
        let message = format!("dropped {} and {}", counted(repeats, "repeated edge"), counted(loops, "self-loop"));
        findings.summarise(Diagnostic::new(Code::DroppedEdges, first).saying(message));
    }
    Ok((labels, graph))
}

/// Finds the separator, and takes a known header off. Tells where the first edge or header is.
fn first_edge(reader: &mut Reader<'_>) -> Result<(Separator, Spot), Halt> {
    let mut declared = None;
    loop {
        let mut block = reader.next_block()?.ok_or_else(|| reader.empty())?;
        let mut input = &block.bytes[..];
        while let Ok((rest, (text, spaced))) = grammar::edge_line(Separator::Space, input) {
            let line = std::mem::replace(&mut input, rest);
            // A comma among networkx's `{…}` attributes separates no columns.
            let has = |mark| text.iter().take_while(|&&byte| byte != b'{').any(|&byte| byte == mark);
            let separator = match (text, spaced) {
                (_, Line::Nothing) => continue,
                ([b's', b'e', b'p', b'=', mark @ (b',' | b';')], _) => {
                    declared = Some(Separator::Mark(*mark));
                    continue;
                }
                _ if has(b',') => Separator::Mark(b','),
                (_, Line::Incomplete) if has(b';') => Separator::Mark(b';'),
                _ => Separator::Space,
            };
            let separator = declared.unwrap_or(separator);
            let labels = match grammar::edge_line(separator, line) {
                Ok((_, (_, Line::Edge(labels)))) => {
                    labels.map(|label| unquoted(&String::from_utf8_lossy(label), separator))
                }
                _ => Default::default(),
            };
            let is_header = HEADERS
                .iter()
                .any(|header| header.iter().zip(&labels).all(|(name, label)| label.eq_ignore_ascii_case(name)));

            let spot = block.spot(text);
            if !is_header && names_other_columns(text) {
                return Err(Diagnostic::new(Code::EdgeColumns, spot).into());
            }
            block.advance(block.bytes.len() - if is_header { rest.len() } else { line.len() });
            reader.put_back(block);
            return Ok((separator, spot));
        }
    }
}

/// Whether a line such as `id,source,target` names the ends of an edge.
fn names_other_columns(line: &[u8]) -> bool {
    let has = |name: &&str| {
        line.split(|byte| b",;\t \"".contains(byte)).any(|cell| cell.eq_ignore_ascii_case(name.as_bytes()))
    };
    // `u` and `v` could as well be people.
    HEADERS[..2].iter().any(|header| header.iter().all(has))
}

fn parse(block: &Block, separator: Separator) -> Parsed {
    let mut parsed = Parsed { edges: Vec::with_capacity(block.lines), ..Parsed::default() };
    let mut input = &block.bytes[..];
    while let Ok((rest, (text, line))) = grammar::edge_line(separator, input) {
        input = rest;
        match line {
            Line::Edge(labels) => {
                let numbers = [small_number(labels[0]), small_number(labels[1])];
                if numbers.contains(&None) {
                    parsed.add_texts(block, separator, text, labels);
                }
                parsed.edges.push(numbers.map(|number| number.unwrap_or(TEXT)));
            }
            // A spreadsheet saves an empty row as separators alone.
            Line::Incomplete if text.iter().all(|byte| b",;\" ".contains(byte)) => {}
            Line::Incomplete => parsed.findings.error(|| Diagnostic::new(Code::IncompleteEdge, block.spot(text))),
            Line::Nothing => {}
        }
    }
    parsed
}

impl Parsed {
    fn add_texts(&mut self, block: &Block, separator: Separator, line: &[u8], labels: [&[u8]; 2]) {
        let words_before = self.words;
        for label in labels.into_iter().filter(|label| small_number(label).is_none()) {
            let text = labels::text(label, || block.spot(label), &mut self.findings);
            let quoted = text.starts_with('"').then(|| unquoted(text, separator));
            let text = quoted.as_deref().unwrap_or(text);
            self.words += u64::from(!is_number(text));
            self.texts.push(&canonical(text));
        }
        let pair = &line[..text::span_of(line, labels[1]).end];
        if separator == Separator::Space && self.words > words_before && is_split_wrongly(line.trim_ascii_end(), pair) {
            self.findings.add(Severity::Warning, || {
                Diagnostic::new(Code::MixedSeparators, block.spot(pair))
                    .advising("for labels with spaces, separate the columns with commas")
            });
        }
    }
}

impl Network {
    /// `None` if there are too many people.
    fn add(&mut self, parsed: Parsed, findings: &mut Findings) -> Option<()> {
        let mut texts = parsed.texts.iter();
        for labels in parsed.edges {
            let mut enrol =
                |label| if label == TEXT { self.labels.enrol(texts.next()?) } else { self.labels.enrol_number(label) };
            let edge = [enrol(labels[0])?, enrol(labels[1])?];
            if edge[0] == edge[1] {
                self.loops += 1;
            } else {
                self.listed += 1;
                self.edges.push(edge);
            }
        }
        if self.edges.len() > FIRST_WEEDING.max(2 * self.weeded) {
            self.edges.sort_unstable();
            self.edges.dedup();
            self.weeded = self.edges.len();
        }
        self.words += parsed.words;
        findings.absorb(parsed.findings);
        Some(())
    }

    /// Whether the first edge is two words, and all other edges are numbers.
    fn is_words_above_numbers(&self) -> bool {
        let two_words = self.labels.names.iter().take(2).filter(|label| !is_number(label)).count() == 2;
        two_words && self.words == 2 && self.edges.first() == Some(&[0, 1]) && self.listed + self.loops > 1
    }

    /// Takes out the first edge, whose two people are the first and are in no other.
    fn drop_header(&mut self) {
        self.edges.remove(0);
        self.edges.iter_mut().flatten().for_each(|person| *person -= 2);
        self.listed -= 1;
        for label in std::mem::take(&mut self.labels).names.iter().skip(2) {
            self.labels.enrol(label);
        }
    }
}

/// Whether `pair`, the first two words of `line`, are hardly what was meant: `Mary Ann<TAB>Bob`.
fn is_split_wrongly(line: &[u8], pair: &[u8]) -> bool {
    let mut cells = line.split(|&byte| byte == b'\t').take(2);
    let spaced_cell = line.contains(&b'\t') && cells.any(|cell| cell.trim_ascii().contains(&b' '));
    spaced_cell || pair.iter().any(|byte| b",;\"".contains(byte))
}

fn is_number(label: &str) -> bool {
    whole(label.as_bytes()).is_some()
}

/// A label without a spreadsheet's quoting, which only separated cells can have.
fn unquoted(label: &str, separator: Separator) -> String {
    let inner =
        label.strip_prefix('"').and_then(|label| label.strip_suffix('"')).filter(|_| separator != Separator::Space);
    inner.map_or_else(|| label.to_owned(), |inner| inner.replace("\"\"", "\""))
}
