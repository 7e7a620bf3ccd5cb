//! The keys and pads: played with the mouse, lit by MIDI, and taught their keys.

use std::sync::Arc;
use std::time::Duration;

use super::Message;
use crate::editor::Host;
use crate::engine::{Event, Settings, Touch};
use crate::music::{Cue, Drum, Sound, key_name};

/// A drum is too short to see, so its pad stays lit for this long.
const FLASH_SECONDS: f64 = 0.12;

/// How long a note sounds when the roll touches it.
const TOUCH_SECONDS: f64 = 0.2;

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
    /// While Hold is on, the keys that it keeps down.
    latched: Option<Vec<u8>>,
    /// The keys that the computer's keyboard holds down.
    typed: Vec<u8>,
    /// When the note that was touched ends.
    touched_until: Option<f64>,
    pub learning: Option<Learning>,
    /// When each pad goes dark.
    lit_until: [f64; Drum::BY_HEIGHT.len()],
    /// The song's notes in the last frame.
    sounding: Vec<Cue>,
    time: f64,
}

impl Keys {
    /// With nothing held or lit.
    pub fn new(host: Arc<dyn Host>) -> Self {
        Self {
            host,
            held: None,
            latched: None,
            typed: Vec::new(),
            touched_until: None,
            learning: None,
            lit_until: Default::default(),
            sounding: Vec::new(),
            time: 0.0,
        }
    }

    /// `time` is in seconds, and starts again with each window.
    pub fn update(&mut self, time: f64) {
        if time < self.time {
            self.lit_until = Default::default();
        }
        self.time = time;
        if self.touched_until.is_some_and(|end| time >= end) {
            self.end_touch();
        }
    }

    /// Ends every sound that the window is holding.
    pub fn let_go(&mut self) {
        self.hold(None);
        self.set_latching(false);
        self.release_typed(|_| true);
        self.end_touch();
    }

    /// Sounds a note of a song's part for a moment.
    pub fn touch(&mut self, song: usize, part: usize, sound: Sound) {
        self.host.remote().send(Event::Touch(Touch { song, part, sound }));
        self.touched_until = Some(self.time + TOUCH_SECONDS);
    }

    fn end_touch(&mut self) {
        if self.touched_until.take().is_some() {
            self.host.remote().send(Event::Touch(Touch { song: 0, part: 0, sound: Sound::Rest }));
        }
    }

    /// How soon a frame must end the sound that was touched.
    pub fn until_touch_ends(&self) -> Option<Duration> {
        self.until(self.touched_until?)
    }

    /// How soon a frame must darken a pad.
    pub fn until_a_pad_darkens(&self) -> Option<Duration> {
        self.lit_until.iter().filter_map(|&time| self.until(time)).min()
    }

    fn until(&self, time: f64) -> Option<Duration> {
        (time > self.time).then(|| Duration::from_secs_f64(time - self.time))
    }

    /// Presses a key from the computer's keyboard, unless that already holds it.
    pub fn press_typed(&mut self, key: u8) {
        if !self.typed.contains(&key) {
            self.typed.push(key);
            self.host.remote().send(Event::press(key));
        }
    }

    /// Lets go of those of its keys that are picked.
    pub fn release_typed(&mut self, is_picked: impl Fn(u8) -> bool) {
        for key in self.typed.extract_if(.., |key| is_picked(*key)) {
            self.host.remote().send(Event::release(key));
        }
    }

    /// Holds this key with the mouse, or none. With Hold on, that presses a key, or lets it go again.
    pub fn hold(&mut self, key: Option<u8>) {
        let last = std::mem::replace(&mut self.held, key);
        if key == last {
            return;
        }
        let (released, pressed) = match (&mut self.latched, key) {
            (None, _) => (last, key),
            (Some(_), None) => (None, None),
            (Some(latched), Some(key)) if latched.contains(&key) => {
                latched.retain(|&other| other != key);
                (Some(key), None)
            }
            (Some(latched), Some(key)) => {
                latched.push(key);
                (None, Some(key))
            }
        };
        for event in released.map(Event::release).into_iter().chain(pressed.map(Event::press)) {
            self.host.remote().send(event);
        }
    }

    /// Whether Hold is on.
    pub fn is_latching(&self) -> bool {
        self.latched.is_some()
    }

    /// Turns Hold on or off. Either way, the keys that it has kept down go up.
    pub fn set_latching(&mut self, is_on: bool) {
        for key in self.latched.take().unwrap_or_default() {
            self.host.remote().send(Event::release(key));
        }
        self.latched = is_on.then(Vec::new);
    }

    /// Plays a pad, or while learning, picks it.
    pub fn strike(&mut self, drum: Drum) {
        if self.learning.is_some() && Drum::ALL.contains(&drum) {
            self.learning = Some(Learning::WhichKey(drum));
        } else {
            self.host.remote().send(Event::Drum(drum));
        }
    }

    /// Lights the pads of the drums that have begun, among the cues that are `sounding`.
    pub fn follow_song(&mut self, sounding: Vec<Cue>) {
        let before = std::mem::take(&mut self.sounding);
        for cue in sounding.iter().filter(|cue| !before.contains(cue)) {
            self.flash(cue.sound);
        }
        self.sounding = sounding;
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
