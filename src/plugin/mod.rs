//! The VST3 and CLAP plugin, on nice-plug.
//!
//! [`ZztSynth`] is what the audio thread holds: it hands the engine the host's transport, with its
//! `quirks` mended, and the host's `notes`. All threads share one [`State`], which the host saves
//! and automates. The `window` shows the editor, to which the plugin is a [`PluginHost`].

mod clap;
mod editor_host;
mod notes;
mod parameters;
mod pinning;
mod quirks;
mod saved;
mod state;
mod vst3;
mod window;

use std::sync::Arc;

pub use clap_sys::entry::clap_plugin_entry as ClapEntry;
use nice_plug::prelude::*;

pub use self::clap::CLAP_ENTRY;
pub use self::editor_host::PluginHost;
pub use self::parameters::DawParameters;
use self::quirks::Slices;
pub use self::saved::upgrade;
pub use self::state::State;
pub use self::vst3::vst3_factory;
use self::window::Window;
use crate::engine::{self, Beats, Engine, Group, PARAMETERS, Settings};
use crate::limits::nearest_sample_rate;
use crate::link::AudioEnd;

/// One instance of the plugin.
pub struct ZztSynth {
    state: Arc<State>,
    audio: AudioEnd,
    slices: Slices,
}

impl Default for ZztSynth {
    fn default() -> Self {
        let (state, audio) = State::new(&Settings::default());
        Self { state, audio, slices: Slices::default() }
    }
}

/// For either format, as a host loads the library.
pub fn on_load() {
    pinning::keep_loaded();
    // nice-plug's own logger would bring a second copy of the code that reads backtraces.
    let logger = tracing_subscriber::fmt().with_writer(std::io::stderr).with_target(false).without_time();
    // It would report a failed write with `eprintln!`, which then panics.
    logger.log_internal_errors(false).try_init().ok();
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
    const SAMPLE_ACCURATE_AUTOMATION: bool = true;
    /// On reloading a project, Ardour sends all 2,080 of VST3's controllers in one block.
    const INPUT_EVENT_CAPACITY: usize = 4096;

    type Editor = Window;
    type SysExMessage = ();
    type BackgroundTask = ();

    fn params(&self) -> Arc<dyn Params> {
        self.state.clone()
    }

    fn editor(&mut self, _: AsyncExecutor<Self>) -> Option<Window> {
        Some(Window::new(self.state.clone()))
    }

    fn filter_state(state: &mut PluginState) {
        upgrade(state);
    }

    /// Never refuses, because some hosts would go on to call `process` all the same.
    fn activate(&mut self, _: &AudioIOLayout, config: &BufferConfig, context: &mut impl ActivateContext<Self>) -> bool {
        let sample_rate = f64::from(config.sample_rate);
        if nearest_sample_rate(sample_rate) != sample_rate {
            nice_warn!("silent, because the sample rate of {sample_rate:.0} Hz is outside the limits of 8 to 768 kHz");
        }
        self.audio.set_sample_rate(sample_rate);
        self.state.repaint.request_repaint();
        self.slices = Slices::new(sample_rate, config.max_buffer_size as usize);
        context.set_latency_samples(Engine::LATENCY as u32);
        true
    }

    fn reset(&mut self) {
        self.audio.reset();
        self.slices.forget();
    }

    fn process(
        &mut self,
        buffer: &mut Buffer,
        _: &mut AuxiliaryBuffers,
        context: &mut impl ProcessContext<Self>,
    ) -> ProcessStatus {
        let [left, others @ ..] = buffer.as_slice() else { return ProcessStatus::KeepAlive };
        if let Some(transport) = self.slices.new_transport(left, || transport(context.transport())) {
            self.audio.sync_mended(transport, quirks::mend_position);
        }
        if let Some(settings) = self.state.parameters.take_changed() {
            self.audio.set_settings(&settings);
        }
        self.audio.receive();

        let mut done = 0;
        loop {
            let next = context.next_event();
            let until = next.map_or(left.len(), |event| (event.timing() as usize).clamp(done, left.len()));
            // A host without a MIDI output refuses the notes, which is no error.
            self.audio.render(&mut left[done..until], |note| {
                context.try_send_event(notes::outgoing(note, done)).ok();
            });
            done = until;
            let Some(next) = next else { break };
            if let Some(event) = notes::incoming(next, context.plugin_api()) {
                self.audio.handle(event);
            }
        }
        for channel in others.iter_mut().filter(|channel| channel.len() == left.len()) {
            channel.copy_from_slice(left);
        }
        if self.audio.publish(left) {
            self.state.repaint.request_repaint();
        }
        // Otherwise a host may put the sequencer to sleep in a rest.
        ProcessStatus::KeepAlive
    }
}

#[inline(always)]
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

impl ClapPlugin for ZztSynth {
    const CLAP_ID: &str = "org.zzt-synth.zzt-synth";
    const CLAP_DESCRIPTION: Option<&str> = Some("The PC speaker of ZZT, with a #play sequencer");
    const CLAP_MANUAL_URL: Option<&str> = None;
    const CLAP_SUPPORT_URL: Option<&str> = None;
    const CLAP_FEATURES: &[ClapFeature] = &[ClapFeature::Instrument, ClapFeature::Synthesizer, ClapFeature::Stereo];

    fn remote_controls(&self, context: &mut impl RemoteControlsContext) {
        for group in Group::ALL {
            context.add_section(group.name(), |section| {
                section.add_page(group.name(), |page| {
                    for parameter in PARAMETERS.iter().filter(|parameter| parameter.group == group) {
                        add_to_page(page, self.state.parameters.pointer(parameter.id));
                    }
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
