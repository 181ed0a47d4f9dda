//! The options that say what one poll is, which `review` takes too, and how they become its rules and inputs.

use std::path::PathBuf;

use crate::app::error::Error;
use crate::app::findings::Findings;
use crate::app::input::Digest;
use crate::app::recount::{Input, LayoutSettings, ListLayout, Plan, Rules, Run, Settings};
use clap::Args;

use crate::cli::console::Console;
use crate::cli::inputs::{self, Inputs};
use crate::cli::options::Files;

#[derive(Debug, Args)]
pub struct PollOptions {
    /// Contest files, or the logs and tables of one poll; none or `-` is standard input
    #[arg(value_name = "FILE")]
    pub paths: Vec<PathBuf>,

    /// A TOML file whose keys are these flags, with a layout for each source; a flag given here wins
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,

    /// Write a CSV row with the fate of every message. It ties people to their votes: keep it private
    #[arg(long, value_name = "FILE")]
    pub audit: Option<PathBuf>,

    #[command(flatten)]
    flags: Settings,

    #[command(flatten)]
    pub files: Files,
}

/// A poll that is ready to be read.
pub struct Resolved {
    /// The rules file's, with the flags in their place.
    pub settings: Settings,
    pub rules: Rules,
    pub run: Run,
    /// Each input's path and layout, and the inputs themselves in that order.
    pub files: Vec<(PathBuf, LayoutSettings)>,
    pub inputs: Vec<Input<'static>>,
    pub rules_file: Option<(PathBuf, Digest)>,
    pub barred_list: Option<(PathBuf, Digest)>,
    pub roll: Option<(PathBuf, Digest)>,
    pub list_layout: ListLayout,
    /// Whether some input is a pipe or terminal, whose writer may be waiting for each result.
    pub interactive: bool,
}

impl Resolved {
    /// Every file that is read, and so must not be written.
    pub fn paths(&self) -> Vec<PathBuf> {
        let others = [&self.rules_file, &self.barred_list, &self.roll].into_iter().flatten().map(|(path, _)| path);
        self.files.iter().map(|(path, _)| path).chain(others).cloned().collect()
    }
}

impl PollOptions {
    /// Reads the rules file and the lists, whose faults are shown, and finds the inputs.
    pub fn resolve(&self, console: &mut Console) -> Result<Resolved, Error> {
        let mut flags = self.flags.clone();
        flags.layout.encoding.clone_from(&self.files.encoding);
        let (settings, rules_file) = match &self.rules {
            Some(path) => Settings::open(path).map(|(settings, digest)| (settings, Some((path.clone(), digest))))?,
            None => Default::default(),
        };
        let settings = settings.overridden_by(&flags);

        let mut findings = Findings::default();
        let plan = settings.resolve(&self.paths, &mut findings);
        console.show(&findings);
        let Plan { rules, mut files, barred_list, roll, list_layout, .. } = plan?;
        if files.is_empty() {
            files.push(("-".into(), settings.layout.clone()));
        }

        let paths: Vec<_> = files.iter().map(|(path, _)| path.clone()).collect();
        let Inputs { sources, interactive } = inputs::open(&paths, &self.files, console, false)?;
        let inputs = files.iter().zip(sources).map(|((_, layout), source)| layout.input(source));
        let inputs = inputs.collect::<Result<_, _>>()?;
        let mut run = Run::default();
        run.threads = self.files.threads();
        run.audit = self.audit.is_some();
        Ok(Resolved { settings, rules, run, files, inputs, rules_file, barred_list, roll, list_layout, interactive })
    }
}
