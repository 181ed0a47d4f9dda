//! The one test binary: its folders mirror those of the source.

#![allow(clippy::format_collect, clippy::needless_for_each, reason = "inputs are built for brevity")]

mod cli;
mod contests;
mod docs;
mod phone;
mod poll;
mod recount;
mod review;
mod spam;
mod support;
mod table;
