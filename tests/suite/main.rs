//! The one test binary: a file for each topic.

#![allow(clippy::format_collect, clippy::needless_for_each, reason = "inputs are built for brevity")]

mod audit;
mod check;
mod cli;
mod docs;
mod ebnf;
mod fixtures;
mod formats;
mod inspect;
mod invariants;
mod large;
mod network;
mod notes;
mod packages;
mod pattern;
mod phone;
mod phone_grammar;
mod phone_plans;
mod poll;
mod poll_grammar;
mod report;
mod review;
mod review_announced;
mod review_race;
mod review_signs;
mod review_votes;
mod robustness;
mod rules;
mod rules_model;
mod saved;
mod spam;
mod spam_ast;
mod support;
mod table;
mod table_layer;
mod workbooks;
mod writers;
