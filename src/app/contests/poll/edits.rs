//! The ways to make a file of polls simpler.

use std::collections::HashMap;

use super::print;
use crate::app::contests::shrink::{Edit, Places};
use crate::phone::ast::TokenKind;
use crate::phone::{CompleteForm, Parser};
use crate::poll::ast::MessageLine;
use crate::poll::grammar;

pub(in crate::app::contests) const EDITS: &[Edit] = &[
    |text, places| edit(text, |polls| polls.retain(|_| !places.next_is_chosen())),
    |text, places| edit(text, |polls| polls.iter_mut().for_each(|poll| poll.retain(|_| !places.next_is_chosen()))),
    |text, places| respell_senders(text, places, |_, rank| Some((101 + rank).to_string())),
    |text, places| respell(text, |message| if places.next_is_chosen() { shortest_spelling(message) } else { None }),
    |text, places| respell(text, |message| if places.next_is_chosen() { without_dashes(message) } else { None }),
    |text, places| respell_senders(text, places, |message, _| without_last_digit(message)),
    |text, places| replace_contents(text, places, b"1"),
    |text, places| replace_contents(text, places, b"x"),
];

/// Changes the messages of each poll. A poll that has none left goes too, but one poll must stay.
fn edit<'a>(text: &'a str, change: impl FnOnce(&mut Vec<Vec<MessageLine<'a>>>)) -> Option<String> {
    let (_, contest) = grammar::contest(text.as_bytes()).ok()?;
    let mut polls = contest.polls.iter().map(|poll| poll.log.messages().collect()).collect();
    change(&mut polls);
    let polls: String = polls.into_iter().filter(|messages| !messages.is_empty()).map(print::poll).collect();
    if polls.is_empty() { None } else { Some(format!("{polls}{}\n", contest.end)) }
}

fn replace_contents(text: &str, places: &mut Places, content: &'static [u8]) -> Option<String> {
    edit(text, |polls| {
        for message in polls.iter_mut().flatten().filter(|_| places.next_is_chosen()) {
            message.content = content;
        }
    })
}

/// Gives each message the sender that `spell` gives it, if any.
fn respell(text: &str, spell: impl FnMut(MessageLine<'_>) -> Option<String>) -> Option<String> {
    let (_, contest) = grammar::contest(text.as_bytes()).ok()?;
    let spellings: Vec<_> = contest.polls.iter().flat_map(|poll| poll.log.messages()).map(spell).collect();
    edit(text, |polls| {
        for (message, spelling) in polls.iter_mut().flatten().zip(&spellings) {
            message.sender = spelling.as_ref().map_or(message.sender, String::as_bytes);
        }
    })
}

/// Respells all messages of the chosen senders. `spell` is also told how many senders came before this one.
fn respell_senders(
    text: &str,
    places: &mut Places,
    spell: fn(MessageLine<'_>, usize) -> Option<String>,
) -> Option<String> {
    let mut senders = HashMap::new();
    respell(text, |message| {
        let next = senders.len();
        let (rank, is_chosen) = *senders.entry(complete(message)?).or_insert_with(|| (next, places.next_is_chosen()));
        if is_chosen { spell(message, rank) } else { None }
    })
}

fn complete(message: MessageLine<'_>) -> Option<CompleteForm> {
    Some(Parser::default().number_of(&message.number()?)?.complete())
}

/// The number without the parts that are filled in anyway.
fn shortest_spelling(message: MessageLine<'_>) -> Option<String> {
    let digits = complete(message)?.to_string();
    Some(match (digits.strip_prefix("9821"), digits.strip_prefix("98")) {
        (Some(local), _) => local.into(),
        (_, Some(national)) => format!("0{national}"),
        _ => format!("+{digits}"),
    })
}

fn without_dashes(message: MessageLine<'_>) -> Option<String> {
    Some(
        message.number()?.tokens().filter(|token| token.kind != TokenKind::Separator).map(|token| token.text).collect(),
    )
}

fn without_last_digit(message: MessageLine<'_>) -> Option<String> {
    let mut spelling = message.number()?.to_string();
    spelling.pop();
    Some(spelling.trim_end_matches('-').into())
}
