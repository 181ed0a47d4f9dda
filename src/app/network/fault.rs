//! What can be wrong with an edge list or a list of messages, and the words for it.

use crate::app::table::Column;
use crate::diagnostic::{Code, Diagnostic, Spot, pluralize, quote};

const NAME_THE_ENDS: &str = "name the two ends with --source-column and --target-column";

/// A fault of a network's files, or a reason to doubt that they are read rightly.
pub(super) enum NetworkFault<'a> {
    // Files that are no edge lists
    OtherFormat,
    Matrix,
    NodeTable,
    DynamicNetwork,
    Bipartite(&'a str),
    /// An edge is drawn with this sign between its ends.
    Arrow(&'a [u8]),
    ArrowAsPerson(&'a str),

    // The header
    MissingEnds([&'a Column; 2]),
    /// A sheet, a member or some objects, in which nothing names the ends.
    UnnamedEnds,
    SameColumn,
    AmbiguousEnd,
    MaybeHeader,
    NoEdges,

    // The size that a file declares
    WrongEdgeCount {
        declared: u64,
        listed: u64,
    },
    OutsideMatrix {
        label: &'a str,
        rows: usize,
    },

    // Rows
    IncompleteEdge,
    LineBreakInLabel,
    NestedLabel,
    RoundedLabel,
    SplitAtSpace {
        keeps_quotes: bool,
    },
    /// This many rows have more cells than these two, which are taken as the ends.
    FurtherCells {
        rows: u64,
        ends: [usize; 2],
        layout: FurtherCells,
    },
    DroppedEdges {
        repeats: u64,
        loops: u64,
    },

    // Messages
    IncompleteMessage,
    ExpectedThreshold(&'a [u8]),
    NoMessages,
}

/// In what kind of list a row has more cells than are read.
#[derive(Clone, Copy, Debug)]
pub(super) enum FurtherCells {
    UnderUnknownHeader,
    Spaced,
    Delimited,
}

impl NetworkFault<'_> {
    /// The diagnostic for this fault at `spot`.
    #[allow(clippy::too_many_lines, reason = "all of the module's wording stands in one place")]
    pub fn at(self, spot: Spot) -> Diagnostic {
        let new = move |code| Diagnostic::new(code, spot.clone());
        let not_edge_list =
            |what: &str| new(Code::NotEdgeList).with_message(format!("this is {what}, not an edge list"));
        let size = |fault: Diagnostic| {
            fault
                .with_label("the declared size")
                .with_help("fetch the file again; or, if it was changed on purpose, correct this line")
        };
        match self {
            Self::OtherFormat => not_edge_list("another format of networks")
                .with_help("export the network as an edge list, or as a table with the columns `source` and `target`"),
            Self::Matrix => not_edge_list("an adjacency matrix")
                .with_help("export it as an edge list; or, if it is one, pass --source-column 1 --target-column 2"),
            Self::NodeTable => not_edge_list("a table of nodes")
                .with_help(format!("give the table of edges; or, if this is one, {NAME_THE_ENDS}")),
            Self::DynamicNetwork => not_edge_list("a dynamic KONECT network, in which rows also remove edges")
                .with_help("keep the edges of one moment, and remove `dynamic` from this line"),
            Self::Bipartite(what) => new(Code::Bipartite).with_message(format!("this is bipartite: {what}")).with_help(
                "give the two sides different labels, such as `u1` and `v1`, and remove the lines above the edges",
            ),
            Self::Arrow(sign) => new(Code::NotEdgeList)
                .with_message(format!(
                    "{} stands between the two ends of this edge, and would be read as a person",
                    quote(sign)
                ))
                .with_label("three columns")
                .with_help(
                    "if every row is so and leads from left to right, pass --source-column 1 --target-column 3; \
                     if the edges go both ways, pass --undirected too",
                ),
            Self::ArrowAsPerson(sign) => new(Code::NotEdgeList)
                .with_message(format!("{} is read as a person", quote(sign)))
                .with_label("in this edge list")
                .with_help(format!("write each edge as two labels; if this is one, {NAME_THE_ENDS}")),

            Self::MissingEnds(columns) => {
                let names = columns
                    .iter()
                    .filter_map(|end| if let Column::Named(name) = end { Some(quote(name)) } else { None });
                new(Code::MissingColumn)
                    .with_message(format!(
                        "no header has {} among its columns",
                        names.collect::<Vec<_>>().join(" and ")
                    ))
                    .with_note("an edge list needs a column of sources and a column of targets")
                    .with_label("the first row")
                    .with_help("give the names as the header has them, or positions from 1")
            }
            Self::UnnamedEnds => not_edge_list("a table without known names for the two ends")
                .with_help(format!("if it holds edges, {NAME_THE_ENDS}")),
            Self::SameColumn => {
                new(Code::EdgeColumns).with_message("source and target are the same column").with_help(NAME_THE_ENDS)
            }
            Self::AmbiguousEnd => new(Code::AmbiguousColumn)
                .with_message("two columns have the name of one end of the edges")
                .with_help(NAME_THE_ENDS),
            Self::MaybeHeader => new(Code::UnknownHeader)
                .with_message("this row is read as an edge, but could be a header")
                .with_help(NAME_THE_ENDS),
            Self::NoEdges => new(Code::EmptyInput).with_message("this edge list has no edges"),

            Self::WrongEdgeCount { declared, listed } => {
                let (code, note) = if listed < declared {
                    (Code::CutShort, "the file may be cut short")
                } else {
                    (Code::CountMismatch, "the size line counts the rows below it")
                };
                let message =
                    format!("the size line declares {}, but the file has {listed}", pluralize(declared, "edge"));
                size(new(code).with_message(message).with_note(note))
            }
            Self::OutsideMatrix { label, rows } => size(new(Code::PersonOutOfRange))
                .with_message(format!(
                    "an entry has the index {}, outside this matrix of {rows} by {rows}",
                    quote(label)
                ))
                .with_note("rows and columns are numbered from 1"),

            Self::IncompleteEdge => new(Code::IncompleteEdge),
            Self::LineBreakInLabel => new(Code::BrokenQuote).with_message("this label goes on over a line end"),
            Self::NestedLabel => new(Code::NotEdgeList)
                .with_message("this end of an edge is an array or an object, not one label")
                .with_help("write one object for each edge, or name a nested key such as `target.id`"),
            Self::RoundedLabel => new(Code::DestroyedNumber)
                .with_message("a spreadsheet has kept only 15 digits of this label")
                .with_note("two people could have become one")
                .with_help("go back to the original export, or format the column as text before you fill it"),
            Self::SplitAtSpace { keeps_quotes } => {
                let warning =
                    new(Code::MixedSeparators).with_help("for labels with spaces, separate the columns with commas");
                if !keeps_quotes {
                    return warning;
                }
                warning
                    .with_message("this edge is split at white space, and its quotes are kept in the labels")
                    .with_note("quotes are read only where the first rows have some, and one space between all cells")
            }
            Self::FurtherCells { rows, ends: [source, target], layout } => {
                let code = match layout {
                    FurtherCells::UnderUnknownHeader => Code::UnknownHeader,
                    FurtherCells::Spaced => Code::DroppedWords,
                    FurtherCells::Delimited => Code::AdjacencyList,
                };
                let (rows, source, target) = (pluralize(rows, "row"), source + 1, target + 1);
                new(code)
                    .with_message(format!("columns {source} and {target} were taken as the ends, and the further cells of {rows} are not read"))
                    .with_label(if code == Code::UnknownHeader { "names that are not known" } else { "not read" })
                    .with_note("a list may begin with a time, name several friends in a row, or have separators in its labels")
                    .with_help(format!("{NAME_THE_ENDS}, by their names or positions"))
            }
            Self::DroppedEdges { repeats, loops } => new(Code::DroppedEdges).with_message(format!(
                "dropped {} and {}",
                pluralize(repeats, "repeated edge"),
                pluralize(loops, "self-loop")
            )),

            Self::IncompleteMessage => new(Code::IncompleteMessage),
            Self::ExpectedThreshold(word) => new(Code::ExpectedNumber)
                .with_message(format!("expected a threshold, found {}", quote(word)))
                .with_help("the last five words of a message are `T1 T2 A1 A2 A3`"),
            Self::NoMessages => new(Code::NoMessages),
        }
    }
}
