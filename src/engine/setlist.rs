use std::sync::Arc;

use crate::music::{Album, Lengths, Score, Song, Timing};

/// Which of the engine's two setlists a song is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shelf {
    /// The user's own songs, which the transport and the keys play.
    #[default]
    Project,
    /// Songs that are only being listened to.
    Preview,
}

/// An album's scores under every [`Timing`], so that the audio thread never has to make one.
#[derive(Clone, Debug, Default)]
pub struct Setlist {
    songs: Vec<[Arc<Score>; 4]>,
}

impl Setlist {
    pub fn new(album: &Album) -> Self {
        Self { songs: album.songs.iter().map(scores).collect() }
    }

    /// One song that plays the same whatever the settings' timing.
    pub fn of_score(score: Arc<Score>) -> Self {
        Self { songs: vec![std::array::from_fn(|_| score.clone())] }
    }

    pub fn len(&self) -> usize {
        self.songs.len()
    }

    pub fn is_empty(&self) -> bool {
        self.songs.is_empty()
    }

    /// The index of a song, or of the last one if it is past the end of the album.
    pub fn nearest_index(&self, song: usize) -> usize {
        song.min(self.len().saturating_sub(1))
    }

    pub fn score(&self, index: usize, timing: Timing) -> Option<&Arc<Score>> {
        Some(&self.songs.get(index)?[2 * usize::from(timing.game) + usize::from(timing.lengths == Lengths::Exact)])
    }
}

/// Most songs come out the same under several timings, and share one score.
fn scores(song: &Song) -> [Arc<Score>; 4] {
    let rounds = song.notes.iter().any(|note| note.is_rounded());
    let both_lengths = |game| {
        let score = |lengths| Arc::new(Score::new(song, Timing { lengths, game }));
        let zzt = score(Lengths::Zzt);
        [zzt.clone(), if rounds { score(Lengths::Exact) } else { zzt }]
    };
    let [zzt, exact] = both_lengths(false);
    let [game_zzt, game_exact] = if song.is_program { both_lengths(true) } else { [zzt.clone(), exact.clone()] };
    [zzt, exact, game_zzt, game_exact]
}
