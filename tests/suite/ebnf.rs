//! Holds the EBNF in `grammar-notes/` against the parsers.
