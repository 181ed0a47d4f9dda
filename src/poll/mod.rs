//! Recounts an SMS vote from contest files, logs or gateway exports.
//!
//! [`grammar`] and [`ast`] need no feature. All else needs `files`.
//!
#![cfg_attr(feature = "files", doc = include_str!("../../docs/library-poll.md"))]

pub mod ast;
pub mod grammar;

#[cfg(feature = "files")]
mod audit;
#[cfg(feature = "files")]
mod count;
#[cfg(feature = "files")]
mod counter;
#[cfg(feature = "files")]
mod cutoff;
#[cfg(feature = "files")]
mod decide;
#[cfg(feature = "files")]
mod duplicates;
#[cfg(feature = "files")]
mod evaluate;
#[cfg(feature = "files")]
mod fault;
#[cfg(feature = "files")]
mod groups;
#[cfg(feature = "files")]
mod inspect;
#[cfg(feature = "files")]
mod layout;
#[cfg(feature = "files")]
mod ledger;
#[cfg(feature = "files")]
mod losses;
#[cfg(feature = "files")]
mod message;
#[cfg(feature = "files")]
mod outcome;
#[cfg(feature = "files")]
mod read;
#[cfg(feature = "files")]
mod recount;
#[cfg(feature = "files")]
mod rules;
#[cfg(feature = "files")]
mod sender;
#[cfg(feature = "files")]
mod settings;
#[cfg(feature = "files")]
mod store;
#[cfg(feature = "files")]
mod validate;
#[cfg(feature = "files")]
mod vote;

#[cfg(feature = "files")]
pub use {
    crate::table::{Column, Pattern},
    crate::time::{Moment, TimeFormat, Zone},
    audit::{Audit, Page, Record},
    count::{Run, count},
    cutoff::{Cutoff, Decision},
    evaluate::{InvalidPoll, evaluate, evaluate_log},
    layout::{Columns, Filter, Input, Kind, Layout, Origin},
    ledger::{Decided, Ledger, Receipt, SenderId},
    outcome::{Fate, Group, Outcome},
    read::ListLayout,
    recount::{Event, Options, Recount, RecountError, recount},
    rules::{Dimension, Keep, Rules, VoteLimit, Window, Windows},
    sender::{SenderKind, SenderList},
    settings::{LayoutSettings, Plan, Settings, WindowSetting},
    store::Part,
    vote::{Alias, Choices, Matching},
};
#[cfg(feature = "files")]
pub(crate) use {
    decide::{Effect, RunningBallot},
    losses::is_material,
};

/// The former name of [`SenderList`].
#[cfg(feature = "files")]
#[deprecated(note = "use `SenderList`, which serves the roll too")]
pub type Barred = SenderList;

/// What the program needs beyond the API.
#[cfg(feature = "files")]
pub(crate) mod for_cli {
    pub use super::inspect::{
        ColumnDraft, Inspection, LayoutDraft, LikelyChoices, Omission, SourceDraft, TableKind, UnusedColumn, inspect,
    };
    pub use super::settings::file_identity;
    pub use super::store::Summary;
}
