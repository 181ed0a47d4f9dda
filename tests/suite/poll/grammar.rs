//! The grammars of polls, times and votes against their pages; and the poll's tree.

use nom::Parser;
use nom::combinator::all_consuming;
use proptest::prelude::*;
use tallygram::phone;
use tallygram::poll::ast::{Entry, MessageLine, Poll};
use tallygram::poll::{self, Choices, Criteria, InvalidPoll, Keep, Matching, Rules, grammar};

use crate::support::by_hand::{CONTENTS, by_hand};
use crate::support::ebnf::Grammar;
use crate::support::notes::{examples, unescape};
use crate::support::{for_all, run};

fn page() -> Grammar {
    let terminals = [("DIGIT", "017۵"), ("ZERO", "0"), ("LF", "\n"), ("SPACE", " \t"), ("MARK", "\u{200F}")];
    terminals
        .into_iter()
        .fold(Grammar::of(&["poll-contest", "phone"]).any("BYTE"), |page, (name, samples)| page.terminal(name, samples))
}

#[test]
fn the_parsers_accept_what_the_ebnf_does() {
    page().assert_quoted("src/poll/grammar.rs");
    page().assert_parser("contest", 150, |text| all_consuming(grammar::contest).parse(text.as_bytes()).is_ok());
    page().assert_parser("line", 200, |text| all_consuming(grammar::line).parse(text.as_bytes()).is_ok());
    Grammar::of(&["time"]).assert_quoted("src/app/time/grammar.rs");
    Grammar::of(&["vote"]).assert_quoted("src/app/recount/vote/grammar.rs");
}

#[test]
fn a_tree_prints_back_as_it_was_written_and_parses_again() {
    for_all(100, &prop::sample::select(page().sentences("contest", 200)), |text| {
        let (_, contest) = grammar::contest(text.as_bytes()).unwrap();
        let printed = contest.to_string();
        assert_eq!((&printed, grammar::contest(printed.as_bytes()).unwrap().1), (&text, contest));
    });
}

#[test]
fn a_scheme_belongs_to_the_sender_only_if_another_colon_follows() {
    for (text, sender, content) in
        [("tel:661:1:2", "tel:661", "1:2"), ("tel:661", "tel", "661"), (" 'SMS:661:", " 'SMS:661", "")]
    {
        let (_, message) = grammar::message(text.as_bytes()).unwrap();
        assert_eq!((message.sender, message.content), (sender.as_bytes(), content.as_bytes()));
        assert_eq!(message.number().is_some(), sender != "tel");
    }
    assert!(MessageLine { sender: b"661x", content: b"" }.number().is_none());
}

#[test]
fn a_tree_that_is_built_in_code_is_counted_as_by_hand() {
    let messages = prop::collection::vec((100..120_u32, prop::sample::select(&CONTENTS[..])), 1..60);
    for_all(60, &(messages, 0..3_usize, any::<bool>()), |(messages, limit, last)| {
        let senders: Vec<_> = messages.iter().map(|(sender, _)| sender.to_string()).collect();
        let head = format!("{}\n", messages.len());
        let (_, mut tree) = grammar::poll(head.as_bytes()).unwrap();
        tree.log.entries = senders
            .iter()
            .zip(&messages)
            .map(|(sender, (_, (content, _)))| MessageLine { sender: sender.as_bytes(), content: content.as_bytes() })
            .map(Entry::Message)
            .collect();
        let mut rules = Rules::default();
        (rules.votes_per_sender, rules.keep) =
            (["all", "1", "2"][limit].parse().unwrap(), if last { Keep::Last } else { Keep::First });
        let outcome = poll::evaluate(&tree, &phone::Parser::default(), &rules).unwrap();
        let plain: Vec<_> = messages.iter().map(|&(sender, (_, choice))| (sender, choice)).collect();
        let found = (outcome.votes().to_vec(), outcome.percentages().collect(), outcome.participants());
        assert_eq!(found, by_hand(&plain, if limit == 0 { usize::MAX } else { limit }, last));

        // The core's own rules, which need no feature, give the same.
        let mut criteria = Criteria::default();
        (criteria.votes_per_sender, criteria.keep) = ([None, Some(1), Some(2)][limit], rules.keep);
        assert_eq!(poll::evaluate(&tree, &phone::Parser::default(), &criteria), Ok(outcome));
    });
}

#[test]
fn a_tree_with_a_wrong_count_or_sender_has_no_result() {
    let (_, mut tree): (_, Poll<'_>) = grammar::poll(b"4\n661:1\n661:1\n661:2\n").unwrap();
    let (mut rules, phones) = (Rules::default(), phone::Parser::default());
    assert_eq!(poll::evaluate(&tree, &phones, &rules), Err(InvalidPoll::Count(3)));
    tree.log.entries.push(Entry::Message(MessageLine { sender: b"66", content: b"1" }));
    assert!(poll::evaluate(&tree, &phones, &rules).unwrap_err().to_string().starts_with("the sender of message 4: "));
    (rules.skip_invalid, rules.votes_per_sender, rules.votes_per_choice) =
        (true, "all".parse().unwrap(), "1".parse().unwrap());
    assert_eq!(poll::evaluate(&tree, &phones, &rules).unwrap().votes(), [1, 1, 0, 0]);
}

#[test]
fn each_text_votes_as_its_page_says() {
    let choices: Choices = "Ann,Ann Lee,No!,C,C#,👍".parse().unwrap();
    let aliased = choices.with_alias("Ann", ["1", "İyi"]).unwrap().with_alias("Ann Lee", ["12"]);
    let choices = aliased.unwrap().with_keyword("vote").unwrap();
    for row in examples("vote") {
        let mut expected = "";
        for (&matching, cell) in Matching::ALL.iter().zip(&row[1..]) {
            expected = if cell.is_empty() { expected } else { cell };
            let vote = choices.clone().with_matching(matching).unwrap().vote(unescape(&row[0]));
            assert_eq!(vote.map_or("-", |index| &choices.labels()[index]), expected, "{} under {matching}", row[0]);
        }
    }
    assert_eq!((choices.find("IYI"), choices.find("ann lee"), choices.find("vote 1")), (Some(0), Some(1), None));
    assert_eq!(choices.with_matching(Matching::FirstWord).unwrap().vote(b"c\xE9"), None);
}

#[test]
fn the_program_and_the_library_accept_the_same_contest_files_and_agree_on_them() {
    let whole = "\n2\n661:1\n\n 662 :2\n1\n663:x\n 0\n";
    let cut = (0..=whole.len()).map(|end| whole[..end].to_owned());
    let slips =
        (0..whole.len()).flat_map(|at| ["", "\n", "0"].map(|new| [&whole[..at], new, &whole[at + 1..]].concat()));
    let (mut accepted, mut refused) = (0, 0);
    for text in cut.chain(slips).chain(["1\n661:1\n \n ".into(), "0\nbye".into()]) {
        let print = |poll| {
            let outcome = poll::evaluate(poll, &phone::Parser::default(), &Rules::default()).ok()?;
            let shares: String = outcome.percentages().map(|share| format!("{share}%\n")).collect();
            Some(format!("{shares}Participants:{}\n", outcome.participants()))
        };
        let contest = grammar::contest(text.as_bytes()).ok().map(|(_, contest)| contest);
        let expected: Option<String> = contest.as_ref().and_then(|contest| contest.polls.iter().map(print).collect());
        let ran = run("poll --input contest", &text);
        assert_eq!((ran.status == 0).then_some(ran.out), expected, "{text:?}");
        if let Some(contest) = contest.as_ref().filter(|_| expected.is_some()) {
            assert_eq!(contest.has_end(), !ran.err.contains("missing-end"), "{text:?}");
            accepted += 1;
        } else {
            refused += 1;
        }
    }
    assert!(accepted > 20 && refused > 20);
}

#[test]
fn a_tree_has_no_dimensions() {
    let (_, tree) = grammar::poll(b"1\n661:1\n").unwrap();
    let mut rules = Rules::default();
    rules.cap_per.push("source".parse().unwrap());
    assert_eq!(poll::evaluate(&tree, &phone::Parser::default(), &rules), Err(InvalidPoll::Dimensions));
}
