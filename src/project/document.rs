//! A text, with all that is worked out from it.

use std::sync::Arc;

use crate::engine::Setlist;
use crate::formats::{Error, Splice, read_album, reread_album};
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
    /// Reads a text. That fails only if it is past a limit.
    pub fn new(text: String) -> Result<Self, Error> {
        Ok(Self::of(read_album(&text)?, text))
    }

    /// The document that a change of its text makes.
    pub fn changed(&self, change: &Splice) -> Result<Self, Error> {
        let text = change.applied_to(&self.text);
        Ok(Self::of(reread_album(&text, &self.album, change)?, text))
    }

    fn of(album: Album, text: String) -> Self {
        Self { setlist: Arc::new(Setlist::new(&album)), album, text }
    }

    /// The album's title, or if it has none, its first song's. It may be empty.
    pub fn title(&self) -> &str {
        if self.album.title.is_empty() { &self.album.songs[0].title } else { &self.album.title }
    }
}

impl Default for Document {
    fn default() -> Self {
        Self::of(Album { songs: vec![Song::default()], ..Album::default() }, String::new())
    }
}
