//! The files that a command reads, which it must not write over.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Result, bail};

/// Input files, known under any name or link.
pub struct Originals(HashSet<Identity>);

impl Originals {
    /// Paths that lead to no file are left out.
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Self {
        Self(paths.into_iter().filter_map(identity).collect())
    }

    /// Fails if `output` is one of them. No output holds all that its input did.
    pub fn protect(&self, output: &Path) -> Result<()> {
        if identity(output).is_some_and(|file| self.0.contains(&file)) {
            bail!(
                "{}: this is also the input, and writing over it would lose what the output leaves out; \
                choose another name",
                output.display()
            );
        }
        Ok(())
    }
}

/// What every name of one file has in common.
#[cfg(unix)]
#[derive(PartialEq, Eq, Hash)]
struct Identity {
    device: u64,
    inode: u64,
}

#[cfg(unix)]
fn identity(path: &Path) -> Option<Identity> {
    use std::os::unix::fs::MetadataExt;

    let metadata = path.metadata().ok()?;
    if !metadata.is_file() {
        return None;
    }
    Some(Identity { device: metadata.dev(), inode: metadata.ino() })
}

#[cfg(not(unix))]
type Identity = std::path::PathBuf;

#[cfg(not(unix))]
fn identity(path: &Path) -> Option<Identity> {
    path.canonicalize().ok()
}
