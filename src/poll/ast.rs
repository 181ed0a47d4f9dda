//! A contest file or log as it was written.
//!
//! The tree borrows its text and keeps every character, so it prints back as it was written. Each
//! part is a slice of that text. It records syntax only: a count may be
//! wrong and a sender no number. `poll::evaluate` decides that.
//!
//! ```
//! use tallygram::poll::grammar;
//!
//! let text = b"2\n6616:1\n+98(21)7070:hello\n0\n";
//! let (_, contest) = grammar::contest(text)?;
//! let second = contest.polls[0].log.messages().nth(1).unwrap();
//! assert_eq!(second.content, b"hello");
//! assert_eq!(contest.to_string().as_bytes(), text);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;

use crate::phone;
use crate::text;

/// A contest file: several polls, and then a count of `0`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contest<'a> {
    /// The blank lines before the first count.
    pub before: Vec<Blank<'a>>,
    /// The polls.
    pub polls: Vec<Poll<'a>>,
    /// The final `0`. Where that is missing, this has the value 0 and a blank text.
    pub end: Count<'a>,
}

/// One poll of a contest file: a count, and all up to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Poll<'a> {
    /// How many messages it says it has.
    pub count: Count<'a>,
    /// The lines that follow.
    pub log: Log<'a>,
}

/// Messages in the order of their arrival: a whole log, or the body of a poll.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Log<'a> {
    /// Each line.
    pub entries: Vec<Entry<'a>>,
}

/// A line among messages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry<'a> {
    /// A message.
    Message(MessageLine<'a>),
    /// A blank line, which means nothing.
    Blank(Blank<'a>),
}

/// `sender:content`, with any blanks around either.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MessageLine<'a> {
    /// What stands before the colon.
    pub sender: &'a [u8],
    /// The rest of the line, further colons included.
    pub content: &'a [u8],
}

/// A line with a whole number alone. [`grammar::count`](super::grammar::count) makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count<'a> {
    pub(crate) text: &'a [u8],
    pub(crate) value: u64,
    /// Only the last line of a contest file may lack its line end.
    pub(crate) has_line_end: bool,
}

/// A line with nothing but white space and invisible marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Blank<'a>(pub(crate) &'a [u8]);

/// Any line at all, for a reader that takes one at a time and goes on after a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line<'a> {
    /// A message or a blank line.
    Entry(Entry<'a>),
    /// A count.
    Count(Count<'a>),
    /// Text without a colon, which no file may have.
    Other(&'a [u8]),
}

impl Contest<'_> {
    /// Whether the file has its final `0`. If not, it may have been cut short between two polls.
    #[must_use]
    pub fn has_end(&self) -> bool {
        !text::trim(self.end.text, text::is_blank).is_empty()
    }
}

impl<'a> Log<'a> {
    /// Its messages.
    pub fn messages(&self) -> impl Iterator<Item = MessageLine<'a>> {
        self.entries.iter().filter_map(|entry| if let Entry::Message(message) = entry { Some(*message) } else { None })
    }
}

impl<'a> MessageLine<'a> {
    /// The sender's own tree, if it has the syntax of a phone number.
    #[must_use]
    pub fn number(&self) -> Option<phone::ast::Field<'a>> {
        phone::grammar::field(self.sender).ok().filter(|(rest, _)| rest.is_empty()).map(|(_, field)| field)
    }
}

impl fmt::Display for Contest<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.before.iter().try_for_each(|&blank| writeln!(f, "{}", Entry::Blank(blank)))?;
        self.polls.iter().try_for_each(|poll| poll.fmt(f))?;
        write!(f, "{}{}", self.end, if self.end.has_line_end { "\n" } else { "" })
    }
}

impl fmt::Display for Poll<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.count, self.log)
    }
}

impl fmt::Display for Log<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.entries.iter().try_for_each(|entry| writeln!(f, "{entry}"))
    }
}

impl fmt::Display for Entry<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Message(message) => message.fmt(f),
            Self::Blank(Blank(text)) => f.write_str(&String::from_utf8_lossy(text)),
        }
    }
}

/// Bytes that are not UTF-8 print as U+FFFD.
impl fmt::Display for MessageLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", String::from_utf8_lossy(self.sender), String::from_utf8_lossy(self.content))
    }
}

impl fmt::Display for Count<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(self.text))
    }
}
