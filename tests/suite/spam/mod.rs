//! Chain mail.

mod ast;
mod contest;
mod kattis;
mod network;
