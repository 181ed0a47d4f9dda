//! The program as a whole.

mod inspect;
mod large;
mod robustness;
mod streams;
