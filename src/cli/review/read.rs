//! From a poll that is ready to be read to its case.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jiff::tz::TimeZone;
use tallygram::diagnostic::{Diagnostic, Findings};
use tallygram::poll::{LayoutSettings, Ledger, Part};
use tallygram::review::Review;
use tallygram::review::announced::Claim;
use tallygram::{Digest, Error};

use super::case::{Case, File, Role};
use super::paths::Names;
use super::words::clock::Clock;
use super::words::phrase::{listed, theirs_within};
use crate::cli::console::Console;
use crate::cli::inputs::is_stdin;
use crate::cli::poll::resolve::Resolved;

pub fn case(resolved: Resolved, claim: Option<Claim>, names: &Names, console: &mut Console) -> Result<Case, Error> {
    let Resolved { settings, rules, run, files: sources, inputs, rules_file, barred_list, .. } = resolved;
    let mut findings = Findings::default();
    let ledger = Ledger::read(inputs, &rules, run, &mut findings);
    console.conclude(Ok(()), &findings)?;
    let ledger = ledger?;

    let file = |path: &Path, digest: &Digest, role| {
        let path = if is_stdin(path) { Path::new("<stdin>") } else { path };
        File { path: names.given(path), name: names.short(path), size: digest.size(), sha256: digest.to_string(), role }
    };
    let inputs = sources.iter().zip(ledger.inputs());
    let mut files: Vec<_> =
        inputs.map(|((path, _), read)| file(path, &read.digest, Role::Input(read.messages))).collect();
    files.extend(rules_file.map(|(path, digest)| file(&path, &digest, Role::Rules)));
    files.extend(barred_list.map(|(path, digest)| file(&path, &digest, Role::Barred)));
    let part = |part: &Part| {
        let within = part.name().strip_prefix(&*ledger.inputs()[part.input()].name).unwrap_or_default();
        format!("{}{within}", files[part.input()].name)
    };

    let mut warnings = Vec::new();
    for code in findings.iter().map(Diagnostic::code) {
        if !warnings.contains(&code) {
            warnings.push(code);
        }
    }
    let review = Review::of(&ledger, &rules, claim);
    let zone = settings.layout.time_zone.map_or(TimeZone::UTC, TimeZone::from);
    Ok(Case {
        clock: Clock::new(zone, &review.facts.minutes),
        parts: ledger.parts().iter().map(part).collect(),
        conditions: conditions(&sources, &files),
        title: settings.title,
        review,
        ledger,
        rules,
        files,
        warnings,
    })
}

/// A sentence for each filter, with the files that it applies to.
fn conditions(sources: &[(PathBuf, LayoutSettings)], files: &[File]) -> Vec<String> {
    let mut filtered = BTreeMap::<_, Vec<_>>::new();
    for ((_, layout), file) in sources.iter().zip(files) {
        for filter in layout.filters.iter().flatten() {
            let values = listed(filter.values().iter().map(|value| format!("“{}”", theirs_within(value, 60))), "or");
            let condition = format!("“{}” is {values}", theirs_within(filter.column(), 60));
            filtered.entry(condition).or_default().push(theirs_within(&file.name, 200));
        }
    }
    let sentence = |(condition, names): (_, Vec<_>)| {
        let place = if names.len() == sources.len() { "every file".into() } else { listed(names, "and") };
        format!("In {place}, a row counts only if its {condition}.")
    };
    filtered.into_iter().map(sentence).collect()
}
