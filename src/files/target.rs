//! Writes a file whole or not at all.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::Error;
use super::disk::{sync, sync_folder};
use super::wav::write_bounce;
use crate::engine::Bounce;
use crate::formats::wav::{self, SampleFormat, Tags};

/// Where to write.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    /// If it is a link, the file that it leads to is written.
    pub path: &'a Path,
    /// Whether a file that is there may be replaced.
    pub replace: bool,
}

impl Target<'_> {
    /// Makes these bytes the whole file. If that fails, what was there stays as it was.
    pub fn write(self, bytes: &[u8]) -> Result<(), Error> {
        self.write_with(|file| file.write_all(bytes).map_err(Error::Write))
    }

    /// Streams a bounce to a WAV file. `proceed` is told the share done, and can cancel.
    ///
    /// If integer samples would clip, a second, equal `bounce` is written lower by just enough, and
    /// the share starts again from 0. Returns the decibels by which it was lowered, if it was.
    pub fn write_wav(
        self,
        bounce: impl Fn() -> Bounce,
        format: SampleFormat,
        tags: &Tags,
        proceed: impl FnMut(f32) -> bool,
    ) -> Result<Option<f32>, Error> {
        let first = bounce();
        let header = wav::header(first.frames(), first.sample_rate(), format, tags)?;
        self.write_with(|file| {
            file.write_all(&header).map_err(Error::Write)?;
            write_bounce(file, first, bounce, format, proceed)
        })
    }

    /// Fills a temporary file beside the target, which takes its place only once it is whole and on the disk.
    fn write_with<T>(self, fill: impl FnOnce(&mut File) -> Result<T, Error>) -> Result<T, Error> {
        let existing = existing_file(self.path)?;
        if !self.replace && (existing.is_some() || self.path.is_symlink()) {
            return Err(Error::Exists);
        }
        let path = follow_links(self.path).map_err(Error::Write)?;
        let folder = path.parent().ok_or(Error::NotAFile)?;

        let mut partial = create_partial(folder).map_err(Error::Write)?;
        let outcome = fill(partial.as_file_mut())?;
        if let Some(metadata) = existing {
            partial.as_file().set_permissions(metadata.permissions()).map_err(Error::Write)?;
        }
        // Otherwise a power cut could leave the new name on an empty file.
        sync(partial.as_file()).map_err(Error::Write)?;
        self.put_in_place(partial, &path)?;
        sync_folder(folder).map_err(Error::Write)?;
        Ok(outcome)
    }

    fn put_in_place(self, partial: NamedTempFile, path: &Path) -> Result<(), Error> {
        let placed = if self.replace { partial.persist(path) } else { partial.persist_noclobber(path) };
        match placed {
            Ok(_) => Ok(()),
            Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Err(Error::Exists),
            Err(failure) => Err(Error::Write(failure.error)),
        }
    }
}

/// The file at a path, if there is one. Anything else there is an error.
fn existing_file(path: &Path) -> Result<Option<Metadata>, Error> {
    match fs::metadata(path) {
        Ok(metadata) if metadata.is_file() => Ok(Some(metadata)),
        Ok(_) => Err(Error::NotAFile),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Error::Write(cause)),
    }
}

/// A hidden file with the usual permissions, which is removed if it is dropped.
fn create_partial(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new().prefix(".zzt-synth-").make_in(folder, |path| File::create_new(path))
}

/// Where a link leads, even if nothing is there yet, so that it is written through and not replaced.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    /// As many as Linux follows.
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..=MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        let target = fs::read_link(&path)?;
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links go round in a circle"))
}
