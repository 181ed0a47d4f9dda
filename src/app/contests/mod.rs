//! Test data for the two contest problems: files made from a seed, and smaller ones made from a file that fails.

mod poll;
mod random;
mod shrink;
mod spam;

use std::time::Instant;

use clap::ValueEnum;

use self::random::Random;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub(crate) enum Problem {
    Poll,
    Spam,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Size {
    Small,
    Max,
}

impl Problem {
    /// The text of a contest file, piece by piece. The arguments alone decide it.
    pub fn generate(self, seed: u64, cases: u32, size: Size) -> impl Iterator<Item = String> {
        let mut random = Random::new(seed);
        let mut senders = Vec::new();
        let cases = (0..cases).map(move |index| {
            // A small case follows each large one, to find what a solution does not clear between cases.
            let is_large = size == Size::Max && index % 2 == 0;
            match self {
                Self::Poll => poll::generate(&mut random, &mut senders, is_large),
                Self::Spam => spam::generate(&mut random, is_large),
            }
        });
        // Both formats end as a file without cases does.
        cases.chain([crate::spam::ast::Contest::new(Vec::new()).to_string()])
    }

    /// Offers `still_fails` ever simpler files, each made from the last that it accepted, until it accepts no more or
    /// the `deadline` has come. It must refuse those that are not valid.
    pub fn shrink<E>(
        self,
        text: &str,
        deadline: Instant,
        still_fails: impl FnMut(&str) -> Result<bool, E>,
    ) -> Result<(), E> {
        let edits = match self {
            Self::Poll => poll::EDITS,
            Self::Spam => spam::EDITS,
        };
        shrink::shrink(text, edits, deadline, still_fails)
    }
}
