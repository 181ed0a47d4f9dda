//! An input that has not been read yet.

use std::fmt;
use std::io::Read;
use std::sync::Arc;

use encoding_rs::Encoding;

use crate::Error;
use crate::diagnostic::{escape, quote};

/// Bytes to read, and the name by which diagnostics call them.
pub struct Source<'a> {
    pub(super) name: Arc<str>,
    pub(super) bytes: Box<dyn Read + Send + 'a>,
    pub(super) encoding: Option<&'static Encoding>,
}

impl<'a> Source<'a> {
    /// A source in UTF-8, or UTF-16 with a byte-order mark, perhaps gzipped. It needs no buffer.
    pub fn new(name: &str, bytes: impl Read + Send + 'a) -> Self {
        Self { name: escape(name.as_bytes()).into(), bytes: Box::new(bytes), encoding: None }
    }

    /// The same source in a named encoding, such as `windows-1256`. A byte-order mark overrides it.
    ///
    /// # Errors
    ///
    /// [`Error::Usage`] if the WHATWG Encoding Standard has no such label.
    pub fn with_encoding(self, label: &str) -> Result<Self, Error> {
        let encoding = Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            Error::Usage(format!("{} is not an encoding; try windows-1256, latin1 or utf-16le", quote(label)))
        })?;
        Ok(Self { encoding: Some(encoding), ..self })
    }
}

impl fmt::Debug for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("name", &self.name).finish_non_exhaustive()
    }
}
