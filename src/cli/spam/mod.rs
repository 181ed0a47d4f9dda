//! `tallygram spam`

mod csv;
mod dot;
mod json;
pub mod text;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::console::{Console, Out};
use super::inputs::{self, Inputs};
use super::options::Files;
use crate::app::chain_mail::{NameSearch, Options, take_groups};
use crate::app::error::Error;
use crate::app::findings::Findings;
use crate::app::network::read_network;
use crate::app::parallel::Threads;
use crate::app::table::Column;
use crate::diagnostic::{Spot, pluralize};
use crate::spam::{Explainer, Explanation, Group, Spread};

#[derive(Debug, Args)]
#[command(after_help = "\
Example:
  tallygram spam --graph edges.txt messages.txt --summary")]
#[command(after_long_help = "\
Examples:
  tallygram spam cases.txt
  tallygram spam --graph edges.txt messages.txt --summary
  tallygram spam --graph edges.csv messages.txt --explain 'Mary Ann'
  tallygram spam cases.txt --format dot --message 2 | dot -Tsvg > spread.svg")]
pub struct Arguments {
    /// Contest files, or with --graph lists of messages; none or `-` is standard input
    #[arg(value_name = "FILE")]
    paths: Vec<PathBuf>,

    /// Accept only what the contest allows: its limits, ASCII, one record a line
    #[arg(long, conflicts_with_all = ["graph", "encoding"])]
    strict: bool,

    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,

    /// Print a record for each message, not each person (text, json or csv)
    #[arg(long, conflicts_with = "explain")]
    summary: bool,

    /// Show how messages reach this person, and what they acquire (text or json)
    #[arg(long, value_name = "NAME")]
    explain: Option<String>,

    /// The message whose spread --format dot highlights [default: 1]
    #[arg(long, value_name = "K", hide_short_help = true)]
    message: Option<NonZeroUsize>,

    #[command(flatten)]
    network: Network,

    #[command(flatten)]
    files: Files,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Networks")]
struct Network {
    /// Take the friendships from this edge list: `from to` on each line
    #[arg(long, value_name = "EDGES")]
    graph: Option<PathBuf>,

    /// Let each edge of the edge list go both ways, whatever the file says
    #[arg(long, requires = "graph")]
    undirected: bool,

    /// Let each edge go one way only, even if the file says that it is undirected
    #[arg(long, requires = "graph", conflicts_with = "undirected", hide_short_help = true)]
    directed: bool,

    /// The edge list's column of those who forward: its name, or its position from 1
    #[arg(long, value_name = "COLUMN", requires = "graph", hide_short_help = true)]
    source_column: Option<Column>,

    /// The edge list's column of their friends: its name, or its position from 1
    #[arg(long, value_name = "COLUMN", requires = "graph", hide_short_help = true)]
    target_column: Option<Column>,

    /// The sheet of a workbook to read [default: each whose header names the two ends]
    #[arg(long, value_name = "NAME", requires = "graph", hide_short_help = true)]
    sheet: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Chart,
    Dot,
}

/// Reads and validates each group, evaluates it, and prints the result.
pub fn run(arguments: &Arguments, console: &mut Console) -> Result<(), Error> {
    arguments.check()?;
    let paths: Vec<_> = arguments.network.graph.iter().cloned().chain(inputs::or_stdin(&arguments.paths)).collect();
    let Inputs { mut sources, interactive } = inputs::open(&paths, &arguments.files, console, false)?;
    let options = arguments.options();
    let mut findings = Findings::default();
    let mut printer = Printer::new(arguments, &mut console.out, interactive);

    let read = if arguments.network.graph.is_some() {
        let edges = sources.remove(0);
        read_network(edges, sources, &options, &mut findings)
            .and_then(|group| printer.print(&group).map_err(Error::Report))
    } else {
        // Reading must not run ahead if someone waits for each result, or if --message may stop it at some group.
        let threads = if interactive || arguments.message.is_some() { NonZeroUsize::MIN } else { options.threads };
        Threads::start(threads)?.pipeline(
            |send| take_groups(sources, &options, &mut findings, send),
            approximate_size,
            |group| printer.print(&group),
        )
    };
    let result = printer.finish(read, &mut findings);
    console.conclude(result, &findings)
}

/// About how many bytes a group holds, so that only so many groups wait to be printed.
fn approximate_size(group: &Group) -> usize {
    let Group { names, friends, messages, attributes } = group;
    let numbers = 2 * names.ends.len() + friends.friends.len() + 6 * messages.len();
    size_of::<Group>() + names.text.len() + attributes.text.len() + numbers * size_of::<usize>()
}

impl Arguments {
    fn options(&self) -> Options {
        Options {
            strict: self.strict,
            threads: self.files.threads(),
            directed: self.network.directed,
            undirected: self.network.undirected,
            sheet: self.network.sheet.clone(),
            source_column: self.network.source_column.clone().unwrap_or_default(),
            target_column: self.network.target_column.clone().unwrap_or_default(),
        }
    }

    fn check(&self) -> Result<(), Error> {
        let problem = match self.format {
            Format::Dot if self.summary => "--summary can be printed as text, json, csv or chart",
            Format::Csv | Format::Chart | Format::Dot if self.explain.is_some() => {
                "--explain can be printed as text or json"
            }
            format if format != Format::Dot && self.message.is_some() => "--message goes with --format dot",
            _ => return Ok(()),
        };
        Err(Error::Usage(problem.into()))
    }
}

struct Printer<'a> {
    arguments: &'a Arguments,
    out: &'a mut Out,
    interactive: bool,
    /// The number of the current group, from 1.
    number: u64,
    /// The search for the name that is to be explained.
    search: Option<NameSearch>,
    /// Why the arguments do not fit the current group.
    usage_error: Option<String>,
}

impl<'a> Printer<'a> {
    fn new(arguments: &'a Arguments, out: &'a mut Out, interactive: bool) -> Self {
        let search = arguments.explain.as_deref().map(NameSearch::new);
        Self { arguments, out, interactive, number: 0, search, usage_error: None }
    }

    fn print(&mut self, group: &Group) -> io::Result<()> {
        self.number += 1;
        let number = self.number;
        let out = &mut *self.out;
        let spread = || Spread::new(group);
        let Arguments { format, summary, message, .. } = self.arguments;
        match (format, summary, &mut self.search) {
            (Format::Json, _, Some(search)) => explain(group, search, |why| json::explanation(out, number, why)),
            (_, _, Some(search)) => explain(group, search, |why| text::explanation(out, number, why)),
            (Format::Text, false, _) => text::people(out, &spread()),
            (Format::Json, false, _) => json::people(out, number, &spread()),
            (Format::Csv, false, _) => csv::people(out, number, &spread()),
            (Format::Text, true, _) => text::summary(out, number, &spread()),
            (Format::Json, true, _) => json::summary(out, number, &spread()),
            (Format::Csv, true, _) => csv::summary(out, number, &spread()),
            (Format::Chart, ..) => text::chart(out, number, group),
            (Format::Dot, ..) => match message.map(NonZeroUsize::get) {
                Some(message) if message > group.messages().len() => {
                    let messages = pluralize(group.messages().len(), "message");
                    self.usage_error = Some(format!("--message {message}: group {number} has {messages}"));
                    Err(io::ErrorKind::InvalidInput.into())
                }
                message => dot::graph(out, number, group, message.unwrap_or(1)),
            },
        }?;
        if self.interactive { self.out.flush() } else { Ok(()) }
    }

    /// The result of the run, given that of reading and printing the groups.
    fn finish(self, read: Result<(), Error>, findings: &mut Findings) -> Result<(), Error> {
        if let Some(message) = self.usage_error {
            return Err(Error::Usage(message));
        }
        read?;
        if let (Some(search), Some(name)) = (self.search, &self.arguments.explain)
            && let Err(unknown) = search.finish(Spot::on_command_line("--explain", name))
        {
            findings.error(|| unknown);
        }
        findings.to_result()
    }
}

/// Explains everyone of the name: a contest file may have several.
fn explain(
    group: &Group,
    search: &mut NameSearch,
    mut print: impl FnMut(&Explanation<'_, '_>) -> io::Result<()>,
) -> io::Result<()> {
    let people = search.find(group);
    if people.is_empty() {
        return Ok(());
    }
    let explainer = Explainer::new(group, people.len());
    people.into_iter().filter_map(|person| explainer.explain(person)).try_for_each(|why| print(&why))
}
