//! WAV and FLAC recordings, converted for an 8-bit output.

use std::io::{Cursor, ErrorKind};

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Async, FixedAsync, Resampler, SincInterpolationParameters, SincInterpolationType, WindowFunction};
use symphonia::core::errors::Error as DecodeError;
use symphonia::core::formats::TrackType;
use symphonia::core::formats::probe::Hint;
use symphonia::core::io::MediaSourceStream;

use super::Error;
use crate::limits::SAMPLE_RATES;

pub const MAX_SECONDS: u32 = 60;
pub const EXTENSIONS: [&str; 2] = ["wav", "flac"];
/// Floating-point samples may pass full scale. One past +24 dB is damage, which must not silence the rest.
const LOUDEST: f32 = 16.0;

/// Decodes a recording to unsigned 8-bit mono at `sample_hz`, without its DC.
pub fn read(bytes: &[u8], sample_hz: f64) -> Result<Vec<u8>, Error> {
    if ![b"RIFF".as_slice(), b"fLaC", b"ID3"].iter().any(|magic| bytes.starts_with(magic)) {
        return Err(Error::wrong_kind(bytes, "a WAV or FLAC recording"));
    }
    // Some damaged headers make the decoder panic, which must not take a DAW down with it.
    let decoded = std::panic::catch_unwind(|| decode(bytes));
    let (mut mono, rate) = decoded.unwrap_or_else(|_| Err(unreadable("its header is damaged")))?;
    if mono.is_empty() {
        return Err(unreadable("it has no samples"));
    }
    let mean = (mono.iter().copied().map(f64::from).sum::<f64>() / mono.len() as f64) as f32;
    mono.iter_mut().for_each(|sample| *sample -= mean);
    let resampled = resample(&mono, sample_hz / f64::from(rate))?;
    Ok(to_bytes(&resampled))
}

/// Removing DC and resampling can both lift a loud recording past full scale. It is then lowered by just enough.
fn to_bytes(samples: &[f32]) -> Vec<u8> {
    let level = |sample: f32| sample * 128.0 + 128.5;
    let mut gain = 1.0;
    if samples.iter().any(|&sample| !(0.0..256.0).contains(&level(sample))) {
        // There are 127 steps above the middle, and 128 below it.
        let excess = |&sample: &f32| if sample > 0.0 { sample * 128.0 / 127.0 } else { -sample };
        gain = 1.0 / samples.iter().map(excess).fold(1.0, f32::max);
    }
    samples.iter().map(|&sample| level(sample * gain) as u8).collect()
}

fn unreadable(cause: impl ToString) -> Error {
    Error::Recording(cause.to_string())
}

fn damaged(error: DecodeError) -> Error {
    match error {
        DecodeError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => unreadable("it is cut short"),
        DecodeError::Unsupported(_) => unreadable("its encoding is not supported; save it as PCM WAV or FLAC"),
        other => unreadable(other),
    }
}

fn decode(bytes: &[u8]) -> Result<(Vec<f32>, u32), Error> {
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let probe = symphonia::default::get_probe();
    let mut file = probe.probe(&Hint::new(), source, Default::default(), Default::default()).map_err(damaged)?;
    let promised = file.default_track(TrackType::Audio).and_then(|track| track.num_frames).unwrap_or_default();
    let track = file.default_track(TrackType::Audio).and_then(|track| track.codec_params.as_ref()?.audio());
    let track = track.ok_or_else(|| unreadable("it has no audio"))?;
    let rate = track.sample_rate.unwrap_or_default();
    if !SAMPLE_RATES.contains(&rate) {
        return Err(Error::SampleRate(rate));
    }
    let mut decoder =
        symphonia::default::get_codecs().make_audio_decoder(track, &Default::default()).map_err(damaged)?;

    let (mut mono, mut interleaved) = (Vec::new(), Vec::<f32>::new());
    loop {
        let packet = match file.next_packet() {
            Ok(Some(packet)) => packet,
            Ok(None) => break,
            Err(DecodeError::IoError(_)) if !mono.is_empty() => break,
            Err(error) => return Err(damaged(error)),
        };
        let audio = decoder.decode(&packet).map_err(damaged)?;
        let channels = audio.spec().channels().count().max(1);
        audio.copy_to_vec_interleaved(&mut interleaved);
        let mixes = interleaved.chunks_exact(channels).map(|frame| frame.iter().sum::<f32>() / channels as f32);
        mono.extend(mixes.map(|mix| if mix.is_finite() { mix.clamp(-LOUDEST, LOUDEST) } else { 0.0 }));
        if mono.len() > (MAX_SECONDS * rate) as usize {
            return Err(Error::RecordingTooLong);
        }
    }
    // A file that was written to a pipe promises an absurd length instead of its own.
    if (mono.len() as u64) < promised && promised < u64::from(3600 * rate).min(1 << 26) {
        return Err(unreadable("it is cut short"));
    }
    Ok((mono, rate))
}

fn resample(mono: &[f32], ratio: f64) -> Result<Vec<f32>, Error> {
    let parameters = SincInterpolationParameters {
        // The filter must span as many output samples, however high the input's rate.
        sinc_len: ((48.0 / ratio) as usize).max(64),
        f_cutoff: Some(0.9),
        interpolation: SincInterpolationType::Linear,
        oversampling_factor: 32,
        window: WindowFunction::Blackman,
    };
    let mut resampler = Async::new_sinc(ratio, 1.0, &parameters, 4096, 1, FixedAsync::Input).map_err(unreadable)?;
    let input = InterleavedSlice::new(mono, 1, mono.len()).map_err(unreadable)?;
    Ok(resampler.process_all(&input, mono.len(), None).map_err(unreadable)?.take_data())
}
