//! Recount SMS votes, follow chain mail and check phone numbers: exactly, and with reasons.
//!
//! Data flows one way. `input` makes lines of bytes; a nom grammar makes a typed AST of the lines;
//! a small evaluator makes an answer of the AST; and the caller, or the CLI, reports it.
//!
//! | module | from | to | feature |
//! |---|---|---|---|
//! | [`phone`] | one number, in any spelling | its complete form, or the rule it breaks | |
//! | `check` | lists, lines or a table's column of numbers | each one's verdict, with its place | `files` |
//! | [`poll`] | contest files, logs, gateway exports | votes, participants, each message's fate | `files` for its readers |
//! | `review` | a poll's ledger | the outcome and its doubts, the announcement checked, variants of the rules, signs of coordination | `files` |
//! | [`spam`] | contest files, edge lists | who gets each message, and their attribute | `files` for its readers |
//! | [`diagnostic`] | | what is wrong with an input, and where | |
//!
//! The default feature `cli` adds the `tallygram` program, and `serde` lets phone numbers be stored. With
//! `default-features = false` the crate depends only on nom and memchr.
//!
//! ```
//! use tallygram::phone::Parser;
//!
//! let parser = Parser::default();
//! let (one, other) = (parser.parse("0912 555 0101")?, parser.parse("+98(912)555-0101")?);
//! assert_eq!(one.complete(), other.complete());
//! # Ok::<(), tallygram::phone::Error>(())
//! ```

#![warn(clippy::unwrap_used, clippy::expect_used, clippy::panic, clippy::print_stdout, clippy::print_stderr)]
// The full build, which CI lints, uses everything; the smaller ones leave some of it idle.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

/// The parser library that the public grammars are written with, for composing them with your own.
pub use nom;

pub mod phone {
    //! Phone numbers: from any spelling to one complete form.
    //!
    //! ```
    //! use tallygram::phone::{Parser, Reading};
    //!
    //! let parser = Parser::default(); // country 98, area 21
    //! let number = parser.parse("(21)6616")?;
    //! assert_eq!(number.complete().to_string(), "98216616");
    //! assert_eq!(number.complete(), parser.parse("+98-21-66-16")?.complete());
    //!
    //! let error = parser.parse("(21)-6616").unwrap_err();
    //! assert_eq!(error.code().name(), "dash-by-parenthesis");
    //! assert_eq!(error.span(), 4..5);
    //! assert_eq!(parser.correction("(21)-6616").as_deref(), Some("(21)6616"));
    //! assert!(parser.with_reading(Reading::Loose).parse("(21)-6616").is_ok());
    //! # Ok::<(), tallygram::phone::Error>(())
    //! ```
    //!
    //! [`Parser::parse`] takes three steps. The [`grammar`] parses the widest spelling into an [`ast`]
    //! that keeps what was written. `validate` asks whether the [`Reading`] allows that spelling.
    //! `evaluate` applies lengths, defaults and numbering plans to the digits, and gives a [`Number`].
    //! [`Parser::evaluate`] takes the last two, for a tree that you parsed or built yourself.

    // The three steps, and the parser that takes them.
    pub mod ast;
    pub(crate) mod evaluate;
    pub mod grammar;
    mod parser;
    mod validate;

    // What the steps work with, and what they give.
    pub(crate) mod digits;
    pub(crate) mod number;
    mod plans;

    // What is said about a text that is refused.
    mod correct;
    mod error;
    pub(crate) mod lookalike;

    pub use error::Error;
    pub use number::{CompleteForm, Number};
    pub use parser::{Parser, Spans};
    pub use plans::{Country, InvalidValue, Prefix};
    pub use validate::Reading;

    #[cfg(doctest)]
    #[doc = include_str!("../docs/library-phone.md")]
    struct Manual;
}

pub mod poll {
    //! Recounts an SMS vote from contest files, logs or gateway exports.
    //!
    //! The [`grammar`] parses a contest file into an [`ast`], and [`evaluate()`] gives each poll's [`Outcome`]. All
    //! that reads files needs the feature `files`.
    //!
    #![cfg_attr(feature = "files", doc = include_str!("../docs/library-poll.md"))]

    pub mod ast;
    pub(crate) mod decide;
    pub(crate) mod evaluate;
    pub mod grammar;
    pub(crate) mod outcome;
    pub(crate) mod rules;
    pub(crate) mod validate;

    pub use decide::{Criteria, Keep};
    pub use evaluate::{InvalidPoll, evaluate};
    pub use outcome::{Fate, Group, Outcome};
    pub use rules::Ruleset;

    #[cfg(feature = "files")]
    pub use crate::app::{
        recount::{
            Audit, Choices, Columns, Cutoff, Decided, Decision, Dimension, DoubtKind, Event, Filter, Input, Kind,
            Layout, LayoutSettings, Ledger, Matching, Options, Origin, Plan, Record, Recount, RecountError, Rules, Run,
            SenderKind, SenderList, Settings, VoteLimit, Window, count, recount,
        },
        table::{Column, Pattern},
        time::{Moment, TimeFormat, Zone},
    };
}

pub mod spam {
    //! Follows chain mail through a friend graph.
    //!
    //! | step | where | gives |
    //! |---|---|---|
    //! | parse | [`grammar`] | an [`ast`] of a contest file, as it was written |
    //! | validate | [`validate`] | its faults; without errors, `Group::try_from` gives a [`Group`] |
    //! | evaluate | [`Message::acquired`] is the rule; [`Spread`] and [`Explainer`] apply it | each person's attributes |
    //!
    //! With the feature `files`, `read_groups` takes contest files of any size through the first two
    //! steps, and `read_network` does so for an edge list and its messages.

    // From text to a tree, and back.
    pub mod ast;
    pub mod grammar;
    pub(crate) mod layout;
    mod syntax_error;

    // From a tree to a valid group.
    pub(crate) mod group;
    pub mod validate;

    // From a group to attributes.
    mod evaluate;
    mod explain;
    pub(crate) mod graph;
    mod reachability;

    pub use evaluate::{Acquired, Band, Spread, Summary};
    pub use explain::{Explainer, Explanation, Reason};
    pub use group::{Group, Message, Person};

    #[cfg(feature = "files")]
    pub use crate::app::{
        chain_mail::{NameSearch, Options, read_groups, take_groups},
        network::read_network,
        table::Column,
    };
    #[cfg(not(feature = "files"))]
    pub use validate::Options;
}

pub mod diagnostic {
    //! What is wrong with an input, as data. Only the CLI draws it.

    mod code;
    mod message;
    mod spot;
    mod words;

    pub use code::Code;
    pub use message::{Diagnostic, Severity, Wording};
    pub use spot::Spot;
    pub(crate) use words::{escape, escape_controls, join_list, pluralize, quote, steers_terminal};

    #[cfg(feature = "files")]
    pub use crate::app::findings::Findings;
}

mod text;
pub use text::over_str;

#[cfg(feature = "files")]
mod app;
#[cfg(feature = "files")]
pub use {
    app::error::Error,
    app::input::{Digest, Source},
    app::{check, review},
    jiff,
};

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
pub use cli::run;
