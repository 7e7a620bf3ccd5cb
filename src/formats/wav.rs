//! Mono WAV files, written as a stream: the length is known first, so nothing is held or patched.

use fearless_simd::{Level, dispatch};

use super::{Error, printable};
use crate::limits::SAMPLE_RATES;
use crate::music::{Album, Song};

/// From silence to the lowest sample.
const S16_FULL_SCALE: f32 = 32_768.0;
const S24_FULL_SCALE: f32 = 8_388_608.0;

const CHANNELS: u16 = 1;
const PCM_FORMAT: u16 = 1;
const FLOAT_FORMAT: u16 = 3;
/// A chunk's id and length.
const CHUNK_HEADER_BYTES: u32 = 8;

/// How each sample is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SampleFormat {
    /// 16-bit integers.
    #[default]
    S16,
    /// 24-bit integers.
    S24,
    /// 32-bit floats, which cannot clip.
    F32,
}

impl SampleFormat {
    /// The size of one sample.
    pub const fn bytes(self) -> usize {
        match self {
            Self::S16 => 2,
            Self::S24 => 3,
            Self::F32 => 4,
        }
    }

    /// The factor that brings a `peak` down to the largest sample of this format, if it is above that.
    pub fn gain_to_fit(self, peak: f32) -> Option<f32> {
        let full_scale = match self {
            Self::S16 => S16_FULL_SCALE,
            Self::S24 => S24_FULL_SCALE,
            Self::F32 => return None,
        };
        let largest = (full_scale - 1.0) / full_scale;
        // One step down makes up for a division that rounded upwards.
        if peak > largest { Some((largest / peak).next_down()) } else { None }
    }

    /// Fills `bytes`, which has room for exactly these samples. Integers are rounded and clipped.
    pub fn encode(self, samples: &[f32], bytes: &mut [u8]) {
        dispatch!(Level::new(), _simd => match self {
            Self::S16 => encode_each(samples, bytes, encode_s16),
            Self::S24 => encode_each(samples, bytes, encode_s24),
            Self::F32 => encode_each(samples, bytes, f32::to_le_bytes),
        });
    }
}

#[inline(always)]
fn encode_each<const N: usize>(samples: &[f32], bytes: &mut [u8], encode: impl Fn(f32) -> [u8; N]) {
    let (places, _) = bytes.as_chunks_mut();
    for (place, &sample) in places.iter_mut().zip(samples) {
        *place = encode(sample);
    }
}

/// Rounds in a way that vectorises: floats around 1.5 × 2²³ are whole numbers, so adding that much
/// leaves the rounded integer in the low bits.
#[inline(always)]
fn encode_s16(sample: f32) -> [u8; 2] {
    const ROUNDER: f32 = 1.5 * (1u32 << 23) as f32;
    let rounded = scale_and_clip(sample, S16_FULL_SCALE) + ROUNDER;
    let low_bits = rounded.to_bits() as u16;
    low_bits.to_le_bytes()
}

/// Like [`encode_s16`], in the 52 bits of an `f64`.
#[inline(always)]
fn encode_s24(sample: f32) -> [u8; 3] {
    const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
    let rounded = f64::from(scale_and_clip(sample, S24_FULL_SCALE)) + ROUNDER;
    let low_bits = rounded.to_bits() as u32;
    let [low, middle, high, _] = low_bits.to_le_bytes();
    [low, middle, high]
}

#[inline(always)]
fn scale_and_clip(sample: f32, full_scale: f32) -> f32 {
    (sample * full_scale).clamp(-full_scale, full_scale - 1.0)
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

/// What a player shows. Empty tags are left out.
#[derive(Clone, Debug, Default)]
pub struct Tags {
    /// The song's title.
    pub title: String,
    /// The album's title.
    pub album: String,
    /// The song's number in the album, counted from 1.
    pub track: Option<usize>,
}

impl Tags {
    /// A song without a title takes its album's.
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
    let mut chunks = b"WAVE".to_vec();
    push_chunk(&mut chunks, b"fmt ", &format_body(sample_rate, format));
    if format == SampleFormat::F32 {
        push_chunk(&mut chunks, b"fact", &(frames as u32).to_le_bytes());
    }
    push_chunk(&mut chunks, b"LIST", &info_body(tags));

    let data_bytes = frames.saturating_mul(format.bytes() as u64);
    let padding = data_bytes % 2;
    // With the headers of the RIFF chunk and the data chunk.
    let header_bytes = chunks.len() as u64 + 2 * u64::from(CHUNK_HEADER_BYTES);
    let file_bytes = data_bytes.saturating_add(header_bytes + padding);
    let file_bytes = u32::try_from(file_bytes).map_err(|_| Error::WavTooLarge)?;

    let mut header = Vec::new();
    push_chunk_header(&mut header, b"RIFF", file_bytes - CHUNK_HEADER_BYTES);
    header.extend(chunks);
    push_chunk_header(&mut header, b"data", data_bytes as u32);
    Ok(header)
}

fn format_body(sample_rate: u32, format: SampleFormat) -> Vec<u8> {
    let is_float = format == SampleFormat::F32;
    let format_tag = if is_float { FLOAT_FORMAT } else { PCM_FORMAT };
    let frame_bytes = format.bytes() as u16;
    let bytes_per_second = sample_rate * u32::from(frame_bytes);
    let sample_bits = 8 * frame_bytes;

    let mut body = Vec::new();
    body.extend(format_tag.to_le_bytes());
    body.extend(CHANNELS.to_le_bytes());
    body.extend(sample_rate.to_le_bytes());
    body.extend(bytes_per_second.to_le_bytes());
    body.extend(frame_bytes.to_le_bytes());
    body.extend(sample_bits.to_le_bytes());
    if is_float {
        let extension_bytes: u16 = 0;
        body.extend(extension_bytes.to_le_bytes());
    }
    body
}

fn info_body(tags: &Tags) -> Vec<u8> {
    let mut body = b"INFO".to_vec();
    push_tag(&mut body, b"INAM", &tags.title);
    push_tag(&mut body, b"IPRD", &tags.album);
    if let Some(track) = tags.track {
        push_tag(&mut body, b"ITRK", &track.to_string());
    }
    push_tag(&mut body, b"ISFT", "ZZT Synth");
    body
}

fn push_tag(out: &mut Vec<u8>, id: &[u8; 4], text: &str) {
    if text.is_empty() {
        return;
    }
    let mut body = printable(text).into_bytes();
    body.push(0);
    // Even, because some readers forget a chunk's padding.
    if body.len() % 2 == 1 {
        body.push(0);
    }
    push_chunk(out, id, &body);
}

fn push_chunk(out: &mut Vec<u8>, id: &[u8; 4], body: &[u8]) {
    push_chunk_header(out, id, body.len() as u32);
    out.extend(body);
}

fn push_chunk_header(out: &mut Vec<u8>, id: &[u8; 4], body_bytes: u32) {
    out.extend(id);
    out.extend(body_bytes.to_le_bytes());
}
