//! An input's size and SHA-256, taken while it is read, so that a pipe has them too.

use std::fmt;
use std::io::{self, Read};
use std::sync::{Arc, Mutex, PoisonError};

use sha2::{Digest as _, Sha256};

/// The size and SHA-256 of some bytes. It prints as `sha256sum` prints the hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest {
    size: u64,
    sha256: [u8; 32],
}

impl Digest {
    /// The digest of `bytes`.
    #[must_use]
    pub fn of(bytes: &[u8]) -> Self {
        Self { size: bytes.len() as u64, sha256: Sha256::digest(bytes).into() }
    }

    pub(crate) fn of_reader(bytes: impl Read) -> io::Result<Self> {
        let hasher = Hasher::default();
        io::copy(&mut hasher.watch(bytes), &mut io::sink())?;
        Ok(hasher.digest())
    }

    /// How many bytes there were.
    #[must_use]
    pub fn size(&self) -> u64 {
        self.size
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sha256.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

/// An unfinished digest, shared between a reader and whoever asks for it afterwards.
#[derive(Clone, Debug, Default)]
pub(crate) struct Hasher(Arc<Mutex<(u64, Sha256)>>);

impl Hasher {
    /// Starts again from nothing, and hashes all that is read through the result.
    pub(super) fn watch<R: Read>(&self, bytes: R) -> impl Read + use<R> {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Default::default();
        Watched(bytes, self.clone())
    }

    pub fn digest(&self) -> Digest {
        let (size, sha256) = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Digest { size, sha256: sha256.finalize().into() }
    }
}

struct Watched<R>(R, Hasher);

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(buffer)?;
        let (size, sha256) = &mut *self.1.0.lock().unwrap_or_else(PoisonError::into_inner);
        *size += count as u64;
        sha256.update(&buffer[..count]);
        Ok(count)
    }
}
