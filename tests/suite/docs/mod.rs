//! The manual, the grammar notes and the fixtures are true.

mod fixtures;
mod manual;
mod notes;
