//! What the evaluator must be told of a poll's rules.

use super::ast::MessageLine;
use super::decide::Criteria;
use crate::phone::CompleteForm;
use crate::text;

/// The rules by which a poll's tree is evaluated. [`Criteria`] alone are the contest's: the choices are numbers, and
/// everybody may vote. The feature `files` adds `Rules`, which have labels and lists of senders too.
pub trait Ruleset {
    /// The caps on a sender's votes; or `None` if the rules divide the messages into groups, which a tree cannot do.
    fn caps(&self) -> Option<Criteria>;

    /// The index of the choice that `content` votes for, if any.
    fn vote(&self, content: &[u8]) -> Option<usize>;

    /// Whether this sender is on a list of those who may not vote.
    fn is_barred(&self, _sender: CompleteForm) -> bool {
        false
    }

    /// Whether this sender is on the roll of those who may vote. Without a roll, everybody is.
    fn is_on_roll(&self, _sender: CompleteForm) -> bool {
        true
    }

    /// Whether a line begins with a date and a clock, whose first part the loose reading would take for a number.
    fn begins_with_time(&self, _message: MessageLine<'_>) -> bool {
        false
    }
}

impl Ruleset for Criteria {
    fn caps(&self) -> Option<Criteria> {
        Some(*self)
    }

    /// A vote is the number of a choice, in the digits of any script. `01` and `+1` are no votes.
    fn vote(&self, content: &[u8]) -> Option<usize> {
        let content = text::trim(content, text::is_blank);
        let (rest, number) = text::natural(content).ok()?;
        let has_leading_zero = text::first_char(content).map(text::to_ascii) == Some('0');
        if !rest.is_empty() || has_leading_zero || number > self.choices.into() {
            return None;
        }
        usize::try_from(number).ok()?.checked_sub(1)
    }
}
