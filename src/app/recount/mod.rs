//! Recounts a poll from files: its rules and settings, the readers, and the stores.

mod audit;
mod count;
mod counter;
mod cutoff;
mod decide;
mod duplicates;
mod evaluate;
pub(crate) mod fault;
mod groups;
pub(crate) mod layout;
mod ledger;
mod losses;
pub(crate) mod message;
mod outcome;
pub(crate) mod read;
mod recount;
pub(crate) mod rules;
pub(crate) mod sender;
pub(crate) mod settings;
pub(crate) mod store;
mod validate;
pub(crate) mod vote;

pub use {
    crate::app::table::{Column, Pattern},
    crate::app::time::{Moment, TimeFormat, Zone},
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
pub(crate) use {
    decide::{Effect, RunningBallot},
    losses::is_material,
};
