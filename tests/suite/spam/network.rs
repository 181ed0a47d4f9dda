//! Real networks, and the explanations of a result.

use std::fmt::Write;

use serde_json::{Value, json};
use tallygram::Source;
use tallygram::diagnostic::{Code, Diagnostic, Findings};
use tallygram::spam::{self, Explainer, Group, Options, Spread};

use crate::support::graphs::{graphs, page, plain_search};
use crate::support::{Folder, csv_rows, expect, for_all, run, shell};

const OFFICE: &str = "spam --graph fixtures/spam/office.csv";

#[test]
fn an_explanation_gives_a_shortest_chain() {
    for_all(20, &graphs(), |friends| {
        let (mut edges, mut messages) = (String::new(), String::new());
        for (person, list) in friends.iter().enumerate() {
            list.iter().chain([&person]).for_each(|friend| writeln!(edges, "{person} {friend}").unwrap());
            writeln!(messages, "{person} 1 2 a b c").unwrap();
        }
        let ran = Folder::with(&[("e", &edges), ("m", &messages)])
            .shell("tallygram spam --graph e m --explain 0 --format json");
        let explanation: Value = serde_json::from_str(&ran.out).unwrap();
        for origin in 0..friends.len() {
            let chain = explanation["messages"][origin]["chain"].as_array().unwrap();
            let chain: Vec<usize> = chain.iter().map(|name| name.as_str().unwrap().parse().unwrap()).collect();
            assert_eq!(chain.len().checked_sub(1), plain_search(&friends, origin)[0]);
            assert!(chain.is_empty() || (chain[0], chain[chain.len() - 1]) == (origin, 0));
            assert!(chain.windows(2).all(|pair| friends[pair[0]].contains(&pair[1])));
        }
    });
}

#[test]
fn an_unknown_name_gets_the_nearest_label() {
    for (arguments, input, expected) in [
        (OFFICE.to_owned(), "mary an 1 2 a b c\n", "error unknown-person 1:1"),
        (format!("{OFFICE} --explain MaryAnn"), "Bob 1 2 a b c\n", "error unknown-person 1:11"),
    ] {
        let ran = run(&arguments, input);
        assert!(ran.summary() == expected && ran.err.contains("the nearest label is `Mary Ann`"), "{ran:?}");
    }
    assert!(run("spam --explain Bobb", "1 0 0 Ann 1 0 0 Bob 1 0 0 Cy 0").err.contains("label is `Bob`"));
}

#[test]
fn everyone_of_a_name_is_explained() {
    let expected =
        "A (group 1, person 1) has 0 friends A (group 1, person 2) has 1 friend A (group 3, person 1) has 0 friends";
    expect("spam --explain A", &[("2 0 1 0 0 A A 1 0 0 B 1 0 0 A 0", expected)]);
}

#[test]
fn labels_and_attributes_stay_text() {
    let labels = ["say \"hi\"", "back\\slash\\", "\\N\\l", "=1+1", "<b>&amp;</b>", "a,b"];
    let edges: String = labels.iter().map(|label| format!("hub,\"{}\"\n", label.replace('"', "\"\""))).collect();
    let folder = Folder::with(&[("e", &edges), ("m", "hub 1 2 @a\" b c\\\n")]);
    let print = |format| folder.shell(&format!("tallygram spam --graph e m --format {format}")).out;

    let group: Value = serde_json::from_str(&print("json")).unwrap();
    let rows = csv_rows(&print("csv"));
    for (index, label) in (1..).zip(labels) {
        let message = json!({"message": 1, "reached": true, "t": 0, "attribute": "@a\""});
        assert_eq!(group["people"][index], json!({"person": index + 1, "name": label, "messages": [message]}));
        assert_eq!(rows[index][2..], [&label.replace('=', "'="), "1", "true", "0", "'@a\""]);
    }
    let dot = print("dot");
    for label in [r#""hub\nc\\""#, r#""say \"hi\"\n@a\"""#, r#""back\\slash\\\n"#, r#""\\N\\l\n"#, "<b>&amp;amp;</b>"] {
        assert!(dot.contains(label), "{label} in {dot}");
    }
}

#[test]
#[ignore = "needs Graphviz; CI runs it"]
fn graphviz_draws_the_labels_as_they_were_written() {
    let folder = Folder::with(&[
        ("e", &format!("a\"b c\\\nc\\ \\N&lt;\n\\N&lt; {}\n", "é".repeat(9000))),
        ("m", "c\\ 1 2 x\\ \"y z\n"),
    ]);
    let dot = folder.shell("tallygram spam --graph e m --format dot --source-column 1 --target-column 2").out;
    let drawn = shell(folder.path(), "dot -Tsvg -Nfontsize=1", dot.as_bytes());
    assert_eq!((drawn.status, &*drawn.err), (0, ""));
    for text in [">a&quot;b<", ">c\\<", ">\\N&amp;lt;<", ">x\\<", ">&quot;y<"] {
        assert!(drawn.out.contains(text), "{text}");
    }
}

#[test]
fn options_that_do_not_go_together_are_refused() {
    for options in [
        "--undirected",
        "--directed",
        "--source-column 1",
        "--graph fixtures/spam/pair.csv --directed --undirected",
        "--summary --format dot",
        "--explain A --format csv",
        "--message 1",
        "--format dot --message 2",
        "--graph -",
    ] {
        expect(&format!("spam {options}"), &[("1 0 1 0 0 a b c 0 A 0", "usage")]);
    }
}

fn read(edges: &[u8], messages: &str) -> (Option<Group>, Vec<Diagnostic>) {
    let (mut findings, messages) = (Findings::default(), vec![Source::new("messages", messages.as_bytes())]);
    let group = spam::read_network(Source::new("edges", edges), messages, &Options::default(), &mut findings);
    (group.ok(), findings.iter().filter(|found| found.code() != Code::NoMessages).cloned().collect())
}

#[test]
fn the_parsers_agree_with_the_rules_of_their_pages() {
    let page = page(&["edge-list", "message-list", "spam-contest"]);
    let page = page.terminal("WHITE", " \u{A0}").terminal("SOLID", "1aé\u{200F}").terminal("ANY", "1aé \u{A0}\u{200F}");
    page.assert_quoted("src/app/network/grammar.rs");

    // These parsers are private, so each is judged by its effect, on every beginning of a sentence.
    // A line's end stands for a gap.
    let agrees = |rule: &str, is_read: &dyn Fn(&str) -> bool| {
        let (mut taken, mut refused) = (0, 0);
        for sentence in page.sentences(rule, 60) {
            for line in sentence.char_indices().map(|(end, _)| &sentence[..end]).chain([&*sentence]) {
                let expected = page.accepts(rule, &format!("{line} "));
                assert_eq!(is_read(line), expected, "`{rule}` on {line:?}");
                *if expected { &mut taken } else { &mut refused } += 1;
            }
        }
        assert!(taken > 0 && refused > 0);
    };
    let codes = |found: Vec<Diagnostic>| found.iter().map(Diagnostic::code).collect::<Vec<_>>();
    agrees("spaced-edge", &|line| {
        // The comment declares the format, so that further words are not questioned.
        read(format!("% asym\n8 9\n{line}\n").as_bytes(), "").0.is_some_and(|group| group.people().len() > 2)
    });
    agrees("message-line", &|line| {
        let (group, found) = read(b"a b\n", line);
        group.map_or(!codes(found).contains(&Code::IncompleteMessage), |group| group.messages().len() == 1)
    });
    let is_undirected = |line: &str| {
        let group = read(format!("{line}\nx y\n").as_bytes(), "").0;
        group.is_some_and(|group| group.people().any(|person| person.name() == "y" && person.friends().len() == 1))
    };
    agrees("snap", &is_undirected);
    agrees("symmetry", &|end| is_undirected(&format!("%matrixmarket matrix coordinate real {end}")));
}

#[test]
fn other_formats_are_refused() {
    let other = "another format of networks";
    let large: String = (0..300)
        .map(|row| (0..300).map(|column| format!("{} ", (row + column) % 7)).collect::<String>() + "\n")
        .collect();
    for (text, name) in [
        ("graph [\n  node [ id 1 ]\n]\n", other),
        ("Creator \"someone, somewhere\"\ngraph\n[\n", other),
        ("<?xml version=\"1.0\"?>\n<graphml xmlns=\"x\">\n", other),
        ("<?xml version=\"1.0\"?>\n<gexf>\n", other),
        ("<?xml version=\"1.0\"?>\n<other>\n", other),
        ("% a comment\n*Vertices 2\n*Edges\n1 2\n", other),
        ("digraph G {\n a -> b\n}\n", other),
        ("{\"nodes\": [], \"links\": []}\n", other),
        ("DL n=3\nformat = edgelist1\n", other),
        ("nodedef>name VARCHAR,label VARCHAR\n", other),
        ("a b c\na 0 1 1\nb 1 0 0\nc 1 0 0\n", "an adjacency matrix"),
        (",1,2\n1,0,1\n2,1,0\n", "an adjacency matrix"),
        ("0,2,7\n2,0,3\n7,3,0\n", "an adjacency matrix"),
        ("1.0 0.2 0.7\n0.2 1.0 0.3\n0.7 0.3 1.0\n", "an adjacency matrix"),
        (&large, "an adjacency matrix"),
    ] {
        let (group, found) = read(text.as_bytes(), "");
        assert!(group.is_none(), "{text}");
        assert_eq!(found[0].message(), format!("this is {name}, not an edge list"));
    }
    for text in ["graph theory\ntheory proof\n", "<a> <b>\n", "creator fan\n", "a b {}\n", "graph b {}\n"] {
        assert_eq!(read(text.as_bytes(), "").1, [], "{text}");
    }
    // Three weighted edges are square, but no matrix.
    let (group, found) = read(b"1 2 1\n2 3 1\n3 1 1\n", "");
    assert!(group.is_none() && found.len() == 1 && found[0].message().starts_with("columns 1 and 2 were taken"));
}

#[test]
fn repeats_and_self_loops_are_dropped_among_edges_of_both_types() {
    let edges =
        "source,target,type\na,b,undirected\nb,a,Mutual\na,b,directed\nb,c,directed\nc,b,directed\nc,c,directed\n";
    let (group, found) = read(edges.as_bytes(), "");
    let friends: Vec<_> = group.unwrap().people().map(|person| person.friends().len()).collect();
    assert_eq!((friends, found), (vec![1, 2, 1], vec![]));
}

#[test]
fn a_hashtag_can_start_a_message() {
    let (group, _) = read(b"source,target\n#vote,bob\n", "#vote 1 2 a b c\n#other 1 2 a b c\n#vote is a tag of ours\n");
    assert_eq!(Spread::new(&group.unwrap()).summaries().iter().map(|summary| summary.reached).collect::<Vec<_>>(), [2]);
}

#[test]
fn what_follows_long_comments_or_many_rows_is_read_alike() {
    let (comments, rows) = ("% note\n".repeat(50_000), "a,b\n".repeat(100_000));
    let ending_in =
        |last| read(format!("% sym\n{comments}from,to\n{rows}from,to\n#c,b\n{last}\n").as_bytes(), "b 0 0 x y z\n");
    assert_eq!(Spread::new(&ending_in("b,c").0.unwrap()).summaries()[0].reached, 4);
    let (_, found) = ending_in("b,c,d");
    assert_eq!((found[0].code(), found[0].spot().line()), (Code::AdjacencyList, 150_005));
}

#[test]
fn the_nearest_label_is_found_among_many() {
    let edges: String = (0..3000).map(|person| format!("member-{person}@example.org hub\n")).collect();
    let (_, found) = read(edges.as_bytes(), "Member-2917@exmple.org 1 2 a b c\n");
    assert_eq!(found[0].help(), Some("the nearest label is `member-2917@example.org`"));
}

/// Many people are explained by searches from the originators, and a few by searches from themselves.
#[test]
fn chains_are_shortest_from_either_end_and_agree_with_the_spread() {
    for_all(20, &graphs(), |friends| {
        let (mut edges, mut messages) = (String::new(), String::new());
        (0..friends.len()).for_each(|person| writeln!(edges, "{person} {person}").unwrap());
        for (person, list) in friends.iter().enumerate() {
            list.iter().for_each(|friend| writeln!(edges, "{person} {friend}").unwrap());
            writeln!(messages, "{person} 1 2 a b c").unwrap();
        }
        let group = read(edges.as_bytes(), &messages).0.unwrap();
        let distances: Vec<_> = (0..friends.len()).map(|origin| plain_search(&friends, origin)).collect();
        let followed: Vec<Vec<_>> = group.messages().map(|message| message.follow().collect()).collect();
        let spread = Spread::new(&group);
        for explainer in [1, 1000].map(|people| Explainer::new(&group, people)) {
            for (at, (person, (_, acquired))) in group.people().zip(spread.people()).enumerate() {
                let explanation = explainer.explain(person).unwrap();
                for (origin, (reason, acquired)) in explanation.reasons().zip(acquired).enumerate() {
                    let chain = reason.chain;
                    assert_eq!(chain.len().checked_sub(1), distances[origin][at]);
                    assert!(chain.is_empty() || (chain[0], chain[chain.len() - 1]) == (reason.message.origin, person));
                    assert!(chain.windows(2).all(|pair| pair[0].friends().any(|friend| friend == pair[1])));
                    assert_eq!([(person, reason.acquired), followed[origin][at]], [(person, acquired); 2]);
                }
            }
            assert!(explainer.explain(group.clone().people().next().unwrap()).is_none());
        }
    });
}

/// A bit for each person and message would be 400 MB here.
#[test]
#[cfg(target_os = "linux")]
fn only_what_is_asked_for_is_worked_out() {
    let edges: String = (0..40_000).map(|pair| format!("{} {}\n", 2 * pair, 2 * pair + 1)).collect();
    let messages: String = (0..40_000).map(|pair| format!("{} 1 2 a b c\n", 2 * pair)).collect();
    let folder = Folder::with(&[("e", &edges), ("m", &messages)]);
    for (options, last) in [
        ("--summary", "group 1, message 40000 from 79998: reached 2, mails 1; a 79999, b 1, c 0\n"),
        ("--explain 79998", "    T = 1, and 1 <= T < 2: b\n"),
        ("--format dot", "}\n"),
    ] {
        let ran = folder.shell(&format!("ulimit -v 262144; tallygram spam --graph e m --threads 1 {options}"));
        assert!(ran.status == 0 && ran.out.ends_with(last), "{options}: {}", ran.err);
    }
}

#[test]
fn the_examples_of_the_edge_lists_page_hold() {
    crate::support::notes::check("edge-list", |input, options| {
        let mut ran = run(&format!("spam --graph - fixtures/spam/no-messages.txt --format dot {options}"), input);
        let names: Vec<_> =
            ran.out.lines().filter_map(|line| line.split_once("[label=\"")?.1.strip_suffix("\"];")).collect();
        let name = |node: &str| names[node.trim_matches(['p', ' ', ';']).parse::<usize>().unwrap() - 1];
        let edges = ran.out.lines().filter_map(|line| line.split_once(" -> "));
        ran.out = edges.map(|(from, to)| format!("{}>{}", name(from), name(to))).collect::<Vec<_>>().join(", ");
        ran.err = ran.err.replace("warning[no-messages]", "");
        ran.summary()
    });
}

#[test]
fn the_examples_of_the_message_lists_page_hold() {
    crate::support::notes::check_command("message-list", "spam --graph fixtures/spam/pair.csv");
}
