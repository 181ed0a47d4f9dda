//! What the program knows of a poll beyond its rules and its ledger: the title, the files and the `where` settings.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::app::input::Digest;
use crate::app::recount::{LayoutSettings, Ledger, Plan};
use crate::cli::inputs::is_stdin;

pub struct Setup {
    pub title: Option<String>,
    /// The inputs in the order of the ledger, and then the other files.
    pub files: Vec<File>,
    pub conditions: Vec<Condition>,
}

pub struct File {
    /// Its path as the command or the rules file gives it.
    pub path: String,
    /// The path by which it was opened.
    pub location: PathBuf,
    pub digest: Digest,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Input,
    Rules,
    Barred,
    Roll,
}

/// A `where` setting: the values that a column must have in some of the inputs.
pub struct Condition {
    pub column: String,
    pub values: Vec<String>,
    pub inputs: BTreeSet<usize>,
}

impl Setup {
    pub fn new(plan: &Plan, ledger: &Ledger) -> Self {
        let folder = rules_folder(plan);
        let name = |path: &Path| {
            if is_stdin(path) {
                "<stdin>".into()
            } else {
                path.strip_prefix(folder).unwrap_or(path).display().to_string()
            }
        };
        let mut files = Vec::new();
        for ((path, _), input) in plan.files.iter().zip(ledger.inputs()) {
            files.push(File { path: name(path), location: path.clone(), digest: input.digest, role: Role::Input });
        }
        let Plan { settings, barred_list, roll, .. } = plan;
        for (file, role) in [(&settings.file, Role::Rules), (barred_list, Role::Barred), (roll, Role::Roll)] {
            if let Some((path, digest)) = file {
                files.push(File { path: name(path), location: path.clone(), digest: *digest, role });
            }
        }
        Self { title: plan.settings.title.clone(), files, conditions: conditions(&plan.files) }
    }
}

/// The folder that stands before every path in the rules file, and so is left out of the files' names. It is empty if
/// two files would then have one name.
fn rules_folder(plan: &Plan) -> &Path {
    let folder = plan.settings.file.as_ref().and_then(|(path, _)| path.parent()).unwrap_or(Path::new(""));
    let paths: BTreeSet<_> = plan.paths().into_iter().collect();
    let names: BTreeSet<_> = paths.iter().map(|path| path.strip_prefix(folder).unwrap_or(path)).collect();
    if names.len() == paths.len() { folder } else { Path::new("") }
}

/// One condition for each column and set of values. Filters on one column of one input add to its values.
fn conditions(layouts: &[(PathBuf, LayoutSettings)]) -> Vec<Condition> {
    let mut conditions = BTreeMap::new();
    for (input, (_, layout)) in layouts.iter().enumerate() {
        let mut columns = BTreeMap::new();
        for filter in layout.filters.iter().flatten() {
            let (_, values) = columns.entry(filter.column.to_lowercase()).or_insert((filter, Vec::new()));
            values.extend_from_slice(&filter.values);
        }
        for (column, (filter, values)) in columns {
            let condition = conditions.entry((column, values.clone())).or_insert_with(|| Condition {
                column: filter.column.clone(),
                values,
                inputs: BTreeSet::new(),
            });
            condition.inputs.insert(input);
        }
    }
    conditions.into_values().collect()
}
