use super::Shelf;
use crate::music::Drum;

/// Something that a player or a host does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// `velocity` is from 0 to 1.
    NoteOn {
        note: NoteId,
        velocity: f32,
    },
    NoteOff(NotePattern),
    /// Ends notes at once, whatever the pedal and the release.
    Choke(NotePattern),
    Drum(Drum),
    Pedal {
        channel: u8,
        is_down: bool,
    },
    /// `amount` is from −1 to 1.
    Bend {
        channel: u8,
        amount: f64,
    },
    /// `amount` is from 0 to 1.
    ModWheel {
        channel: u8,
        amount: f64,
    },
    AllSoundOff,
    ResetControllers,
    /// Plays a song whatever the transport and the mode.
    Play(Audition),
    /// Ends what [`Event::Play`] has started, and nothing else.
    Stop,
}

impl Event {
    /// A key pressed on the first channel, at full velocity.
    pub fn press(key: u8) -> Self {
        Self::NoteOn { note: NoteId { channel: 0, key, id: None }, velocity: 1.0 }
    }

    /// MIDI's pitch bend, of 14 bits. They have no exact middle: 8192 is no bend, and both ends are the full range.
    pub fn bend(channel: u8, value: u16) -> Self {
        let steps = f64::from(value) - 8192.0;
        let full_range = if steps > 0.0 { 8191.0 } else { 8192.0 };
        Self::Bend { channel, amount: steps / full_range }
    }

    /// What a MIDI controller does, if anything, at a `value` from 0 to 1.
    pub fn controller(channel: u8, number: u8, value: f64) -> Option<Self> {
        match number {
            1 => Some(Self::ModWheel { channel, amount: value }),
            64 => Some(Self::Pedal { channel, is_down: value > 0.5 }),
            120 => Some(Self::AllSoundOff),
            121 => Some(Self::ResetControllers),
            // All notes off, and the four changes of mode that imply it.
            123..=127 => Some(Self::NoteOff(NotePattern::default())),
            _ => None,
        }
    }

    pub fn release(key: u8) -> Self {
        Self::NoteOff(NotePattern { channel: Some(0), key: Some(key), id: None })
    }
}

/// How the host names a note. Channels are counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoteId {
    pub channel: u8,
    pub key: u8,
    pub id: Option<i32>,
}

/// Picks out notes. `None` is a wildcard, so the default matches every note.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NotePattern {
    pub channel: Option<u8>,
    pub key: Option<u8>,
    pub id: Option<i32>,
}

impl NotePattern {
    pub fn matches(&self, note: NoteId) -> bool {
        self.channel.is_none_or(|channel| channel == note.channel)
            && self.key.is_none_or(|key| key == note.key)
            // A note that came without an id still ends with its key.
            && (self.id.is_none() || self.id == note.id || note.id.is_none() && self.key.is_some())
    }
}

/// A request to play a song.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Audition {
    pub shelf: Shelf,
    /// The song's place in the album, counted from 0.
    pub song: usize,
    pub from_tick: f64,
    /// How many times to play it. With `None`, the `loop` setting decides.
    pub times: Option<u32>,
    /// Go on to the next song when it ends.
    pub through_album: bool,
}

/// A sequenced note, leaving as MIDI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MidiOut {
    /// The sample within the rendered slice.
    pub offset: usize,
    pub channel: u8,
    pub key: u8,
    pub on: bool,
}

impl MidiOut {
    /// The velocity of every note, out of 127.
    pub const VELOCITY: u8 = 100;
}
