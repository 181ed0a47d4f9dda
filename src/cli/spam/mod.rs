//! `tallygram spam`

mod chart;
mod csv;
mod dot;
mod json;
mod text;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::console::{Console, Out};
use super::inputs::{self, Inputs};
use super::options::Files;
use crate::diagnostic::{Findings, Spot, counted};
use crate::spam::{self, Chains, Group, Options, Spread};
use crate::{Error, Source, parallel};

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  tallygram spam groups.txt
  tallygram spam --graph edges.txt messages.txt --summary
  tallygram spam --graph edges.csv messages.txt --explain 'Mary Ann'
  tallygram spam groups.txt --format dot --message 2 | dot -Tsvg > spread.svg")]
pub struct Arguments {
    /// Contest files, or with --graph lists of messages; none or `-` is standard input
    #[arg(value_name = "FILE")]
    paths: Vec<PathBuf>,

    /// Take the friendships from this edge list: `from to` on each line
    #[arg(long, value_name = "EDGES")]
    graph: Option<PathBuf>,

    /// Let each edge of the edge list go both ways
    #[arg(long, requires = "graph")]
    undirected: bool,

    /// Accept only what the contest promises: its limits, ASCII, one record a line
    #[arg(long, conflicts_with_all = ["graph", "encoding"])]
    strict: bool,

    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,

    /// Print one record for each message instead of each person (text, json or csv)
    #[arg(long, conflicts_with = "explain")]
    summary: bool,

    /// Show how each message reaches this person, and why they get their attribute (text or json)
    #[arg(long, value_name = "NAME")]
    explain: Option<String>,

    /// The message whose spread --format dot highlights [default: 1]
    #[arg(long, value_name = "K")]
    message: Option<NonZeroUsize>,

    #[command(flatten)]
    files: Files,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Chart,
    Dot,
}

pub fn run(arguments: &Arguments, console: &mut Console) -> Result<(), Error> {
    arguments.check()?;
    let paths: Vec<_> = arguments.graph.iter().cloned().chain(inputs::or_stdin(&arguments.paths)).collect();
    let Inputs { mut sources, interactive } = inputs::open(&paths, &arguments.files, console, false)?;
    let options =
        Options { strict: arguments.strict, undirected: arguments.undirected, threads: arguments.files.threads() };

    let mut printer = Printer {
        arguments,
        out: &mut console.out,
        interactive,
        number: 0,
        explained: false,
        nearest: None,
        misfit: None,
    };
    let mut findings = Findings::default();
    let mut result = if arguments.graph.is_some() {
        let edges = sources.remove(0);
        spam::read_network(edges, sources, &options, &mut findings)
            .and_then(|group| printer.print(&group).map_err(Error::Report))
    } else if interactive || options.threads.get() == 1 || arguments.message.is_some() {
        // Someone waits for each result, or printing may end the run, which must be at the same group every time.
        spam::read_groups(sources, &options, &mut findings, |group| printer.print(group))
    } else {
        read_while_printing(sources, &options, &mut findings, &mut printer)
    };
    if let Some(misfit) = printer.misfit {
        result = Err(Error::Usage(misfit));
    } else if let (Ok(()), Some(name), false) = (&result, &arguments.explain, printer.explained) {
        findings.error(|| {
            spam::fault::unknown_person(name, printer.nearest.as_deref(), Spot::on_command_line("--explain", name))
        });
        result = Err(Error::Invalid);
    }
    console.conclude(result, &findings)
}

/// Reads on this thread and prints on another; each is about half of the work.
fn read_while_printing(
    sources: Vec<Source<'_>>,
    options: &Options,
    findings: &mut Findings,
    printer: &mut Printer<'_>,
) -> Result<(), Error> {
    /// About how many bytes are handed over at once.
    const BATCH: usize = 1 << 17;
    let read = |send: &mut dyn FnMut(Vec<Group>) -> io::Result<()>| {
        let (mut batch, mut size) = (Vec::new(), 0);
        let result = spam::read_groups(sources, options, findings, |group| {
            batch.push(group.clone());
            size += group.size();
            if size < BATCH {
                return Ok(());
            }
            size = 0;
            send(std::mem::take(&mut batch))
        });
        send(batch).map_err(Error::Report).and(result)
    };
    parallel::relay(read, |batch| batch.iter().try_for_each(|group| printer.print(group))).map_err(Error::Report)?
}

impl Arguments {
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
    /// The current group's, from 1.
    number: u64,
    /// Whether anyone had the name to explain, and the nearest name while nobody has.
    explained: bool,
    nearest: Option<String>,
    /// Why the arguments do not fit the current group.
    misfit: Option<String>,
}

impl Printer<'_> {
    fn print(&mut self, group: &Group) -> io::Result<()> {
        self.number += 1;
        let (spread, number, out) = (&Spread::new(group), self.number, &mut *self.out);
        let Arguments { format, summary, explain, message, .. } = self.arguments;
        match (format, summary, explain) {
            (_, _, Some(name)) => self.explain(spread, name),
            (Format::Text, false, _) => text::people(out, spread),
            (Format::Json, false, _) => json::people(out, number, spread),
            (Format::Csv, false, _) => csv::people(out, number, spread),
            (Format::Text, true, _) => text::summary(out, number, spread),
            (Format::Json, true, _) => json::summary(out, number, spread),
            (Format::Csv, true, _) => csv::summary(out, number, spread),
            (Format::Chart, ..) => chart::spread(out, number, spread),
            (Format::Dot, ..) => match message.map(NonZeroUsize::get) {
                Some(message) if message > group.messages.len() => {
                    self.misfit = Some(format!(
                        "--message {message}: group {number} has {}",
                        counted(group.messages.len() as u64, "message")
                    ));
                    Err(io::ErrorKind::InvalidInput.into())
                }
                message => dot::graph(out, number, spread, message.unwrap_or(1) - 1),
            },
        }?;
        if self.interactive { self.out.flush() } else { Ok(()) }
    }

    /// Explains everyone of that name: a contest file may have several.
    fn explain(&mut self, spread: &Spread<'_>, name: &str) -> io::Result<()> {
        let (group, name) = (spread.group, spam::canonical(name));
        for person in group.friends.people().filter(|&person| spam::canonical(group.name(person)) == name) {
            self.explained = true;
            let write = if self.arguments.format == Format::Json { json::explanation } else { text::explanation };
            write(self.out, self.number, spread, person, &Chains::to(group, person))?;
        }
        if !self.explained {
            self.nearest =
                spam::nearest(&name, self.nearest.as_deref().into_iter().chain(group.names.iter())).map(String::from);
        }
        Ok(())
    }
}
