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

/// The part of a page that has this `id`.
pub fn section<'a>(page: &'a str, id: &str) -> &'a str {
    let (_, rest) = page.split_once(&format!(" id=\"{id}\">")).unwrap_or_default();
    rest.split(" id=\"").next().unwrap()
}

/// The cells of each row in the body of a section's first table, without their notes.
pub fn rows(page: &str, id: &str) -> Vec<Vec<String>> {
    let (_, body) = section(page, id).split_once("<tbody>").unwrap_or_default();
    let cell = |cell: &str| text_of(&format!("<{}", cell.split(" <small").next().unwrap())).trim().to_owned();
    let rows = body.split("</tbody>").next().unwrap().split("<tr").skip(1);
    rows.map(|row| row.split("<t").skip(1).map(cell).collect()).collect()
}

/// The command at the foot of a page.
pub fn command(page: &str) -> String {
    let command = text_of(page.split("<pre>").nth(1).unwrap().split("</pre>").next().unwrap());
    let entities = [("&#39;", "'"), ("&#34;", "\""), ("&#62;", ">"), ("&#38;", "&")];
    entities.iter().fold(command, |command, (entity, text)| command.replace(entity, text))
}

/// The SHA-256 fingerprints on a page.
pub fn fingerprints(page: &str) -> Vec<&str> {
    page.split("<code>").filter_map(|rest| rest.split('<').next().filter(|code| code.len() == 64)).collect()
}

pub fn without_fingerprints(page: &str) -> String {
    fingerprints(page).into_iter().fold(page.into(), |page, fingerprint| page.replace(fingerprint, ""))
}
