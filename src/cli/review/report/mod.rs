//! The report: one page with inline style and SVG, no script, and no phone number. Its template escapes all that it
//! is given.

#![expect(clippy::cast_precision_loss, reason = "a place in a chart needs three digits")]

mod page;
mod plot;
mod privacy;
mod race;
mod repeat;
mod scale;
mod scatter;
mod sources;
mod traffic;

pub use page::render;

use crate::cli::output;

pub const FILE: output::Kind = output::Kind {
    noun: "report",
    signature: b"<!DOCTYPE html>\n<!-- A report by tallygram review -->",
    private: false,
};
