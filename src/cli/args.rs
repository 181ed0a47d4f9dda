//! The subcommands.

use clap::{ColorChoice, Parser, Subcommand};

use super::{check, contests, inspect, poll, review, spam};

/// Recount SMS votes, follow chain mail and check phone numbers: exactly, and with reasons
#[derive(Debug, Parser)]
#[command(
    name = "tallygram",
    version,
    max_term_width = 100,
    after_help = "\
Examples:
  tallygram poll export.csv --format chart
  tallygram inspect received/ > final.toml
  tallygram review --rules final.toml --announced Ben --report final.html
  tallygram spam cases.txt
  tallygram check '(21)6616'
  tallygram stress poll -- python3 poll.py

Exit status: 0 done, 1 the input is invalid, 2 wrong usage or a file could not be read or written,
3 the announced result does not match the count, or the solution fails."
)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub command: Command,

    /// When to colour diagnostics; `auto` means on a terminal, unless `NO_COLOR` is set
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        hide_short_help = true,
        display_order = 900
    )]
    pub color: ColorChoice,

    /// Make any warning an error: the exit status is 1, and no audit or report is written
    #[arg(long, global = true, hide_short_help = true, display_order = 900)]
    pub deny_warnings: bool,
}

#[derive(Debug, Subcommand)]
pub(crate) enum Command {
    /// Recount a vote: the contest problem "SMS Poll", or logs and gateways' exports
    Poll(Box<poll::Arguments>),
    /// Check an announced result, try variants of the rules, and look for coordination
    Review(Box<review::Arguments>),
    /// Draft a rules file for a folder of unknown files, and show what they hold
    Inspect(Box<inspect::Arguments>),
    /// Follow chain mail through a friend graph: the contest problem "I Hate SPAM", or an edge list
    Spam(spam::Arguments),
    /// Validate phone numbers and print their complete forms
    Check(check::Arguments),
    /// Print a test file for one of the two contest problems
    Generate(contests::generate::Arguments),
    /// Run a solution to a contest problem, and find a small input on which it fails
    Stress(contests::stress::Arguments),
    /// Print a completion script for a shell
    #[command(
        after_help = "Examples:\n  tallygram completions bash > ~/.local/share/bash-completion/completions/tallygram"
    )]
    Completions {
        /// The shell
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Examples:\n  tallygram man | man -l -")]
    Man,
}
