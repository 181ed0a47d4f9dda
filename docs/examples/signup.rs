//! A sign-up form.

fn main() {}
