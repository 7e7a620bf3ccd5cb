//! The instrument itself: transport, sequencer, keyboard and voices, with no host and no threads.

mod arpeggio;
mod controllers;
mod event;
mod instrument;
mod keyboard;
mod offline;
mod output;
mod pace;
mod parameters;
mod player;
mod pool;
mod ramp;
mod sequencer;
mod setlist;
mod settings;
mod source;
mod timeline;
mod voice;

pub use event::{Audition, Event, MidiOut, NoteId, NotePattern};
pub use instrument::Engine;
pub use offline::Bounce;
pub use parameters::{Group, Kind, PARAMETERS, Parameter, ParameterId, without_binary_error};
pub use sequencer::{Playhead, Stage};
pub use setlist::{Setlist, Shelf};
pub use settings::*;
pub use source::{nes_drum, sounding_hertz};
pub use timeline::{Beats, Transport};
