//! The least of a VST3 host that can time the plugin. A Python host would time itself instead.

use std::cell::Cell;
use std::ffi::c_void;
use std::mem::zeroed;
use std::ptr::null_mut;

use vst3::Steinberg::Vst::ProcessContext_::StatesAndFlags_::{kPlaying, kProjectTimeMusicValid, kTempoValid};
use vst3::Steinberg::Vst::*;
use vst3::Steinberg::*;
use vst3::{Class, ComPtr, ComWrapper, Interface};

use crate::common::RATE;

/// A saved state, to be read in one piece.
struct Stream {
    bytes: Vec<u8>,
    at_end: Cell<bool>,
}

impl Class for Stream {
    type Interfaces = (IBStream,);
}

impl IBStreamTrait for Stream {
    unsafe fn read(&self, buffer: *mut c_void, room: int32, count: *mut int32) -> tresult {
        let length = self.bytes.len().min(room as usize);
        unsafe {
            buffer.cast::<u8>().copy_from(self.bytes.as_ptr(), length);
            *count = length as int32;
        }
        kResultOk
    }
    unsafe fn write(&self, _: *mut c_void, _: int32, _: *mut int32) -> tresult {
        kNotImplemented
    }
    unsafe fn seek(&self, _: int64, mode: int32, result: *mut int64) -> tresult {
        self.at_end.set(mode == IBStream_::IStreamSeekMode_::kIBSeekEnd as int32);
        if result.is_null() { kResultOk } else { unsafe { self.tell(result) } }
    }
    unsafe fn tell(&self, position: *mut int64) -> tresult {
        unsafe { *position = if self.at_end.get() { self.bytes.len() as int64 } else { 0 } };
        kResultOk
    }
}

unsafe extern "system" {
    fn GetPluginFactory() -> *mut IPluginFactory;
}

/// Loads a state, and returns what processes a block of it with the transport running.
pub fn play(state: &str, block: usize, should_sound: bool) -> impl FnMut() + use<> {
    // SAFETY: the calls come in the order that VST3 lays down, with pointers that outlive them.
    let processor = unsafe {
        let (factory, mut class, mut raw) =
            (ComPtr::from_raw(GetPluginFactory()).unwrap(), zeroed::<PClassInfo>(), null_mut());
        factory.getClassInfo(0, &mut class);
        factory.createInstance(class.cid.as_ptr(), IComponent::IID.as_ptr().cast(), &mut raw);
        let component = ComPtr::<IComponent>::from_raw(raw.cast()).unwrap();
        let processor = component.cast::<IAudioProcessor>().unwrap();
        let stream = ComWrapper::new(Stream { bytes: state.into(), at_end: Cell::new(false) });
        let results = [
            component.initialize(null_mut()),
            component.setState(stream.as_com_ref::<IBStream>().unwrap().as_ptr()),
            processor.setupProcessing(&mut ProcessSetup {
                maxSamplesPerBlock: block as int32,
                sampleRate: RATE,
                ..zeroed()
            }),
            component.setActive(1),
            processor.setProcessing(1),
        ];
        assert_eq!(results, [kResultOk; 5]);
        processor
    };

    // SAFETY: these are C structures, for which zero means nothing is there.
    let mut context = ProcessContext {
        state: (kPlaying | kTempoValid | kProjectTimeMusicValid) as _,
        tempo: 120.0,
        ..unsafe { zeroed() }
    };
    let mut channels = [vec![0.0f32; block], vec![0.0f32; block]];
    move || {
        let mut pointers = channels.each_mut().map(|channel| channel.as_mut_ptr());
        // SAFETY: as above, and each channel is a block long.
        unsafe {
            let mut bus = AudioBusBuffers { numChannels: 2, ..zeroed() };
            bus.__field0.channelBuffers32 = pointers.as_mut_ptr();
            let mut data = ProcessData {
                numSamples: block as int32,
                numOutputs: 1,
                outputs: &mut bus,
                processContext: &mut context,
                ..zeroed()
            };
            processor.process(&mut data);
        }
        assert!(context.projectTimeSamples > 0 || (channels[1][30] != 0.0) == should_sound);
        context.projectTimeSamples += block as i64;
        context.projectTimeMusic = context.projectTimeSamples as f64 / RATE * 2.0;
    }
}
