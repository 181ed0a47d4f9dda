//! The options that say what one poll is, which `review` takes too, and how they become its rules and inputs.

use std::path::PathBuf;

use crate::app::error::Error;
use crate::app::findings::Findings;
use crate::app::recount::{Input, Plan, Run, Settings};
use clap::Args;

use crate::cli::console::Console;
use crate::cli::inputs::{self, Inputs};
use crate::cli::options::Files;

#[derive(Debug, Args)]
pub struct PollOptions {
    /// Contest files, or the logs and tables of one poll
    ///
    /// With no file, or `-`, standard input is read
    #[arg(value_name = "FILE")]
    pub paths: Vec<PathBuf>,

    /// Take the rules and files from this TOML file
    ///
    /// Its keys are these flags, and `tallygram inspect` drafts one. A flag that is given here wins
    #[arg(long, value_name = "FILE")]
    pub rules: Option<PathBuf>,

    /// Write the fate of each message, as private CSV
    ///
    /// It ties people to their votes, so do not publish it
    #[arg(long, value_name = "FILE")]
    pub audit: Option<PathBuf>,

    #[command(flatten)]
    flags: Settings,

    #[command(flatten)]
    pub files: Files,
}

impl PollOptions {
    /// Reads the rules file and the lists, whose faults are shown, and finds the files.
    pub fn plan(&self, console: &mut Console) -> Result<Plan, Error> {
        let mut flags = self.flags.clone();
        flags.layout.encoding.clone_from(&self.files.encoding);
        let settings = match &self.rules {
            Some(path) => Settings::open(path)?.0,
            None => Settings::default(),
        };
        let mut findings = Findings::default();
        let plan = settings.overridden_by(&flags).resolve(&self.paths, &mut findings);
        console.show(&findings);
        let mut plan = plan?;
        if plan.files.is_empty() {
            plan.files.push(("-".into(), plan.settings.layout.clone()));
        }
        Ok(plan)
    }

    /// The plan's inputs, and whether one is a pipe or terminal, whose writer may be waiting for each result.
    pub fn open(&self, plan: &Plan, console: &mut Console) -> Result<(Vec<Input<'static>>, bool), Error> {
        let paths: Vec<_> = plan.files.iter().map(|(path, _)| path.clone()).collect();
        let Inputs { sources, interactive } = inputs::open(&paths, &self.files, console, false)?;
        let inputs = plan.files.iter().zip(sources).map(|((_, layout), source)| layout.input(source));
        Ok((inputs.collect::<Result<_, _>>()?, interactive))
    }

    pub fn run(&self) -> Run {
        Run { threads: self.files.threads(), audit: self.audit.is_some() }
    }
}
