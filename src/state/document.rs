use std::sync::Arc;

use crate::engine::Setlist;
use crate::formats::{Error, read_album};
use crate::music::Album;
use crate::sound::dac::Recording;

/// The text, which is the truth, and what is derived from it.
#[derive(Debug)]
pub struct Document {
    pub text: String,
    pub album: Album,
    pub setlist: Arc<Setlist>,
}

impl Document {
    pub fn new(text: String) -> Result<Self, Error> {
        let album = read_album(&text)?;
        Ok(Self { setlist: Arc::new(Setlist::new(&album)), album, text })
    }
}

impl Default for Document {
    fn default() -> Self {
        let album = Album { songs: vec![Default::default()], ..Album::default() };
        Self { text: String::new(), setlist: Arc::new(Setlist::new(&album)), album }
    }
}

/// A converted recording, which is saved in the project. It is empty if there is none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample {
    pub name: String,
    pub recording: Arc<Recording>,
}

/// The editor's size in points, before its zoom.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WindowSize {
    pub width: f32,
    pub height: f32,
    pub zoom: f32,
}

impl WindowSize {
    pub const SMALLEST: Self = Self { width: 800.0, height: 560.0, zoom: 0.5 };
    const LARGEST: Self = Self { width: 7680.0, height: 4320.0, zoom: 3.0 };

    pub fn clamped(self) -> Self {
        let (min, max) = (Self::SMALLEST, Self::LARGEST);
        Self {
            width: self.width.clamp(min.width, max.width),
            height: self.height.clamp(min.height, max.height),
            zoom: self.zoom.clamp(min.zoom, max.zoom),
        }
    }
}

impl Default for WindowSize {
    fn default() -> Self {
        Self { width: 1000.0, height: 680.0, zoom: 1.0 }
    }
}
