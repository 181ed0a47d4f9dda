//! What can be wrong with a rules file or a setting, and the words for it.

use std::{fmt, io};

use crate::app::time::Fault as TimeFault;
use crate::diagnostic::{Code, Diagnostic, Spot, escape, quote};

/// A fault in the form of a rules file.
#[derive(Debug)]
pub(super) enum RulesFault {
    TooLong,
    NotUtf8,
    NotToml { why: String, line: String },
    NoVersion,
    LaterVersion(i64),
    MisshapenVersion,
    MisshapenSource,
    NoFiles,
    UnknownKey { key: String, hint: Hint },
    RepeatedKey { key: String, meaning: &'static str },
    Value { key: String, why: String },
}

/// What an unknown key is likeliest to be.
#[derive(Debug)]
pub(super) enum Hint {
    /// A flag that says how to run.
    NoRule,
    OfWholePoll,
    OfSource,
    Misspelt(&'static str),
}

impl RulesFault {
    /// This fault at `spot`, in words.
    pub fn at(self, spot: Spot) -> Diagnostic {
        let invalid = |message: &str| Code::InvalidRules.at(spot.clone()).with_message(message);
        match self {
            Self::TooLong => invalid("a rules file can be at most 1 MiB long"),
            Self::NotUtf8 => Code::NotUtf8.at(spot).with_help("save the rules file as UTF-8"),
            Self::NotToml { why, line } => {
                let fault = invalid(&format!("this is not TOML: {}", escape(why.as_bytes())));
                if line.contains(['“', '”', '‘', '’']) {
                    fault.with_help("a word processor has curled the quotes; type them as \" or '")
                } else if line.contains('\\') {
                    fault.with_help("write a path with / for \\, or between single quotes")
                } else {
                    fault
                }
            }
            Self::NoVersion => {
                invalid("the rules file does not say its version").with_help("begin it with the line `version = 1`")
            }
            Self::LaterVersion(version) => {
                invalid(&format!("the rules file is of version {version}, and this release reads version 1"))
                    .with_help("install a later release of tallygram")
            }
            Self::MisshapenVersion => invalid("`version`: give the number 1, without quotes"),
            Self::MisshapenSource => invalid("each source is a table that begins with `[[source]]`"),
            Self::NoFiles => invalid("this source names no `files`"),
            Self::UnknownKey { key, hint } => {
                invalid(&format!("{} is no key here", quote(&key))).with_label("not known").with_help(match hint {
                    Hint::NoRule => format!("that is no rule: pass --{key} on the command line"),
                    Hint::OfWholePoll => {
                        "it belongs to the whole poll: move it above the first line that begins with `[`".into()
                    }
                    Hint::OfSource => "put a line `[[source]]` above it".into(),
                    Hint::Misspelt(nearest) => format!("the nearest key is `{nearest}`"),
                })
            }
            Self::RepeatedKey { key, meaning } => {
                invalid(&format!("`{key}` is another name for `{meaning}`, and both are given"))
            }
            Self::Value { key, why } => invalid(&format!("`{key}`: {why}")),
        }
    }
}

/// A well-formed setting that cannot be obeyed.
#[derive(Debug)]
pub(super) enum Unresolved {
    /// The time `text` of the option `flag` means two instants, or has this fault.
    Time {
        flag: String,
        text: String,
        fault: Option<TimeFault>,
    },
    FromAfterUntil,
    TimeColumns,
    RollColumnAlone,
    Unreadable {
        name: String,
        cause: io::Error,
    },
    NotPattern {
        pattern: String,
        why: &'static str,
    },
    NoMatch(String),
    NamedTwice(String),
}

impl fmt::Display for Unresolved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Time { flag, text, fault } => {
                let why = match fault {
                    None => "day and month could be swapped; write the year first",
                    Some(TimeFault::AmbiguousClock) => Code::AmbiguousClock.rule(),
                    Some(TimeFault::ShortYear) => "write the year first, with four digits",
                    Some(TimeFault::UnknownZone) => {
                        "write an offset, or pass --time-zone with the place that has this time"
                    }
                    Some(_) => "there is no such time",
                };
                write!(f, "{flag} {}: {why}", quote(text))
            }
            Self::FromAfterUntil => f.write_str("--from must come before --until"),
            Self::TimeColumns => f.write_str("--time-column takes one column, or the date's and the clock's"),
            Self::RollColumnAlone => f.write_str("--roll-column needs --roll"),
            Self::Unreadable { name, cause } => write!(f, "cannot read {name}: {cause}"),
            Self::NotPattern { pattern, why } => write!(f, "{} is no pattern: {why}", quote(pattern)),
            Self::NoMatch(pattern) => write!(f, "no file matches {}", quote(pattern)),
            Self::NamedTwice(name) => write!(f, "{name} is named a second time, and would count twice"),
        }
    }
}
