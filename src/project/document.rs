//! A text, with all that is worked out from it.

use std::sync::Arc;

use crate::engine::Setlist;
use crate::formats::{Error, read_album};
use crate::music::{Album, Song};

/// The text, which is the truth, and what is derived from it.
#[derive(Debug)]
pub struct Document {
    /// As the user wrote it.
    pub text: String,
    /// The text's songs. There is always at least one.
    pub album: Album,
    /// The songs, ready for the engine.
    pub setlist: Arc<Setlist>,
}

impl Document {
    /// Reads a text. That fails only if it is too large.
    pub fn new(text: String) -> Result<Self, Error> {
        let album = read_album(&text)?;
        Ok(Self { setlist: Arc::new(Setlist::new(&album)), album, text })
    }

    /// The album's title, or if it has none, its first song's. It may be empty.
    pub fn title(&self) -> &str {
        if self.album.title.is_empty() { &self.album.songs[0].title } else { &self.album.title }
    }
}

impl Default for Document {
    fn default() -> Self {
        let album = Album { songs: vec![Song::default()], ..Album::default() };
        Self { text: String::new(), setlist: Arc::new(Setlist::new(&album)), album }
    }
}
