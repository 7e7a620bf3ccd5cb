//! The project as nice-plug saves and loads it.

use std::collections::BTreeMap;

use nice_plug::plugin::ParamValue;
use nice_plug::prelude::{Param, ParamPtr, Params, PluginState};

use super::{DawParameters, State};
use crate::engine::PARAMETERS;
use crate::project::{SavedState, SavedValue};

/// Some hosts know a parameter by its place, and this one was released after the first forty.
const PLACE_OF_EDITS: usize = 40;

// SAFETY: the parameters are boxed in, or part of, this object, which the wrapper keeps in an `Arc`.
unsafe impl Params for State {
    fn param_map(&self) -> Vec<(String, ParamPtr, String)> {
        let mut map = Vec::new();
        for parameter in PARAMETERS {
            let pointer = self.parameters.pointer(parameter.id);
            map.push((parameter.id.as_str().into(), pointer, parameter.group.name().into()));
        }
        map.insert(PLACE_OF_EDITS, (DawParameters::EDITS_ID.into(), self.parameters.edits.as_ptr(), String::new()));
        map
    }

    fn serialize_fields(&self) -> BTreeMap<String, String> {
        self.project.contents().fields()
    }

    fn deserialize_fields(&self, fields: &BTreeMap<String, String>) {
        self.project.load(fields);
    }
}

/// Does [`SavedState::upgrade`] to a state that is about to load. nice-plug itself checks no value.
pub fn upgrade(state: &mut PluginState) {
    let edits = matches!(state.params.remove(DawParameters::EDITS_ID), Some(ParamValue::Bool(true)));
    let params = std::mem::take(&mut state.params).into_iter().map(|(id, value)| (id, from_host(value)));
    let saved = SavedState { params: params.collect(), fields: std::mem::take(&mut state.fields) }.upgrade();

    state.fields = saved.fields;
    state.params = saved.params.into_iter().map(|(id, value)| (id, to_host(value))).collect();
    state.params.insert(DawParameters::EDITS_ID.into(), ParamValue::Bool(edits));
}

fn from_host(value: ParamValue) -> SavedValue {
    match value {
        ParamValue::F32(number) => SavedValue::F32(number),
        ParamValue::I32(number) => SavedValue::I32(number),
        ParamValue::Bool(is_on) => SavedValue::Bool(is_on),
        ParamValue::String(id) => SavedValue::String(id),
    }
}

fn to_host(value: SavedValue) -> ParamValue {
    match value {
        SavedValue::F32(number) => ParamValue::F32(number),
        SavedValue::I32(number) => ParamValue::I32(number),
        SavedValue::Bool(is_on) => ParamValue::Bool(is_on),
        SavedValue::String(id) => ParamValue::String(id),
    }
}
