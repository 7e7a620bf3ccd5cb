//! Recording into the chosen part, at the cursor.

use std::ops::Range;

use super::Session;
use crate::editor::model::recorder::Frame;
use crate::editor::model::{Learning, RecordMode};
use crate::engine::{Audition, Event, Stretch};
use crate::formats::editing::Command;
use crate::link::KeyEvent;
use crate::music::{SheetNote, Sound, Ticks};

impl Session {
    /// Starts recording into the user's song, or with `None` ends it.
    pub fn record(&mut self, mode: Option<RecordMode>) {
        self.end_take();
        let would_move_on = mode.is_some() && self.playback.is_playing_all();
        if would_move_on || [self.recorder.mode, mode].contains(&Some(RecordMode::ToAClick)) {
            self.playback.stop();
        }
        self.recorder.mode = mode;
        self.recorder.earliest = Ticks::ZERO;
        if mode.is_some() {
            // A name's field would take the keys.
            self.finish_naming_the_song();
            self.naming = None;
            self.playback.close_preview();
            self.follow_text();
        }
        if mode == Some(RecordMode::ToAClick) {
            self.count_in();
        }
    }

    /// Plays the bar before the cursor, and goes on round the loop, or with none, for as long as the user does.
    fn count_in(&mut self) {
        let shown = self.shown();
        let pass = self.recording_pass();
        let cursor = self.composer.snap.nearest(self.composer.cursor, &shown.layout());
        let start = pass.as_ref().filter(|pass| !pass.contains(&cursor)).map_or(cursor, |pass| pass.start);
        let from_tick = start.as_f64() - shown.bar_ticks();
        self.recorder.move_to(from_tick);
        self.recorder.earliest = start;
        let stretch = pass.as_ref().map_or(Stretch { start: 0.0, end: f64::INFINITY }, Stretch::of);
        let audition =
            Audition { song: shown.index, from_tick, stretch: Some(stretch), has_click: true, ..Audition::default() };
        self.playback.start(audition);
    }

    /// The time that is played over and over while keys are recorded, if one is.
    fn recording_pass(&self) -> Option<Range<Ticks>> {
        let shown = self.shown();
        let whole_song =
            Some(Ticks::ZERO..shown.lineup().length()).filter(|song| shown.settings.looping && !song.is_empty());
        match self.recorder.mode {
            Some(RecordMode::ToAClick) => match self.playback.stretch() {
                // The song may have grown since it began.
                Some(stretch) => Some(stretch).filter(|it| it.end.is_finite()).map(Stretch::ticks),
                None => self
                    .active_loop_range()
                    .or(whole_song.map(|song| song.start..song.end.multiple_above(shown.layout().bar))),
            },
            _ => whole_song,
        }
    }

    fn recording_frame(&self) -> Frame {
        Frame { snap: self.composer.snap, layout: self.shown().layout(), pass: self.recording_pass() }
    }

    /// Writes a key at the cursor, and moves that on by the grid. A rest only moves it.
    pub fn record_step(&mut self, sound: Sound) {
        let shown = self.shown();
        let start = self.composer.cursor;
        let end = self.composer.snap.after(start, &shown.layout());
        let notes = vec![SheetNote { start, end, sound }];
        if sound == Sound::Rest || self.command(&Command::Place { part: shown.part, notes }) {
            self.set_cursor(end);
        }
    }

    /// Writes each pass as it ends, so that the next is played over it.
    pub(super) fn follow_recording(&mut self) {
        match self.recorder.mode {
            Some(RecordMode::ToAClick) if self.playback.audition_has_ended() => self.record(None),
            Some(RecordMode::InTime) if self.playback.transport_has_stopped() => self.end_take(),
            Some(RecordMode::ToAClick | RecordMode::InTime) => {
                if let Some(ticks) = self.shown().playhead_ticks() {
                    self.move_recorder_to(ticks);
                }
            }
            Some(RecordMode::Step) | None => {}
        }
    }

    fn move_recorder_to(&mut self, ticks: f64) {
        if self.recorder.move_to(ticks) {
            self.write_pass();
        }
    }

    fn end_take(&mut self) {
        self.recorder.release(None, &self.recording_frame());
        self.write_pass();
    }

    fn write_pass(&mut self) {
        let notes = self.recorder.take_pass();
        let cursor = self.composer.cursor;
        if !notes.is_empty() && self.command(&Command::Place { part: self.shown().part, notes }) {
            // So that another take starts where this one did.
            self.composer.cursor = cursor;
        }
    }

    pub(super) fn hear(&mut self, KeyEvent { event, ticks }: KeyEvent) {
        let is_timed = matches!(self.recorder.mode, Some(RecordMode::ToAClick | RecordMode::InTime));
        let ticks = ticks.filter(|_| is_timed);
        if let Some(ticks) = ticks {
            self.move_recorder_to(ticks);
        }
        let dialect = self.shown().song().dialect;
        let sound = match (event, self.keys.learning) {
            (Event::NoteOn { note, .. }, Some(Learning::WhichKey(drum))) => {
                self.parameters.change(|settings| self.message = Some(self.keys.learn(drum, note.key, settings)));
                return;
            }
            (Event::NoteOff(pattern), _) => {
                self.recorder.release(pattern.key.map(|key| dialect.nearest_key(key)), &self.recording_frame());
                return;
            }
            (Event::NoteOn { note, .. }, _) => self.settings().sound_of(note.channel, note.key),
            (Event::Drum(drum), _) => Sound::Drum(drum),
            _ => return,
        };
        self.keys.flash(sound);
        if sound == Sound::Rest {
            return;
        }
        let sound = dialect.nearest(sound);
        if self.recorder.mode == Some(RecordMode::Step) {
            self.record_step(sound);
        } else if ticks.is_some() {
            self.recorder.press(sound, &self.recording_frame());
        }
    }

    /// Ends any recording, or else starts one to a click.
    pub fn record_or_stop(&mut self) {
        self.record(if self.recorder.mode.is_some() { None } else { Some(RecordMode::ToAClick) });
    }
}
