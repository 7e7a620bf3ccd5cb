//! Songs as the audio thread holds them.

use std::sync::Arc;

use super::Lineup;
use crate::music::{Album, Lengths, Song, Timing};

/// Which of the engine's two setlists a song is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "editor", derive(serde::Serialize, serde::Deserialize))]
pub enum Shelf {
    /// The user's own songs, which the transport and the keys play.
    #[default]
    Project,
    /// Songs that are only being listened to.
    Preview,
}

/// A setlist on each [`Shelf`].
#[derive(Default)]
pub struct Shelves {
    project: Arc<Setlist>,
    preview: Arc<Setlist>,
}

impl Shelves {
    /// The setlist on a shelf.
    pub fn on(&self, shelf: Shelf) -> &Setlist {
        match shelf {
            Shelf::Project => &self.project,
            Shelf::Preview => &self.preview,
        }
    }

    /// Returns the setlist that was there.
    pub fn replace(&mut self, shelf: Shelf, setlist: Arc<Setlist>) -> Arc<Setlist> {
        match shelf {
            Shelf::Project => std::mem::replace(&mut self.project, setlist),
            Shelf::Preview => std::mem::replace(&mut self.preview, setlist),
        }
    }
}

/// An album's scores under every [`Timing`], so that the audio thread never has to make one.
#[derive(Clone, Debug, Default)]
pub struct Setlist {
    songs: Vec<SongScores>,
}

/// Most songs come out the same under several timings, and share one lineup.
#[derive(Clone, Debug)]
struct SongScores {
    back_to_back: ByLengths,
    with_game_timing: ByLengths,
}

#[derive(Clone, Debug)]
struct ByLengths {
    zzt: Arc<Lineup>,
    exact: Arc<Lineup>,
}

impl Setlist {
    /// Works out every score.
    pub fn new(album: &Album) -> Self {
        Self { songs: album.songs.iter().map(SongScores::new).collect() }
    }

    /// One song that plays the same whatever the settings' timing.
    pub fn of_lineup(lineup: Arc<Lineup>) -> Self {
        let scores = ByLengths { zzt: lineup.clone(), exact: lineup };
        Self { songs: vec![SongScores { back_to_back: scores.clone(), with_game_timing: scores }] }
    }

    /// The number of songs.
    pub fn len(&self) -> usize {
        self.songs.len()
    }

    /// Whether it has no song.
    pub fn is_empty(&self) -> bool {
        self.songs.is_empty()
    }

    /// The index of a song, or of the last one if it is past the end of the album.
    pub fn nearest_index(&self, song: usize) -> usize {
        song.min(self.len().saturating_sub(1))
    }

    /// The scores of a song, counted from 0.
    pub fn lineup(&self, index: usize, timing: Timing) -> Option<&Lineup> {
        let song = self.songs.get(index)?;
        let scores = if timing.game { &song.with_game_timing } else { &song.back_to_back };
        match timing.lengths {
            Lengths::Zzt => Some(&scores.zzt),
            Lengths::Exact => Some(&scores.exact),
        }
    }
}

impl SongScores {
    fn new(song: &Song) -> Self {
        let has_rounded_notes = song.has_rounded_notes();
        let by_lengths = |game| {
            // Every field is named, so that the compiler asks for the scores of a new one.
            let lineup = |lengths| Arc::new(Lineup::new(song, Timing { game, lengths }));
            let zzt = lineup(Lengths::Zzt);
            let exact = if has_rounded_notes { lineup(Lengths::Exact) } else { zzt.clone() };
            ByLengths { zzt, exact }
        };
        let back_to_back = by_lengths(false);
        let with_game_timing = if song.is_program { by_lengths(true) } else { back_to_back.clone() };
        Self { back_to_back, with_game_timing }
    }
}
