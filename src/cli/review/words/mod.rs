//! The review in sentences and tables, which the text and the report share.

pub mod announced;
pub mod clock;
pub mod doubts;
pub mod facts;
pub mod groups;
pub mod outcome;
pub mod phrase;
pub mod rules;
pub mod signs;
pub mod table;
pub mod view;

use self::phrase::Answer;
use self::view::View;

/// The answers below the headline, in the order in which they are read.
pub fn answers(view: &View<'_>) -> Vec<Answer> {
    let always = [outcome::variants_answer(view), signs::answer(view)];
    doubts::answer(view).into_iter().chain(announced::answer(view)).chain(always).collect()
}
