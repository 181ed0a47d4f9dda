//! The audit file, which appears whole or not at all, and only its owner can read.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use same_file::Handle;
use tempfile::NamedTempFile;

use super::inputs::{is_stdin, shown};
use super::report::csv;
use crate::poll::Record;

/// Rows go to a file without a name, which vanishes however the process ends.
pub struct Audit {
    path: PathBuf,
    rows: BufWriter<File>,
}

impl Audit {
    pub fn create(path: &Path, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        if is_stdin(path) {
            bail!("--audit needs a file, not standard output");
        }
        // An existing link is followed, not replaced.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        if let Ok(metadata) = fs::metadata(&target) {
            if !metadata.is_file() {
                bail!("the audit file {} exists and is not a regular file", shown(path));
            }
            let audit = Handle::from_path(&target).with_context(|| cannot_write(path))?;
            // Opening a pipe to compare it could block, or take its data.
            let regular = inputs.iter().filter(|input| input.is_file()).map(Handle::from_path);
            if regular.chain([Handle::stdin(), Handle::stdout()]).flatten().any(|other| other == audit) {
                bail!("the audit file {} is also an input or the output; choose another name", shown(path));
            }
        }
        let rows = tempfile::tempfile_in(folder(&target)).and_then(|file| {
            #[cfg(unix)]
            file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600))?;
            let mut rows = BufWriter::with_capacity(1 << 16, file);
            writeln!(rows, "{}", csv::AUDIT).map(|()| rows)
        });
        Ok(Self { rows: rows.with_context(|| cannot_write(path))?, path: target })
    }

    pub fn write(&mut self, poll: u64, record: &Record<'_>) -> anyhow::Result<()> {
        csv::record(&mut self.rows, poll, record).with_context(|| cannot_write(&self.path))
    }

    /// Gives the finished file its name, in one step.
    pub fn commit(self) -> anyhow::Result<()> {
        let named = self.rows.into_inner().map_err(io::Error::from).and_then(|mut file| {
            file.sync_all()?;
            let staged = link(&file, folder(&self.path)).or_else(|_| {
                let mut copy = NamedTempFile::new_in(folder(&self.path))?;
                file.rewind()?;
                io::copy(&mut file, &mut copy)?;
                copy.as_file().sync_all().map(|()| copy.into_temp_path())
            })?;
            Ok(staged.persist(&self.path)?)
        });
        named.with_context(|| cannot_write(&self.path))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write the audit file {}", shown(path))
}

fn folder(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Names `file` without copying it, so that not even a temporary file is ever half written.
#[cfg(target_os = "linux")]
fn link(file: &File, folder: &Path) -> io::Result<tempfile::TempPath> {
    use rustix::fs::{AtFlags, CWD, linkat};
    let open = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(file));
    let linked =
        tempfile::Builder::new().make_in(folder, |path| Ok(linkat(CWD, &open, CWD, path, AtFlags::SYMLINK_FOLLOW)?));
    linked.map(NamedTempFile::into_temp_path)
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<tempfile::TempPath> {
    Err(io::ErrorKind::Unsupported.into())
}
