//! Real networks, and the explanations of a result.

use std::fmt::Write;

use serde_json::{Value, json};

use crate::spam::{graphs, plain_search};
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
    let dot = folder.shell("tallygram spam --graph e m --format dot").out;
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
        "--summary --format dot",
        "--explain A --format csv",
        "--message 1",
        "--format dot --message 2",
        "--graph -",
    ] {
        expect(&format!("spam {options}"), &[("1 0 1 0 0 a b c 0 A 0", "usage")]);
    }
}
