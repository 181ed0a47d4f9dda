//! Holds a nom grammar against the EBNF of its page in `grammar-notes/`.
//!
//! ```ignore
//! let grammar = Grammar::of(&["poll-contest", "phone"]).terminal("DIGIT", "019۵").terminal("LF", "\n").any("BYTE");
//! grammar.assert_quoted("src/poll/grammar.rs");
//! grammar.assert_parser("message", 200, |text| all_consuming(message).parse(text.as_bytes()).is_ok());
//! ```
//!
//! The notation: `a b`, `a | b`, `[ optional ]`, `{ repeated }`, `( grouped )`, `4 * a`, `a - b` (an `a` that is no
//! `b`), `"text"` or `'text'`, and `(* comments *)`. A rule begins at the margin and goes on in indented lines.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_until, take_while1};
use nom::character::complete::{char, multispace1, usize};
use nom::combinator::{all_consuming, verify};
use nom::multi::{many0, many1, separated_list1};
use nom::sequence::{delimited, preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use crate::support::project;

/// The rules of some pages, and the characters that their UPPER-CASE terminals stand for.
pub struct Grammar {
    pages: Vec<BTreeMap<String, Expression>>,
    /// `None` stands for any character.
    terminals: BTreeMap<String, Option<Vec<char>>>,
}

impl Grammar {
    /// The rules of `grammar-notes/PAGE.md`. A name is looked up on its own page, and then on the others in order.
    pub fn of(pages: &[&str]) -> Self {
        let read = |page| fs::read_to_string(project(&format!("grammar-notes/{page}.md"))).unwrap();
        let blocks = |page: &str| -> String {
            page.split("```ebnf\n").skip(1).filter_map(|block| block.split("```").next()).collect()
        };
        Self { pages: pages.iter().map(|page| rules(&blocks(&read(page)))).collect(), terminals: BTreeMap::new() }
    }

    /// `name` is one of these characters. A sample belongs in every terminal that covers it.
    pub fn terminal(mut self, name: &str, samples: &str) -> Self {
        self.terminals.insert(name.into(), Some(samples.chars().collect()));
        self
    }

    /// `name` is any one character.
    pub fn any(mut self, name: &str) -> Self {
        self.terminals.insert(name.into(), None);
        self
    }

    /// More rules, for what the pages leave to prose: `YEAR = 4 * DIGIT`.
    pub fn define(mut self, ebnf: &str) -> Self {
        self.pages.push(rules(ebnf));
        self
    }

    /// `count` sentences of `rule`, the same on every run.
    pub fn sentences(&self, rule: &str, count: usize) -> Vec<String> {
        let mut writer = Writer { grammar: self, alphabet: self.alphabet(), dice: Dice(1) };
        (0..count).map(|_| writer.write(0, &Expression::Name(rule.into())).into_iter().collect()).collect()
    }

    /// Whether the whole of `text` is a sentence of `rule`.
    pub fn accepts(&self, rule: &str, text: &str) -> bool {
        self.matches(0, &Expression::Name(rule.into()), &text.chars().collect::<Vec<_>>())
    }

    /// `parses` agrees with `rule` on `count` sentences, and on six one-character slips of each.
    #[track_caller]
    pub fn assert_parser(&self, rule: &str, count: usize, parses: impl Fn(&str) -> bool) {
        let (alphabet, mut dice, mut refused) = (self.alphabet(), Dice(2), 0);
        for sentence in self.sentences(rule, count) {
            assert!(parses(&sentence), "the parser refuses {sentence:?}, which is a `{rule}`");
            for _ in 0..6 {
                let slip = dice.slip(&sentence, &alphabet);
                let expected = self.accepts(rule, &slip);
                assert_eq!(parses(&slip), expected, "the parser (left) and `{rule}` (right) differ on {slip:?}");
                refused += usize::from(!expected);
            }
        }
        assert!(refused > 0, "no slip leaves `{rule}`");
    }

    /// Each rule that a doc comment of the file quotes (`/// name = ...`, in backticks or not) is that of the pages.
    #[track_caller]
    pub fn assert_quoted(&self, path: &str) {
        let source = fs::read_to_string(project(path)).unwrap();
        let comment = |line: &str| line.trim_start().strip_prefix("/// ").unwrap_or("").replace('`', "");
        let (mut quoted, mut in_rule) = (String::new(), false);
        for line in source.lines().map(comment) {
            in_rule = (name, tag(" = ")).parse(&line).is_ok() || (in_rule && line.starts_with([' ', '|']));
            if in_rule {
                quoted.extend([&line, "\n"]);
            }
        }
        assert!(!quoted.is_empty(), "{path} quotes no rule");
        for (name, expression) in rules(&quoted) {
            assert_eq!(Some(&expression), self.rule(0, &name).map(|(_, rule)| rule), "`{name}` in {path}");
        }
    }

    /// The rule that `name` means on `page`, and the page that has it.
    fn rule(&self, page: usize, name: &str) -> Option<(usize, &Expression)> {
        [page].into_iter().chain(0..self.pages.len()).find_map(|page| Some((page, self.pages[page].get(name)?)))
    }

    fn samples(&self, name: &str) -> Option<&[char]> {
        self.terminals.get(name).unwrap_or_else(|| panic!("`{name}` is neither a rule nor a terminal")).as_deref()
    }

    /// Every sample, and every character of a literal.
    fn alphabet(&self) -> Vec<char> {
        let literals = self.pages.iter().flat_map(BTreeMap::values).flat_map(Expression::characters);
        let samples = self.terminals.values().flatten().flatten().copied();
        literals.chain(samples).collect::<BTreeSet<_>>().into_iter().collect()
    }

    fn matches(&self, page: usize, expression: &Expression, text: &[char]) -> bool {
        self.ends(page, expression, text, &[0].into()).contains(&text.len())
    }

    /// Every place where `expression` can end in `text`, if it begins at one of `starts`.
    fn ends(&self, page: usize, expression: &Expression, text: &[char], starts: &Places) -> Places {
        if starts.is_empty() {
            return Places::new();
        }
        let ends = |expression, starts: &Places| self.ends(page, expression, text, starts);
        match expression {
            Expression::Literal(literal) => {
                starts.iter().filter(|&&at| text[at..].starts_with(literal)).map(|at| at + literal.len()).collect()
            }
            Expression::Name(name) => {
                if let Some((page, rule)) = self.rule(page, name) {
                    return self.ends(page, rule, text, starts);
                }
                let fits = |c| self.samples(name).is_none_or(|samples| samples.contains(c));
                starts.iter().filter(|&&at| text.get(at).is_some_and(fits)).map(|at| at + 1).collect()
            }
            Expression::Sequence(parts) => parts.iter().fold(starts.clone(), |starts, part| ends(part, &starts)),
            Expression::Choice(choices) => choices.iter().flat_map(|choice| ends(choice, starts)).collect(),
            Expression::Optional(inner) => starts | &ends(inner, starts),
            Expression::Repeated(inner) => {
                let (mut all, mut new) = (starts.clone(), starts.clone());
                while !new.is_empty() {
                    new = &ends(inner, &new) - &all;
                    all.extend(&new);
                }
                all
            }
            Expression::Except(wide, narrow) => {
                starts.iter().flat_map(|&at| &ends(wide, &[at].into()) - &ends(narrow, &[at].into())).collect()
            }
        }
    }
}

type Places = BTreeSet<usize>;

/// Makes up sentences.
struct Writer<'a> {
    grammar: &'a Grammar,
    alphabet: Vec<char>,
    dice: Dice,
}

impl Writer<'_> {
    fn write(&mut self, page: usize, expression: &Expression) -> Vec<char> {
        let grammar = self.grammar;
        match expression {
            Expression::Literal(literal) => literal.clone(),
            Expression::Name(name) => match grammar.rule(page, name) {
                Some((page, rule)) => self.write(page, rule),
                None => vec![*self.dice.pick(grammar.samples(name).unwrap_or(&self.alphabet))],
            },
            Expression::Sequence(parts) => parts.iter().flat_map(|part| self.write(page, part)).collect(),
            Expression::Choice(choices) => {
                let choice = self.dice.pick(choices);
                self.write(page, choice)
            }
            Expression::Optional(inner) => (0..self.dice.below(2)).flat_map(|_| self.write(page, inner)).collect(),
            Expression::Repeated(inner) => {
                (0..*self.dice.pick(&[0, 0, 0, 1, 1, 2, 3])).flat_map(|_| self.write(page, inner)).collect()
            }
            Expression::Except(wide, narrow) => {
                let mut tries = (0..1000).map(|_| self.write(page, wide));
                tries.find(|text| !grammar.matches(page, narrow, text)).expect("an exception leaves something")
            }
        }
    }
}

/// A linear congruential generator, with Knuth's constants.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        usize::try_from(self.0 >> 33).unwrap() % limit
    }

    fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// `text` with one character added, dropped or replaced.
    fn slip(&mut self, text: &str, alphabet: &[char]) -> String {
        let mut text: Vec<_> = text.chars().collect();
        let (at, new) = (self.below(text.len() + 1), *self.pick(alphabet));
        match self.below(3) {
            0 if at < text.len() => drop(text.remove(at)),
            1 if at < text.len() => text[at] = new,
            _ => text.insert(at, new),
        }
        text.into_iter().collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
enum Expression {
    Literal(Vec<char>),
    Name(String),
    Sequence(Vec<Self>),
    Choice(Vec<Self>),
    Optional(Box<Self>),
    Repeated(Box<Self>),
    Except(Box<Self>, Box<Self>),
}

impl Expression {
    fn characters(&self) -> Vec<char> {
        match self {
            Self::Literal(literal) => literal.clone(),
            Self::Name(_) => Vec::new(),
            Self::Sequence(parts) | Self::Choice(parts) => parts.iter().flat_map(Self::characters).collect(),
            Self::Optional(inner) | Self::Repeated(inner) => inner.characters(),
            Self::Except(wide, narrow) => [wide.characters(), narrow.characters()].concat(),
        }
    }
}

fn rules(ebnf: &str) -> BTreeMap<String, Expression> {
    let mut rules = BTreeMap::new();
    for text in ebnf.replace("\n ", " ").replace("\n|", " |").lines().filter(|line| !line.trim().is_empty()) {
        let parsed = all_consuming(separated_pair(token(name), token(char('=')), choice)).parse(text);
        let (_, (name, expression)) = parsed.unwrap_or_else(|error| panic!("not EBNF: {text}: {error}"));
        let earlier = rules.insert(name.to_owned(), expression.clone());
        assert!(earlier.is_none_or(|earlier| earlier == expression), "`{name}` is defined in two ways");
    }
    rules
}

fn choice(input: &str) -> IResult<&str, Expression> {
    separated_list1(token(char('|')), many1(term).map(Expression::Sequence)).map(Expression::Choice).parse(input)
}

fn term(input: &str) -> IResult<&str, Expression> {
    let except = |wide, narrow| Expression::Except(Box::new(wide), Box::new(narrow));
    (factor, many0(preceded(token(char('-')), factor)))
        .map(|(wide, exceptions)| exceptions.into_iter().fold(wide, except))
        .parse(input)
}

fn factor(input: &str) -> IResult<&str, Expression> {
    let within = |open, close| delimited(token(char(open)), choice, token(char(close)));
    let quoted = |quote| token(delimited(tag(quote), take_until(quote), tag(quote)));
    alt((
        separated_pair(token(usize), token(char('*')), factor).map(|(n, part)| Expression::Sequence(vec![part; n])),
        alt((quoted("\""), quoted("'"))).map(|text: &str| Expression::Literal(text.chars().collect())),
        token(name).map(|name| Expression::Name(name.into())),
        within('(', ')'),
        within('[', ']').map(|inner| Expression::Optional(Box::new(inner))),
        within('{', '}').map(|inner| Expression::Repeated(Box::new(inner))),
    ))
    .parse(input)
}

fn name(input: &str) -> IResult<&str, &str> {
    verify(take_while1(|c: char| c.is_ascii_alphanumeric() || c == '-'), |name: &str| {
        name.starts_with(char::is_alphabetic)
    })
    .parse(input)
}

/// `parser`, and the spaces and comments after it.
fn token<'a, P>(parser: P) -> impl Parser<&'a str, Output = P::Output, Error = P::Error>
where
    P: Parser<&'a str, Error = nom::error::Error<&'a str>>,
{
    terminated(parser, many0(alt((multispace1, delimited(tag("(*"), take_until("*)"), tag("*)"))))))
}

fn lists() -> Grammar {
    let ebnf = "list = item { ',' item } [ 2 * '!' ] (* a comment *)\n     | \"-\"\nitem = DIGIT { DIGIT } | ANY - ','";
    Grammar::of(&[]).define(ebnf).terminal("DIGIT", "12").any("ANY")
}

#[test]
fn a_rule_accepts_its_sentences_and_nothing_else() {
    let grammar = lists();
    assert!(["-", "12,x,1!!", "!"].iter().all(|text| grammar.accepts("list", text)));
    assert!(!["", ",", "1,", "xx", "1!", "1!!!"].iter().any(|text| grammar.accepts("list", text)));
    assert!(grammar.sentences("list", 50).iter().all(|text| grammar.accepts("list", text)));
}

#[test]
#[should_panic(expected = "differ on")]
fn a_parser_that_accepts_too_much_is_caught() {
    lists().assert_parser("list", 50, |_| true);
}

#[test]
#[should_panic(expected = "in src/phone/grammar.rs")]
fn a_misquoted_rule_is_caught() {
    let mut grammar = Grammar::of(&["phone"]);
    grammar.pages[0].extend(rules("number = DIGIT"));
    grammar.assert_quoted("src/phone/grammar.rs");
}
