//! nice-plug's VST3 plugin, with a bounce told from live playback.
//!
//! nice-plug gives the plugin the process mode of the setup before the last, and never a block's
//! own. So this looks at both, and passes every other call on unchanged.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use nice_plug::wrapper::vst3::Wrapper;
use nice_plug::wrapper::vst3::vst3::Class;
use nice_plug::wrapper::vst3::vst3::Steinberg::Vst::ChannelContext::{IInfoListener, IInfoListenerTrait};
use nice_plug::wrapper::vst3::vst3::Steinberg::Vst::ProcessContext_::StatesAndFlags_::kCycleActive;
use nice_plug::wrapper::vst3::vst3::Steinberg::Vst::ProcessModes_::kOffline;
use nice_plug::wrapper::vst3::vst3::Steinberg::Vst::*;
use nice_plug::wrapper::vst3::vst3::Steinberg::*;

use crate::plugin::ZztSynth;

/// One plugin, as a VST3 host holds it.
#[derive(Default)]
pub struct Instance {
    wrapper: Wrapper<ZztSynth>,
    is_bouncing: AtomicBool,
    last_block_was_offline: AtomicBool,
}

impl Class for Instance {
    type Interfaces = (
        IComponent,
        IEditController,
        IAudioProcessor,
        IMidiMapping,
        INoteExpressionController,
        IProcessContextRequirements,
        IUnitInfo,
        IInfoListener,
    );
}

/// Defines methods of a trait that call the wrapper's own.
macro_rules! pass_on {
    ($trait:ident: $(fn $method:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        unsafe fn $method(&self, $($argument: $type),*) -> $result {
            // SAFETY: the host's call goes on unchanged.
            unsafe { $trait::$method(&self.wrapper, $($argument),*) }
        }
    )*};
}

impl IAudioProcessorTrait for Instance {
    unsafe fn setupProcessing(&self, setup: *mut ProcessSetup) -> tresult {
        // SAFETY: the host passes a valid setup, or none.
        if let Some(setup) = unsafe { setup.as_ref() } {
            self.is_bouncing.store(setup.processMode == kOffline as int32, Relaxed);
        }
        // SAFETY: the host's call goes on unchanged.
        unsafe { self.wrapper.setupProcessing(setup) }
    }

    #[allow(clippy::unnecessary_cast, reason = "VST3's constants are signed on Windows")]
    unsafe fn process(&self, data: *mut ProcessData) -> tresult {
        // SAFETY: the host passes a valid block, or none.
        let Some(block) = (unsafe { data.as_ref() }) else { return kInvalidArgument };
        // Some hosts say so only in the setup, and some only in each block. The latest change counts.
        let is_offline = block.processMode == kOffline as int32;
        if is_offline != self.last_block_was_offline.load(Relaxed) {
            self.last_block_was_offline.store(is_offline, Relaxed);
            self.is_bouncing.store(is_offline, Relaxed);
        }
        if !self.is_bouncing.load(Relaxed) || block.processContext.is_null() {
            // SAFETY: the host's call goes on unchanged.
            return unsafe { self.wrapper.process(data) };
        }

        // SAFETY: the context is valid during the call.
        let mut context = unsafe { *block.processContext };
        // A bounce may run straight through a loop that is still marked as on.
        context.state &= !(kCycleActive as u32);
        // SAFETY: the copies outlive the call.
        unsafe { self.wrapper.process(&mut ProcessData { processContext: &mut context, ..*block }) }
    }

    pass_on! { IAudioProcessorTrait:
        fn setBusArrangements(
            inputs: *mut SpeakerArrangement, num_ins: int32, outputs: *mut SpeakerArrangement, num_outs: int32
        ) -> tresult;
        fn getBusArrangement(dir: BusDirection, index: i32, arr: *mut SpeakerArrangement) -> tresult;
        fn canProcessSampleSize(symbolic_sample_size: int32) -> tresult;
        fn getLatencySamples() -> uint32;
        fn setProcessing(state: TBool) -> tresult;
        fn getTailSamples() -> uint32;
    }
}

impl IPluginBaseTrait for Instance {
    pass_on! { IPluginBaseTrait:
        fn initialize(context: *mut FUnknown) -> tresult;
        fn terminate() -> tresult;
    }
}

impl IComponentTrait for Instance {
    pass_on! { IComponentTrait:
        fn getControllerClassId(class_id: *mut TUID) -> tresult;
        fn setIoMode(mode: IoMode) -> tresult;
        fn getBusCount(kind: MediaType, dir: BusDirection) -> int32;
        fn getBusInfo(kind: MediaType, dir: BusDirection, index: int32, info: *mut BusInfo) -> tresult;
        fn getRoutingInfo(in_info: *mut RoutingInfo, out_info: *mut RoutingInfo) -> tresult;
        fn activateBus(kind: MediaType, dir: BusDirection, index: int32, state: TBool) -> tresult;
        fn setActive(state: TBool) -> tresult;
        fn setState(state: *mut IBStream) -> tresult;
        fn getState(state: *mut IBStream) -> tresult;
    }
}

impl IEditControllerTrait for Instance {
    pass_on! { IEditControllerTrait:
        fn setComponentState(state: *mut IBStream) -> tresult;
        fn setState(state: *mut IBStream) -> tresult;
        fn getState(state: *mut IBStream) -> tresult;
        fn getParameterCount() -> int32;
        fn getParameterInfo(param_index: int32, info: *mut ParameterInfo) -> tresult;
        fn getParamStringByValue(id: ParamID, value: ParamValue, string: *mut String128) -> tresult;
        fn getParamValueByString(id: ParamID, string: *mut TChar, value: *mut ParamValue) -> tresult;
        fn normalizedParamToPlain(id: ParamID, value: ParamValue) -> ParamValue;
        fn plainParamToNormalized(id: ParamID, plain_value: ParamValue) -> ParamValue;
        fn getParamNormalized(id: ParamID) -> ParamValue;
        fn setParamNormalized(id: ParamID, value: ParamValue) -> tresult;
        fn setComponentHandler(handler: *mut IComponentHandler) -> tresult;
        fn createView(name: FIDString) -> *mut IPlugView;
    }
}

impl IMidiMappingTrait for Instance {
    pass_on! { IMidiMappingTrait:
        fn getMidiControllerAssignment(
            bus: int32, channel: int16, controller: CtrlNumber, param_id: *mut ParamID
        ) -> tresult;
    }
}

impl INoteExpressionControllerTrait for Instance {
    pass_on! { INoteExpressionControllerTrait:
        fn getNoteExpressionCount(bus: int32, channel: int16) -> int32;
        fn getNoteExpressionInfo(
            bus: int32, channel: int16, index: int32, info: *mut NoteExpressionTypeInfo
        ) -> tresult;
        fn getNoteExpressionStringByValue(
            bus: int32, channel: int16, id: NoteExpressionTypeID, value: NoteExpressionValue, string: *mut String128
        ) -> tresult;
        fn getNoteExpressionValueByString(
            bus: int32, channel: int16, id: NoteExpressionTypeID, string: *const TChar, value: *mut NoteExpressionValue
        ) -> tresult;
    }
}

impl IProcessContextRequirementsTrait for Instance {
    pass_on! { IProcessContextRequirementsTrait:
        fn getProcessContextRequirements() -> uint32;
    }
}

impl IUnitInfoTrait for Instance {
    pass_on! { IUnitInfoTrait:
        fn getUnitCount() -> int32;
        fn getUnitInfo(unit_index: int32, info: *mut UnitInfo) -> tresult;
        fn getProgramListCount() -> int32;
        fn getProgramListInfo(list_index: int32, info: *mut ProgramListInfo) -> tresult;
        fn getProgramName(list_id: ProgramListID, program: int32, name: *mut String128) -> tresult;
        fn getProgramInfo(list_id: ProgramListID, program: int32, id: Vst::CString, value: *mut String128) -> tresult;
        fn hasProgramPitchNames(id: ProgramListID, index: int32) -> tresult;
        fn getProgramPitchName(id: ProgramListID, index: int32, pitch: int16, name: *mut String128) -> tresult;
        fn getSelectedUnit() -> UnitID;
        fn selectUnit(id: UnitID) -> tresult;
        fn getUnitByBus(
            kind: MediaType, dir: BusDirection, bus: int32, channel: int32, unit_id: *mut UnitID
        ) -> tresult;
        fn setUnitProgramData(list_or_unit: int32, program: int32, data: *mut IBStream) -> tresult;
    }
}

impl IInfoListenerTrait for Instance {
    pass_on! { IInfoListenerTrait:
        fn setChannelContextInfos(list: *mut IAttributeList) -> tresult;
    }
}
