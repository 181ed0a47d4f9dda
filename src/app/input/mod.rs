//! From bytes as people save them to blocks of whole UTF-8 lines.
//!
//! gzip, byte-order marks, encodings, line ends, a final Ctrl-Z and the length limit are dealt with
//! here and nowhere else, so every grammar sees lines that end in LF.

mod block;
mod content;
mod digest;
mod file;
mod reader;
mod source;
mod stream;

pub(crate) use block::Block;
pub(crate) use content::{Content, Package};
pub use digest::Digest;
pub(crate) use digest::Hasher;
pub(crate) use file::UnchangedFile;
pub(crate) use reader::{LIMIT, Reader, Unit};
pub use source::Source;
pub(crate) use stream::{Stream, Unpacked, read_failure};
