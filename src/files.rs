//! The file system: reading within the limits, and writing whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;

use crate::engine::Bounce;
use crate::formats::wav::{self, SampleFormat, Tags};
use crate::formats::{self, MAX_FILE_BYTES};
use crate::sound::dac;

/// Few enough to stay in the first-level cache between rendering and encoding.
const RENDERED_FRAMES: usize = 2048;
/// Enough for the system calls not to matter.
const WRITTEN_FRAMES: usize = 64 * RENDERED_FRAMES;

/// Why a file could not be read or written. The caller adds its name.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Format(#[from] formats::Error),
    #[error("cannot be read: {0}")]
    Read(io::Error),
    #[error("cannot be written: {0}")]
    Write(io::Error),
    #[error("already exists")]
    Exists,
    #[error("cannot be written: it is a folder or a device, not a file")]
    NotAFile,
    #[error("cancelled")]
    Cancelled,
}

pub fn read(path: &Path) -> Result<Vec<u8>, Error> {
    let file = File::open(path).map_err(Error::Read)?;
    if file.metadata().map_err(Error::Read)?.len() > MAX_FILE_BYTES as u64 {
        return Err(formats::Error::FileTooLarge.into());
    }
    read_stream(file)
}

pub fn read_stream(stream: impl Read) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    stream.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes).map_err(Error::Read)?;
    if bytes.len() > MAX_FILE_BYTES { Err(formats::Error::FileTooLarge.into()) } else { Ok(bytes) }
}

/// Reads a WAV or FLAC file as the 8-bit samples that the engine plays.
pub fn read_recording(path: &Path) -> Result<dac::Recording, Error> {
    Ok(dac::Recording::new(formats::recording::read(&read(path)?, dac::SAMPLE_HZ)?))
}

/// Where to write.
#[derive(Clone, Copy, Debug)]
pub struct Target<'a> {
    pub path: &'a Path,
    /// Whether a file that is there may be replaced.
    pub replace: bool,
}

impl Target<'_> {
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
        mut proceed: impl FnMut(f32) -> bool,
    ) -> Result<Option<f32>, Error> {
        let first = bounce();
        let header = wav::header(first.frames(), first.sample_rate(), format, tags)?;
        let data_bytes = first.frames() * format.bytes() as u64;
        let mut lowered_db = None;
        self.write_with(|file| {
            file.write_all(&header).map_err(Error::Write)?;
            let peak = write_samples(file, Encoder::new(first, format, None), &mut proceed)?;
            if let Some(gain) = format.gain_to_fit(peak) {
                file.seek(SeekFrom::Start(header.len() as u64)).map_err(Error::Write)?;
                write_samples(file, Encoder::new(bounce(), format, Some(gain)), &mut proceed)?;
                lowered_db = Some(-20.0 * gain.log10());
            }
            // A RIFF chunk is padded to an even length.
            if data_bytes % 2 == 1 {
                file.write_all(&[0]).map_err(Error::Write)?;
            }
            Ok(())
        })?;
        Ok(lowered_db)
    }

    /// Fills a temporary file beside the target, which takes its place only once it is whole and on the disk.
    fn write_with(self, fill: impl FnOnce(&mut File) -> Result<(), Error>) -> Result<(), Error> {
        let existing = match fs::metadata(self.path) {
            Ok(metadata) if !metadata.is_file() => return Err(Error::NotAFile),
            Ok(metadata) => Some(metadata),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => None,
            Err(cause) => return Err(Error::Write(cause)),
        };
        if !self.replace && (existing.is_some() || self.path.is_symlink()) {
            return Err(Error::Exists);
        }
        let path = follow_links(self.path).map_err(Error::Write)?;
        let folder = path.parent().ok_or(Error::NotAFile)?;
        let create = |path: &Path| File::create_new(path);
        let mut partial =
            tempfile::Builder::new().prefix(".zzt-synth-").make_in(folder, create).map_err(Error::Write)?;
        fill(partial.as_file_mut())?;
        if let Some(metadata) = existing {
            partial.as_file().set_permissions(metadata.permissions()).map_err(Error::Write)?;
        }
        // Otherwise a power cut could leave the new name on an empty file.
        sync(partial.as_file()).map_err(Error::Write)?;
        let placed = if self.replace { partial.persist(&path) } else { partial.persist_noclobber(&path) };
        placed.map_err(|failure| match failure.error.kind() {
            io::ErrorKind::AlreadyExists => Error::Exists,
            _ => Error::Write(failure.error),
        })?;
        sync_folder(folder).map_err(Error::Write)
    }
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

/// Makes a folder and those above it, so that they outlast a power cut as the files in them do.
pub fn create_folder(path: &Path) -> io::Result<()> {
    let missing = path.ancestors().take_while(|folder| !folder.exists()).count();
    fs::create_dir_all(path)?;
    path.ancestors().skip(1).take(missing).try_for_each(sync_folder)
}

/// Waits until a file is on the disk, where its file system offers that.
fn sync(file: &File) -> io::Result<()> {
    /// `ENOTSUP`, which macOS gives for network shares.
    const APPLE_UNSUPPORTED: i32 = 45;
    match file.sync_all() {
        Err(cause) if matches!(cause.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput) => Ok(()),
        Err(cause) if cfg!(target_vendor = "apple") && cause.raw_os_error() == Some(APPLE_UNSUPPORTED) => Ok(()),
        result => result,
    }
}

/// Waits until the names in a folder are on the disk. Only Unix has a way to.
fn sync_folder(folder: &Path) -> io::Result<()> {
    if !cfg!(unix) {
        return Ok(());
    }
    // The folder of a bare name is empty, which cannot be opened.
    match File::open(Path::new(".").join(folder)) {
        Ok(folder) => sync(&folder),
        // A folder may take files without letting itself be read.
        Err(cause) if cause.kind() == io::ErrorKind::PermissionDenied => Ok(()),
        Err(cause) => Err(cause),
    }
}

/// Turns a bounce into the bytes of its samples, and notes their peak.
struct Encoder {
    bounce: Bounce,
    format: SampleFormat,
    gain: Option<f32>,
    frames_done: u64,
    peak: f32,
}

impl Encoder {
    fn new(bounce: Bounce, format: SampleFormat, gain: Option<f32>) -> Self {
        Self { bounce, format, gain, frames_done: 0, peak: 0.0 }
    }

    fn share_done(&self) -> f32 {
        self.frames_done as f32 / self.bounce.frames().max(1) as f32
    }

    /// Replaces `bytes` with the next samples, of which there are none at the end.
    fn fill(&mut self, bytes: &mut Vec<u8>) {
        let frames = (self.bounce.frames() - self.frames_done).min(WRITTEN_FRAMES as u64);
        bytes.resize(frames as usize * self.format.bytes(), 0);
        let mut buffer = [0.0; RENDERED_FRAMES];
        for part in bytes.chunks_mut(RENDERED_FRAMES * self.format.bytes()) {
            let count = self.bounce.read(&mut buffer).len();
            let samples = &mut buffer[..count];
            if let Some(gain) = self.gain {
                samples.iter_mut().for_each(|sample| *sample *= gain);
            }
            self.peak = self.peak.max(wav::peak(samples));
            self.format.encode(samples, part);
        }
        self.frames_done += frames;
    }
}

/// Returns the peak of the whole bounce. Once a sample would clip, the rest is only measured.
fn write_samples(file: &mut File, mut encoder: Encoder, proceed: &mut impl FnMut(f32) -> bool) -> Result<f32, Error> {
    write_behind(file, |bytes| {
        loop {
            if !proceed(encoder.share_done()) {
                return Err(Error::Cancelled);
            }
            encoder.fill(bytes);
            if bytes.is_empty() || encoder.format.gain_to_fit(encoder.peak).is_none() {
                return Ok(());
            }
        }
    })?;
    Ok(encoder.peak)
}

/// Writes each buffer on another thread while `fill` makes the next, until it leaves one empty.
fn write_behind(file: &mut File, mut fill: impl FnMut(&mut Vec<u8>) -> Result<(), Error>) -> Result<(), Error> {
    std::thread::scope(|scope| {
        let ((filled, to_write), (written, to_fill)) = (mpsc::channel::<Vec<u8>>(), mpsc::channel());
        let writer = scope.spawn(move || {
            to_write.into_iter().try_for_each(|bytes| file.write_all(&bytes).map(|()| _ = written.send(bytes)))
        });
        // Four buffers go round. If the writer fails, they stop coming back.
        for mut bytes in std::iter::repeat_n(Vec::new(), 4).chain(to_fill) {
            fill(&mut bytes)?;
            if bytes.is_empty() || filled.send(bytes).is_err() {
                break;
            }
        }
        drop(filled);
        writer.join().expect("writing does not panic").map_err(Error::Write)
    })
}

/// Whether a path ends in one of these, in either case.
pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

/// A file name, without its ending, that is safe on every system whatever the title.
pub fn safe_name(title: &str) -> String {
    // Two of these fit in a name's 255 bytes, with a number and an ending.
    const MAX_BYTES: usize = 100;
    let title = formats::printable(&title[..title.floor_char_boundary(MAX_BYTES)]);
    let options = sanitize_filename::Options { windows: true, truncate: false, replacement: "_" };
    let name = sanitize_filename::sanitize_with_options(title.trim().trim_start_matches(['.', '-']), options);
    if name.is_empty() { "Untitled".to_owned() } else { name }
}
