//! An input that has not been read yet.

use std::io::{self, Read};
use std::sync::Arc;
use std::{fmt, mem};

use encoding_rs::Encoding;

use super::content::Content;
use super::digest::Hasher;
use super::stream::{Bytes, Stream};
use crate::app::error::{Error, ReadError};
use crate::diagnostic::{escape, quote};

/// Bytes to read, and the name by which diagnostics call them.
pub struct Source<'a> {
    pub(crate) name: Arc<str>,
    origin: Origin<'a>,
    pub(crate) encoding: Option<&'static Encoding>,
    pub(crate) hasher: Option<Hasher>,
}

enum Origin<'a> {
    Once(Bytes<'a>),
    Opener(Box<dyn Fn() -> io::Result<Bytes<'a>> + Send + 'a>),
}

impl<'a> Source<'a> {
    /// A source in UTF-8, or UTF-16 with a byte-order mark, perhaps gzipped. It needs no buffer.
    pub fn new(name: &str, bytes: impl Read + Send + 'a) -> Self {
        Self::from_origin(name, Origin::Once(Box::new(bytes)))
    }

    /// A source that is open only while it is read, so that there can be thousands. `open` may be
    /// called twice, and must give the same bytes from their beginning, as a regular file does.
    pub fn opened_by<R: Read + Send + 'a>(name: &str, open: impl Fn() -> io::Result<R> + Send + 'a) -> Self {
        Self::from_origin(name, Origin::Opener(Box::new(move || Ok(Box::new(open()?)))))
    }

    fn from_origin(name: &str, origin: Origin<'a>) -> Self {
        Self { name: escape(name.as_bytes()).into(), origin, encoding: None, hasher: None }
    }

    /// The same source in a named encoding, such as `windows-1256`. A byte-order mark overrides it.
    pub(crate) fn with_encoding(self, label: &str) -> Result<Self, Error> {
        let encoding = Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            Error::Usage(format!("{} is not an encoding; try windows-1256, latin1 or utf-16le", quote(label)))
        })?;
        Ok(Self { encoding: Some(encoding), ..self })
    }

    pub(crate) fn can_reopen(&self) -> bool {
        matches!(self.origin, Origin::Opener(_))
    }

    /// Opens it, which leaves it empty unless it [can reopen](Self::can_reopen).
    pub(crate) fn open(&mut self, strict: bool) -> Result<Content<'a>, ReadError> {
        let bytes = match &mut self.origin {
            Origin::Once(bytes) => mem::replace(bytes, Box::new(io::empty())),
            Origin::Opener(open) => open().map_err(|error| Error::Read(self.name.to_string(), error))?,
        };
        let stream = match &self.hasher {
            Some(hasher) => Stream::new(self.name.clone(), hasher.watch(bytes)),
            None => Stream::new(self.name.clone(), bytes),
        };
        Content::of(stream, self.encoding, strict)
    }
}

impl fmt::Debug for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("name", &self.name).finish_non_exhaustive()
    }
}
