//! The keys and pads: played with the mouse, lit by MIDI, and taught their keys.

use super::Session;
use crate::engine::{Event, Group, PARAMETERS};
use crate::music::{Drum, Sound, key_name};
use crate::state::Played;

/// A drum is too short to see.
const FLASH_SECONDS: f64 = 0.12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Learning {
    WhichPad,
    WhichKey(Drum),
}

#[derive(Default)]
pub struct Keys {
    /// The key under the pressed mouse button.
    held: Option<u8>,
    pub learning: Option<Learning>,
    /// When each pad goes dark.
    lit_until: [f64; 9],
    time: f64,
}

impl Session {
    pub fn hold_key(&mut self, key: Option<u8>) {
        let last = std::mem::replace(&mut self.keys.held, key);
        if last != key {
            last.map(Event::release).into_iter().chain(key.map(Event::press)).for_each(|event| self.shared.send(event));
        }
    }

    pub fn strike_pad(&mut self, drum: Drum) {
        match self.keys.learning {
            Some(_) => self.learn(Some(Learning::WhichKey(drum))),
            None => self.shared.send(Event::Drum(drum)),
        }
    }

    pub fn learn(&mut self, learning: Option<Learning>) {
        self.keys.learning = learning;
        match learning {
            Some(Learning::WhichPad) => self.tell("Click the pad that is to learn a key."),
            Some(Learning::WhichKey(drum)) => self.tell(format!("Press the key that is to play {}.", drum.name())),
            None => self.message = None,
        }
    }

    pub fn is_pad_lit(&self, drum: Drum) -> bool {
        self.keys.lit_until[drum.index()] > self.keys.time
    }

    /// A bit for each key that is held or that the song is playing.
    pub fn lit_keys(&self) -> u128 {
        let sung = self.sounding().map(|cue| cue.sound);
        self.now.keys | if let Some(Sound::Tone(key)) = sung { 1 << key } else { 0 }
    }

    pub(super) fn hear_keys(&mut self, time: f64) {
        // Each opening of the window starts its clock again.
        if time < std::mem::replace(&mut self.keys.time, time) {
            self.keys.lit_until = Default::default();
        }
        for Played { event, ticks } in self.shared.clone().monitor.take_played() {
            match (event, self.keys.learning) {
                (Event::NoteOn { note, .. }, Some(Learning::WhichKey(drum))) => self.assign(drum, note.key),
                (Event::NoteOn { note, .. }, _) => self.hear(self.settings.sound_of(note.channel, note.key), ticks),
                (Event::Drum(drum), _) => self.hear(Sound::Drum(drum), ticks),
                (Event::NoteOff(pattern), _) => self.record_release(pattern.key, ticks),
                _ => {}
            }
        }
        if let Some(cue) = self.sounding() {
            self.flash(cue.sound);
        }
        self.is_stale |= Drum::ALL.into_iter().any(|drum| self.is_pad_lit(drum));
    }

    fn hear(&mut self, sound: Sound, ticks: Option<f64>) {
        if sound != Sound::Rest {
            self.flash(sound);
            self.record_press(sound, ticks);
        }
    }

    fn flash(&mut self, sound: Sound) {
        if let Sound::Drum(drum) = sound {
            self.keys.lit_until[drum.index()] = self.keys.time + FLASH_SECONDS;
        }
    }

    /// A pad that already has the key takes this one's in exchange, so that both still play.
    fn assign(&mut self, drum: Drum, key: u8) {
        let keys = self.settings.drum_keys;
        for (pad, parameter) in PARAMETERS.iter().filter(|parameter| parameter.group == Group::Drums).enumerate() {
            if pad == drum.index() {
                self.set(parameter.id, key.into());
            } else if keys[pad] == i32::from(key) {
                self.set(parameter.id, keys[drum.index()].into());
            }
        }
        self.keys.learning = None;
        self.tell(format!("{} is now on {} (key {key}).", drum.name(), key_name(key)));
    }
}
