//! The song on screen, and where it is.

use std::ops::Range;
use std::sync::Arc;

use crate::engine::{Beats, Lineup, Playhead, Settings, Stage};
use crate::formats::editing::{Layout, Selection, SongEditor};
use crate::music::{Cue, Score, Song, Ticks};
use crate::project::Document;

/// One song of a document, with everything that decides how it is heard.
#[derive(Clone)]
pub struct Shown {
    pub document: Arc<Document>,
    /// The song's place in the document.
    pub index: usize,
    /// The part that the cursor is in.
    pub part: usize,
    pub settings: Settings,
    /// The host's, in beats a minute.
    pub tempo: f64,
    pub bar_length: Beats,
    /// Only if it is in this song.
    pub playhead: Option<Playhead>,
}

impl Shown {
    /// Whether both are the same song of the same text, with no edit between them.
    pub fn is_same_song(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.document, &other.document) && self.index == other.index
    }

    /// Whether they also have the same settings and tempo.
    pub fn sounds_like(&self, other: &Self) -> bool {
        self.is_same_song(other) && self.settings == other.settings && self.tempo == other.tempo
    }

    /// As it is written.
    pub fn song(&self) -> &Song {
        &self.document.album.songs[self.index]
    }

    /// As it is heard under the settings.
    pub fn lineup(&self) -> &Lineup {
        self.document.setlist.lineup(self.index, self.settings.timing()).expect("a lineup for every song")
    }

    /// One part as it is written, even if it is muted or transposed.
    pub fn written(&self, index: usize) -> Arc<Score> {
        let part = &self.song().parts[index];
        if self.song().is_heard(part) && part.semitones() == 0 {
            return self.lineup().parts()[index].clone();
        }
        Arc::new(Score::of_part(self.song(), part, self.settings.timing()))
    }

    /// The keys of its lowest and its highest tone, as they are written.
    pub fn key_range(&self) -> Option<(u8, u8)> {
        let ranges = (0..self.song().parts.len()).filter_map(|part| self.written(part).key_range());
        ranges.reduce(|(lowest, highest), (low, high)| (lowest.min(low), highest.max(high)))
    }

    /// How its notes are laid out in time.
    pub fn layout(&self) -> Layout {
        let bar = Ticks::whole(self.bar_ticks().round().max(1.0) as i64);
        Layout { timing: self.settings.timing(), bar, dialect: self.song().dialect }
    }

    /// The means to edit it.
    pub fn editor(&self) -> SongEditor<'_> {
        SongEditor { text: &self.document.text, song: self.song(), index: self.index, layout: self.layout() }
    }

    /// When the chosen part's note at or after an offset in the text starts. In another song, that is the start.
    pub fn time_at(&self, offset: usize) -> Ticks {
        if offset > self.song().body.end as usize {
            return Ticks::ZERO;
        }
        self.written(self.part).start_of_note(self.song().notes_before(offset as u32))
    }

    /// Where in the text a part's note at a time is. Past its last note, that is the end of the part.
    pub fn offset_at(&self, part: usize, time: Ticks) -> usize {
        let song = self.song();
        let part = part.min(song.parts.len() - 1);
        let end = song.parts[part].sections.last().map_or(song.body.end, |section| section.body.end);
        let note = self.written(part).note_at(time.as_f64());
        note.map_or(end, |cue| song.notes[cue.note as usize].span().start) as usize
    }

    /// The text from the first of some notes to the last.
    pub fn text_of(&self, selection: &Selection) -> Option<Range<usize>> {
        let mut spans = Vec::new();
        for part in selection.parts() {
            let score = self.written(part);
            let cues = score.cues().filter(|cue| cue.note != Cue::NO_NOTE && selection.contains(part, cue.start));
            spans.extend(cues.map(|cue| self.song().notes[cue.note as usize].span().range()));
        }
        Some(spans.iter().map(|span| span.start).min()?..spans.iter().map(|span| span.end).max()?)
    }

    /// The ticks since this pass began, while the song is playing.
    pub fn playhead_ticks(&self) -> Option<f64> {
        let playhead = self.playhead?;
        if playhead.stage == Stage::Playing { Some(playhead.ticks) } else { None }
    }

    /// The note under the playhead, in each part that is heard and has one there.
    pub fn sounding(&self) -> Vec<Cue> {
        (0..self.song().parts.len()).filter_map(|part| self.sounding_in(part)).collect()
    }

    /// The same for one part.
    pub fn sounding_in(&self, part: usize) -> Option<Cue> {
        self.lineup().parts()[part].note_at(self.playhead_ticks()?)
    }

    /// The ticks in one of the host's bars.
    pub fn bar_ticks(&self) -> f64 {
        self.bar_length.0 * self.settings.ticks_per_beat()
    }

    /// The song's length in bars and seconds.
    pub fn summary(&self) -> String {
        let ticks = self.lineup().length().as_f64();
        let bars = (ticks / self.bar_ticks() * 100.0).round() / 100.0;
        let unit = if bars == 1.0 { "bar" } else { "bars" };
        format!("{bars} {unit}, {:.1} s", self.seconds())
    }

    /// How long one pass takes.
    pub fn seconds(&self) -> f64 {
        self.lineup().length().as_f64() / self.settings.ticks_per_second(self.tempo)
    }
}
