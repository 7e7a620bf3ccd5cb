//! One input, before it is read.

use std::io;
use std::path::{Path, PathBuf};

use zzt_synth::files;
use zzt_synth::formats::{self, Opened, midi};
use zzt_synth::music::Dialect;

/// Where one input is.
pub enum Source {
    /// `--play`, or a built-in album.
    Text { name: String, text: String },
    /// `-`.
    Stdin,
    /// A file that was named.
    File(PathBuf),
    /// A file that was found in a folder.
    Found(PathBuf),
}

impl Source {
    /// What messages call it.
    pub fn name(&self) -> String {
        match self {
            Self::Text { name, .. } => name.clone(),
            Self::Stdin => "standard input".into(),
            Self::File(path) | Self::Found(path) => path.display().to_string(),
        }
    }

    /// The name without its folder and ending.
    pub fn stem(&self) -> String {
        let name = self.name();
        let stem = Path::new(&name).file_stem().unwrap_or_default();
        stem.to_string_lossy().into_owned()
    }

    /// Its size in bytes, unless it is a stream or an archive, which may be of any size.
    pub fn size(&self) -> Option<usize> {
        match self {
            Self::Text { text, .. } => Some(text.len()),
            Self::Stdin => None,
            Self::File(path) | Self::Found(path) if formats::has_ending(path, &["zip"]) => None,
            Self::File(path) | Self::Found(path) => match path.metadata() {
                Ok(metadata) if metadata.is_file() => usize::try_from(metadata.len()).ok(),
                _ => None,
            },
        }
    }

    /// Where it is in the file system. Standard input may have been redirected from a file.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) | Self::Found(path) => Some(path),
            Self::Stdin if cfg!(unix) => Some(Path::new("/dev/stdin")),
            Self::Stdin | Self::Text { .. } => None,
        }
    }

    /// Reads it as text. Unlike an empty file, empty standard input is no error.
    pub fn open(&self, midi_options: &midi::Options, dialect: Option<Dialect>) -> Result<Opened, files::Error> {
        let (name, bytes) = match self {
            Self::Text { text, .. } => {
                return Ok(Opened { text: text.clone(), notices: Vec::from_iter(unused_options(midi_options)) });
            }
            // Standard input has no name.
            Self::Stdin => (Path::new(""), files::read_stream(io::stdin().lock())?),
            Self::File(path) | Self::Found(path) => (path.as_path(), files::read(path)?),
        };
        if bytes.is_empty() && matches!(self, Self::Stdin) {
            return Ok(Opened::default());
        }
        let mut opened = formats::open_as(name, &bytes, midi_options, dialect)?;
        let may_have_midi = formats::is_midi(name, &bytes) || formats::is_zip(&bytes);
        // A folder may hold files of every kind.
        if !may_have_midi && !matches!(self, Self::Found(_)) {
            opened.notices.extend(unused_options(midi_options));
        }
        Ok(opened)
    }
}

/// What to say about an input that is not MIDI.
fn unused_options(midi_options: &midi::Options) -> Option<String> {
    let are_set = *midi_options != midi::Options::default();
    are_set.then(|| "it is not MIDI, so the options for MIDI input do nothing".into())
}
