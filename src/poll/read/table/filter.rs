//! Which rows of a table may count.

use super::fault;
use super::roles::Roles;
use crate::diagnostic::Diagnostic;
use crate::poll::layout::Filter;
use crate::poll::vote::fold;
use crate::records::Column;

/// A row counts only if a column has one of these folded values; or only if it has none.
#[derive(Debug)]
pub(super) struct Test {
    pub column: usize,
    values: Vec<String>,
    wanted: bool,
}

impl Test {
    pub fn passes(&self, cell: &[u8]) -> bool {
        self.values.contains(&fold(&String::from_utf8_lossy(cell))) == self.wanted
    }
}

/// The user's filters, and the product's own.
pub(super) fn tests(filters: &[Filter], roles: &Roles<'_>) -> Result<Vec<Test>, Diagnostic> {
    let mut tests = Vec::<Test>::new();
    for filter in filters {
        let Ok(wanted) = filter.column().parse::<Column>();
        let fitting = wanted.among(&roles.names);
        let [column] = fitting[..] else { return Err(fault::filter(&wanted, &fitting, &roles.shown, &roles.spot)) };
        let values = filter.values().iter().map(|value| fold(value));
        match tests.iter_mut().find(|test| test.column == column) {
            Some(test) => test.values.extend(values),
            None => tests.push(Test { column, values: values.collect(), wanted: true }),
        }
    }
    for (name, values) in
        roles.export.into_iter().flat_map(|export| export.traits("drop")).filter_map(|one| one.split_once('='))
    {
        // What the user says of a column goes before.
        let mut free = Column::Named(name.into()).among(&roles.names);
        free.retain(|&column| tests.iter().all(|test| test.column != column));
        tests.extend(free.into_iter().map(|column| Test {
            column,
            values: values.split(',').map(String::from).collect(),
            wanted: false,
        }));
    }
    Ok(tests)
}
