//! Names the files of networks that are not edge lists.

use super::cells::{is_figure, is_integer, words};
use super::labels::Labels;
use super::sample::{Sample, Separator, lines};
use crate::diagnostic::{Code, Diagnostic, Spot, quote};
use crate::input::Block;
use crate::records::fold;

/// What people draw between the two ends of an edge.
const ARROWS: [&str; 22] = [
    "->", "-->", "=>", "==>", ">", "→", "⇒", "<-", "<--", "<=", "<", "←", "<->", "<-->", "<=>", "↔", "-", "--", "–",
    "—", ":", "|",
];

pub(super) fn not_edge_list(spot: Spot, what: &str) -> Diagnostic {
    Diagnostic::new(Code::NotEdgeList, spot)
        .with_message(format!("this is {what}, not an edge list"))
        .with_help("export the network as an edge list, or as a table of edges with the columns `source` and `target`")
}

/// The format of a text that begins with `head`, if its first words give it away.
pub(super) fn by_first_words(head: &[u8]) -> Option<&'static str> {
    let head = head[..head.len().min(1024)].to_ascii_lowercase();
    let holds = |text: &str| memchr::memmem::find(&head, text.as_bytes()).is_some();
    let words: Vec<_> = words(&head).map(String::from_utf8_lossy).collect();
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    let begins = |starts: &[&str]| words.first().is_some_and(|word| starts.iter().any(|start| word.starts_with(start)));
    let opens_brace = words.iter().take(4).any(|word| word.ends_with('{'));
    Some(match words[..] {
        _ if begins(&["<"]) && holds("<graphml") => "GraphML",
        _ if begins(&["<"]) && holds("<gexf") => "GEXF",
        _ if begins(&["<?xml", "<!"]) => "XML",
        ["{" | "[", ..] => "JSON",
        _ if begins(&["{\"", "[{", "[["]) => "JSON",
        ["*vertices" | "*network" | "*arcs" | "*edges", ..] => "a Pajek file",
        ["graph", "[", ..] | ["graph[", ..] => "GML",
        ["creator" | "version", ..] if words.windows(2).any(|pair| pair == ["graph", "["]) => "GML",
        ["strict" | "digraph" | "graph" | "digraph{" | "graph{", ..] if opens_brace => "a Graphviz file",
        ["dl" | "dl,", size, ..] if size.starts_with("n=") || size == "n" && holds("=") => "a UCINET DL file",
        _ if begins(&["nodedef>"]) => "GDF",
        _ => return None,
    })
}

/// The error for a DIMACS file, whose comments `c …` are followed by a line such as `p edge 3 2`.
pub(super) fn dimacs(head: &Block) -> Option<Diagnostic> {
    const PROBLEMS: [&[u8]; 8] = [b"edge", b"edges", b"col", b"sp", b"max", b"min", b"asn", b"tw"];
    let line = lines(head).find(|line| words(line).next() != Some(b"c"))?;
    let [b"p", problem, nodes, edges] = words(line).take(5).collect::<Vec<_>>()[..] else { return None };
    (PROBLEMS.contains(&problem) && is_integer(nodes) && is_integer(edges)).then(|| {
        not_edge_list(head.spot(line), "a DIMACS file")
            .with_help("keep only the lines of edges, as `1 2` for `e 1 2`; for `e` lines, pass --undirected")
    })
}

/// Whether the first row is the header of a table of nodes, as Gephi's `Id,Label` is.
pub(super) fn is_node_table(sample: &Sample) -> bool {
    let Some([id, label, ..]) = sample.rows.first().map(Vec::as_slice) else { return false };
    ["id", "node", "nodeid"].contains(&&*fold(id)) && ["label", "name"].contains(&&*fold(label))
}

/// The error for the first row of the `sample` of `head` that is drawn as `1 -> 2`.
pub(super) fn drawn_edge(head: &Block, sample: &Sample) -> Option<Diagnostic> {
    let is_drawn = |row: &Vec<String>| row.len() > 2 && ARROWS.contains(&&*row[1]);
    // Between separators, a dash here and there is a missing value.
    let counts = sample.separator == Separator::Space || sample.rows.iter().all(is_drawn);
    let (line, row) = lines(head).zip(&sample.rows).find(|(_, row)| counts && is_drawn(row))?;
    let fault = Diagnostic::new(Code::NotEdgeList, head.spot(line.trim_ascii()))
        .with_message(format!(
            "{} stands between the two ends of this edge, and would be read as a person",
            quote(&row[1])
        ))
        .with_label("three columns")
        .with_help(
            "if every row is so and leads from left to right, pass --source-column 1 --target-column 3; \
             if the edges go both ways, pass --undirected too",
        );
    Some(fault)
}

/// The warning for an arrow that has become a person, in a row that [`drawn_edge`] did not refuse.
pub(super) fn arrow_as_person(labels: &Labels, first: &Spot) -> Option<Diagnostic> {
    let arrow = ARROWS.iter().find(|arrow| labels.find(arrow).is_some())?;
    let warning = Diagnostic::new(Code::NotEdgeList, first.clone())
        .with_message(format!("{} is read as a person", quote(arrow)))
        .with_label("in this edge list")
        .with_help("write each edge as two labels; if this is one, pass --source-column and --target-column");
    Some(warning)
}

/// Whether the rows are those of an adjacency matrix, with or without labels around it.
pub(super) fn is_matrix(sample: &Sample) -> bool {
    let Some((first, below)) = sample.rows.split_first() else { return false };
    let are_figures = |cells: &[String]| cells.iter().all(|cell| is_figure(cell.as_bytes()));
    // Of a large matrix the sample holds only the first rows.
    let is_square = |rows: usize, size: usize| rows == size || (!sample.is_whole && (1..size).contains(&rows));

    let size = below.first().map_or(0, |row| row.len().saturating_sub(1));
    if let Some(labels) = first.len().checked_sub(size).filter(|&corner| corner <= 1).map(|corner| &first[corner..])
        && size >= 2
        && is_square(below.len(), size)
        && below
            .iter()
            .zip(labels)
            .all(|(row, label)| row.len() == size + 1 && row[0] == *label && are_figures(&row[1..]))
        && !first.first().is_some_and(|corner| first.len() > size && is_figure(corner.as_bytes()))
    {
        return true;
    }

    // A few weighted edges can be square too, so a small matrix must show another sign.
    let (size, rows) = (first.len(), &sample.rows);
    let value = |cell: &String| cell.parse::<f64>().ok();
    size >= 3
        && is_square(rows.len(), size)
        && rows.iter().all(|row| row.len() == size && are_figures(row))
        && (size > 4
            || rows.iter().enumerate().all(|(at, row)| value(&row[at]) == Some(0.0))
            || rows.iter().flatten().all(|cell| ["0", "1"].contains(&&**cell))
            || rows.iter().all(|row| row[0].contains('.') && value(&row[0]).is_some()))
}
