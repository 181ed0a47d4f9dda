//! An inspection as a rules file, with comments that say what was understood and what was guessed.

use std::path::{Path, PathBuf};

use toml_edit::{Array, ArrayOfTables, DocumentMut, Table, Value};

use super::files::NotOpened;
use crate::app::inspect::{ColumnDraft, Inspection, LayoutDraft, Omission, SourceDraft, TableKind, UnusedColumn};
use crate::app::recount::store::Summary;
use crate::app::recount::{Matching, SenderKind};
use crate::app::table::Column;
use crate::cli::inputs::shown;
use crate::cli::redact::redact;
use crate::diagnostic::{Code, Diagnostic, Severity, escape, pluralize, quote, steers_terminal};

/// The options that the draft gives to each source that they fit, and not at its top.
const SOURCE_OPTIONS: [&str; 5] = ["pattern", "sheet", "phone-column", "content-column", "sender-kind"];

const GUESS: &str = " # a guess";
/// What stands before a line without which a count stops.
const FILL_IN: &str = "FILL IN:";
const WIDTH: usize = 110;
const MAX_TEXTS_SHOWN: usize = 12;
const MAX_COLUMNS_SHOWN: usize = 40;

pub(crate) struct Draft<'a> {
    pub inspection: &'a Inspection,
    /// The path of each input.
    pub files: &'a [PathBuf],
    pub not_opened: &'a [(PathBuf, NotOpened)],
    /// The options that were given, each with its values.
    pub options: &'a [(String, Vec<String>)],
}

impl Draft<'_> {
    pub fn to_toml(&self) -> String {
        let mut document = DocumentMut::new();
        self.write_top(&mut document);
        let mut sources = ArrayOfTables::new();
        for source in &self.inspection.sources {
            let mut table = self.source_table(&source.inputs, Some(&source.layout));
            let rules = if sources.is_empty() { self.rules_to_fill_in() } else { String::new() };
            table.decor_mut().set_prefix(format!("{rules}\n{}", comment(self.describe(source))));
            sources.push(table);
        }
        document.insert("source", sources.into());
        document.set_trailing(self.omissions());
        // TOML escapes only ASCII's control characters, and others could steer a terminal too.
        let spelled =
            |c: char| if !c.is_ascii() && steers_terminal(c) { format!("\\u{:04X}", u32::from(c)) } else { c.into() };
        document.to_string().chars().map(spelled).collect()
    }

    /// How many files are left out, in whole or in part, although they may hold messages.
    pub fn files_to_check(&self) -> u64 {
        let is_undecided = |omission: &Omission| match omission {
            Omission::List => false,
            Omission::Refused(fault, _) => ![Code::EmptyInput, Code::AuditAsInput].contains(&fault.code()),
            _ => true,
        };
        let omitted = self.inspection.omitted.iter().filter(|(_, omission)| is_undecided(omission));
        let not_opened =
            self.not_opened.iter().filter(|(_, why)| !matches!(why, NotOpened::Hidden | NotOpened::NamedTwice));
        let passes_over = |source: &&SourceDraft| source.findings.iter().any(|found| found.code() == Code::PassedOver);
        (omitted.count() + not_opened.count() + self.inspection.sources.iter().filter(passes_over).count()) as u64
    }

    fn option(&self, key: &str) -> Option<Value> {
        let (_, values) = self.options.iter().find(|(given, _)| given == key)?;
        Some(if ["loose", "strict"].contains(&key) { true.into() } else { one_or_list(values.iter().map(Value::from)) })
    }

    fn copy_option(&self, key: &str, table: &mut Table) {
        if let Some(value) = self.option(key) {
            set(table, key, value, "");
        }
    }

    fn write_top(&self, top: &mut Table) {
        set(top, "version", 1, "");
        if let Some(mut key) = top.key_mut("version") {
            let heading =
                "A draft by `tallygram inspect`. Check each guess, fill in the rules, and count with `poll --rules`.";
            key.leaf_decor_mut().set_prefix(comment([heading.to_owned()]));
        }
        for (key, _) in self.options.iter().filter(|(key, _)| !SOURCE_OPTIONS.contains(&&**key)) {
            self.copy_option(key, top);
        }
        let Inspection { country, choices, sources, .. } = self.inspection;
        if let Some(country) = country {
            let why = " # a guess: most numbers that seem to have a calling code have this one";
            set(top, "country", country.to_string(), why);
        }
        if let Some(choices) = choices {
            set(top, "choices", Array::from_iter(&choices.labels), " # a guess from the commonest texts");
            if let Some(keyword) = &choices.keyword {
                set(top, "keyword", keyword, GUESS);
            }
            if choices.wider_matching == Some(Matching::Tidy) {
                set(top, "match", "tidy", GUESS);
            }
        }
        if let count @ 1.. = sources.iter().map(|source| source.summary.invalid_senders).sum() {
            let why = format!(" # your decision: without it, a count stops at {}", pluralize(count, "invalid sender"));
            set(top, "skip-invalid", true, &why);
        }
    }

    fn rules_to_fill_in(&self) -> String {
        let Inspection { choices, sources, .. } = self.inspection;
        let mut lines = vec!["The show's rules, which the files cannot tell:".to_owned()];
        let mut suggest = |key: &str, example: &str, remark: &str| {
            if self.option(key).is_none() {
                lines.push(format!("{:<29} # {remark}", format!("{key} = {example}")));
            }
        };
        if sources.iter().flat_map(|source| &source.findings).any(|found| found.code() == Code::AssumedCountry) {
            suggest("country", r#""GB""#, &format!("{FILL_IN} some numbers do not say their country"));
        }
        if choices.as_ref().is_some_and(|choices| choices.wider_matching == Some(Matching::FirstWord)) {
            suggest("match", r#""first-word""#, &format!(r#"{FILL_IN} or "exact"; some texts go on after a choice"#));
        }
        match choices {
            None => suggest("choices", r#"["yes", "no"]"#, &format!("{FILL_IN} no text is common enough to tell")),
            Some(choices) if !choices.others.is_empty() => {
                let others: Vec<_> = choices.others.iter().take(MAX_TEXTS_SHOWN).map(|text| shown_text(text)).collect();
                suggest("alias", r#"{ CHOICE = ["TEXT"] }"#, &format!("no votes without it: {}", others.join(", ")));
            }
            Some(_) => {}
        }
        let has = |zone: fn(&Summary) -> bool| sources.iter().any(|source| zone(&source.summary));
        let is_mixed = has(|summary| summary.zones.known.is_some()) && has(|summary| summary.zones.unknown.is_some());
        let mark = if is_mixed { format!("{FILL_IN} ") } else { String::new() };
        suggest(
            "time-zone",
            r#""Europe/London""#,
            &format!("{mark}the zone of the window, and of times that have none"),
        );
        if sources
            .iter()
            .filter(|source| source.summary.times.is_some())
            .map(|source| source.inputs.len())
            .sum::<usize>()
            > 1
        {
            suggest(
                "merge-overlap",
                "true",
                "or false; a count stops without it if files share messages that have no ids",
            );
        }
        suggest("from", r#""YYYY-MM-DD hh:mm""#, "the first moment of voting");
        suggest("until", r#""YYYY-MM-DD hh:mm""#, "the first moment after it");
        suggest("votes-per-sender", "1", r#"or "all"; the manual also has `cap-per`, `window`, `roll` and `outcome`"#);
        format!("\n{}", comment_out(&lines.join("\n")))
    }

    fn source_table(&self, inputs: &[usize], layout: Option<&LayoutDraft>) -> Table {
        let mut table = Table::new();
        set(&mut table, "files", one_or_list(inputs.iter().map(|&index| path_value(&self.files[index]))), "");
        let Some(layout) = layout else { return table };
        match layout.kind {
            TableKind::PatternedLog => self.copy_option("pattern", &mut table),
            TableKind::Workbook => self.copy_option("sheet", &mut table),
            TableKind::Log if layout.sender_kind.is_phone() => set(&mut table, "loose", true, ""),
            _ => {}
        }
        match layout.sender_kind {
            _ if self.option("sender-kind").is_some() => self.copy_option("sender-kind", &mut table),
            SenderKind::Id => set(&mut table, "sender-kind", "id", GUESS),
            SenderKind::None => set(&mut table, "sender-kind", "none", " # a guess: each row is a voter"),
            SenderKind::Unstated | SenderKind::Phone => {}
        }
        let roles: [(_, &[ColumnDraft]); 5] = [
            (
                if layout.sender_kind == SenderKind::Id { "sender-column" } else { "phone-column" },
                layout.sender.as_slice(),
            ),
            ("content-column", layout.content.as_slice()),
            ("time-column", &layout.time),
            ("direction-column", layout.direction.as_slice()),
            ("id-column", layout.id.as_slice()),
        ];
        for (key, columns) in roles {
            let values: Vec<_> = columns.iter().filter_map(|draft| column_value(&draft.column)).collect();
            if !values.is_empty() {
                let is_guess = columns.iter().any(|draft| draft.is_guess);
                set(&mut table, key, one_or_list(values), if is_guess { GUESS } else { "" });
            }
        }
        table
    }

    fn describe(&self, source: &SourceDraft) -> Vec<String> {
        let SourceDraft { inputs, layout, summary, findings } = source;
        let kind = match layout.kind {
            TableKind::Log => "A log of `phone:content` lines",
            TableKind::PatternedLog => "A log in lines of a pattern",
            TableKind::Csv => "CSV",
            TableKind::Workbook => "A workbook",
            TableKind::Json => "JSON",
            TableKind::Xml => "A phone's backup",
        };
        let files = if inputs.len() > 1 { format!(" in {} files", inputs.len()) } else { String::new() };
        let mut lines =
            vec![format!("{kind}, with {}{files}.", pluralize(summary.messages, "row")), self.describe_times(summary)];
        if summary.has_ambiguous_dates {
            lines.push(
                "Day and month could be swapped, and are shown with the day first. Set `time-format` to dmy or mdy."
                    .into(),
            );
        }
        let texts = summary.texts.commonest().into_iter().filter(|(_, count)| count.is_common());
        let texts =
            texts.take(MAX_TEXTS_SHOWN).map(|(text, count)| format!("{} ({})", shown_text(text), count.messages));
        lines.push(match texts.collect::<Vec<_>>().join(", ") {
            none if none.is_empty() => "No text has five senders, so none is shown.".into(),
            texts => format!("The commonest texts: {texts}."),
        });
        if !layout.unused.is_empty() {
            let unused: Vec<_> = layout.unused.iter().take(MAX_COLUMNS_SHOWN).map(describe_unused).collect();
            lines.push(format!("Not used, with values from the first rows only: {}.", unused.join(", ")));
        }
        // The top of the draft asks for the country and the zone.
        for found in findings.iter().filter(|found| ![Code::AssumedCountry, Code::AssumedUtc].contains(&found.code())) {
            lines.push(match found.severity() {
                Severity::Warning => format!("A count will warn: {}", describe_fault(found)),
                Severity::Error => {
                    let help = redact(found.help().unwrap_or_default());
                    format!("{FILL_IN} a count stops: {} To go on, {help}.", describe_fault(found))
                }
            });
        }
        lines
    }

    fn describe_times(&self, summary: &Summary) -> String {
        let Some(ends) = summary.times else { return "It has no times, so the order of the rows stands.".into() };
        let [first, last] = ends.map(|time| time.strftime("%Y-%m-%d %H:%M:%S"));
        match (summary.zones.known.is_some(), summary.zones.unknown.is_some()) {
            (true, false) if self.option("time-zone").is_some() => {
                format!("Times: {first} to {last} UTC, if any that have no zone are in the `time-zone` at the top.")
            }
            (true, false) => format!("Times: {first} to {last} UTC. They have a zone."),
            (true, true) => format!("Times: {first} to {last}. Some have no zone, and are shown as if in UTC."),
            (false, _) => format!(
                "Times: {first} to {last} as written. They have no zone: if it is not that at the top, set `time-zone` here."
            ),
        }
    }

    fn omissions(&self) -> String {
        let omitted = self.inspection.omitted.iter().map(|(index, omission)| self.omission(*index, omission));
        let not_opened = self.not_opened.iter().map(|(path, why)| {
            let why = match why {
                NotOpened::Hidden => "it is hidden, and was not opened.".into(),
                NotOpened::NotRegular => "it is no regular file.".into(),
                NotOpened::NotUnicode => "its name is not UTF-8, and so cannot stand here. Rename it.".into(),
                NotOpened::NamedTwice => "it is the same file as an earlier one.".into(),
                NotOpened::Unreadable(cause) => format!("it cannot be read: {cause}."),
            };
            left_out(path, &why)
        });
        omitted.chain(not_opened).collect()
    }

    /// The reason, and a source to uncomment if one could be of use.
    fn omission(&self, index: usize, omission: &Omission) -> String {
        let (why, source) = (why_omitted(omission), |layout| self.source_table(&[index], layout));
        let table = match omission {
            Omission::NeedsPattern => {
                let mut table = source(None);
                set(&mut table, "pattern", "{time} from={sender} text={text}", " # an example");
                table
            }
            Omission::Untimed(layout) => source(Some(layout)),
            Omission::Refused(fault, Some(layout)) if may_depend_on_layout(fault) => source(Some(layout)),
            _ => return left_out(&self.files[index], &why),
        };
        left_out(&self.files[index], &why) + &comment_out(&format!("[[source]]\n{table}"))
    }
}

fn why_omitted(omission: &Omission) -> String {
    let why = match omission {
        Omission::NoMessages => {
            "no senders with texts were found in it. If it has some, `tallygram poll` on it alone says more."
        }
        Omission::List => "it is a list of numbers. It may be for `barred` or `roll`, at the top.",
        Omission::Contest => "it seems to be a contest file, which `tallygram poll` counts alone.",
        Omission::DifferentTables => {
            "its sheets or members have different columns. Save or unpack each as a file of its own."
        }
        Omission::NeedsPattern => {
            "it is a log that needs a pattern. Write the form of its lines, with `{}` for what does not matter:"
        }
        Omission::Untimed(_) => {
            "it has no times, and the others do. To count them all in the order given, set `time-column = \"none\"` \
             in each source:"
        }
        Omission::Refused(fault, Some(_)) if may_depend_on_layout(fault) => {
            &format!("{} With this source, `tallygram poll` shows the fault and what to do:", describe_fault(fault))
        }
        Omission::Refused(fault, _) => &describe_fault(fault),
        Omission::Failed(error) => {
            let causes: Vec<_> = anyhow::Chain::new(error).map(ToString::to_string).collect();
            &format!("{}.", redact(&causes.join(": ")))
        }
    };
    why.into()
}

fn may_depend_on_layout(fault: &Diagnostic) -> bool {
    ![Code::AuditAsInput, Code::BrokenGzip, Code::BrokenFile].contains(&fault.code())
}

fn describe_unused(unused: &UnusedColumn) -> String {
    let name = match &unused.column {
        Column::At(position) => format!("column {position}"),
        Column::Named(name) => shown_text(name),
        Column::Detect | Column::Absent => String::new(),
    };
    let values: Vec<_> = unused.common_values.iter().map(|value| shown_text(value)).collect();
    let others = if unused.has_other_values { " and others" } else { "" };
    if values.is_empty() { name } else { format!("{name} ({}{others})", values.join(", ")) }
}

fn left_out(path: &Path, why: &str) -> String {
    format!("\n{}", comment([format!("Left out: {}: {why}", redact(&shown(path)))]))
}

/// Names a diagnostic by its rule and place, since its own message may quote a cell. One about a whole file does not.
fn describe_fault(fault: &Diagnostic) -> String {
    let (code, spot) = (fault.code(), fault.spot());
    match code {
        Code::EmptyInput | Code::BinaryFile | Code::BrokenGzip | Code::PassedOver | Code::MissingPages => {
            format!("{}.", redact(fault.message()))
        }
        _ => format!("{code} at {}:{}, by the rule that {}.", redact(spot.file()), spot.line(), code.rule()),
    }
}

fn shown_text(text: &str) -> String {
    quote(redact(text))
}

/// Comment lines of at most about [`WIDTH`] columns, in which nothing can begin a new line.
fn comment(paragraphs: impl IntoIterator<Item = String>) -> String {
    let mut text = String::new();
    for paragraph in paragraphs {
        let mut line = String::from("#");
        for word in escape(paragraph.as_bytes()).split_inclusive(", ").flat_map(|part| part.split_inclusive(". ")) {
            if line.len() > 1 && line.len() + word.len() > WIDTH {
                text.extend([&line, "\n"]);
                line = "#  ".into();
            }
            line.extend([" ", word.trim_end()]);
        }
        text.extend([&line, "\n"]);
    }
    text
}

fn comment_out(lines: &str) -> String {
    lines.lines().flat_map(|line| ["# ", line, "\n"]).collect()
}

fn set(table: &mut Table, key: &str, value: impl Into<Value>, remark: &str) {
    table.insert(key, value.into().decorated(" ", remark).into());
}

/// One value alone; several as a list, which has a line for each if it is long.
fn one_or_list(values: impl IntoIterator<Item = Value>) -> Value {
    let mut list = Array::from_iter(values);
    if list.len() > 3 {
        list.iter_mut().for_each(|value| value.decor_mut().set_prefix("\n    "));
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
    if list.len() == 1 { list.remove(0) } else { list.into() }
}

fn path_value(path: &Path) -> Value {
    path.to_string_lossy().into_owned().into()
}

fn column_value(column: &Column) -> Option<Value> {
    match column {
        Column::Named(name) => Some(name.into()),
        Column::At(position) => i64::try_from(position.get()).ok().map(Value::from),
        Column::Detect | Column::Absent => None,
    }
}
