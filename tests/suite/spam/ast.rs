//! The contest's grammar against its page, and its AST: printed, built, changed and validated.

use proptest::prelude::*;
use tallygram::Source;
use tallygram::diagnostic::{Code, Findings, Severity};
use tallygram::spam::ast::{Contest, FriendList, Group, Message, Word};
use tallygram::spam::grammar::{self, Expected, Parsed};
use tallygram::spam::{self, Options, Spread, validate};

use crate::support::for_all;
use crate::support::graphs::page;
use crate::support::invariants::Trickle;

/// Whether `parser` takes all of `text`, where that is not the end of the input.
fn takes(parser: fn(&[u8]) -> Option<usize>, text: &str) -> bool {
    parser(format!("{text}$").as_bytes()) == Some(1)
}

fn left<T>(parsed: Parsed<'_, T>) -> Option<usize> {
    parsed.ok().map(|(rest, _)| rest.len())
}

#[test]
fn the_parsers_quote_the_rules_of_the_page() {
    page(&["spam-contest"]).assert_quoted("src/spam/grammar.rs");
}

#[test]
fn each_parser_accepts_what_its_rule_does() {
    let page = page(&["spam-contest"]);
    macro_rules! check {
        ($($parser:ident)*) => {$(
            let rule = stringify!($parser).replace('_', "-");
            page.assert_parser(&rule, 100, |text| takes(|text| left(grammar::$parser(text)), text));
        )*};
    }
    check!(friend_list message person zero threshold attribute name word integer gap blanks);
    page.assert_parser("end", 100, |text| {
        let text = format!("{text}$");
        grammar::end(text.as_bytes()).is_ok_and(|(_, end)| end.ignored.last().copied() == Word::new("$"))
    });
}

/// EBNF cannot count, so these are put together from sentences of the parts.
#[test]
fn a_group_has_as_many_lists_and_names_as_its_count_says() {
    let page = page(&["spam-contest"]);
    let [lists, messages, zeros, names, ends] =
        ["friend-list", "message", "zero", "name", "end"].map(|rule| page.sentences(rule, 40));
    for at in 0..36 {
        let (people, sent) = (1 + at % 4, at % 3);
        let some = |parts: &[String], count| parts[at..at + count].concat();
        let body = [some(&lists, people), some(&messages, sent), some(&zeros, 1), some(&names, people)].concat();
        let text = format!("{people} {body}");
        assert!(page.accepts("group", &text));
        let (rest, group) = grammar::group(text.as_bytes()).unwrap();
        assert_eq!((rest.len(), group.friend_lists.len(), group.messages.len()), (0, people, sent));
        assert_eq!(group.names.len(), people);
        assert!(!takes(|text| left(grammar::group(text)), &format!("{text}extra ")));

        let file = format!("\n{text}{text}{}", some(&ends, at % 2));
        let contest = grammar::parse(&file).unwrap();
        assert!(page.accepts("contest", &file));
        assert_eq!((contest.groups.len(), contest.end.is_some(), contest.to_string()), (2, at % 2 == 1, file.clone()));
    }
    let is_count = |text: &str| grammar::count(text.as_bytes()).is_ok();
    assert_eq!(["-1", "0", "1", "4294967293", "4294967294"].map(is_count), [false, false, true, true, false]);
}

type Parts = (Vec<(Vec<i64>, String)>, Vec<(i64, [i64; 2], [String; 3])>);

/// Groups that fit the grammar, and are often invalid.
fn parts() -> impl Strategy<Value = Parts> {
    let (word, person) = (|| "[a-c0é-]{1,3}", || prop_oneof![9 => 1..4_i64, 1 => any::<i64>().prop_map(|n| n | 1)]);
    let people = prop::collection::vec((prop::collection::vec(person(), 0..4), word()), 1..6);
    (people, prop::collection::vec((person(), any::<[i64; 2]>(), [word(), word(), word()]), 0..3))
}

fn build((people, messages): &Parts) -> Group<'_> {
    let messages = messages.iter().map(|(originator, thresholds, attributes)| Message {
        originator: (*originator).into(),
        thresholds: thresholds.map(Into::into),
        attributes: attributes.each_ref().map(|word| Word::new(word).unwrap()),
    });
    let lists = people.iter().map(|(friends, _)| FriendList::new(friends.iter().copied()));
    Group::new(lists.collect(), messages.collect(), people.iter().map(|(_, name)| Word::new(name).unwrap()).collect())
}

#[test]
fn what_is_built_and_printed_parses_to_the_same_and_has_the_same_faults() {
    for_all(300, &prop::collection::vec(parts(), 0..3), |groups| {
        let built = Contest::new(groups.iter().map(build).collect());
        let text = built.to_string();
        let parsed = grammar::parse(&text).unwrap();
        assert_eq!((&parsed, parsed.to_string()), (&built, text.clone()));
        for (parsed, built) in parsed.groups.iter().zip(&built.groups) {
            let mut strict = Options::default();
            strict.strict = true;
            // Only a written name can be mistaken for the next count.
            let codes = |group: &Group<'_>| {
                let faults = validate::contest(&Contest::new(vec![group.clone()]), &strict);
                faults.iter().map(validate::Fault::code).filter(|&code| code != Code::MissingName).collect::<Vec<_>>()
            };
            assert_eq!(codes(parsed), codes(built));
            assert_eq!(
                (text[parsed.span(&text).unwrap()].to_owned() + "\n", built.span(&text)),
                (built.to_string(), None)
            );
        }
    });
}

#[test]
fn what_is_parsed_prints_as_it_was_written() {
    let gaps = prop::collection::vec("[ \t\n\r\u{A0}][ \n\u{200F}]{0,2}", 1..9);
    for_all(300, &(parts(), gaps), |(parts, gaps)| {
        let built = Contest::new(vec![build(&parts)]);
        let text: String = built
            .to_string()
            .split_whitespace()
            .zip(gaps.iter().cycle())
            .map(|(word, gap)| format!("{gap}{word}"))
            .collect();
        let parsed = grammar::parse(&text).unwrap();
        assert_eq!((&parsed, parsed.to_string()), (&built, text.clone()));
    });
}

#[test]
fn spans_and_values_are_those_of_the_text() {
    let text = " ۲\n+02 0\n0\n1 -9223372036854775808 9223372036854775808 a b c\n0\nAnn\nBob\n0 bye";
    let contest = grammar::parse(text).unwrap();
    let (group, end) = (&contest.groups[0], contest.end.as_ref().unwrap());
    let friend = group.friend_lists[0].friends[0];
    let spans =
        [group.count().span(text), friend.span(text), group.friend_lists[0].span(text), group.names[1].span(text)];
    assert_eq!(spans.map(|span| &text[span.unwrap()]), ["۲", "+02", "+02 0", "Bob"]);
    assert_eq!((friend.value(), group.count().value()), (Some(2), Some(2)));
    assert_eq!(group.messages[0].thresholds.map(|number| number.value()), [Some(i64::MIN), None]);
    assert_eq!((end.span(text), end.ignored.len()), (Some(text.len() - 5..text.len() - 4), 1));

    let error = grammar::parse("1 0 1 2 x").unwrap_err();
    assert_eq!((error.expected(), error.found()), (Expected::Threshold, &b"x"[..]));
    assert_eq!(["", "a b", "a\u{A0}", "\u{200F}a"].map(Word::new), [None; 4]);
}

#[test]
fn a_changed_group_is_counted_validated_and_evaluated_anew() {
    let mut contest = grammar::parse("1\n0\n1 1 2 a b c\n0\nAnn").unwrap();
    let group = &mut contest.groups[0];
    group.friend_lists[0].friends.extend([2, 2, 1].map(spam::ast::Number::from));
    let code = |group: &Group<'_>| spam::Group::try_from(group).err().map(|fault| fault.code());
    assert_eq!(code(group), Some(Code::PersonOutOfRange));
    group.friend_lists.push(FriendList::new([]));
    assert_eq!(code(group), Some(Code::MissingName));
    group.names.push(Word::new("Bob").unwrap());
    assert_eq!(group.to_string(), "2\n2 2 1 0\n0\n1 1 2 a b c\n0\nAnn\nBob\n");

    let group = spam::Group::try_from(&*group).unwrap();
    assert_eq!(Spread::new(&group).summaries()[0].attributes, [("a", 1), ("b", 1), ("c", 0)]);
    assert_eq!(code(&Group::new(vec![], vec![], vec![])), Some(Code::CountOutOfRange));
}

/// The reader's findings, each with its line and column, when the text comes `step` bytes at a time.
fn read(text: &str, strict: bool, step: usize) -> (usize, Vec<(Severity, Code, u64, usize)>) {
    let (mut options, mut findings, mut groups) = (Options::default(), Findings::default(), 0);
    options.strict = strict;
    let source = Source::new("text", Trickle(text.as_bytes(), step));
    let _ = spam::read_groups(vec![source], &options, &mut findings, |_| {
        groups += 1;
        Ok(())
    });
    (groups, findings.iter().map(|it| (it.severity(), it.code(), it.spot().line(), it.spot().column())).collect())
}

#[test]
fn a_slow_pipe_gets_the_same_findings_as_a_file() {
    let text = "2\n2 0\n0\n1 1 2 a b c\n0\nAnn\nBob\n2\n0\n1 0\n0\nCy\nDee\n0\n";
    for (at, slip) in (0..text.len()).flat_map(|at| ["", " ", "\n", "0", "7", "x", " 0 "].map(|slip| (at, slip))) {
        let text = format!("{}{slip}{}", &text[..at], &text[at + 1..]);
        for strict in [false, true] {
            assert_eq!(read(&text, strict, 1), read(&text, strict, usize::MAX), "{text:?}");
        }
    }
}

#[test]
fn a_whole_file_is_validated_as_the_reader_does_it() {
    for (text, strict, expected) in [
        ("2\n2 2 1 0\n0\n0\nA\nB\n0\n", false, &[Code::RepeatedFriend, Code::OwnFriend][..]),
        ("1\n0\n0\nA\n", false, &[Code::MissingEnd]),
        ("1\n0\n0\nA\n0 0 x\n", false, &[Code::TextAfterEnd]),
        ("2\n0\n0\n0\nA B\n0\n", false, &[Code::NamesShareLine]),
        ("2\n0\n0\n0\nA\n7\n0\n", false, &[Code::MissingName]),
        (" \n", false, &[Code::EmptyInput]),
        ("2\n2 0\n0\n1 0 1 a b c\n1 0 1 a b c\n0\nA\nB\n0\n", true, &[Code::RepeatedMessage]),
        (" 1\n0\n0\nA\n0", true, &[Code::Layout, Code::CountOutOfRange, Code::NotPlainText]),
    ] {
        let mut options = Options::default();
        options.strict = strict;
        let faults = validate::contest(&grammar::parse(text).unwrap(), &options);
        assert_eq!(faults.iter().map(validate::Fault::code).collect::<Vec<_>>(), expected, "{text:?}");
        assert_eq!(read(text, strict, 1).1.iter().map(|found| found.1).collect::<Vec<_>>(), expected, "{text:?}");
    }
}
