//! The library, against recordings of the game and independent models.

mod albums;
mod archives;
mod arranging;
mod band_limit;
mod corpus;
mod dialects;
mod digitised;
mod edges;
mod editing;
mod endurance;
mod irregular_midi;
mod looping;
mod merge;
mod midi;
mod mixed_lines;
mod nes;
mod notation;
mod parts;
mod presets;
mod rereading;
mod restructuring;
mod round_trips;
mod speakers;
#[path = "../support/mod.rs"]
mod support;
mod wav;
mod weave;
mod worlds;
