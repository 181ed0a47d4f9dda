//! The review in words and tables, which the text and the report share.

pub mod announced;
pub mod clock;
pub mod facts;
pub mod phrase;
pub mod readings;
pub mod result;
pub mod rules;
pub mod signs;
pub mod table;
