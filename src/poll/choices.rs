//! Which contents are votes.

use std::str::FromStr;

use unicode_normalization::UnicodeNormalization;

use super::ast::Choice;
use crate::diagnostic::quote;
use crate::{Error, text};

const MOST: u8 = 99;

/// The choices of a poll: the numbers 1 to `k`, or labels. By default 1 to 4.
///
/// ```
/// use tallygram::poll::Choices;
///
/// assert_eq!("3".parse::<Choices>()?.labels(), ["1", "2", "3"]);
/// assert_eq!("yes,no".parse::<Choices>()?.labels(), ["yes", "no"]);
/// assert!("yes,YES".parse::<Choices>().is_err());
/// # Ok::<(), tallygram::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Choices {
    labels: Vec<String>,
    /// The labels as contents are compared with them.
    folded: Vec<String>,
    /// The choice that each single byte stands for: nearly every vote is one.
    by_byte: Box<[Option<Choice>; 256]>,
}

impl Choices {
    fn new(labels: Vec<String>) -> Self {
        let folded = labels.iter().map(|label| fold(label)).collect();
        let mut choices = Self { labels, folded, by_byte: Box::new([None; 256]) };
        for byte in 0..0x80 {
            choices.by_byte[usize::from(byte)] = choices.search(&[byte], true);
        }
        choices
    }

    fn numbered(count: u8) -> Self {
        Self::new((1..=count).map(|number| number.to_string()).collect())
    }

    /// The choices in order.
    #[must_use]
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    /// The choice that `content` votes for, if any.
    #[inline(always)]
    pub(super) fn vote(&self, content: &[u8], strict: bool) -> Option<Choice> {
        match content {
            [byte] => self.by_byte[usize::from(*byte)],
            _ => self.search(content, strict),
        }
    }

    fn search(&self, content: &[u8], strict: bool) -> Option<Choice> {
        let index = if content.is_ascii() {
            let content = if strict { content } else { text::trim(content, char::is_whitespace) };
            self.folded.iter().position(|label| label.as_bytes().eq_ignore_ascii_case(content))?
        } else {
            let content = fold(str::from_utf8(content).ok()?);
            self.folded.iter().position(|label| *label == content)?
        };
        Choice::new(u8::try_from(index + 1).ok()?)
    }
}

/// Without case, marks and surrounding space, with ASCII digits and composed accents.
fn fold(text: &str) -> String {
    let caseless = text::plain(text).flat_map(char::to_uppercase).flat_map(char::to_lowercase);
    caseless.map(text::to_persian).nfc().collect::<String>().trim().to_owned()
}

impl Default for Choices {
    fn default() -> Self {
        Self::numbered(4)
    }
}

impl FromStr for Choices {
    type Err = Error;

    /// A count from 1 to 99, or up to 99 labels with commas between them.
    fn from_str(text: &str) -> Result<Self, Error> {
        let refuse = |why: String| Err(Error::Usage(why));
        if !text.contains(',') {
            return match text.parse() {
                Ok(count @ 1..=MOST) if !text.starts_with(['0', '+']) => Ok(Self::numbered(count)),
                _ => refuse(format!("give a count from 1 to {MOST}, or labels with commas between them")),
            };
        }
        let labels: Vec<_> = text.split(',').map(|label| label.trim().to_owned()).collect();
        if labels.len() > usize::from(MOST) {
            return refuse(format!("there can be at most {MOST} choices"));
        }
        let choices = Self::new(labels);
        for (index, label) in choices.folded.iter().enumerate() {
            if label.is_empty() {
                return refuse("a label cannot be empty".into());
            }
            if choices.folded[..index].contains(label) {
                return refuse(format!("the label {} is given twice", quote(label)));
            }
        }
        Ok(choices)
    }
}
