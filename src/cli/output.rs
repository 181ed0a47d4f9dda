//! An audit or a report. It appears whole or not at all, and replaces only an earlier one of its kind.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use same_file::Handle;
use tempfile::NamedTempFile;

use super::inputs::{is_stdin, shown};
use super::interrupt::OnInterrupt;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Kind {
    /// What messages call it, which is also its flag.
    pub noun: &'static str,
    /// The whole first line or lines of every such file, without the last line end.
    pub signature: &'static [u8],
    /// Whether only its owner may read it.
    pub private: bool,
}

/// A file that is being written. Until [`Output::commit`], it is a temporary file beside the one that is wanted.
pub(crate) struct Output {
    path: PathBuf,
    kind: Kind,
    file: NamedTempFile,
    _removal: OnInterrupt,
}

impl Output {
    pub fn create(path: &Path, kind: Kind, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        if is_stdin(path) {
            bail!("--{} needs a file, not standard output", kind.noun);
        }
        // An existing link is followed, not replaced.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if let Some(why) = why_not_replaceable(&target, kind, inputs).with_context(|| cannot_write(path, kind))? {
            bail!("the {} file {} {why}; choose another name", kind.noun, shown(path));
        }
        let folder = target.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(if kind.private { 0o600 } else { 0o666 }));
        let file = builder.prefix(".tallygram-").tempfile_in(folder).with_context(|| cannot_write(path, kind))?;
        let temporary = file.path().to_owned();
        let removal = OnInterrupt::new(move || drop(fs::remove_file(&temporary)));
        // Whoever chose who may read an earlier report meant that for its replacement too.
        if let Some(earlier) = fs::metadata(&target).ok().filter(|_| !kind.private) {
            file.as_file().set_permissions(earlier.permissions()).with_context(|| cannot_write(path, kind))?;
        }
        Ok(Self { path: target, kind, file, _removal: removal })
    }

    pub fn write(&mut self, bytes: &[u8]) -> anyhow::Result<()> {
        self.file.as_file_mut().write_all(bytes).with_context(|| cannot_write(&self.path, self.kind))
    }

    /// Gives the finished file its name, in one step.
    pub fn commit(self) -> anyhow::Result<()> {
        let named = self.file.as_file().sync_all().and_then(|()| Ok(self.file.persist(&self.path)?));
        named.map(drop).with_context(|| cannot_write(&self.path, self.kind))
    }
}

fn why_not_replaceable(path: &Path, kind: Kind, inputs: &[PathBuf]) -> io::Result<Option<String>> {
    let Ok(metadata) = fs::metadata(path) else { return Ok(None) };
    if !metadata.is_file() {
        return Ok(Some("exists and is not a regular file".into()));
    }
    let existing = Handle::from_path(path)?;
    // Opening a pipe to compare it could block, or take its data.
    let regular = inputs.iter().filter(|input| input.is_file()).map(Handle::from_path);
    if regular.chain([Handle::stdin(), Handle::stdout()]).flatten().any(|other| other == existing) {
        return Ok(Some("is also an input or the output".into()));
    }
    let mut start = Vec::new();
    File::open(path)?.take(kind.signature.len() as u64 + 1).read_to_end(&mut start)?;
    // The line must end after the signature, because an audit to which someone has added a column holds their work.
    let is_ours = start.is_empty() || matches!(start.strip_prefix(kind.signature), Some(b"" | b"\n" | b"\r"));
    Ok(if is_ours { None } else { Some(format!("exists and is not an earlier {}", kind.noun)) })
}

fn cannot_write(path: &Path, kind: Kind) -> String {
    format!("cannot write the {} file {}", kind.noun, shown(path))
}
