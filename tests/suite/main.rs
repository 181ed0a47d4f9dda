//! The one test binary: a file for each topic.

mod audit;
mod cli;
mod docs;
mod fixtures;
mod invariants;
mod large;
mod network;
mod notes;
mod phone;
mod poll;
mod robustness;
mod saved;
mod spam;
mod support;
mod table;
