//! Small polls whose true settings are partly withheld: a count gives the true votes, or asks for what was withheld.

use std::collections::BTreeMap;
use std::fmt::Write;

use tallygram::Source;
use tallygram::diagnostic::Findings;
use tallygram::jiff::tz::Offset;
use tallygram::jiff::{SignedDuration, Timestamp};
use tallygram::poll::{self, Run, Settings};

use crate::support::votes::Dice;

/// A country, and how its numbers begin with and without the calling code.
const COUNTRIES: [[&str; 3]; 4] = [
    ["GB", "+447700900", "07700 900"],
    ["US", "+12025550", "(202) 555-0"],
    ["IR", "+989125550", "0912 555 0"],
    ["HU", "+36201234", "06 20 123 4"],
];

/// A zone, and by how many minutes it is ahead of UTC in April 2026.
const ZONES: [(&str, i32); 3] = [("Europe/London", 60), ("America/New_York", -240), ("Asia/Tehran", 210)];

const CHOICES: [&[&str]; 3] = [&["1", "2", "3", "4"], &["1", "2", "3", "4", "5", "6"], &["sí", "no"]];

/// Each way of matching, and an ending that it is the narrowest to forgive.
const MATCHINGS: [(&str, &str); 3] = [("exact", ""), ("tidy", "!"), ("first-word", " please")];

/// A poll's files, with the rules and the votes that they were made from.
struct Truth {
    files: Vec<Vec<u8>>,
    /// The lines of the rules file that are always given, and the keys and values that may be withheld.
    rules: String,
    settings: Vec<(&'static str, String)>,
    votes: Vec<u64>,
}

/// A minute after 18:00 UTC in one of four styles, of which only the first does not show its zone.
fn written_time(minute: u32, style: usize, minutes_ahead: i32) -> String {
    let time = "2026-04-14T18:00Z".parse::<Timestamp>().unwrap() + SignedDuration::from_mins(minute.into());
    let offset = Offset::from_seconds(60 * minutes_ahead).unwrap();
    match style {
        0 => offset.to_datetime(time).to_string(),
        1 => time.display_with_offset(offset).to_string(),
        2 => time.to_string(),
        _ => time.as_second().to_string(),
    }
}

fn invent(dice: &mut Dice) -> Truth {
    let [country, international, national] = COUNTRIES[dice.index(4)];
    let ((zone, ahead), labels, matching) = (ZONES[dice.index(3)], CHOICES[dice.index(3)], dice.index(3));
    let (cap, keeps_last, closes_before) = (1 + dice.index(2), dice.below(2) == 0, 3 + dice.index(7));

    // A message comes every ten minutes. One in six is chatter, and one in six has an ending.
    let (mut messages, mut ballots) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
    for turn in 0..8 {
        let (sender, choice) = (101 + dice.below(4), dice.index(labels.len()));
        let (is_chatter, ending) = (dice.below(6) == 0, if dice.below(6) == 0 { 1 + dice.index(2) } else { 0 });
        messages
            .push((sender, if is_chatter { "hello".into() } else { [labels[choice], MATCHINGS[ending].1].concat() }));
        if !is_chatter && ending <= matching && turn < closes_before {
            ballots.entry(sender).or_default().push(choice);
        }
    }
    let mut votes = vec![0; 6];
    for mut ballot in ballots.into_values() {
        if keeps_last {
            ballot.reverse();
        }
        ballot.iter().take(cap).for_each(|&choice| votes[choice] += 1);
    }

    // The second download may begin before the first ends.
    let (end, overlap) = (3 + dice.index(3), dice.index(3));
    let encoding = [encoding_rs::UTF_8, encoding_rs::WINDOWS_1252][dice.index(2)];
    let mut download = |turns: std::ops::Range<usize>| {
        let (style, has_national) = (dice.index(4), dice.below(3) == 0);
        let mut table = String::from("phone,text,time\n");
        for ((sender, text), minute) in messages.iter().zip((0..).step_by(10)).take(turns.end).skip(turns.start) {
            let start = if has_national && dice.below(2) == 0 { national } else { international };
            writeln!(table, "{start}{sender},{text},{}", written_time(minute, style, ahead)).unwrap();
        }
        encoding.encode(&table).0.into_owned()
    };
    let files = vec![download(0..end), download(end - overlap..8)];

    let until = written_time(10 * u32::try_from(closes_before).unwrap() - 5, dice.index(3), ahead);
    let keep = if keeps_last { "last" } else { "first" };
    let settings = vec![
        ("country", format!("'{country}'")),
        ("time-zone", format!("'{zone}'")),
        ("match", format!("'{}'", MATCHINGS[matching].0)),
        ("choices", format!("{labels:?}")),
        ("merge-overlap", "true".into()),
        ("encoding", format!("'{}'", encoding.name())),
    ];
    Truth {
        files,
        rules: format!("version = 1\nvotes-per-sender = {cap}\nkeep = '{keep}'\nuntil = '{until}'\n"),
        settings,
        votes,
    }
}

/// The votes for six choices under all but the `withheld` settings; or else the help of each error.
fn count(truth: &Truth, withheld: &[&str]) -> Result<Vec<u64>, Vec<String>> {
    let given = truth.settings.iter().filter(|(key, _)| !withheld.contains(key));
    let rules = given.fold(truth.rules.clone(), |rules, (key, value)| format!("{rules}{key} = {value}\n"));
    let (mut findings, mut votes) = (Findings::default(), Vec::new());
    let settings = Settings::read(Source::new("rules", rules.as_bytes()), "".as_ref()).unwrap();
    let plan = settings.resolve(&["-".into()], &mut findings).unwrap();
    let input = |(name, bytes)| plan.files[0].1.input(Source::new(name, Vec::as_slice(bytes))).unwrap();
    let inputs = ["a", "b"].into_iter().zip(&truth.files).map(input).collect();
    let result = poll::count(inputs, &plan.rules, Run::default(), &mut findings, |outcome, _| {
        votes = outcome.votes().to_vec();
        votes.resize(6, 0);
        Ok(())
    });
    assert_eq!(result.is_err(), votes.is_empty());
    result.map(|()| votes).map_err(|_| findings.iter().map(|error| error.help().unwrap_or_default().into()).collect())
}

#[test]
fn a_count_gives_the_true_votes_or_names_a_setting_that_was_withheld() {
    const POLLS: u64 = 600;
    let (mut right_at_once, mut stopped, mut asked) = (0, 0, BTreeMap::<_, u64>::new());
    for seed in 0..POLLS {
        let mut dice = Dice(seed);
        let truth = invent(&mut dice);
        let (keys, surely) = (truth.settings.iter().map(|&(key, _)| key), truth.settings[dice.index(6)].0);
        let mut withheld: Vec<_> = keys.filter(|&key| key == surely || dice.below(5) == 0).collect();
        let mut result = count(&truth, &withheld);
        *if result.is_ok() { &mut right_at_once } else { &mut stopped } += 1;

        // Each error names a setting that was withheld. Once those are given, the count goes on.
        while let Err(helps) = &result {
            let named = |help: &String| withheld.iter().copied().find(|key| help.contains(&format!("--{key}")));
            let named: Option<Vec<_>> = helps.iter().map(named).collect();
            let named =
                named.filter(|keys| !keys.is_empty()).unwrap_or_else(|| panic!("seed {seed}: {withheld:?} {helps:?}"));
            for &key in &named {
                *asked.entry(key).or_default() += 1;
            }
            withheld.retain(|key| !named.contains(key));
            result = count(&truth, &withheld);
        }
        assert_eq!(result, Ok(truth.votes), "seed {seed}, without {withheld:?}");
    }
    let figures = format!("{right_at_once} right at once, {stopped} stopped; asked for {asked:?}");
    println!("{figures}");
    assert!(right_at_once.min(stopped) > POLLS / 4, "{figures}");
    assert!(asked.len() == 6 && asked.values().all(|&times| times >= 10), "{figures}");
}
