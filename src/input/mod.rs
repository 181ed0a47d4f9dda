//! From bytes as people save them to blocks of whole UTF-8 lines.
//!
//! gzip, byte-order marks, encodings, line ends, a final Ctrl-Z and the length limit are dealt with
//! here and nowhere else, so every grammar sees lines that end in LF.

mod block;
mod decode;
mod reader;
mod source;

pub(crate) use block::Block;
pub(crate) use reader::{LIMIT, Reader, Unit};
pub use source::Source;
