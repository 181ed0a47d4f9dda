//! What must hold for any bytes at all. The property tests and the fuzz targets both call these.

use std::io::Read;
use std::num::NonZero;

use tallygram::diagnostic::{Code, Diagnostic, Findings};
use tallygram::phone::{Parser, Reading, grammar};
use tallygram::poll::{self, Event, Fate, Keep, Kind, Outcome};
use tallygram::spam::{self, Group, Spread};
use tallygram::{Error, Source, check};

pub type Invariant = fn(&[u8]);

/// Each invariant, under the name of its fuzz target.
pub const ALL: [(&str, Invariant); 11] = [
    ("phone", phone),
    ("number_memo", number_memo),
    ("poll_contest", poll_contest),
    ("poll_log", poll_log),
    ("table", table),
    ("pattern", pattern),
    ("time", time),
    ("rules_file", rules_file),
    ("spam_contest", spam_contest),
    ("edge_list", edge_list),
    ("message_list", message_list),
];

/// A reader that gives at most this many bytes at a time, as a slow pipe does.
pub struct Trickle<'a>(pub &'a [u8], pub usize);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let most = buffer.len().min(self.1);
        self.0.read(&mut buffer[..most])
    }
}

const WHOLE: usize = usize::MAX;

fn source(input: &[u8], step: usize) -> Source<'_> {
    Source::new("input", Trickle(input, step))
}

/// Whether the input is read as it is, and not unpacked or decoded first.
fn is_plain(input: &[u8]) -> bool {
    ![b"\x1f\x8b", b"\xff\xfe", b"\xfe\xff", b"PK", b"\xd0\xcf"].iter().any(|magic| input.starts_with(*magic))
}

/// A run fails exactly if it has errors, and every place lies inside the input.
fn check_findings<T>(input: &[u8], result: &Result<T, Error>, findings: &Findings) {
    assert!(matches!(
        (result, findings.has_errors()),
        (Ok(_), false) | (Err(Error::Invalid), true) | (Err(Error::Usage(_)), _)
    ));
    let text = input.iter().map(|&byte| char::from(byte)).collect::<String>().replace("\r\n", "\n");
    let lines: Vec<_> = text.split(['\n', '\r']).collect();
    for spot in findings.iter().map(Diagnostic::spot).filter(|spot| spot.file() == "input" && is_plain(input)) {
        let line = lines.get(usize::try_from(spot.line()).unwrap() - 1).expect("a line of the input");
        assert!((1..=line.chars().count() + 1).contains(&spot.column()), "{spot:?}");
    }
}

/// A tree prints as the text that was parsed, and evaluates as that text does. Each reading accepts
/// what the one before does, as the same number unless loose follows the table.
pub fn phone(input: &[u8]) {
    let tree = grammar::field(input).ok().and_then(|(rest, field)| {
        assert_eq!([field.to_string().as_bytes(), rest].concat(), input);
        rest.is_empty().then_some(field)
    });
    let home = |country: &str| Parser::default().with_country(country.parse().unwrap());
    let russia = home("7").with_area("812".parse().unwrap());
    let us = home("1").with_extensions(true);
    // An extension changes nothing of the number, and only a parser that was asked to takes one.
    if let Some(mut field) = tree.filter(|field| field.extension.is_some()) {
        let loose = us.with_reading(Reading::Loose);
        assert!(loose.with_extensions(false).number(input).is_none() && us.number(input).is_none());
        assert!(!field.extension.take().unwrap().digits().is_empty());
        assert_eq!(loose.number(input), loose.number_of(&field));
    }
    for parser in [home("98"), home("39"), home("36"), us, home("999"), home("54"), home("55"), home("61"), russia] {
        let [strict, default, loose] = [Reading::Strict, Reading::Default, Reading::Loose].map(|reading| {
            let parser = parser.with_reading(reading);
            let parsed = parser.parse(input);
            let form = |number: tallygram::phone::Number| number.complete();
            assert_eq!(tree.and_then(|field| parser.number_of(&field)).map(form), parsed.clone().ok().map(form));
            match &parsed {
                Ok(number) => {
                    let complete = number.complete().to_string();
                    assert!((5..=15).contains(&complete.len()));
                    let spans = parser.spans(tree.unwrap()).unwrap();
                    let in_order = [&spans.country, &spans.trunk_prefix, &spans.national].into_iter().flatten();
                    assert!(in_order.flat_map(|span| [span.start, span.end]).chain([input.len()]).is_sorted());
                    let parts =
                        [(spans.country, number.country()), (spans.area, number.area()), (spans.local, number.local())];
                    for (span, part) in parts.into_iter().filter_map(|(span, part)| Some((span?, part.unwrap()))) {
                        let written = str::from_utf8(&input[span]).unwrap().replace(|c: char| !c.is_numeric(), "");
                        assert!(written == part || (!written.is_ascii() && written.chars().count() == part.len()));
                    }
                    assert!(complete.starts_with(&number.country().unwrap_or_default()));
                    if let (Some(country), Some(area), Some(local)) = (number.country(), number.area(), number.local())
                    {
                        assert_eq!(country + &area + &local, complete);
                    }
                }
                Err(error) => {
                    assert!(input.get(error.span()).is_some());
                    assert!(parser.correction(input).is_none_or(|spelling| parser.parse(spelling).is_ok()));
                }
            }
            parsed.ok()
        });
        if let Some(strict) = strict {
            assert_eq!(default.map(|number| number.complete()), Some(strict.complete()));
        }
        if let Some(default) = default {
            let loose = loose.expect("loose accepts what default does");
            // The plans know where a code ends, which zeros to keep, exit and trunk prefixes, and a few national rules.
            let country = loose.country().unwrap_or_default();
            let mut table = include_str!("../../../src/phone/numbering-plans.tsv").lines();
            let row = table.find(|row| row.split('\t').next() == Some(&country));
            let found_prefix = loose.is_possible() && loose.complete() < default.complete();
            let knows_better = row.is_some_and(|row| {
                let has_rule = ["36", "52"].contains(&&*country) || row.ends_with("yes");
                loose.country() != default.country() || has_rule || found_prefix
            });
            assert!(loose.complete() == default.complete() || knows_better);
        }
    }
}

/// The first byte chooses a country. A number gets the same verdict after others that differ from it only in their last
/// six digits as it does alone, when nothing is remembered.
pub fn number_memo(input: &[u8]) {
    const COUNTRIES: [&str; 8] = ["98", "1", "7", "36", "39", "52", "54", "55"];
    let Some((&first, number)) = input.split_first() else { return };
    let Some(number) = str::from_utf8(number).ok().and_then(|text| text.split(char::is_control).next()) else { return };
    let with_tail = |tail: &str| {
        let (mut line, mut digits) = (number.as_bytes().to_vec(), tail.bytes());
        line.iter_mut().rev().filter(|byte| byte.is_ascii_digit()).zip(&mut digits).for_each(|(byte, new)| *byte = new);
        [&line[..], b"\n"].concat()
    };
    let lines = ["", "000000", "111111", "515151", "151515", "987654", ""].map(with_tail);
    for reading in [Reading::Strict, Reading::Default, Reading::Loose] {
        let mut options = check::Options::default();
        let country = COUNTRIES[usize::from(first) % COUNTRIES.len()].parse().unwrap();
        (options.phones, options.threads) =
            (options.phones.with_country(country).with_reading(reading), NonZero::<usize>::MIN);
        let verdicts = |text: &[u8]| {
            let add = |batch: &mut Vec<_>, checked: &check::Checked<'_>| {
                batch.push(checked.number().map(|number| format!("{number:?}")).map_err(|fault| fault.code()));
                Ok(())
            };
            let mut all = Vec::new();
            let _ = check::lines(vec![source(text, WHOLE)], &options, &mut Findings::default(), add, |batch| {
                all.extend(batch);
                Ok(())
            });
            all
        };
        // Each text begins with a line of its own, so that no number is taken for a byte-order mark or a signature.
        let after_a_line = |text: &[u8]| verdicts(&[b"1\n", text].concat()).split_off(1);
        assert_eq!(after_a_line(&lines.concat()), lines.iter().flat_map(|line| after_a_line(line)).collect::<Vec<_>>());
    }
}

/// What a recount reported, whether it succeeded, and the codes of its diagnostics.
#[derive(Debug, PartialEq)]
struct Recount {
    polls: Vec<Outcome>,
    valid: bool,
    codes: Vec<Code>,
}

/// Recounts `input`, and checks that the audit, if there is one, adds up to each result.
fn recount(input: &[u8], step: usize, set: impl FnOnce(&mut poll::Options)) -> Recount {
    let (mut options, mut findings) = (poll::Options::default(), Findings::default());
    set(&mut options);
    let (mut polls, mut fates) = (Vec::new(), Vec::new());
    let result = poll::recount(vec![source(input, step)], &options, &mut findings, |event| {
        match event {
            Event::Message(record) => {
                assert_eq!(record.counted_instead.is_some(), record.fate == Fate::Repeat);
                fates.push(record.fate);
            }
            Event::Poll(outcome) => {
                assert_eq!(outcome.votes().iter().sum::<u64>(), outcome.messages(Fate::Counted));
                for &fate in Fate::ALL.iter().filter(|_| options.audit) {
                    assert_eq!(fates.iter().filter(|&&other| other == fate).count() as u64, outcome.messages(fate));
                }
                fates.clear();
                polls.push(outcome.clone());
            }
            _ => {}
        }
        Ok(())
    });
    check_findings(input, &result, &findings);
    Recount { polls, valid: result.is_ok(), codes: findings.iter().map(Diagnostic::code).collect() }
}

/// States the contest's country, choices and way of matching, so that real input is counted and not questioned.
pub fn state_defaults(options: &mut poll::Options) {
    options.phones = options.phones.with_country("98".parse().unwrap());
    options.choices = "4".parse::<poll::Choices>().unwrap().with_matching(poll::Matching::Exact).unwrap();
}

/// However the bytes come, the result is the same. A fault of the text itself may be met sooner.
fn assert_same_in_pieces(whole: &Recount, pieces: &Recount) {
    assert_eq!(whole.valid, pieces.valid);
    assert!(!whole.valid || whole == pieces, "{whole:?} against {pieces:?}");
}

/// Recounts under `readings`, narrowest first, and compares each with the next.
fn widening(input: &[u8], kind: Kind, readings: &[Reading]) {
    let read = |reading, step, audit| {
        recount(input, step, |options| {
            (options.kind, options.audit) = (Some(kind), audit);
            // The loose reading makes a log real input, which stops unless the contest's defaults are stated.
            if reading == Reading::Loose {
                state_defaults(options);
            }
            options.phones = options.phones.with_reading(reading);
        })
    };
    let results: Vec<_> = readings.iter().map(|&reading| (reading, read(reading, WHOLE, false))).collect();
    for ((_, narrow), (reading, wide)) in results.iter().zip(&results[1..]).filter(|((_, narrow), _)| narrow.valid) {
        // Only the country of an international number can be read otherwise by the table.
        let follows_table = *reading == Reading::Loose && (input.contains(&b'+') || !input.is_ascii());
        let needs_encoding =
            *reading == Reading::Loose && wide.codes.contains(&Code::NotUtf8) && str::from_utf8(input).is_err();
        let is_same = wide.valid && (follows_table || narrow.polls == wide.polls);
        assert!(is_same || needs_encoding, "{narrow:?} against {wide:?}");
    }
    assert_same_in_pieces(&read(Reading::Default, WHOLE, false), &read(Reading::Default, 3, true));
    detected(input);
}

/// The same with the kind of input left to its first bytes.
fn detected(input: &[u8]) {
    let read = |step, audit| recount(input, step, |options| options.audit = audit);
    assert_same_in_pieces(&read(WHOLE, false), &read(7, true));
}

pub fn poll_contest(input: &[u8]) {
    widening(input, Kind::Contest, &[Reading::Strict, Reading::Default, Reading::Loose]);
    // The whole tree prints back, and means what the reader makes of it line by line.
    if let Ok(([], contest)) = poll::grammar::contest(input)
        && is_read_as_it_is(input)
        && !input.contains(&b'\r')
    {
        assert_eq!(contest.to_string(), String::from_utf8_lossy(input));
        let evaluate = |poll| poll::evaluate(poll, &Parser::default(), &poll::Rules::default());
        let read = recount(input, WHOLE, |options| options.kind = Some(Kind::Contest));
        let polls: Result<Vec<_>, _> = contest.polls.iter().map(evaluate).collect();
        assert!(polls.ok() == read.valid.then_some(read.polls) || read.codes.contains(&Code::BinaryFile));
    }
}

pub fn poll_log(input: &[u8]) {
    widening(input, Kind::Log, &[Reading::Default, Reading::Loose]);
    let last = |audit| {
        recount(input, WHOLE, |options| {
            state_defaults(options);
            (options.keep, options.skip_invalid, options.audit) = (Keep::Last, true, audit);
        })
    };
    assert_eq!(last(false), last(true));
}

pub fn table(input: &[u8]) {
    let read = |step, audit| {
        recount(input, step, |options| {
            state_defaults(options);
            (options.kind, options.audit) = (Some(Kind::Table), audit);
        })
    };
    assert_same_in_pieces(&read(WHOLE, false), &read(5, true));
    detected(input);
    recount(input, WHOLE, |options| {
        state_defaults(options);
        options.columns.sender = poll::Column::At(1.try_into().unwrap());
        options.columns.content = poll::Column::At(2.try_into().unwrap());
        (options.skip_invalid, options.audit) = (true, true);
    });
}

/// The first line is a pattern, which prints as what parses to it again. It reads the other lines alike however they
/// come, and each cell is a part of its line.
pub fn pattern(input: &[u8]) {
    let (first, log) = input.split_at(input.iter().position(|&byte| byte == b'\n').map_or(input.len(), |end| end + 1));
    let Ok(pattern) = String::from_utf8_lossy(first).parse::<poll::Pattern>() else { return };
    assert_eq!(pattern.to_string().parse::<poll::Pattern>().ok().as_ref(), Some(&pattern));
    let mut columns = check::Columns::new(poll::Column::At(1.try_into().unwrap()));
    columns.pattern = Some(pattern.clone());
    let read = |step| {
        let (mut rows, mut findings) = (Vec::new(), Findings::default());
        let _ = check::column(vec![source(log, step)], &columns, &check::Options::default(), &mut findings, |event| {
            if let check::Event::Row(row) = event {
                rows.push(row.cells.clone());
            }
            Ok(())
        });
        (!findings.has_errors()).then_some(rows)
    };
    let rows = read(WHOLE);
    assert_eq!(rows, read(3));
    for cells in rows.iter().flatten().filter(|_| is_plain(log)) {
        assert_eq!(cells.len(), pattern.columns().count());
        assert!(str::from_utf8(log).is_ok_and(|log| cells.iter().all(|cell| log.contains(cell))) || !log.is_ascii());
    }
}

/// A rules file is refused with a place in it, or gives rules that can match a text.
pub fn rules_file(input: &[u8]) {
    let settings = poll::Settings::read(source(input, WHOLE), "".as_ref());
    // The lists are left out, since `resolve` would read whatever files the input names for them.
    if ["barred", "roll", "\\"].iter().any(|word| String::from_utf8_lossy(input).contains(word)) {
        return;
    }
    let plan = settings.and_then(|settings| settings.resolve(&["-".into()], &mut Findings::default()));
    match plan.map(|plan| plan.rules) {
        Ok(poll::Rules { choices, .. }) => {
            let texts = choices.labels().iter().zip(choices.aliases()).enumerate();
            texts.for_each(|(index, (label, aliases))| {
                assert!(aliases.iter().chain([label]).all(|text| choices.vote(text) == Some(index)));
            });
            choices.vote(input);
        }
        Err(error) => assert!(matches!(error, Error::Rules(_)), "{error}"),
    }
}

/// The time that the audit gives for a message with this time cell, if it can be read.
pub fn audited_time(cell: &[u8], set: impl FnOnce(&mut poll::Options)) -> Result<String, Code> {
    let quoted = cell.split(|&byte| byte == b'"').collect::<Vec<_>>().join(&b"\"\""[..]);
    let input = [b"phone,text,time\n+98216616,1,\"", &quoted[..], b"\"\n"].concat();
    let (mut options, mut findings, mut time) = (poll::Options::default(), Findings::default(), String::new());
    options.audit = true;
    set(&mut options);
    let result = poll::recount(vec![source(&input, WHOLE)], &options, &mut findings, |event| {
        if let Event::Message(record) = event {
            record.time.unwrap().clone_into(&mut time);
        }
        Ok(())
    });
    check_findings(&input, &result, &findings);
    result.map(|()| time).map_err(|_| findings.iter().next().unwrap().code())
}

/// A time that was read is read the same from the audit.
pub fn time(input: &[u8]) {
    for (format, zone) in [("dmy", "Europe/Berlin"), ("mdy", "+03:30"), ("%d/%m/%y %I:%M %p", "UTC")] {
        let read = audited_time(input, |options| {
            (options.time_format, options.time_zone) = (format.parse().ok(), zone.parse().ok());
        });
        if let Ok(time) = read {
            assert_eq!(audited_time(time.as_bytes(), |_| {}), Ok(time));
        }
    }
}

/// Everyone's name and attributes, after checking them against the summaries and a plain search.
fn attributes(group: &Group) -> Vec<(String, Vec<String>)> {
    let spread = Spread::new(group);
    let people: Vec<(_, Vec<_>)> = spread.people().map(|(name, acquired)| (name, acquired.collect())).collect();
    for (index, summary) in spread.summaries().iter().enumerate() {
        assert!(people.iter().any(|(name, acquired)| *name == summary.origin && acquired[index].reached));
        assert_eq!(people.iter().map(|(_, acquired)| acquired[index].t).sum::<u64>(), summary.mails);
        let followed = group.messages().nth(index).unwrap().follow().map(|(_, acquired)| acquired);
        assert!(followed.eq(people.iter().map(|(_, acquired)| acquired[index])));
        assert_eq!(summary.attributes.iter().map(|(_, count)| count).sum::<u64>(), people.len() as u64);
    }
    people
        .iter()
        .map(|(name, acquired)| ((*name).into(), acquired.iter().map(|got| got.attribute.into()).collect()))
        .collect()
}

/// Whether a reader hands the grammar these very bytes, line ends apart.
fn is_read_as_it_is(input: &[u8]) -> bool {
    is_plain(input) && !input.contains(&0x1A)
}

/// The readings widen, pieces make no difference, and the AST of the whole prints back and means the same.
pub fn spam_contest(input: &[u8]) {
    let read = |strict, step| {
        let (mut options, mut findings, mut groups) = (spam::Options::default(), Findings::default(), Vec::new());
        options.strict = strict;
        let result = spam::read_groups(vec![source(input, step)], &options, &mut findings, |group| {
            groups.push(attributes(group));
            Ok(())
        });
        check_findings(input, &result, &findings);
        result.ok().map(|()| groups)
    };
    let (strict, default) = (read(true, WHOLE), read(false, WHOLE));
    assert!(strict.is_none() || strict == default);
    assert!(default.is_none() || default == read(false, 3));

    let Ok(contest) = spam::grammar::parse(input) else {
        return assert!(default.is_none() || !is_read_as_it_is(input));
    };
    assert_eq!(contest.to_bytes(), input);
    let groups = contest.groups.iter().map(|group| Group::try_from(group).ok().as_ref().map(attributes));
    assert!(default.is_none() || !is_read_as_it_is(input) || default == groups.collect());
}

fn network(
    input: &[u8],
    edges: Source<'_>,
    messages: Source<'_>,
    undirected: bool,
) -> Option<Vec<(String, Vec<String>)>> {
    let (mut options, mut findings) = (spam::Options::default(), Findings::default());
    options.undirected = undirected;
    let result = spam::read_network(edges, vec![messages], &options, &mut findings);
    check_findings(input, &result, &findings);
    result.ok().as_ref().map(attributes)
}

/// The people of an edge list do not depend on its direction, or on how it arrives, and are distinct.
pub fn edge_list(input: &[u8]) {
    let read = |step, undirected| network(input, source(input, step), Source::new("none", &b""[..]), undirected);
    if let Some(mut people) = read(WHOLE, false) {
        assert_eq!(Some(&people), read(3, true).as_ref());
        assert!(people.iter().all(|(label, _)| !label.is_empty() && !label.contains('\n')));
        people.sort();
        assert!(people.windows(2).all(|pair| pair[0] != pair[1]));
    }
}

pub fn message_list(input: &[u8]) {
    let read = |step| network(input, Source::new("edges", &b"a,b\nb,c d\n1,a\n"[..]), source(input, step), false);
    assert!(read(WHOLE).is_none_or(|whole| Some(whole) == read(3)));
}
