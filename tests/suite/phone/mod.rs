//! Phone numbers, and `check`.

mod check;
mod grammar;
mod mistakes;
mod plans;
mod real;
mod rules;
