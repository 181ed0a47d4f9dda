//! Whether an export that an API gave in pages has all of them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::column::fold;
use crate::diagnostic::{Code, Diagnostic, Spot};

/// The folded keys by which a page says whether more follow, and those that hold its number.
const NEXT_KEYS: &str = "next nextpage nextpageuri nextpageurl nextpagetoken nexturl nextlink @odata.nextlink nextcursor \
    nexttoken truncated hasmore requeststatus";
const NUMBER_KEYS: [&str; 3] = ["page", "pagenumber", "currentpage"];
/// Those that hold how many rows all pages have together.
const TOTAL_KEYS: [&str; 6] = ["total", "totalcount", "totalresults", "totalitems", "totalrecords", "totalentries"];

pub(super) fn is_next_key(key: &str) -> bool {
    let key = fold(key);
    NEXT_KEYS.split(' ').any(|known| known == key)
}

/// What one page says of itself.
#[derive(Debug)]
pub(super) struct Page {
    /// The key of its rows, which tells one API's pages from another's. A page without one may end any export.
    pub series: Option<String>,
    /// The keys by which it says whether more follow, which also tell APIs apart.
    next_keys: BTreeSet<String>,
    more_follow: bool,
    number: Option<u64>,
    /// How many rows it has, and how many it says that all pages have.
    pub rows: u64,
    total: Option<u64>,
    spot: Spot,
}

impl Page {
    pub fn new(spot: Spot) -> Self {
        Self { series: None, next_keys: BTreeSet::new(), more_follow: false, number: None, rows: 0, total: None, spot }
    }

    /// Takes note of a member that is not among the rows.
    pub fn add(&mut self, key: &str, value: &Value) {
        if NUMBER_KEYS.contains(&&*fold(key)) {
            self.number = value.as_u64().or(self.number);
        }
        if TOTAL_KEYS.contains(&&*fold(key)) {
            self.total = value.as_u64().or(self.total);
        }
        if !is_next_key(key) {
            return;
        }
        self.next_keys.insert(fold(key));
        match value {
            Value::Bool(more) => self.more_follow |= more,
            Value::String(status) if key == "request_status" => self.more_follow |= status == "TRUNCATED",
            Value::String(address) => self.more_follow |= !address.is_empty(),
            number => self.more_follow |= number.as_u64() > Some(0),
        }
    }
}

/// An error for each series of `pages` that is not whole. Each page and error comes with the index of its input.
pub(super) fn missing(pages: &[(Page, usize)]) -> Vec<(Diagnostic, usize)> {
    let mut all_series = BTreeMap::<_, Vec<_>>::new();
    for page in pages {
        all_series.entry(&page.0.series).or_default().push(page);
    }
    let has_empty_end = all_series.contains_key(&None);
    let mut faults = Vec::new();
    for series in all_series.into_values() {
        let numbers: BTreeSet<_> = series.iter().filter_map(|(page, _)| page.number).collect();
        let follows_hole =
            |page: &Page| page.number.is_some_and(|number| number > 1 && !numbers.contains(&(number - 1)));
        // A last page may leave those keys out.
        let ends = series.iter().map(|(page, _)| page).filter(|page| !page.more_follow);
        let has_any_end = has_empty_end || ends.clone().any(|page| page.next_keys.is_empty());
        let ended: BTreeSet<_> = ends.flat_map(|page| &page.next_keys).collect();
        let lacks_end = |page: &Page| !has_any_end && !page.next_keys.iter().any(|key| ended.contains(key));
        let hole = series.iter().find(|(page, _)| follows_hole(page));
        let rows = series.iter().map(|(page, _)| page.rows).sum();
        let short = series.iter().find(|(page, _)| page.total > Some(rows));
        let (message, (page, input)) = match (hole, series.iter().rfind(|(page, _)| lacks_end(page)), short) {
            (Some(page), ..) => ("by the pages' numbers, the one before this is missing", page),
            (_, Some(page), _) => ("every page says that more follow, so the last is missing", page),
            (.., Some(page)) => ("the pages have fewer rows than the total that this one gives", page),
            _ => continue,
        };
        let fault = Code::MissingPages.at(page.spot.clone()).with_message(message);
        faults.push((fault.with_help("fetch the other pages, and name them too"), *input));
    }
    faults
}
