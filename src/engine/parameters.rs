//! The one table of parameters. The plugin, the editor and the command line are all built from it.
//!
//! Projects store these ids, and hosts store choices by their place and values by their share of
//! the range. None of them may change.

use super::settings::*;
use crate::music::{Drum, Lengths, Tuning};
use crate::sound::Speaker;
use crate::sound::dac::Dac;

/// One field of [`Settings`], as a number: a choice's index, 0 or 1 for a switch, or the value.
pub struct Parameter {
    pub id: &'static str,
    pub name: &'static str,
    pub group: Group,
    pub kind: Kind,
    pub help: &'static str,
    pub get: fn(&Settings) -> f64,
    store: fn(&mut Settings, f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Choice {
        ids: &'static [&'static str],
        names: &'static [&'static str],
    },
    Switch,
    Integer {
        min: i32,
        max: i32,
        unit: &'static str,
    },
    /// A MIDI key.
    Key,
    /// A `curve` below 1 gives a slider's low values more room.
    Number {
        min: f64,
        max: f64,
        step: f64,
        unit: &'static str,
        curve: f64,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Sound,
    Song,
    Keys,
    Lead,
    Trigger,
    Drums,
}

impl Group {
    pub const ALL: [Self; 6] = [Self::Sound, Self::Song, Self::Keys, Self::Lead, Self::Trigger, Self::Drums];

    pub fn name(self) -> &'static str {
        ["Sound", "Song", "Keys", "Lead", "Trigger", "Drum keys"][self as usize]
    }
}

impl Parameter {
    pub fn range(&self) -> (f64, f64) {
        match self.kind {
            Kind::Choice { ids, .. } => (0.0, (ids.len() - 1) as f64),
            Kind::Switch => (0.0, 1.0),
            Kind::Integer { min, max, .. } => (min.into(), max.into()),
            Kind::Key => (0.0, 127.0),
            Kind::Number { min, max, .. } => (min, max),
        }
    }

    pub fn default_value(&self) -> f64 {
        (self.get)(&Settings::default())
    }

    /// Stores a value, held within the range. What is not a number becomes the default.
    pub fn set(&self, settings: &mut Settings, value: f64) {
        let (min, max) = self.range();
        (self.store)(settings, if value.is_nan() { self.default_value() } else { value.clamp(min, max) });
    }
}

impl Settings {
    /// These settings, with every field within its range.
    pub fn clamped(&self) -> Self {
        let mut clamped = *self;
        PARAMETERS.iter().for_each(|parameter| parameter.set(&mut clamped, (parameter.get)(self)));
        clamped
    }
}

/// A field's type, to and from a number within its range.
trait Value: Copy {
    fn to_number(self) -> f64;
    fn from_number(number: f64) -> Self;
}

impl Value for f64 {
    fn to_number(self) -> f64 {
        self
    }
    fn from_number(number: f64) -> Self {
        number
    }
}

impl Value for i32 {
    fn to_number(self) -> f64 {
        self.into()
    }
    fn from_number(number: f64) -> Self {
        number.round() as i32
    }
}

impl Value for bool {
    fn to_number(self) -> f64 {
        u8::from(self).into()
    }
    fn from_number(number: f64) -> Self {
        number >= 0.5
    }
}

/// Defines a [`Kind::Choice`] from each value's id and name, and the [`Value`] that matches it.
macro_rules! choices {
    ($($kind:ident: $type:ty = [$($id:literal $name:literal $value:expr),*];)*) => {$(
        const $kind: Kind = Kind::Choice { ids: &[$($id),*], names: &[$($name),*] };

        impl Value for $type {
            fn to_number(self) -> f64 {
                [$($value),*].iter().take_while(|&&value| value != self).count() as f64
            }
            fn from_number(number: f64) -> Self {
                [$($value),*][number.round() as usize]
            }
        }
    )*};
}

choices! {
    MODES: Mode = [
        "sequencer" "Sequencer" Mode::Sequencer, "keys" "Keys" Mode::Keys, "trigger" "Trigger" Mode::Trigger
    ];
    CLOCKS: Clock = ["host" "Host" Clock::Host, "original" "Original" Clock::Original];
    LOOP_LENGTHS: LoopLength = [
        "song" "Song" LoopLength::Song, "beat" "Beat" LoopLength::Beat, "bar" "Bar" LoopLength::Bar
    ];
    LENGTHS: Lengths = ["zzt" "ZZT" Lengths::Zzt, "exact" "Exact" Lengths::Exact];
    TRIGGER_KEYS: TriggerKeys = ["transpose" "Transpose" TriggerKeys::Transpose, "songs" "Songs" TriggerKeys::Songs];
    TRIGGER_HOLDS: TriggerHold = ["one-shot" "One-shot" TriggerHold::OneShot, "held" "While held" TriggerHold::Held];
    TRIGGER_SYNCS: TriggerSync = [
        "now" "At once" TriggerSync::Now, "beat" "Next beat" TriggerSync::Beat, "bar" "Next bar" TriggerSync::Bar
    ];
    VOICES: Voices = ["mono" "Mono" Voices::Mono, "arpeggio" "Arpeggio" Voices::Arpeggio, "poly" "Poly" Voices::Poly];
    CHANNELS: Channels = [
        "separate" "Separate" Channels::Separate, "merged" "Merged" Channels::Merged, "mpe" "MPE" Channels::Mpe
    ];
    ORDERS: ArpeggioOrder = [
        "up" "Up" ArpeggioOrder::Up, "down" "Down" ArpeggioOrder::Down,
        "up-down" "Up and down" ArpeggioOrder::UpDown, "played" "As played" ArpeggioOrder::Played
    ];
    SPEAKERS: Speaker = ["clean" "Clean" Speaker::Clean, "cone" "Cone" Speaker::Cone, "piezo" "Piezo" Speaker::Piezo];
    DEVICES: Device = [
        "pc" "PC" Device::Pc, "nes-pulse" "NES pulse" Device::NesPulse, "nes-triangle" "NES triangle" Device::NesTriangle
    ];
    DUTIES: Duty = [
        "12.5" "12.5%" Duty::Eighth, "25" "25%" Duty::Quarter, "50" "50%" Duty::Half, "75" "75%" Duty::ThreeQuarters
    ];
    DACS: Option<Dac> = [
        "off" "Off" None, "speaker" "Speaker" Some(Dac::Speaker),
        "adlib" "AdLib" Some(Dac::Adlib), "blaster" "Blaster" Some(Dac::Blaster)
    ];
    TUNINGS: Tuning = ["zzt" "ZZT" Tuning::Zzt, "a440" "A440" Tuning::A440];
}

const fn integer(min: i32, max: i32, unit: &'static str) -> Kind {
    Kind::Integer { min, max, unit }
}

const fn number(min: f64, max: f64, step: f64, unit: &'static str, curve: f64) -> Kind {
    Kind::Number { min, max, step, unit, curve }
}

macro_rules! parameters {
    ($($group:ident $id:literal, $name:expr, $field:ident $([$index:literal])?, $kind:expr, $help:expr;)*) => {
        &[$(Parameter {
            id: $id,
            name: $name,
            group: Group::$group,
            kind: $kind,
            help: $help,
            get: |settings| settings.$field$([$index])?.to_number(),
            store: |settings, number| settings.$field$([$index])? = Value::from_number(number),
        }),*]
    };
}

const DRUM_HELP: &str = "The key that plays this drum instead of a tone";

pub const PARAMETERS: &[Parameter] = parameters! {
    Sound "gain", "Gain", gain_db, number(-60.0, 0.0, 0.1, " dB", 1.0),
        "The square wave's level, before overshoot";
    Sound "speaker", "Speaker", speaker, SPEAKERS,
        "Clean is flat; cone and piezo are models of small speakers";
    Sound "device", "Device", device, DEVICES,
        "The sound chip: the PC's timer, or a channel of the NES";
    Sound "duty", "Pulse duty", duty, DUTIES,
        "The share of each period for which the NES pulse is high";
    Sound "dac", "Sample output", dac, DACS,
        "The hardware through which the keys play the sample, if one is open";
    Sound "tuning", "Tuning", tuning, TUNINGS,
        "ZZT is about 38 cents flat; A440 is in tune with other instruments";
    Sound "transpose", "Transpose", transpose, integer(-24, 24, " st"),
        "Semitones along ZZT's table; drums stay";

    Song "mode", "Mode", mode, MODES,
        "Sequencer follows the transport with the keys live; Keys is keys only; in Trigger, keys launch songs";
    Song "clock", "Clock", clock, CLOCKS,
        "A tick is an eighth of a host beat, or the game's 54.925 ms";
    Song "speed", "Speed", speed, number(0.25, 4.0, 0.01, "x", 0.5),
        "Multiplies either clock";
    Song "loop", "Loop", looping, Kind::Switch,
        "Repeat the song";
    Song "loop-length", "Loop length", loop_length, LOOP_LENGTHS,
        "Pad each repeat to a whole beat or bar";
    Song "lengths", "Lengths", lengths, LENGTHS,
        "ZZT rounds triplets and dots to whole ticks; exact keeps the fractions";
    Song "game-timing", "Game timing", game_timing, Kind::Switch,
        "Apply a program's waits and ZZT's queue, which drops lines when it is full";
    Song "start", "Start beat", start_beat, number(0.0, 4096.0, 0.125, "", 0.25),
        "The host beat on which the song starts, counted from 0";
    Song "track", "Track", track, integer(1, TRACKS_PER_BANK, ""),
        "Which song of an album plays";

    Keys "voices", "Voices", voices, VOICES,
        "One speaker; held keys take turns; or up to 16 speakers";
    Keys "arp-rate", "Arp rate", arpeggio_ticks, integer(1, 32, "/32"),
        "The length of each turn in an arpeggio, in ticks (thirty-second notes)";
    Keys "arp-order", "Arp order", arpeggio_order, ORDERS,
        "The order in which held keys take turns";
    Keys "velocity", "Velocity", velocity_percent, number(0.0, 100.0, 1.0, "%", 1.0),
        "How much a key's velocity sets its level";
    Keys "bend-range", "Bend range", bend_semitones, integer(0, 48, " st"),
        "How far the pitch wheel bends each way";
    Keys "vibrato-depth", "Vibrato depth", vibrato_semitones, number(0.0, 12.0, 0.01, " st", 0.5),
        "The vibrato with the mod wheel fully up";
    Keys "vibrato-rate", "Vibrato rate", vibrato_hz, number(0.5, 20.0, 0.1, " Hz", 0.6),
        "The speed of the mod wheel's vibrato";

    Lead "glide", "Glide", glide_ms, number(0.0, 2000.0, 1.0, " ms", 0.4),
        "The time to slide from a note that is still sounding to the next";
    Lead "legato", "Legato", legato, Kind::Switch,
        "Join touching notes without restarting the wave";
    Lead "attack", "Attack", attack_ms, number(0.0, 2000.0, 1.0, " ms", 0.4),
        "The time that a tone takes to fade in";
    Lead "release", "Release", release_ms, number(0.0, 5000.0, 1.0, " ms", 0.4),
        "The time that a tone takes to fade out";

    Trigger "trigger-keys", "Trigger keys", trigger_keys, TRIGGER_KEYS,
        "Keys above and below the root transpose the song, or launch the next and previous songs";
    Trigger "trigger-root", "Root key", trigger_root, Kind::Key,
        "The key that launches the chosen track as it is written";
    Trigger "trigger-hold", "Trigger hold", trigger_hold, TRIGGER_HOLDS,
        "A launched song plays once to its end, or for as long as its key is held";
    Trigger "trigger-sync", "Trigger sync", trigger_sync, TRIGGER_SYNCS,
        "When a launched song starts, if the transport is running";

    Drums "drum-0", Drum::Tick.name(), drum_keys[0], Kind::Key, DRUM_HELP;
    Drums "drum-1", Drum::Tweet.name(), drum_keys[1], Kind::Key, DRUM_HELP;
    Drums "drum-2", Drum::Cowbell.name(), drum_keys[2], Kind::Key, DRUM_HELP;
    Drums "drum-4", Drum::HighSnare.name(), drum_keys[3], Kind::Key, DRUM_HELP;
    Drums "drum-5", Drum::HighWoodblock.name(), drum_keys[4], Kind::Key, DRUM_HELP;
    Drums "drum-6", Drum::LowSnare.name(), drum_keys[5], Kind::Key, DRUM_HELP;
    Drums "drum-7", Drum::LowTom.name(), drum_keys[6], Kind::Key, DRUM_HELP;
    Drums "drum-8", Drum::LowWoodblock.name(), drum_keys[7], Kind::Key, DRUM_HELP;
    Drums "drum-9", Drum::Bass.name(), drum_keys[8], Kind::Key, DRUM_HELP;

    // Some hosts know a parameter by its place, so new ones go at the end.
    Song "track-bank", "Track bank", track_bank, integer(0, 999, ""),
        "For albums of over 999 songs: each bank moves Track on by 999";
    Keys "headroom", "Poly headroom", headroom, Kind::Switch,
        "Lower the level in Poly, so that four keys over the song do not clip";
    Keys "channels", "MIDI channels", channels, CHANNELS,
        "Each channel has its own wheels and pedal; all share them; or MPE, where channel 10 is not for drums";
};
