//! The host adapter.

use std::sync::Arc;

use nice_plug::midi::{Channel, Key, VoiceID};
use nice_plug::prelude::*;

use crate::editor::Window;
use crate::engine::{self, Beats, Engine, Event, Group, MidiOut, NoteId, NotePattern};
use crate::state::{self, Shared};

pub struct ZztSynth {
    shared: Arc<Shared>,
    /// Made on activation, when the sample rate is known.
    engine: Option<Box<Engine>>,
    is_bouncing: bool,
}

/// The standalone player's state. nice-plug makes the plugin itself, and passes it no arguments.
#[cfg(feature = "standalone")]
pub static PLAYER: std::sync::OnceLock<Arc<Shared>> = std::sync::OnceLock::new();

impl Default for ZztSynth {
    fn default() -> Self {
        #[cfg(feature = "standalone")]
        let shared = PLAYER.get().cloned().unwrap_or_default();
        #[cfg(not(feature = "standalone"))]
        let shared = Arc::default();
        Self { shared, engine: None, is_bouncing: false }
    }
}

impl Plugin for ZztSynth {
    const NAME: &str = "ZZT Synth";
    const VENDOR: &str = "ZZT Synth";
    const URL: &str = "";
    const EMAIL: &str = "";
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    const AUDIO_IO_LAYOUTS: &[AudioIOLayout] = &[AudioIOLayout {
        main_input_channels: None,
        main_output_channels: NonZeroU32::new(2),
        ..AudioIOLayout::const_default()
    }];
    const MIDI_INPUT: MidiConfig = MidiConfig::MidiCCs;
    const MIDI_OUTPUT: MidiConfig = MidiConfig::Basic;
    /// On reloading a project, Ardour sends all 2,080 of VST3's controllers in one block.
    const INPUT_EVENT_CAPACITY: usize = 4096;

    type Editor = Window;
    type SysExMessage = ();
    type BackgroundTask = ();

    fn params(&self) -> Arc<dyn Params> {
        self.shared.clone()
    }

    fn editor(&mut self, _: AsyncExecutor<Self>) -> Option<Window> {
        Some(Window::new(self.shared.clone()))
    }

    fn filter_state(state: &mut PluginState) {
        state::sanitize(state);
    }

    fn activate(&mut self, _: &AudioIOLayout, config: &BufferConfig, context: &mut impl ActivateContext<Self>) -> bool {
        let sample_rate = f64::from(config.sample_rate);
        if !(8e3..=768e3).contains(&sample_rate) {
            nice_error!("the sample rate of {sample_rate} Hz is outside the limits of 8 to 768 kHz");
            return false;
        }
        let mut engine = Box::new(self.shared.new_engine(sample_rate));
        if let Some(old) = &self.engine {
            engine.take_over_midi(old);
        }
        self.engine = Some(engine);
        self.is_bouncing = config.process_mode == ProcessMode::Offline;
        if !self.shared.is_player {
            context.set_latency_samples(Engine::LATENCY as u32);
        }
        true
    }

    fn reset(&mut self) {
        if let Some(engine) = &mut self.engine {
            engine.reset();
        }
    }

    fn process(
        &mut self,
        buffer: &mut Buffer,
        _: &mut AuxiliaryBuffers,
        context: &mut impl ProcessContext<Self>,
    ) -> ProcessStatus {
        let (Some(engine), [left, others @ ..]) = (&mut self.engine, buffer.as_slice()) else {
            return ProcessStatus::KeepAlive;
        };
        let mut transport = transport(context.transport());
        // nice-plug's own standalone transport never stops.
        transport.playing &= !self.shared.is_player;
        // A bounce may run straight through a loop that is still marked as on.
        transport.loop_range.take_if(|_| self.is_bouncing);
        engine.sync(&transport);
        self.shared.deliver(engine);

        let mut done = 0;
        loop {
            let next = context.next_event();
            let until = next.map_or(left.len(), |event| (event.timing() as usize).clamp(done, left.len()));
            // A host without a MIDI output refuses the notes, which is no error.
            engine.render(&mut left[done..until], |note| _ = context.try_send_event(outgoing(note, done)));
            done = until;
            match next.map(|event| incoming(event, context.plugin_api())) {
                Some(Some(event)) => self.shared.handle(event, engine),
                Some(None) => {}
                None => break,
            }
        }
        for channel in others.iter_mut().filter(|channel| channel.len() == left.len()) {
            channel.copy_from_slice(left);
        }
        self.shared.publish(engine, left);
        // Otherwise a host may put the sequencer to sleep in a rest.
        ProcessStatus::KeepAlive
    }
}

fn transport(host: &Transport) -> engine::Transport {
    let signature = host.time_sig_numerator.zip(host.time_sig_denominator);
    engine::Transport {
        playing: host.playing,
        tempo: host.tempo,
        beats: host.pos_beats.map(Beats),
        // CLAP gives seconds and VST3 gives samples.
        seconds: host.pos_seconds.or(host.pos_samples.map(|samples| samples as f64 / f64::from(host.sample_rate))),
        bar_length: signature.map(|(count, unit)| Beats(4.0 * f64::from(count) / f64::from(unit))),
        bar_start: host.bar_start_pos_beats.map(Beats),
        loop_range: host.loop_range_beats().map(|(start, end)| (Beats(start), Beats(end))),
    }
}

fn incoming(event: NoteEvent<()>, api: PluginApi) -> Option<Event> {
    let pattern = |id: VoiceID, channel: Channel, key: Key| NotePattern {
        channel: channel.number(),
        key: key.number(),
        id: id.id(),
    };
    Some(match event {
        // MIDI's other note-off, which some VST3 hosts pass on. In CLAP it is a real note.
        NoteEvent::NoteOn { voice_id, channel, key, velocity: 0.0, .. } if api == PluginApi::Vst3 => {
            Event::NoteOff(pattern(voice_id, channel, key))
        }
        NoteEvent::NoteOn { voice_id, channel, key, velocity, .. } => Event::NoteOn {
            note: NoteId { channel: channel.number().unwrap_or(0), key: key.number()?, id: voice_id.id() },
            velocity,
        },
        NoteEvent::NoteOff { voice_id, channel, key, .. } => Event::NoteOff(pattern(voice_id, channel, key)),
        NoteEvent::Choke { voice_id, channel, key, .. } => Event::Choke(pattern(voice_id, channel, key)),
        NoteEvent::MidiPitchBend { value, .. } => {
            // Fourteen bits have no exact middle: 8192 is no bend, and both ends are the full range.
            let steps = (f64::from(value) * 16_383.0).round() - 8192.0;
            Event::Bend(steps / if steps > 0.0 { 8191.0 } else { 8192.0 })
        }
        // No seven-bit value is exactly a half. Ardour sends that for every controller on reloading.
        NoteEvent::MidiCC { cc, value, .. } if value != 0.5 => match cc {
            1 => Event::ModWheel(value.into()),
            64 => Event::Pedal(value > 0.5),
            120 => Event::AllSoundOff,
            121 => Event::ResetControllers,
            // All notes off, and the four changes of mode that imply it.
            123..=127 => Event::NoteOff(NotePattern::default()),
            _ => return None,
        },
        _ => return None,
    })
}

fn outgoing(note: MidiOut, slice_start: usize) -> NoteEvent<()> {
    let (timing, voice_id) = ((slice_start + note.offset) as u32, VoiceID::Wildcard);
    let (channel, key) = (Channel::Number(note.channel), Key::Number(note.key));
    if note.on {
        NoteEvent::NoteOn { timing, voice_id, channel, key, velocity: 100.0 / 127.0 }
    } else {
        NoteEvent::NoteOff { timing, voice_id, channel, key, velocity: 0.0 }
    }
}

impl ClapPlugin for ZztSynth {
    const CLAP_ID: &str = "org.zzt-synth.zzt-synth";
    const CLAP_DESCRIPTION: Option<&str> = Some("The PC speaker of ZZT, with a #play sequencer");
    const CLAP_MANUAL_URL: Option<&str> = None;
    const CLAP_SUPPORT_URL: Option<&str> = None;
    const CLAP_FEATURES: &[ClapFeature] = &[ClapFeature::Instrument, ClapFeature::Synthesizer, ClapFeature::Stereo];

    fn remote_controls(&self, context: &mut impl RemoteControlsContext) {
        for group in Group::ALL {
            let controls = || self.shared.controls.iter().filter(|(parameter, _)| parameter.group == group);
            context.add_section(group.name(), |section| {
                section.add_page(group.name(), |page| {
                    controls().for_each(|(_, control)| add_to_page(page, control.pointer()))
                });
            });
        }
    }
}

fn add_to_page(page: &mut impl RemoteControlsPage, pointer: ParamPtr) {
    // SAFETY: the parameter belongs to the plugin that is being asked for its pages.
    unsafe {
        match pointer {
            ParamPtr::FloatParam(parameter) => page.add_param(&*parameter),
            ParamPtr::IntParam(parameter) => page.add_param(&*parameter),
            ParamPtr::BoolParam(parameter) => page.add_param(&*parameter),
            ParamPtr::EnumParam(parameter) => page.add_param(&*parameter),
        }
    }
}

impl Vst3Plugin for ZztSynth {
    const VST3_CLASS_ID: [u8; 16] = *b"ZZTSynthSpeaker1";
    const VST3_SUBCATEGORIES: &[Vst3SubCategory] = &[Vst3SubCategory::Instrument, Vst3SubCategory::Synth];
}

nice_export_clap!(ZztSynth);
nice_export_vst3!(ZztSynth);
