//! The VST3 and CLAP plugin.

mod clap;
mod notes;
mod pinning;
mod quirks;
mod vst3;
mod window;

use std::sync::Arc;

use nice_plug::prelude::*;

pub use self::clap::clap_entry;
use self::quirks::Slices;
use self::window::Window;
use crate::engine::{self, Beats, Engine, Group, Settings};
use crate::link::AudioEnd;
use crate::state::{self, Shared};

/// One instance of the plugin.
pub struct ZztSynth {
    shared: Arc<Shared>,
    audio: AudioEnd,
    slices: Slices,
}

/// The standalone player's state. nice-plug makes the plugin itself, and passes it no arguments.
#[cfg(feature = "standalone")]
pub static PLAYER: parking_lot::Mutex<Option<(Arc<Shared>, AudioEnd)>> = parking_lot::Mutex::new(None);

impl Default for ZztSynth {
    fn default() -> Self {
        #[cfg(feature = "standalone")]
        if let Some((shared, audio)) = PLAYER.lock().take() {
            return Self { shared, audio, slices: Slices::default() };
        }
        let (shared, audio) = Shared::new(&Settings::default(), false);
        Self { shared, audio, slices: Slices::default() }
    }
}

/// For either format, as a host loads the library.
fn on_load() {
    pinning::keep_loaded();
    nice_plug::wrapper::setup_logger::<ZztSynth>();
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
        self.shared.clone()
    }

    fn editor(&mut self, _: AsyncExecutor<Self>) -> Option<Window> {
        Some(Window::new(self.shared.clone()))
    }

    fn filter_state(state: &mut PluginState) {
        state::upgrade(state);
    }

    /// Never refuses, because some hosts would go on to call `process` all the same.
    fn activate(&mut self, _: &AudioIOLayout, config: &BufferConfig, context: &mut impl ActivateContext<Self>) -> bool {
        let sample_rate = f64::from(config.sample_rate);
        if crate::limits::nearest_sample_rate(sample_rate) != sample_rate {
            nice_warn!("silent, because the sample rate of {sample_rate:.0} Hz is outside the limits of 8 to 768 kHz");
        }
        self.audio.set_sample_rate(sample_rate);
        self.shared.repaint.request_repaint();
        self.slices = Slices::new(sample_rate, config.max_buffer_size as usize);
        if !self.shared.is_player {
            context.set_latency_samples(Engine::LATENCY as u32);
        }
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
        // nice-plug's own standalone transport never stops.
        let can_play = !self.shared.is_player;
        if let Some(transport) = self.slices.new_report(left, || transport(context.transport(), can_play)) {
            self.audio.sync_mended(transport, quirks::mend_position);
        }
        if let Some(settings) = self.shared.controls.take_changed() {
            self.audio.set_settings(&settings);
        }
        self.audio.receive();

        let mut done = 0;
        loop {
            let next = context.next_event();
            let until = next.map_or(left.len(), |event| (event.timing() as usize).clamp(done, left.len()));
            // A host without a MIDI output refuses the notes, which is no error.
            self.audio.render(&mut left[done..until], |note| _ = context.try_send_event(notes::outgoing(note, done)));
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
            self.shared.repaint.request_repaint();
        }
        // Otherwise a host may put the sequencer to sleep in a rest.
        ProcessStatus::KeepAlive
    }
}

#[inline(always)]
fn transport(host: &Transport, can_play: bool) -> engine::Transport {
    let signature = host.time_sig_numerator.zip(host.time_sig_denominator);
    engine::Transport {
        playing: host.playing && can_play,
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
