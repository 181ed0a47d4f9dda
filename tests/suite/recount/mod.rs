//! Real polls: exports, rules and the audit.

mod audit;
mod defaults;
mod doubts;
mod exports;
mod hidden_truth;
mod model;
mod rules;
mod showing;
mod shows;
