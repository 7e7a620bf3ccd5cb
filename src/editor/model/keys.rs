//! The keys and pads: played with the mouse, lit by MIDI, and taught their keys.

use std::sync::Arc;

use super::Message;
use crate::editor::Host;
use crate::engine::{Event, Settings};
use crate::music::{Drum, Sound, key_name};

/// A drum is too short to see, so its pad stays lit for this long.
const FLASH_SECONDS: f64 = 0.12;

/// What "Learn a key" is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Learning {
    WhichPad,
    WhichKey(Drum),
}

impl Learning {
    /// What the user should do next.
    pub fn prompt(self) -> Message {
        match self {
            Self::WhichPad => Message::info("Click the pad that is to learn a key."),
            Self::WhichKey(drum) => Message::info(format!("Press the key that is to play {}.", drum.name())),
        }
    }
}

/// The state of the keyboard and the pads on screen.
pub struct Keys {
    host: Arc<dyn Host>,
    /// The key under the pressed mouse button.
    held: Option<u8>,
    pub learning: Option<Learning>,
    /// When each pad goes dark.
    lit_until: [f64; Drum::ALL.len()],
    time: f64,
}

impl Keys {
    /// With nothing held or lit.
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self { host, held: None, learning: None, lit_until: Default::default(), time: 0.0 }
    }

    /// `time` is in seconds, and starts again with each window.
    pub fn update(&mut self, time: f64) {
        if time < self.time {
            self.lit_until = Default::default();
        }
        self.time = time;
    }

    /// Holds this key with the mouse, or none.
    pub fn hold(&mut self, key: Option<u8>) {
        if key == self.held {
            return;
        }
        if let Some(last) = self.held {
            self.host.remote().send(Event::release(last));
        }
        if let Some(key) = key {
            self.host.remote().send(Event::press(key));
        }
        self.held = key;
    }

    /// Plays a pad, or while learning, picks it.
    pub fn strike(&mut self, drum: Drum) {
        if self.learning.is_some() {
            self.learning = Some(Learning::WhichKey(drum));
        } else {
            self.host.remote().send(Event::Drum(drum));
        }
    }

    /// Lights a drum's pad.
    pub fn flash(&mut self, sound: Sound) {
        if let Sound::Drum(drum) = sound {
            self.lit_until[drum.index()] = self.time + FLASH_SECONDS;
        }
    }

    /// Whether a drum has just sounded.
    pub fn is_lit(&self, drum: Drum) -> bool {
        self.lit_until[drum.index()] > self.time
    }

    /// Puts a drum on a key. A drum that already has the key takes this one's in exchange, so that both still play.
    pub fn learn(&mut self, drum: Drum, key: u8, settings: &mut Settings) -> Message {
        let old_key = settings.drum_keys[drum.index()];
        for other in &mut settings.drum_keys {
            if *other == i32::from(key) {
                *other = old_key;
            }
        }
        settings.drum_keys[drum.index()] = key.into();
        self.learning = None;
        Message::success(format!("{} is now on {} (key {key}).", drum.name(), key_name(key)))
    }
}
