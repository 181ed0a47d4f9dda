//! Inputs and tables of every kind.

mod formats;
mod layer;
mod packages;
mod pattern;
mod saved;
mod workbooks;
