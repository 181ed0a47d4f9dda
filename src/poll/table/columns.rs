//! What the user says of a table's columns.

use std::num::NonZeroUsize;

/// Which column has a role.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Column {
    /// The one with a known name.
    #[default]
    Detect,
    /// None. A table without senders or contents is an error.
    Absent,
    /// The one with this name, ignoring case, spaces and underscores.
    Named(String),
    /// The one at this position, from 1.
    At(NonZeroUsize),
}

/// Which columns of a table hold what.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Columns {
    /// The sender's number.
    pub sender: Column,
    /// The message's text.
    pub content: Column,
    /// When it came.
    pub time: Column,
    /// Whether it was received or sent.
    pub direction: Column,
}

impl Columns {
    pub(super) fn of(&self, role: Role) -> &Column {
        [&self.sender, &self.content, &self.time, &self.direction][role as usize]
    }

    /// Whether the senders' or contents' column is given, which only a table can have.
    pub(in crate::poll) fn any_named(&self) -> bool {
        self.sender != Column::Detect || self.content != Column::Detect
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Sender,
    Content,
    Time,
    Direction,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Sender, Self::Content, Self::Time, Self::Direction];

    pub fn noun(self) -> &'static str {
        ["sender", "content", "time", "direction"][self as usize]
    }

    pub fn flag(self) -> &'static str {
        ["--phone-column", "--content-column", "--time-column", "--direction-column"][self as usize]
    }
}
