//! `tallygram inspect`

mod draft;
mod files;

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, FromArgMatches};

use self::draft::Draft;
use self::files::FoundFiles;
use super::console::Console;
use super::inputs::{self, shown};
use super::options::Files;
use crate::app::error::Error;
use crate::app::findings::Findings;
use crate::app::inspect::inspect;
use crate::app::recount::{DoubtKind, LayoutSettings};
use crate::diagnostic::{Severity, pluralize};

#[derive(Debug, Args)]
#[command(after_help = "\
Examples:
  tallygram inspect received/ > rules.toml
  tallygram inspect received/ --pattern '{time} from={sender} text={text}' > rules.toml

Read the draft, fill in the show's rules, and count with `tallygram poll --rules rules.toml`.")]
pub(crate) struct Arguments {
    /// The files of one poll, or folders that hold them
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,

    /// Rule that this doubt is harmless, so that it does not stop the count; repeatable
    #[arg(long, value_name = "DOUBT", hide_short_help = true)]
    accept: Vec<DoubtKind>,

    #[command(flatten)]
    layout: GivenLayout,

    #[command(flatten)]
    files: Files,
}

pub(crate) fn run(arguments: &Arguments, console: &mut Console) -> Result<(), Error> {
    let mut found = FoundFiles::default();
    for path in &arguments.paths {
        fs::metadata(path).map_err(|cause| Error::Read(shown(path), cause))?;
        found.add(path, true);
    }
    let sources = inputs::open(&found.files, &arguments.files, console, false)?.sources;
    let inspection = inspect(sources, &arguments.layout.settings, &arguments.accept, arguments.files.threads())?;

    let encoding = arguments.files.encoding.iter().map(|label| ("encoding".to_owned(), vec![label.clone()]));
    let mut options: Vec<_> = arguments.layout.options.iter().cloned().chain(encoding).collect();
    if !arguments.accept.is_empty() {
        options.push(("accept".into(), arguments.accept.iter().map(ToString::to_string).collect()));
    }
    let draft = Draft { inspection: &inspection, files: &found.files, not_opened: &found.others, options: &options };
    console.progress.bar.finish_and_clear();
    console.out.write_all(draft.to_toml().as_bytes()).and_then(|()| console.out.flush()).map_err(Error::Report)?;

    if inspection.sources.is_empty() {
        console.tell(&console.painter.headline(Severity::Error, "no file can be counted as it is; the draft says why"));
        return Err(Error::Invalid);
    }
    // The draft mostly goes to a file, so standard error must say that a count by it would be partial.
    if let count @ 1.. = draft.files_to_check() {
        let message = format!(
            "the draft leaves out all or part of {} that may hold messages, and says why",
            pluralize(count, "file")
        );
        console.tell(&console.painter.headline(Severity::Warning, &message));
        console.warned = true;
    }
    console.conclude(Ok(()), &Findings::default())
}

/// The options of a layout, both parsed and as they were typed, since the draft repeats them.
#[derive(Debug)]
struct GivenLayout {
    settings: LayoutSettings,
    /// Each key, with its values.
    options: Vec<(String, Vec<String>)>,
}

impl Args for GivenLayout {
    fn augment_args(command: Command) -> Command {
        LayoutSettings::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for GivenLayout {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let typed = |flag: &clap::Arg| {
            let id = flag.get_id().as_str();
            let values = matches.get_raw(id).filter(|_| matches.value_source(id) == Some(ValueSource::CommandLine))?;
            Some((flag.get_long()?.to_owned(), values.map(|value| value.to_string_lossy().into()).collect()))
        };
        let options = Self::augment_args(Command::new("")).get_arguments().filter_map(typed).collect();
        Ok(Self { settings: LayoutSettings::from_arg_matches(matches)?, options })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|given| *self = given)
    }
}
