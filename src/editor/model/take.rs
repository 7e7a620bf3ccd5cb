//! Recording: what is played is written at the end of the song.

use std::ops::Range;
use std::sync::{Arc, Weak};

use super::Session;
use crate::music::{Lengths, Sound, Ticks, spelling};
use crate::state::Document;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Recording {
    /// Each key is written at once, with the chosen length.
    Step,
    /// Keys are timed by the host and rounded to the chosen length, and written when it stops.
    InTime,
}

pub struct Recorder {
    pub mode: Option<Recording>,
    pub ticks: u64,
    /// Step time: the notes so far, and where they stand in which text.
    steps: Vec<(Sound, u64)>,
    written: Option<(Weak<Document>, Range<usize>)>,
    /// In time: each change of sound, and its tick.
    changes: Vec<(u64, Sound)>,
    last_heard: f64,
}

impl Default for Recorder {
    fn default() -> Self {
        Self { mode: None, ticks: 4, steps: Vec::new(), written: None, changes: Vec::new(), last_heard: 0.0 }
    }
}

impl Recorder {
    pub fn notes_waiting(&self) -> usize {
        self.changes.iter().filter(|(_, sound)| *sound != Sound::Rest).count()
    }

    fn round(&self, ticks: f64) -> u64 {
        (ticks / self.ticks as f64).round() as u64 * self.ticks
    }
}

impl Session {
    pub fn record(&mut self, mode: Option<Recording>) {
        self.write_take();
        (self.recorder.mode, self.recorder.written, self.is_stale) = (mode, None, true);
    }

    pub fn record_press(&mut self, sound: Sound, ticks: Option<f64>) {
        match (self.recorder.mode, ticks) {
            (Some(Recording::Step), _) => self.write_step(sound),
            (Some(Recording::InTime), Some(ticks)) => {
                // The host has looped, so this pass is over.
                if ticks < self.recorder.last_heard {
                    self.write_take();
                }
                let start = self.recorder.round(ticks);
                self.recorder.changes.retain(|&(tick, _)| tick < start);
                self.recorder.changes.push((start, sound));
                self.recorder.last_heard = ticks;
            }
            _ => {}
        }
    }

    pub(super) fn record_release(&mut self, key: Option<u8>, ticks: Option<f64>) {
        let recorder = &mut self.recorder;
        if let (Some(&(start, Sound::Tone(sounding))), Some(ticks)) = (recorder.changes.last(), ticks)
            && key.is_none_or(|key| key == sounding)
        {
            recorder.changes.push((recorder.round(ticks).max(start + recorder.ticks), Sound::Rest));
        }
    }

    fn write_step(&mut self, sound: Sound) {
        // The take is spelled anew each time, unless the text has been edited since.
        let written = self
            .recorder
            .written
            .take()
            .filter(|(document, _)| document.as_ptr() == Arc::as_ptr(&self.buffer.document));
        if written.is_none() {
            self.recorder.steps.clear();
        }
        self.recorder.steps.push((sound, self.recorder.ticks));
        let range = self.write_notes(self.recorder.steps.clone(), written.map(|(_, range)| range));
        self.recorder.written = range.map(|range| (Arc::downgrade(&self.buffer.document), range));
    }

    /// Writes what has been played in time.
    pub(super) fn write_take(&mut self) {
        let mut changes = std::mem::take(&mut self.recorder.changes);
        let (Some(&(first, _)), Some(&(last, sound))) = (changes.first(), changes.last()) else { return };
        if sound != Sound::Rest {
            changes.push((last + self.recorder.ticks, Sound::Rest));
        }
        // The notes keep their place in time, or if the song already fills that, their place in the bar.
        let length =
            self.song().notes.iter().fold(Ticks::ZERO, |sum, note| sum + note.length(Lengths::Zzt)).count() as u64;
        let bar = (self.bar_ticks().round() as u64).max(1);
        let lead_in = first.checked_sub(length).unwrap_or_else(|| (first % bar + bar - length % bar) % bar);
        let notes = changes.windows(2).map(|pair| (pair[0].1, pair[1].0 - pair[0].0));
        self.write_notes([(Sound::Rest, lead_in)].into_iter().chain(notes).collect(), None);
    }

    /// Writes lines at the end of the song, or over `earlier` ones. Returns where they stand.
    fn write_notes(&mut self, notes: Vec<(Sound, u64)>, earlier: Option<Range<usize>>) -> Option<Range<usize>> {
        let song = self.song();
        // A play command would silence the song's bare lines.
        let command = if song.is_program || song.notes.is_empty() { "#play " } else { "" };
        let lines = Vec::from_iter(spelling::spell(notes).into_iter().map(|line| format!("{command}{}", line.text)));
        let range = earlier.unwrap_or(song.body.end as usize..song.body.end as usize);
        let before = &self.buffer.text()[..range.start];
        let text = format!(
            "{}{}",
            if before.is_empty() || before.ends_with(['\r', '\n']) { "" } else { "\n" },
            lines.join("\n")
        );
        self.edit(|buffer| buffer.replace(range.clone(), &text));
        self.message.is_none().then_some(range.start..range.start + text.len())
    }
}
