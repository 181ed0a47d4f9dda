//! The choices that a poll's commonest texts suggest.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::app::recount::texts::{TextCounts, better_spelling};
use crate::app::recount::vote::{Choices, Matching, fold};

/// The words by which people ask a carrier for something. They are no answers.
const CARRIER_KEYWORDS: [&str; 10] =
    ["stop", "stopall", "unstop", "start", "unsubscribe", "cancel", "end", "quit", "help", "info"];

/// Settings under which most texts are votes.
#[derive(Debug)]
pub(crate) struct LikelyChoices {
    /// The answers, in their natural order.
    pub labels: Vec<String>,
    /// The other common answers, which may be aliases.
    pub others: Vec<String>,
    /// A word that many texts have before their answer.
    pub keyword: Option<String>,
    /// The narrowest way of matching that finds more votes than the exact one, if any does.
    pub wider_matching: Option<Matching>,
}

impl LikelyChoices {
    pub(super) fn of(counts: &TextCounts) -> Option<Self> {
        let all = counts.commonest();
        let texts = &all
            .iter()
            .filter(|(_, count)| count.is_common())
            .map(|(text, count)| (*text, count.messages))
            .collect::<Vec<_>>();
        let total: u64 = texts.iter().map(|(_, messages)| messages).sum();
        let keyword = keyword(texts, total);
        let answers = common_answers(texts, keyword, total).into_iter();
        let (numbers, words): (Vec<_>, Vec<_>) = answers.partition(|(answer, _)| answer.parse::<u32>().is_ok());
        // Where people send names as well as numbers, the names say more.
        let has_names = words.len() > 1 && words.iter().map(|(_, messages)| messages).sum::<u64>() * 10 >= total;
        let (labels, others) = if has_names || numbers.is_empty() { (words, numbers) } else { (numbers, words) };
        let [labels, others] = [labels, others].map(|mut answers| {
            answers.sort_by_key(|(answer, _)| answer.parse::<u32>().ok());
            let plain = |answer: &str| answer.parse::<u32>().map_or(answer.into(), |number| number.to_string());
            let mut answers: Vec<_> = answers.into_iter().map(|(answer, _)| plain(answer)).collect();
            answers.dedup();
            answers
        });

        let mut exact = Choices::labelled(&labels).ok()?;
        if let Some(keyword) = keyword {
            exact = exact.with_keyword(keyword).ok()?;
        }
        let finds_more = |matching: &Matching| {
            let wider = exact.clone().with_matching(*matching);
            wider
                .is_ok_and(|wider| all.iter().any(|(text, _)| exact.vote(text).is_none() && wider.vote(text).is_some()))
        };
        let wider_matching = Matching::ALL[1..].iter().copied().find(finds_more);
        Some(Self { labels, others, keyword: keyword.map(String::from), wider_matching })
    }
}

/// Each answer that a two-hundredth of the messages give, with its number of messages. An answer is a text without
/// the keyword and the punctuation around it.
fn common_answers<'a>(texts: &[(&'a str, u64)], keyword: Option<&str>, total: u64) -> Vec<(&'a str, u64)> {
    let mut answers = BTreeMap::<String, (&str, u64)>::new();
    for &(text, messages) in texts {
        let (word, rest) = first_word(text);
        let answer = if keyword.is_some_and(|keyword| fold(keyword) == fold(word)) { rest } else { text };
        let answer = answer.trim_matches(|c: char| c.is_whitespace() || ".,!?:;#".contains(c));
        let (spelling, count) = answers.entry(fold(answer)).or_insert((answer, 0));
        *spelling = better_spelling(spelling, answer);
        *count += messages;
    }
    answers.into_values().filter(|&(answer, messages)| may_be_label(answer) && messages * 200 >= total).collect()
}

/// Seven digits may be somebody's number, and an `@` an address.
fn may_be_label(answer: &str) -> bool {
    !answer.is_empty()
        && !CARRIER_KEYWORDS.contains(&&*fold(answer))
        && answer.chars().filter(|c| c.is_numeric()).count() < 7
        && !answer.contains('@')
}

/// The word with which a tenth of the messages begin, and after which they differ.
fn keyword<'a>(texts: &[(&'a str, u64)], total: u64) -> Option<&'a str> {
    let mut words = BTreeMap::<String, (&str, u64, BTreeSet<&str>)>::new();
    for &(text, messages) in texts {
        let (word, rest) = first_word(text);
        if !word.is_empty() && rest.contains(char::is_alphanumeric) {
            let (_, count, rests) = words.entry(fold(word)).or_insert((word, 0, BTreeSet::new()));
            *count += messages;
            rests.insert(rest);
        }
    }
    let keywords = words.into_values().filter(|(_, messages, rests)| messages * 10 >= total && rests.len() > 1);
    keywords.min_by_key(|&(_, messages, _)| Reverse(messages)).map(|(word, ..)| word)
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len()))
}
