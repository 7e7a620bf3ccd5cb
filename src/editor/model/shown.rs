//! The song on screen, and where it is.

use std::sync::Arc;

use crate::engine::{Beats, Playhead, Settings, Stage};
use crate::music::{Cue, Score, Song};
use crate::project::Document;

/// One song of a document, with everything that decides how it is heard.
#[derive(Clone)]
pub struct Shown {
    pub document: Arc<Document>,
    /// The song's place in the document.
    pub index: usize,
    pub settings: Settings,
    /// The host's, in beats a minute.
    pub tempo: f64,
    pub bar_length: Beats,
    /// Only if it is in this song.
    pub playhead: Option<Playhead>,
}

impl Shown {
    /// As it is written.
    pub fn song(&self) -> &Song {
        &self.document.album.songs[self.index]
    }

    /// As it is timed under the settings.
    pub fn score(&self) -> &Arc<Score> {
        self.score_of(self.index)
    }

    /// The score of any song of the document, under the same settings.
    pub fn score_of(&self, song: usize) -> &Arc<Score> {
        self.document.setlist.score(song, self.settings.timing()).expect("a score for every song")
    }

    /// The ticks since this pass began, while the song is playing.
    pub fn playhead_ticks(&self) -> Option<f64> {
        let playhead = self.playhead?;
        if playhead.stage == Stage::Playing { Some(playhead.ticks) } else { None }
    }

    /// The cue under the playhead, unless that is in a gap between lines.
    pub fn sounding(&self) -> Option<Cue> {
        let score = self.score();
        let index = score.index_at(self.playhead_ticks()?);
        let cue = score.cues()[index];
        let next = score.cues().get(index + 1)?;
        if cue.note == next.note { None } else { Some(cue) }
    }

    /// The ticks in one of the host's bars.
    pub fn bar_ticks(&self) -> f64 {
        self.bar_length.0 * self.settings.ticks_per_beat()
    }

    /// The song's length in bars and seconds.
    pub fn summary(&self) -> String {
        let ticks = self.score().length().as_f64();
        let bars = (ticks / self.bar_ticks() * 100.0).round() / 100.0;
        let unit = if bars == 1.0 { "bar" } else { "bars" };
        let seconds = ticks / self.settings.ticks_per_second(self.tempo);
        format!("{bars} {unit}, {seconds:.1} s")
    }
}
