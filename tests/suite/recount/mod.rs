//! Real polls: exports, rules and the audit.

mod audit;
mod exports;
mod model;
mod rules;
mod shows;
