//! Why a run ended without its result.

use std::{fmt, io};

use crate::diagnostic::Diagnostic;

/// Why a run ended without its result.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// The input is invalid. The run's [`Findings`](crate::diagnostic::Findings) say where and why.
    Invalid,
    /// An option is invalid, or does not fit the inputs. The text spells options as flags.
    Usage(String),
    /// The input with this name could not be read.
    Read(String, io::Error),
    /// A temporary file could not be written or read back.
    Spool(io::Error),
    /// The caller's function failed to take a result.
    Report(io::Error),
    /// The rules have this fault, which lies in a rules file or a list, or shows against an input.
    Rules(Diagnostic),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid => f.write_str("the input is invalid"),
            Self::Usage(message) => f.write_str(message),
            Self::Rules(fault) => fault.fmt(f),
            Self::Read(name, _) => write!(f, "cannot read {name}"),
            Self::Spool(_) => f.write_str("cannot use a temporary file"),
            Self::Report(_) => f.write_str("cannot write the result"),
        }
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        match self {
            Self::Invalid | Self::Usage(_) | Self::Rules(_) => None,
            Self::Read(_, source) | Self::Spool(source) | Self::Report(source) => Some(source),
        }
    }
}

/// Why a reader stopped: for a fault of its input, or for an error that ends the run.
#[derive(Debug)]
pub(crate) enum ReadError {
    /// A fault after which nothing more of this input can be read reliably.
    Fault(Diagnostic),
    /// The end of the whole run.
    Error(Error),
}

impl From<Diagnostic> for ReadError {
    fn from(fault: Diagnostic) -> Self {
        Self::Fault(fault)
    }
}

impl From<Error> for ReadError {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}
