//! The warning that many replies match no choice.

use std::cmp::Reverse;

use crate::diagnostic::Occurrences;
use crate::diagnostic::{Code, Diagnostic, Spot, quote};
use crate::poll::store::Memo;
use crate::poll::vote::{Choices, Matching};
use crate::text;

/// The commonest lost texts are sought among so many of each input's first, cut to so many bytes.
const SAMPLE: usize = 10_000;
const LONGEST: usize = 100;
const SHOWN: usize = 5;

/// An input with fewer texts than this is judged only together with the others.
const FEW: u64 = 20;

/// The texts of one chunk that could have counted, and those among them that match no choice.
#[derive(Debug, Default)]
pub(super) struct Replies {
    pub all: u64,
    lost: Occurrences,
    /// Each lost text and an LF.
    texts: Vec<u8>,
}

impl Replies {
    pub fn lose(&mut self, content: &[u8], spot: &dyn Fn() -> Spot) {
        self.lost.add(spot);
        let shortened = content.iter().take(LONGEST).map(|&byte| if byte == b'\n' { b' ' } else { byte });
        self.texts.extend(shortened.chain([b'\n']));
    }
}

/// The same of some inputs, with how often each text of their samples came.
#[derive(Debug, Default)]
struct Losses {
    all: u64,
    lost: Occurrences,
    texts: Memo<u64>,
}

impl Losses {
    fn are_many(&self) -> bool {
        self.lost.count * 4 >= self.all
    }

    fn commonest(&self) -> Vec<(&[u8], &u64)> {
        let mut texts: Vec<_> = self.texts.iter().collect();
        texts.sort_by_key(|&(_, count)| Reverse(count));
        texts.truncate(SHOWN);
        texts
    }

    fn append(&mut self, later: &Self) {
        self.all += later.all;
        self.lost.merge(later.lost.clone());
        later.commonest().into_iter().for_each(|(text, count)| *self.texts.get(text, || 0).1 += count);
    }
}

/// The losses of the input at hand, of all before it, and of those that lost many by themselves.
#[derive(Debug, Default)]
pub(super) struct LostReplies {
    input: Losses,
    all: Losses,
    worst: Losses,
}

impl LostReplies {
    pub fn append(&mut self, later: Replies) {
        let room = SAMPLE.saturating_sub(self.input.lost.count.try_into().unwrap_or(SAMPLE));
        for content in later.texts.split_inclusive(|&byte| byte == b'\n').take(room) {
            *self.input.texts.get(text::trim(content, text::is_blank), || 0).1 += 1;
        }
        self.input.all += later.all;
        self.input.lost.merge(later.lost);
    }

    pub fn end_input(&mut self) {
        let input = std::mem::take(&mut self.input);
        self.all.append(&input);
        if input.all >= FEW && input.are_many() {
            self.worst.append(&input);
        }
    }

    pub fn warning(&self, choices: &Choices) -> Option<Diagnostic> {
        let (losses, within) =
            if self.all.are_many() { (&self.all, "") } else { (&self.worst, " in this file and others like it") };
        let texts: Vec<_> = losses
            .commonest()
            .into_iter()
            .map(|(text, _)| if text.is_empty() { "an empty text".into() } else { quote(text) })
            .collect();
        let wider = match choices.matching() {
            Matching::Exact => "--match tidy, --match first-word, ",
            Matching::Tidy => "--match first-word, ",
            Matching::FirstWord => "",
        };
        let verb = if losses.lost.count == 1 { "matches" } else { "match" };
        let warning = Diagnostic::new(Code::LostReplies, losses.lost.first.clone()?)
            .with_message(format!("{} of {} texts{within} {verb} no choice", losses.lost.count, losses.all))
            .with_note(format!("the commonest: {}", texts.join(", ")));
        Some(
            warning
                .with_optional_help(format!("if they are votes, check --choices, or pass {wider}--alias or --keyword")),
        )
    }
}
