//! Mono WAV files, written as a stream: the length is known first, so nothing is held or patched.

use fearless_simd::{Level, dispatch};

use super::{Error, printable};
use crate::limits::SAMPLE_RATES;
use crate::music::{Album, Song};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SampleFormat {
    #[default]
    S16,
    S24,
    F32,
}

impl SampleFormat {
    pub const fn bytes(self) -> usize {
        match self {
            Self::S16 => 2,
            Self::S24 => 3,
            Self::F32 => 4,
        }
    }

    /// The factor that brings a `peak` down to the largest sample of this format, if it is above that.
    pub fn gain_to_fit(self, peak: f32) -> Option<f32> {
        let largest = match self {
            Self::S16 => 32_767.0 / 32_768.0,
            Self::S24 => 8_388_607.0 / 8_388_608.0,
            Self::F32 => return None,
        };
        // One step down makes up for a division that rounded upwards.
        (peak > largest).then(|| (largest / peak).next_down())
    }

    /// Fills `bytes`, which has room for exactly these samples. Integers are rounded and clipped.
    pub fn encode(self, samples: &[f32], bytes: &mut [u8]) {
        // Adding 1.5 × 2²³ leaves the rounded integer in the low bits, in a way that vectorises.
        let to_i16 = |sample: f32| ((sample * 32_768.0).clamp(-32_768.0, 32_767.0) + 12_582_912.0).to_bits() as u16;
        // The same, in the 52 bits of an `f64`.
        let to_i24 = |sample: f32| {
            (f64::from((sample * 8_388_608.0).clamp(-8_388_608.0, 8_388_607.0)) + (3u64 << 51) as f64).to_bits() as u32
        };
        dispatch!(Level::new(), _simd => match self {
            Self::S16 => encode_each(samples, bytes, |sample| to_i16(sample).to_le_bytes()),
            Self::S24 => encode_each(samples, bytes, |sample| {
                let [low, middle, high, _] = to_i24(sample).to_le_bytes();
                [low, middle, high]
            }),
            Self::F32 => encode_each(samples, bytes, f32::to_le_bytes),
        });
    }
}

/// The largest magnitude among the samples.
pub fn peak(samples: &[f32]) -> f32 {
    // The bits of positive floats are in the same order as their values, and integers vectorise.
    let bits = dispatch!(Level::new(), _simd => {
        let mut most = 0;
        for sample in samples {
            most = sample.abs().to_bits().max(most);
        }
        most
    });
    f32::from_bits(bits)
}

#[inline(always)]
fn encode_each<const N: usize>(samples: &[f32], bytes: &mut [u8], encode: impl Fn(f32) -> [u8; N]) {
    for (bytes, &sample) in bytes.as_chunks_mut().0.iter_mut().zip(samples) {
        *bytes = encode(sample);
    }
}

/// What a player shows. Empty tags are left out.
#[derive(Clone, Debug, Default)]
pub struct Tags {
    pub title: String,
    pub album: String,
    pub track: Option<usize>,
}

impl Tags {
    pub fn of_song(album: &Album, song: &Song, number: usize) -> Self {
        let title = if song.title.is_empty() { &album.title } else { &song.title };
        Self { title: title.clone(), album: album.title.clone(), track: Some(number) }
    }
}

/// Everything before the samples. If they take an odd number of bytes, a zero must follow them.
pub fn header(frames: u64, sample_rate: u32, format: SampleFormat, tags: &Tags) -> Result<Vec<u8>, Error> {
    if !SAMPLE_RATES.contains(&sample_rate) {
        return Err(Error::SampleRate(sample_rate));
    }
    let (width, is_float) = (format.bytes() as u16, format == SampleFormat::F32);
    let mut fmt = [if is_float { 3u16 } else { 1 }, 1].map(u16::to_le_bytes).concat();
    fmt.extend([sample_rate, sample_rate * u32::from(width)].map(u32::to_le_bytes).concat());
    fmt.extend([width, 8 * width].map(u16::to_le_bytes).concat());

    let mut chunks = b"WAVE".to_vec();
    if is_float {
        fmt.extend([0, 0]);
        push_chunk(&mut chunks, b"fmt ", &fmt);
        push_chunk(&mut chunks, b"fact", &(frames as u32).to_le_bytes());
    } else {
        push_chunk(&mut chunks, b"fmt ", &fmt);
    }
    push_chunk(&mut chunks, b"LIST", &info(tags));

    let data = frames.saturating_mul(width.into());
    let file =
        u32::try_from(data.saturating_add(data % 2 + chunks.len() as u64 + 16)).map_err(|_| Error::WavTooLarge)?;
    Ok([b"RIFF", &(file - 8).to_le_bytes(), &chunks[..], b"data", &(data as u32).to_le_bytes()].concat())
}

fn info(tags: &Tags) -> Vec<u8> {
    let track = tags.track.map(|track| track.to_string()).unwrap_or_default();
    let mut list = b"INFO".to_vec();
    for (id, text) in [(b"INAM", &*tags.title), (b"IPRD", &tags.album), (b"ITRK", &track), (b"ISFT", "ZZT Synth")] {
        if !text.is_empty() {
            let mut text = printable(text).into_bytes();
            // Even, because some readers forget a chunk's padding.
            text.resize((text.len() + 1).next_multiple_of(2), 0);
            push_chunk(&mut list, id, &text);
        }
    }
    list
}

fn push_chunk(out: &mut Vec<u8>, id: &[u8; 4], body: &[u8]) {
    out.extend([id, &(body.len() as u32).to_le_bytes(), body].concat());
}
