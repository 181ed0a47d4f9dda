//! Which contents are votes.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::str::FromStr;

use foldhash::HashMap;

use super::fold::{Matching, fold};
use super::grammar::{Form, is_filler};
use crate::app::error::Error;
use crate::diagnostic::quote;
use crate::poll::outcome::Choice;

pub(crate) const MAX_CHOICES: u8 = 99;
/// Each text is tried with every keyword. Real polls have one or two.
const MAX_KEYWORDS: usize = 20;

/// The choices of a poll, and the texts that vote for each. By default the numbers 1 to 4, exactly.
///
/// ```
/// use tallygram::poll::{Choices, Matching};
///
/// assert_eq!("3".parse::<Choices>()?.labels(), ["1", "2", "3"]);
/// assert!("yes,YES".parse::<Choices>().is_err());
///
/// let choices = "Amira,Ben".parse::<Choices>()?.with_alias("Ben", ["2", "benny"])?;
/// let choices = choices.with_keyword("vote")?.with_matching(Matching::Tidy)?;
/// assert_eq!(choices.vote("Vote: Benny!"), Some(1));
/// assert_eq!(choices.vote("vote 3"), None);
/// # Ok::<(), tallygram::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Choices {
    labels: Vec<String>,
    /// Each choice's other texts.
    aliases: Vec<Vec<String>>,
    keywords: Vec<String>,
    form: Form,
    /// Whether the choices and the way of matching were given. A count questions only the defaults.
    pub(crate) are_stated: bool,
    pub(crate) is_matching_stated: bool,
    /// The choice that each single byte stands for: nearly every vote of a log is one.
    by_byte: Box<[Option<Choice>; 256]>,
}

/// Other texts for the choice with a label: parsed from `LABEL=TEXT,TEXT`.
#[derive(Clone, Debug)]
pub(crate) struct Alias {
    pub label: String,
    pub texts: Vec<String>,
}

impl Choices {
    /// Choices with these labels, which may hold commas.
    ///
    /// # Errors
    ///
    /// [`Error::Usage`] unless there are 1 to 99 labels, none empty and no two alike.
    pub fn labelled(labels: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self, Error> {
        let labels: Vec<_> = labels.into_iter().map(|label| label.as_ref().trim().to_owned()).collect();
        if !(1..=usize::from(MAX_CHOICES)).contains(&labels.len()) {
            return Err(Error::Usage(format!("there can be at most {MAX_CHOICES} choices, and must be one")));
        }
        Self::unchecked(labels).compiled()
    }

    /// With more texts for the choice that has this label.
    ///
    /// # Errors
    ///
    /// [`Error::Usage`] if no choice has the label, or a text is empty or would vote for two choices.
    pub fn with_alias(self, label: &str, texts: impl IntoIterator<Item = impl Into<String>>) -> Result<Self, Error> {
        self.with_aliases([&Alias { label: label.into(), texts: texts.into_iter().map(Into::into).collect() }])
    }

    pub(crate) fn with_aliases<'a>(mut self, aliases: impl IntoIterator<Item = &'a Alias>) -> Result<Self, Error> {
        let folded_labels: Vec<_> = self.labels.iter().map(|label| fold(label)).collect();
        for alias in aliases {
            let label = fold(&alias.label);
            let Some(index) = folded_labels.iter().position(|other| *other == label) else {
                let labels: Vec<_> = self.labels.iter().map(quote).collect();
                return Err(Error::Usage(format!(
                    "an alias is given for {}, but the choices are {}",
                    quote(&alias.label),
                    labels.join(", ")
                )));
            };
            self.aliases[index].extend(alias.texts.iter().map(|text| text.trim().to_owned()));
        }
        self.compiled()
    }

    /// With a word that may stand before the answer.
    ///
    /// # Errors
    ///
    /// [`Error::Usage`] if it is empty, makes one choice's text of another's, or is the 21st.
    pub fn with_keyword(mut self, keyword: &str) -> Result<Self, Error> {
        if self.keywords.len() == MAX_KEYWORDS {
            return Err(Error::Usage(format!("there can be at most {MAX_KEYWORDS} keywords")));
        }
        self.keywords.push(keyword.trim().into());
        self.compiled()
    }

    /// With another way of matching.
    ///
    /// # Errors
    ///
    /// [`Error::Usage`] if it cannot tell the texts of two choices apart.
    pub fn with_matching(mut self, matching: Matching) -> Result<Self, Error> {
        self.form.matching = matching;
        self.is_matching_stated = true;
        self.compiled()
    }

    /// The choices in order.
    #[must_use]
    pub fn labels(&self) -> &[String] {
        &self.labels
    }

    pub(crate) fn len(&self) -> u8 {
        self.labels.len().try_into().unwrap_or(MAX_CHOICES)
    }

    /// The other texts of each choice, in the order of the labels.
    #[must_use]
    pub fn aliases(&self) -> &[Vec<String>] {
        &self.aliases
    }

    pub(crate) fn keywords(&self) -> &[String] {
        &self.keywords
    }

    /// Whether nothing at all has been said of them.
    pub(crate) fn are_contests(&self) -> bool {
        let has_words = !self.keywords.is_empty() || self.aliases.iter().any(|texts| !texts.is_empty());
        !(self.are_stated || self.is_matching_stated || has_words)
    }

    pub(crate) fn matching(&self) -> Matching {
        self.form.matching
    }

    /// The index of the choice that `content` votes for, if any.
    pub fn vote(&self, content: impl AsRef<[u8]>) -> Option<usize> {
        self.choice(content.as_ref()).map(Choice::index)
    }

    /// The index of the choice that has exactly this label or alias, but for case.
    #[must_use]
    pub fn find(&self, name: &str) -> Option<usize> {
        let name = fold(name);
        self.texts().find(|(text, _)| fold(text) == name).map(|(_, choice)| choice.index())
    }

    #[inline]
    pub(crate) fn choice(&self, content: &[u8]) -> Option<Choice> {
        match content {
            [byte] => self.by_byte[usize::from(*byte)],
            _ => self.parse(content),
        }
    }

    fn parse(&self, content: &[u8]) -> Option<Choice> {
        let folded = self.form.matching.fold(&String::from_utf8_lossy(content));
        self.form.vote(&folded).ok().map(|(_, choice)| choice)
    }

    fn unchecked(labels: Vec<String>) -> Self {
        let aliases = vec![Vec::new(); labels.len()];
        let (form, by_byte) = (Form::default(), Box::new([None; 256]));
        Self { labels, aliases, keywords: Vec::new(), form, are_stated: true, is_matching_stated: false, by_byte }
    }

    /// Every label and alias.
    fn texts(&self) -> impl Iterator<Item = (&String, Choice)> {
        let choices = self.labels.iter().zip(&self.aliases).zip((0..).map_while(Choice::at));
        choices
            .flat_map(|((label, aliases), choice)| [label].into_iter().chain(aliases).map(move |text| (text, choice)))
    }

    /// With the grammar's words made from its labels, aliases and keywords.
    fn with_form(mut self) -> Self {
        let matching = self.form.matching;
        let mut answers = HashMap::default();
        // Each text without the punctuation at its ends, and its choice unless that differs among such texts.
        let mut bare_answers = HashMap::default();
        for (text, choice) in self.texts() {
            let text = matching.fold(text);
            let sole_choice = bare_answers.entry(text.trim_matches(is_filler).to_owned()).or_insert(Some(choice));
            *sole_choice = sole_choice.filter(|&other| other == choice);
            answers.entry(text).or_insert(choice);
        }
        // The label `Yes!` also answers to `yes`, unless the punctuation is all that tells it from another.
        for (text, choice) in bare_answers {
            if let Some(choice) = choice.filter(|_| matching != Matching::Exact && !text.is_empty()) {
                answers.entry(text).or_insert(choice);
            }
        }
        let lengths: BTreeSet<_> = answers.keys().map(|text| text.chars().count()).collect();
        let mut keywords: Vec<_> = self.keywords.iter().map(|keyword| matching.fold(keyword)).collect();
        keywords.sort_by_key(|keyword| Reverse(keyword.len()));
        self.form = Form { matching, keywords, answers, answer_lengths: lengths.into_iter().rev().collect() };
        *self.by_byte = std::array::from_fn(|byte| self.parse(&[u8::try_from(byte).ok().filter(u8::is_ascii)?]));
        self
    }

    /// With its form brought up to date, provided that every text votes for its own choice.
    fn compiled(self) -> Result<Self, Error> {
        let choices = self.with_form();
        if choices.form.keywords.iter().chain(choices.form.answers.keys()).any(String::is_empty) {
            return Err(Error::Usage("a label, alias or keyword cannot be empty".into()));
        }
        for (text, own) in choices.texts() {
            let spellings =
                choices.keywords.iter().flat_map(|keyword| [format!("{keyword}{text}"), format!("{keyword} {text}")]);
            for spelling in [text.clone()].into_iter().chain(spellings) {
                if let Some(other) = choices.parse(spelling.as_bytes()).filter(|&other| other != own) {
                    let [one, other] = [other, own].map(|choice| quote(&choices.labels[choice.index()]));
                    return Err(Error::Usage(format!(
                        "the text {} would vote for both {one} and {other}",
                        quote(spelling)
                    )));
                }
            }
        }
        Ok(choices)
    }

    pub(crate) fn numbered(count: u8) -> Self {
        Self::unchecked((1..=count).map(|number| number.to_string()).collect()).with_form()
    }
}

impl Default for Choices {
    fn default() -> Self {
        let mut choices = Self::numbered(4);
        choices.are_stated = false;
        choices
    }
}

impl FromStr for Choices {
    type Err = Error;

    /// A count from 1 to 99, or up to 99 labels with commas between them.
    fn from_str(text: &str) -> Result<Self, Error> {
        match text.parse() {
            _ if text.contains(',') => Self::labelled(text.split(',')),
            Ok(count @ 1..=MAX_CHOICES) if !text.starts_with(['0', '+']) => Ok(Self::numbered(count)),
            _ => Err(Error::Usage(format!("give a count from 1 to {MAX_CHOICES}, or labels with commas between them"))),
        }
    }
}

impl FromStr for Alias {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (label, texts) = text
            .split_once('=')
            .ok_or_else(|| Error::Usage("give LABEL=TEXT, with commas between several texts".into()))?;
        Ok(Self { label: label.into(), texts: texts.split(',').map(String::from).collect() })
    }
}
