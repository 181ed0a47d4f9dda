//! What the template is filled with.

use askama::Template;
use askama::filters::HtmlSafe;
use tallygram::review::facts::UncountedText;
use tallygram::review::signs::Sign;

use super::plot::Place;
use super::privacy::{self, Mentioned};
use super::repeat::Repeat;
use super::scale::Times;
use super::{race, scatter, sources, traffic};
use crate::cli::review::case::Case;
use crate::cli::review::command::Words;
use crate::cli::review::words::phrase::{self, Answer, theirs_within};
use crate::cli::review::words::table::{Note, Table};
use crate::cli::review::words::{announced, facts, readings, result, rules, signs};

/// A page stays under this many bytes, so that it can be mailed.
const LIMIT: usize = 500_000;
/// How many signs have a picture; how many dots those have in all; and how many one may have.
const PICTURES: usize = 24;
const DOTS: usize = 9000;
const DOTS_EACH: usize = 3000;

#[derive(Template)]
#[template(path = "page.html", config = "src/cli/review/report/askama.toml")]
struct Page<'a> {
    case: &'a Case,
    title: String,
    answers: Vec<Answer>,
    race: Option<race::Chart>,
    sources: Option<Table>,
    pictures: Vec<(&'a Sign, scatter::Chart)>,
    traffic: Option<traffic::Chart>,
    rules: Vec<String>,
    files: Vec<sources::File<'a>>,
    repeat: Repeat,
}

/// The report on `case`, which the command of these `words` repeats.
pub fn render(case: &Case, words: &Words) -> askama::Result<String> {
    let names = case.files.iter().map(|file| &file.name).chain(&case.parts);
    let mentioned = Mentioned::among(names.chain(&case.title).chain(&case.conditions).chain(&words.options), case);
    let times = Times::of(case);
    let found = &case.review.signs.found;
    let dots = DOTS_EACH.min(DOTS / found.len().clamp(1, PICTURES));
    let mut page = Page {
        case,
        title: case
            .title
            .as_ref()
            .map_or_else(|| "Review of a vote".into(), |title| theirs_within(&mentioned.hide(title), 300)),
        answers: announced::answer(case).into_iter().chain([readings::answer(case), signs::answer(case)]).collect(),
        race: times.as_ref().and_then(|times| race::chart(case, times)),
        sources: sources::fates(case, &mentioned),
        pictures: found
            .iter()
            .take(PICTURES)
            .map(|sign| (sign, scatter::chart(case, sign, times.as_ref(), dots)))
            .collect(),
        traffic: times.as_ref().map(|times| traffic::chart(case, times)),
        rules: rules::sentences(case).iter().map(|rule| mentioned.hide(rule)).collect(),
        files: Vec::new(),
        repeat: Repeat::default(),
    };

    // Only the list of files has no bound of its own. It gets the room that is left.
    let mut shown = case.files.len();
    loop {
        page.files = sources::files(case, &mentioned, shown);
        page.repeat = Repeat::new(words, &mentioned, shown);
        let html = page.render()?;
        if html.len() < LIMIT || shown == 0 {
            return Ok(html);
        }
        shown = shown * 9 / 10;
    }
}

/// A phrase whose users' texts each have their own direction.
#[derive(Template)]
#[template(
    ext = "html",
    source = "{% for (ours, theirs) in phrase::pieces(self.0) %}{{ ours }}\
              {% if !theirs.is_empty() %}<bdi>{{ theirs }}</bdi>{% endif %}{% endfor %}"
)]
struct Said<'a>(&'a str);

impl HtmlSafe for Said<'_> {}

fn said(phrase: &str) -> Said<'_> {
    Said(phrase)
}

/// SVG has no `bdi`, so there the marks around a user's text stay, unless it has no need of them.
fn lettered(phrase: &str) -> String {
    Some(phrase::unmarked(phrase)).filter(|plain| plain.is_ascii()).unwrap_or_else(|| phrase.into())
}

/// Many choices get a line each, with the bar beside the name.
fn result_class(table: &Table) -> &'static str {
    if table.rows.len() > 12 { "result long" } else { "result" }
}

fn has_marks(table: &Table) -> bool {
    table.rows.iter().any(|row| row.bar.as_ref().is_some_and(|bar| bar.mark.is_some()))
}
