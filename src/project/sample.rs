//! The recording that the keys can play.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde::{Deserialize, Serialize};

use crate::formats::recording::MAX_SECONDS;
use crate::sound::dac::{self, Recording};

/// A recording for the keys to play. It is empty if there is none.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "SavedSample", try_from = "SavedSample")]
pub struct Sample {
    /// The name of the file that it came from.
    pub name: String,
    /// Its sound, already converted.
    pub recording: Arc<Recording>,
}

#[derive(Serialize, Deserialize)]
struct SavedSample {
    /// The 8-bit samples, in base 64.
    data: String,
    #[serde(default)]
    name: String,
}

impl From<Sample> for SavedSample {
    fn from(sample: Sample) -> Self {
        Self { data: BASE64_STANDARD.encode(sample.recording.samples()), name: sample.name }
    }
}

impl TryFrom<SavedSample> for Sample {
    type Error = &'static str;

    fn try_from(saved: SavedSample) -> Result<Self, Self::Error> {
        let samples = BASE64_STANDARD.decode(saved.data).map_err(|_| "it is not in base 64")?;
        // Resampling may add a little to a recording of the greatest length.
        if samples.len() as f64 > f64::from(MAX_SECONDS + 1) * dac::SAMPLE_HZ {
            return Err("it is too long");
        }
        Ok(Self { name: saved.name, recording: Arc::new(Recording::new(samples)) })
    }
}
