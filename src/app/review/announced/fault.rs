//! Why an announcement cannot be compared with a count.

use std::fmt;

use crate::app::recount::Cutoff;
use crate::diagnostic::{pluralize, quote};

/// Why an announcement cannot be compared with a count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnnouncementFault {
    /// It is blank.
    Empty,
    /// It has none of the forms. This is the part that could not be read.
    Unreadable(String),
    /// A name is no label or alias of the poll.
    UnknownChoice {
        /// The name as written.
        name: String,
        /// The poll's labels.
        labels: Vec<String>,
    },
    /// The choice with this label is named twice.
    NamedTwice(String),
    /// There are more percentages than this many choices.
    TooMany(usize),
    /// No count is as large as this.
    Count(String),
    /// This percentage is over 100, or has more than nine decimals.
    Percentage(String),
    /// It lists names, but not as many as the vote selects.
    WrongNumberOfNames {
        /// How many it lists.
        names: usize,
        /// What the vote decides.
        cutoff: Cutoff,
    },
}

impl AnnouncementFault {
    /// The forms that can be read, as help for whoever must correct the announcement.
    pub const FORMS: &str = "give counts (`Amira=4561,Ben=5417`, without thousands separators), percentages \
        (`Amira=31.6%,Ben=37.5%`, or `31%,37%` in the order of the choices), a ranking (`Ben>Amira`), a winner (`Ben`), \
        or the choices that --outcome selects (`Cy,Dee`)";
}

impl fmt::Display for AnnouncementFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the announced result ")?;
        match self {
            Self::Empty => write!(f, "is empty"),
            Self::Unreadable(rest) => write!(f, "cannot be read at {}", quote(rest)),
            Self::UnknownChoice { name, labels } => {
                let labels: Vec<_> = labels.iter().map(quote).collect();
                write!(f, "names {}, which is none of the choices {}", quote(name), labels.join(", "))
            }
            Self::NamedTwice(label) => write!(f, "names {} twice", quote(label)),
            Self::TooMany(choices) => write!(f, "has more percentages than the poll has choices ({choices})"),
            Self::Count(count) => write!(f, "has the count {}, which is too large", quote(count)),
            Self::Percentage(figure) => {
                write!(f, "has {}, which is over 100% or has over nine decimals", quote(figure))
            }
            Self::WrongNumberOfNames { names, cutoff } => {
                write!(
                    f,
                    "lists {}, but --outcome {cutoff} selects {}",
                    pluralize(*names as u64, "name"),
                    cutoff.count()
                )
            }
        }
    }
}

impl std::error::Error for AnnouncementFault {}
