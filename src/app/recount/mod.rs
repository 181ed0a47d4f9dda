//! Recounts a poll from files: its rules and settings, the readers, and the stores.

mod audit;
mod count;
mod counter;
mod cutoff;
pub(crate) mod doubt;
mod duplicates;
mod groups;
pub(crate) mod layout;
mod ledger;
mod losses;
pub(crate) mod message;
mod places;
pub(crate) mod read;
pub(crate) mod rules;
mod running;
pub(crate) mod sender;
pub(crate) mod settings;
mod shortcuts;
pub(crate) mod store;
pub(crate) mod texts;
pub(crate) mod vote;

pub(crate) use {
    crate::poll::decide::Keep,
    crate::poll::outcome::{Fate, Group, Outcome},
    audit::RecordBatch,
    count::{Counted, count_each},
    doubt::{Doubt, Doubts},
    read::ListLayout,
    running::{Effect, RunningBallot},
};
pub use {
    audit::{Audit, Record},
    count::{Run, count},
    cutoff::{Cutoff, Decision},
    doubt::DoubtKind,
    layout::{Columns, Filter, Input, Kind, Layout, Origin},
    ledger::{Decided, Ledger},
    rules::{Dimension, Rules, VoteLimit, Window},
    sender::{SenderKind, SenderList},
    settings::{LayoutSettings, Plan, Settings},
    shortcuts::{Event, Options, Recount, RecountError, recount},
    vote::{Choices, Matching},
};
