//! The wheels and the pedal of each MIDI channel, and which of them reach a tone.

use super::{Channels, Settings};

const MIDI_CHANNELS: usize = 16;
/// The channel whose controllers reach every note of MPE's lower zone.
const MPE_MANAGER: u8 = 0;
/// How far a note's own channel bends it, by MPE's default.
const MPE_BEND_SEMITONES: f64 = 48.0;

/// The controllers of one channel.
#[derive(Clone, Copy, Debug, Default)]
pub struct Positions {
    /// From −1 to 1.
    pub bend: f64,
    /// From 0 to 1.
    pub mod_wheel: f64,
    pub pedal: bool,
}

/// What the controllers do to one tone.
#[derive(Clone, Copy, Debug)]
pub struct Expression {
    pub bend_semitones: f64,
    /// From 0 to 1.
    pub mod_wheel: f64,
    pub is_sustained: bool,
}

/// The controllers of every channel.
#[derive(Default)]
pub struct Controllers {
    channels: [Positions; MIDI_CHANNELS],
    /// Each controller as it was last moved, on whatever channel.
    latest: Positions,
}

impl Controllers {
    /// Moves a controller of one channel.
    pub fn change(&mut self, channel: u8, change: impl Fn(&mut Positions)) {
        change(&mut self.channels[usize::from(channel) % MIDI_CHANNELS]);
        change(&mut self.latest);
    }

    /// Lifts the pedal of every channel.
    pub fn lift_pedals(&mut self) {
        for positions in &mut self.channels {
            positions.pedal = false;
        }
        self.latest.pedal = false;
    }

    /// What reaches a key on a `channel`, or with `None`, a tone of the song.
    pub fn expression(&self, channel: Option<u8>, settings: &Settings) -> Expression {
        let common = match (settings.channels, channel) {
            (Channels::Separate, Some(channel)) => self.of_channel(channel),
            (Channels::Separate, None) | (Channels::Merged, _) => self.latest,
            (Channels::Mpe, _) => self.of_channel(MPE_MANAGER),
        };
        let own = match (settings.channels, channel) {
            (Channels::Mpe, Some(channel)) if channel != MPE_MANAGER => self.of_channel(channel),
            _ => Positions::default(),
        };
        Expression {
            bend_semitones: common.bend * f64::from(settings.bend_semitones) + own.bend * MPE_BEND_SEMITONES,
            mod_wheel: common.mod_wheel.max(own.mod_wheel),
            is_sustained: common.pedal || own.pedal,
        }
    }

    fn of_channel(&self, channel: u8) -> Positions {
        self.channels[usize::from(channel) % MIDI_CHANNELS]
    }
}
