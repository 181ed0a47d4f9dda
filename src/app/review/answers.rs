//! All the answers about one poll.

use jiff::Timestamp;

use super::announced::{Announced, Comparison};
use super::facts::Facts;
use super::gaps;
use super::signs::Signs;
use super::standing::{Share, Standing};
use super::variants::{Variant, variants};
use crate::app::error::Error;
use crate::app::recount::{Cutoff, Decision, Doubts, Ledger, Outcome, Rules};

/// The review of one poll. It serialises to the fields from `winner` to `facts` of `tallygram review --format json`.
///
/// ```
/// use tallygram::Source;
/// use tallygram::diagnostic::Findings;
/// use tallygram::poll::{Ledger, Rules, Run};
/// use tallygram::review::Review;
///
/// let log = Source::new("votes.log", &b"6616:1\n7070:1\n8080:2\n"[..]);
/// let rules = Rules::default();
/// let ledger = Ledger::read(vec![log.into()], &rules, Run::default(), &mut Findings::default())?;
/// let review = Review::of(&ledger, &rules, Some("2>1"))?;
///
/// assert!(review.is_settled() && review.announcement_differs());
/// assert_eq!(serde_json::to_value(&review)?["winner"], "1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Review<'a> {
    pub(crate) ledger: &'a Ledger,
    pub(crate) rules: &'a Rules,
    /// What each of the ledger's inputs is called. The program puts each path here as the user wrote it.
    pub(crate) input_names: Vec<String>,
    /// The count, without groups.
    pub(crate) outcome: Outcome,
    pub(crate) standing: Standing,
    pub(crate) cutoff: Cutoff,
    pub(crate) decision: Decision,
    pub(crate) doubts: Doubts,
    pub(crate) announced: Option<Comparison>,
    pub(crate) variants: Vec<Variant>,
    pub(crate) signs: Signs,
    pub(crate) facts: Facts,
}

impl<'a> Review<'a> {
    /// Reviews `ledger` under `rules`, and checks the result that was `announced`, in any form that `--announced` takes.
    /// The doubts follow the rules that the ledger was read with.
    ///
    /// # Errors
    ///
    /// [`Error::Usage`] if the announcement cannot be read, or does not fit the poll's choices.
    pub fn of(ledger: &'a Ledger, rules: &'a Rules, announced: Option<&str>) -> Result<Self, Error> {
        let announced = announced.map(|text| Announced::read(text, rules)).transpose().map_err(Error::Usage)?;
        Ok(Self::new(ledger, rules, announced))
    }

    /// Whether the doubts together are too small to change the outcome.
    #[must_use]
    pub fn is_settled(&self) -> bool {
        self.doubts.are_immaterial()
    }

    /// Whether a result was announced that does not match the count.
    #[must_use]
    pub fn announcement_differs(&self) -> bool {
        self.announced.as_ref().is_some_and(|comparison| !comparison.matches())
    }

    pub(crate) fn new(ledger: &'a Ledger, rules: &'a Rules, announced: Option<Announced>) -> Self {
        let outcome = ledger.tally(rules);
        let standing = Standing::of(&outcome);
        let cutoff = rules.outcome.unwrap_or_default();
        let decision = cutoff.decide(&standing.votes);
        let facts = Facts::of(ledger, rules);
        let mut doubts = ledger.doubts().clone();
        doubts.add(facts.timelines.iter().flat_map(|timeline| gaps::doubts(timeline, ledger, rules)));
        Self {
            ledger,
            rules,
            input_names: ledger.inputs().iter().map(|input| input.name.to_string()).collect(),
            doubts,
            announced: announced.map(|announced| Comparison::new(announced, &outcome, ledger, rules)),
            variants: variants(ledger, rules),
            signs: Signs::of(ledger, rules),
            outcome,
            standing,
            cutoff,
            decision,
            facts,
        }
    }

    /// Whether the cutoff selects other choices in `other`, or only one of the two is decided.
    pub(crate) fn outcome_changes(&self, other: &Standing) -> bool {
        self.cutoff.decide(&other.votes).choices != self.decision.choices
    }

    /// The participants as a share of the roll, if there is one.
    pub(crate) fn turnout(&self) -> Option<Share> {
        Some(Share::of(self.outcome.participants(), self.rules.roll.as_ref()?.len() as u64))
    }

    /// When voting closed for good, if the rules say so.
    pub(crate) fn closing(&self) -> Option<Timestamp> {
        self.rules.spans().last().map(|span| span.end).filter(|&end| end != Timestamp::MAX)
    }

    /// Splits the ledger's `name` for a table into the name of its `input` and the rest: `#sheet`, `#member` or nothing.
    pub(crate) fn split_table_name<'n>(&self, input: usize, name: &'n str) -> (&str, &'n str) {
        (&self.input_names[input], name.strip_prefix(&*self.ledger.inputs()[input].name).unwrap_or_default())
    }
}
