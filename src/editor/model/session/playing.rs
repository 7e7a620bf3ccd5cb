//! Playing the song on screen, and choosing which that is.

use std::ops::Range;

use super::Session;
use crate::engine::{Mode, Stretch};
use crate::music::Ticks;

impl Session {
    /// Plays the song on screen from its start, or from that of its loop range.
    pub fn play(&mut self) {
        self.play_from(self.active_loop_range().map_or(0.0, |range| range.start.as_f64()));
    }

    /// Plays from the cursor, in the song that has it. Past that song's end, it plays from the start.
    pub fn play_from_cursor(&mut self) {
        let document = self.buffer().document.clone();
        let song = document.setlist.nearest_index(document.album.songs_before(self.buffer().cursor as u32));
        if let Some(preview) = &mut self.playback.preview {
            preview.song = song;
        } else if document.setlist.nearest_index(self.settings().chosen_song()) != song {
            self.choose_song(song);
        }
        let shown = self.shown_song(song);
        let cursor = if song == self.shown().index {
            self.follow_text();
            self.composer.cursor
        } else {
            shown.time_at(self.buffer().cursor)
        };
        let end = self.active_loop_range().map_or(shown.lineup().length(), |range| range.end);
        let from = if cursor < end { cursor } else { self.active_loop_range().unwrap_or_default().start };
        self.playback.play(song, from.as_f64(), self.active_loop_range().as_ref().map(Stretch::of));
    }

    fn play_from(&mut self, tick: f64) {
        self.playback.play(self.shown().index, tick, self.active_loop_range().as_ref().map(Stretch::of));
    }

    /// The loop range, while `loop` is on.
    pub fn active_loop_range(&self) -> Option<Range<Ticks>> {
        self.composer.loop_range.clone().filter(|_| self.settings().looping)
    }

    /// Gives the play button a time to repeat, which turns `loop` on; or the whole song again.
    pub fn set_loop_range(&mut self, range: Option<Range<Ticks>>) {
        let is_on = range.is_some() || self.settings().looping;
        self.composer.loop_range = range;
        self.set_looping(is_on);
    }

    /// Sets `loop`. What the play button is playing goes on from where it is, if that is in the new range.
    pub fn set_looping(&mut self, is_on: bool) {
        self.parameters.change(|settings| settings.looping = is_on);
        let range = self.active_loop_range();
        let has_changed = range.as_ref().map(Stretch::of) != self.playback.stretch();
        if self.playback.is_auditioning() && has_changed && self.recorder.mode.is_none() {
            let now = self.shown().playhead_ticks().unwrap_or_default();
            self.play_from(range.filter(|it| !it.contains(&Ticks::from_f64(now))).map_or(now, |it| it.start.as_f64()));
        }
    }

    /// Makes one of the user's songs the track, shows it, and plays it unless the transport already does.
    pub fn pick_song(&mut self, song: usize) {
        let was_auditioning = self.playback.is_auditioning();
        self.show_song(song);
        let transport_plays_it = self.playback.now.transport_playing && self.settings().mode == Mode::Sequencer;
        if was_auditioning || !transport_plays_it {
            self.playback.play(song, 0.0, None);
        }
    }

    /// Makes one of the user's songs the track, and moves the cursor to it.
    pub(super) fn show_song(&mut self, song: usize) {
        self.record(None);
        self.playback.close_preview();
        self.playback.stop();
        self.choose_song(song);
        let buffer = &mut self.draft.buffer;
        buffer.move_cursor(buffer.start_of_song(song));
    }

    /// For the user's own choice, which lets go of a song that is held and of any name for it.
    pub(super) fn choose_song(&mut self, song: usize) {
        self.held_song = None;
        if self.is_naming_the_song() {
            self.naming = None;
        }
        self.parameters.change(|settings| settings.choose_song(song));
    }

    /// What the space bar does.
    pub fn play_or_stop(&mut self) {
        if self.playback.is_auditioning() {
            self.playback.stop();
        } else {
            self.play();
        }
    }
}
