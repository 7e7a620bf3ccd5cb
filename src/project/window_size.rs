//! The size of the editor, as it is saved.

use serde::{Deserialize, Serialize};

/// The editor's size, and its zoom.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WindowSize {
    /// In points, before the zoom.
    pub height: f32,
    /// In points, before the zoom.
    pub width: f32,
    /// The user's own factor, on top of the system's scale.
    pub zoom: f32,
}

impl WindowSize {
    /// The least that the layout needs. In less room it scrolls.
    pub const SMALLEST: Self = Self { width: 800.0, height: 560.0, zoom: 0.5 };
    /// The most that is remembered.
    pub const LARGEST: Self = Self { width: 7680.0, height: 4320.0, zoom: 3.0 };

    /// The nearest size within the limits.
    pub fn clamped(self) -> Self {
        Self {
            width: self.width.clamp(Self::SMALLEST.width, Self::LARGEST.width),
            height: self.height.clamp(Self::SMALLEST.height, Self::LARGEST.height),
            zoom: self.zoom.clamp(Self::SMALLEST.zoom, Self::LARGEST.zoom),
        }
    }
}

impl Default for WindowSize {
    fn default() -> Self {
        Self { width: 1000.0, height: 680.0, zoom: 1.0 }
    }
}
