use crate::music::{Drum, Lengths, PLAY_KEYS, Sound, Timing, Tuning};
use crate::sound::Speaker;
use crate::sound::dac::Dac;

/// The highest value of `track`, which recorded automation depends on.
pub const TRACKS_PER_BANK: i32 = 999;

/// Everything that can be set. [`PARAMETERS`](super::PARAMETERS) gives each field's range and meaning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub mode: Mode,
    pub clock: Clock,
    pub speed: f64,
    pub looping: bool,
    pub loop_length: LoopLength,
    pub lengths: Lengths,
    pub game_timing: bool,
    pub start_beat: f64,
    /// Counted from 1.
    pub track: i32,
    /// Each bank moves `track` on by [`TRACKS_PER_BANK`] songs.
    pub track_bank: i32,

    pub trigger_keys: TriggerKeys,
    pub trigger_root: i32,
    pub trigger_hold: TriggerHold,
    pub trigger_sync: TriggerSync,

    pub voices: Voices,
    pub headroom: bool,
    pub channels: Channels,
    pub arpeggio_ticks: i32,
    pub arpeggio_order: ArpeggioOrder,
    pub velocity_percent: f64,
    pub bend_semitones: i32,
    pub vibrato_semitones: f64,
    pub vibrato_hz: f64,

    pub glide_ms: f64,
    pub legato: bool,
    pub attack_ms: f64,
    pub release_ms: f64,

    pub gain_db: f64,
    pub speaker: Speaker,
    pub device: Device,
    pub duty: Duty,
    /// With a recording loaded, the output through which the keys play it.
    pub dac: Option<Dac>,
    pub tuning: Tuning,
    pub transpose: i32,

    /// In the order of [`Drum::ALL`].
    pub drum_keys: [i32; 9],
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            mode: Mode::Sequencer,
            clock: Clock::Host,
            speed: 1.0,
            looping: true,
            loop_length: LoopLength::Song,
            lengths: Lengths::Zzt,
            game_timing: false,
            start_beat: 0.0,
            track: 1,
            track_bank: 0,
            trigger_keys: TriggerKeys::Transpose,
            trigger_root: 60,
            trigger_hold: TriggerHold::OneShot,
            trigger_sync: TriggerSync::Now,
            voices: Voices::Mono,
            headroom: true,
            channels: Channels::Separate,
            arpeggio_ticks: 1,
            arpeggio_order: ArpeggioOrder::Up,
            velocity_percent: 0.0,
            bend_semitones: 2,
            vibrato_semitones: 0.5,
            vibrato_hz: 6.0,
            glide_ms: 0.0,
            legato: false,
            attack_ms: 0.0,
            release_ms: 0.0,
            gain_db: -12.0,
            speaker: Speaker::Clean,
            device: Device::Pc,
            duty: Duty::Half,
            dac: None,
            tuning: Tuning::Zzt,
            transpose: 0,
            drum_keys: Drum::ALL.map(|drum| 24 + i32::from(drum.digit())),
        }
    }
}

impl Settings {
    pub fn timing(&self) -> Timing {
        Timing { lengths: self.lengths, game: self.game_timing }
    }

    /// The song that `track` and its bank name, counted from 0. It may be past the end of an album.
    pub fn chosen_song(&self) -> usize {
        (self.track_bank * TRACKS_PER_BANK + self.track - 1).max(0) as usize
    }

    /// Sets `track` and its bank to name a song, counted from 0.
    pub fn choose_song(&mut self, song: usize) {
        self.track = song as i32 % TRACKS_PER_BANK + 1;
        self.track_bank = song as i32 / TRACKS_PER_BANK;
    }

    /// The level of one voice, as a factor.
    pub fn gain(&self) -> f32 {
        10f64.powf((self.gain_db - self.headroom_db()) / 20.0) as f32
    }

    /// How far `poly` is lowered, so that five voices that peak together stay under full scale at the default gain.
    fn headroom_db(&self) -> f64 {
        let keys_add_up = self.voices == Voices::Poly && self.mode != Mode::Trigger;
        if !keys_add_up || !self.headroom {
            return 0.0;
        }
        // A narrow pulse is centred on zero, so it reaches further on one side.
        let is_narrow = self.device == Device::NesPulse && self.duty != Duty::Half;
        match (self.speaker, is_narrow) {
            (Speaker::Clean, false) => 6.0,
            (Speaker::Clean, true) => 9.0,
            (Speaker::Cone, _) => 11.0,
            (Speaker::Piezo, _) => 12.0,
        }
    }

    /// What a key plays on a channel, counted from 0. A silent key gives a rest.
    pub fn sound_of(&self, channel: u8, key: u8) -> Sound {
        let is_percussion = channel == Drum::MIDI_CHANNEL && self.channels != Channels::Mpe;
        let general_midi = Drum::from_general_midi(key).filter(|_| is_percussion);
        let assigned = Drum::ALL.into_iter().find(|drum| self.drum_keys[drum.index()] == i32::from(key));
        match general_midi.or(assigned) {
            Some(drum) => Sound::Drum(drum),
            None if is_percussion || !(*PLAY_KEYS.start()..128).contains(&key) => Sound::Rest,
            None => Sound::Tone(key),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// The song follows the transport, and the keys stay live.
    Sequencer,
    Keys,
    /// Keys launch songs.
    Trigger,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    /// A tick is an eighth of a host beat.
    Host,
    /// A tick lasts as long as in the game.
    Original,
}

/// The grid to which each repeat is padded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopLength {
    Song,
    Beat,
    Bar,
}

/// What the distance of a launching key from the root key changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TriggerKeys {
    Transpose,
    Songs,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TriggerHold {
    OneShot,
    Held,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TriggerSync {
    Now,
    Beat,
    Bar,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voices {
    Mono,
    Arpeggio,
    Poly,
}

/// What a key's MIDI channel means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channels {
    /// Each channel has its own wheels and pedal.
    Separate,
    /// The wheels and pedal of any channel reach every key.
    Merged,
    /// MPE's lower zone: each note bends on its own channel, and channel 10 is not for drums.
    Mpe,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ArpeggioOrder {
    Up,
    Down,
    UpDown,
    Played,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Pc,
    NesPulse,
    NesTriangle,
}

/// The share of an NES pulse that is high, numbered in eighths.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    Eighth = 1,
    Quarter = 2,
    Half = 4,
    ThreeQuarters = 6,
}
