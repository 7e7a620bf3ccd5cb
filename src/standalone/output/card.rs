//! The system's sound cards, through `cpal`.

use anyhow::{Context, Result, anyhow, bail};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Device, ErrorKind, FromSample, SampleFormat, SizedSample, Stream, StreamConfig, SupportedBufferSize,
};
use serde::{Deserialize, Serialize};

use super::{Alarm, Loan, Wishes};
use crate::formats::printable;

/// A card may ask for a block of any length, so it is rendered in pieces of at most this.
const PIECE_FRAMES: usize = 1024;
/// The sound goes to left and right, and not to a centre or a subwoofer.
const SOUNDING_CHANNELS: usize = 2;

/// One of the system's outputs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    /// What the system knows it by, from one start to the next.
    id: String,
    name: String,
}

impl Card {
    fn of(device: &Device) -> Option<Self> {
        Some(Self { id: device.id().ok()?.id().into(), name: device.description().ok()?.name().into() })
    }

    /// What the user sees. ALSA gives one name to many ways of using a card, and only the ids tell them apart.
    pub fn label(&self) -> String {
        if cfg!(target_os = "linux") {
            printable(&format!("{} ({})", self.name, self.id))
        } else {
            printable(&self.name)
        }
    }
}

fn devices() -> impl Iterator<Item = Device> {
    cpal::default_host().output_devices().into_iter().flatten()
}

/// Every card that can play.
pub fn cards() -> Vec<Card> {
    // ALSA's `null` takes samples as fast as they come, so a song would be over at once.
    devices().filter_map(|device| Card::of(&device)).filter(|card| card.id != "null").collect()
}

/// The card with this name, id or label.
pub fn find_card(wanted: &str) -> Result<Card> {
    let card = cards().into_iter().find(|card| card.name == wanted || card.id == wanted || card.label() == wanted);
    card.with_context(|| format!("there is no sound card named {wanted}"))
}

/// Plays through a card, or with `None` the default one, until the stream is dropped.
pub fn start(card: Option<&Card>, loan: Loan, wishes: &Wishes, alarm: Alarm) -> Result<Stream> {
    let Some(card) = card else {
        let device = cpal::default_host().default_output_device().context("there is no sound card")?;
        return start_device(&device, loan, wishes, alarm)
            .map_err(|cause| blame("the system's default output", &cause));
    };
    let device = devices().find(|device| device.id().is_ok_and(|id| id.id() == card.id));
    let device = device.with_context(|| format!("{} is not there", card.label()))?;
    start_device(&device, loan, wishes, alarm).map_err(|cause| blame(&card.label(), &cause))
}

/// `cpal` ends its errors with a full stop, and ours go inside a sentence.
fn blame(name: &str, cause: &anyhow::Error) -> anyhow::Error {
    anyhow!("{name} cannot be opened: {}", cause.to_string().trim_end_matches('.'))
}

fn start_device(device: &Device, mut loan: Loan, wishes: &Wishes, alarm: Alarm) -> Result<Stream> {
    let default = device.default_output_config()?;
    let config = StreamConfig {
        channels: default.channels().max(1),
        sample_rate: wishes.sample_rate.unwrap_or(default.sample_rate()),
        buffer_size: match *default.buffer_size() {
            SupportedBufferSize::Range { min, max } => BufferSize::Fixed(wishes.block_length.max(min).min(max)),
            SupportedBufferSize::Unknown => BufferSize::Default,
        },
    };
    loan.with(|deck| deck.prepare(config.sample_rate.into()));
    let stream = match default.sample_format() {
        SampleFormat::F32 => build::<f32>(device, config, loan, alarm)?,
        SampleFormat::F64 => build::<f64>(device, config, loan, alarm)?,
        SampleFormat::I16 => build::<i16>(device, config, loan, alarm)?,
        SampleFormat::I24 => build::<cpal::I24>(device, config, loan, alarm)?,
        SampleFormat::I32 => build::<i32>(device, config, loan, alarm)?,
        SampleFormat::U8 => build::<u8>(device, config, loan, alarm)?,
        SampleFormat::U16 => build::<u16>(device, config, loan, alarm)?,
        other => bail!("it wants samples as {other}"),
    };
    stream.play()?;
    Ok(stream)
}

fn build<Sample>(device: &Device, config: StreamConfig, mut loan: Loan, alarm: Alarm) -> Result<Stream>
where
    Sample: SizedSample + FromSample<f32>,
{
    let channels = usize::from(config.channels);
    let mut mono = [0.0; PIECE_FRAMES];
    let fill = move |block: &mut [Sample], _: &cpal::OutputCallbackInfo| {
        loan.with(|deck| {
            deck.begin_block();
            for piece in block.chunks_mut(PIECE_FRAMES * channels) {
                let mono = &mut mono[..piece.len() / channels];
                deck.render(mono, |_| {});
                spread(mono, piece, channels);
            }
        });
    };
    let on_error = move |error: cpal::Error| {
        // After the others, such as a block that came too late, the stream goes on.
        if matches!(error.kind(), ErrorKind::DeviceNotAvailable | ErrorKind::StreamInvalidated) {
            alarm.raise();
        }
    };
    Ok(device.build_output_stream(config, fill, on_error, None)?)
}

fn spread<Sample: SizedSample + FromSample<f32>>(mono: &[f32], interleaved: &mut [Sample], channels: usize) {
    /// Full scale itself is one step too high for an integer.
    const HIGHEST: f32 = 1.0 - f32::EPSILON;
    for (frame, value) in interleaved.chunks_mut(channels).zip(mono) {
        let sample = Sample::from_sample(value.clamp(-1.0, HIGHEST));
        for (channel, slot) in frame.iter_mut().enumerate() {
            *slot = if channel < SOUNDING_CHANNELS { sample } else { Sample::EQUILIBRIUM };
        }
    }
}
