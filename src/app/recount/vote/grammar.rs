//! The form of a vote: `grammar-notes/vote.md`. It reads folded text.

use foldhash::HashMap;
use nom::branch::alt;
use nom::bytes::complete::{tag, take, take_while, take_while1};
use nom::character::complete::{anychar, one_of, satisfy};
use nom::combinator::{cond, eof, fail, map_opt, not, opt, peek, recognize, value, verify};
use nom::multi::{many_till, many0_count, many1};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};
use unicode_normalization::char::is_combining_mark;
use unicode_properties::{GeneralCategoryGroup, UnicodeGeneralCategory};

use super::fold::Matching;
use crate::poll::outcome::Choice;

type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// The words that a poll's votes are made of, folded.
#[derive(Clone, Debug, Default)]
pub(super) struct Form {
    pub matching: Matching,
    /// The longest stands first.
    pub keywords: Vec<String>,
    /// The labels and aliases.
    pub answers: HashMap<String, Choice>,
    /// The lengths that they have in characters, longest first. An answer is looked up once for each length,
    /// so thousands of aliases cost no more than a few.
    pub answer_lengths: Vec<usize>,
}

impl Form {
    /// vote = { filler } ( answer | keyword { filler } answer )
    ///
    /// Only a keyword brings fillers to the exact way. As few are taken as will do, since an answer may
    /// begin with one.
    pub fn vote<'a>(&self, input: &'a str) -> Parsed<'a, Choice> {
        let leading = satisfy(|c| self.matching != Matching::Exact && is_filler(c));
        let after_keyword = |input| self.keyword(input);
        many_till(leading, alt((|input| self.answer(input), after_keyword))).map(|(_, choice)| choice).parse(input)
    }

    /// keyword = KEYWORD
    ///
    /// With all that follows it, so that a shorter keyword is tried if a longer one leads nowhere.
    fn keyword<'a>(&self, input: &'a str) -> Parsed<'a, Choice> {
        let answer = || many_till(satisfy(is_filler), |input| self.answer(input)).map(|(_, choice)| choice);
        first_of(self.keywords.iter().map(|keyword| preceded(tag(&**keyword), answer())), input)
    }

    /// answer = ( name ending ) - several
    fn answer<'a>(&self, input: &'a str) -> Parsed<'a, Choice> {
        let several = cond(self.matching == Matching::FirstWord, not(|input| self.several(input)));
        preceded(several, |input| self.name(input, |after_digit, input| self.ending(after_digit, input))).parse(input)
    }

    /// name = [ zeros ] ( LABEL | ALIAS )
    ///
    /// With what must follow it, so that a shorter name is tried if a longer one leads nowhere.
    fn name<'a>(&self, input: &'a str, follower: impl Fn(bool, &'a str) -> Parsed<'a, &'a str>) -> Parsed<'a, Choice> {
        let follower = &follower;
        let known = |input| {
            let names = self.answer_lengths.iter().map(|&length| {
                let known = map_opt(take(length), |text: &str| self.answers.get_key_value(text));
                known.flat_map(|(name, &choice)| {
                    let is_number = name.ends_with(|c: char| c.is_ascii_digit());
                    value(choice, move |input| follower(is_number, input))
                })
            });
            first_of(names, input)
        };
        alt((known, preceded(cond(self.matching != Matching::Exact, zeros), known))).parse(input)
    }

    /// several = name filler { filler } name { filler { filler } name } { filler }
    ///
    /// Not all of them name the same choice.
    fn several<'a>(&self, input: &'a str) -> Parsed<'a, ()> {
        let name = |input| self.name(input, |_, input| alt((take_while1(is_filler), eof)).parse(input));
        let differ = |names: &Vec<Choice>| names.iter().any(|&name| name != names[0]);
        value((), terminated(verify(many1(name), differ), eof)).parse(input)
    }

    /// ending = [ decimals ] ( { filler } | more )
    ///
    /// The exact way has no ending, and only the first-word way has more.
    fn ending<'a>(&self, after_digit: bool, input: &'a str) -> Parsed<'a, &'a str> {
        let decimals = cond(after_digit, opt(decimals));
        let fillers = preceded(take_while(is_filler), eof);
        match self.matching {
            Matching::Exact => eof(input),
            Matching::Tidy => preceded(decimals, fillers).parse(input),
            Matching::FirstWord => preceded(decimals, alt((fillers, |input| more(after_digit, input)))).parse(input),
        }
    }
}

/// zeros = "0" { "0" }
///
/// Only a digit follows them.
fn zeros(input: &str) -> Parsed<'_, &str> {
    terminated(take_while1(|c| c == '0'), peek(satisfy(|c| c.is_ascii_digit()))).parse(input)
}

/// decimals = "." "0" { "0" }
fn decimals(input: &str) -> Parsed<'_, &str> {
    terminated(preceded(tag("."), take_while1(|c| c == '0')), not(satisfy(char::is_numeric))).parse(input)
}

/// more = ( ( ANY - LETTER - DIGIT ) { ANY } ) - ( joiner ( LETTER | DIGIT ) { ANY } )
///
/// After a digit, anything but a space joins it to another: `1.5` and `10:30` are one word.
fn more(after_digit: bool, input: &str) -> Parsed<'_, &str> {
    let is_wordy = |c: char| c.is_alphanumeric() || is_combining_mark(c) || c == char::REPLACEMENT_CHARACTER;
    let joined_word = (joiner, satisfy(is_wordy));
    let joined_number = (satisfy(|c| after_digit && c != ' '), satisfy(char::is_numeric));
    recognize((not(joined_word), not(joined_number), satisfy(|c| !is_wordy(c)), many0_count(anychar))).parse(input)
}

/// joiner = "'" | "’" | "-" | "/" | "_" | "&" | "+" | "@"
fn joiner(input: &str) -> Parsed<'_, char> {
    one_of("'’-/_&+@").parse(input)
}

/// filler = SPACE | PUNCTUATION
pub(super) fn is_filler(c: char) -> bool {
    let is_punctuation = || {
        // `<3` is a heart.
        if c.is_ascii() {
            c.is_ascii_punctuation() && c != '<'
        } else {
            c.general_category_group() == GeneralCategoryGroup::Punctuation
        }
    };
    c.is_whitespace() || is_punctuation()
}

/// nom's `alt`, over as many parsers as the poll has words.
fn first_of<'a, T>(
    parsers: impl Iterator<Item = impl Parser<&'a str, Output = T, Error = ()>>,
    input: &'a str,
) -> Parsed<'a, T> {
    parsers.map(|mut parser| parser.parse(input)).find(Result::is_ok).unwrap_or_else(|| fail().parse(input))
}
