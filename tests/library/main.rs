//! The library, against recordings of the game and independent models.

mod albums;
mod band_limit;
mod corpus;
mod digitised;
mod edges;
mod endurance;
mod midi;
mod mixed_lines;
mod nes;
mod notation;
mod round_trips;
mod speakers;
#[path = "../support/mod.rs"]
mod support;
mod wav;
mod worlds;
