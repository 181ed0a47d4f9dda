//! Writing a report, and reading it back.

use std::fs;

use super::votes::Vote;
use super::{Folder, project};

pub fn report(folder: &Folder, arguments: &str) -> String {
    let ran = folder.shell(&format!("tallygram review {arguments} --report out.html"));
    assert!([0, 3].contains(&ran.status), "{ran:?}");
    fs::read_to_string(folder.path().join("out.html")).unwrap()
}

pub fn of(vote: &Vote, flags: &str) -> String {
    report(&Folder::with(&[("vote.csv", &vote.csv())]), &format!("vote.csv {flags}"))
}

pub fn show() -> String {
    format!("--rules {}", project("fixtures/show/rules.toml").display())
}

/// The words of a page, without its tags.
pub fn text_of(page: &str) -> String {
    let body = page.split("<body>").last().unwrap();
    body.split('<')
        .map(|piece| piece.split_once('>').map_or(piece, |(_, text)| text))
        .collect::<String>()
        .replace('\u{A0}', " ")
}

/// The command at the foot of a page.
pub fn command(page: &str) -> String {
    let command = page.split("<pre>").nth(1).unwrap().split("</pre>").next().unwrap();
    let entities = [("<bdi>", ""), ("</bdi>", ""), ("&#39;", "'"), ("&#34;", "\""), ("&#62;", ">"), ("&#38;", "&")];
    entities.iter().fold(command.into(), |command: String, (entity, text)| command.replace(entity, text))
}
