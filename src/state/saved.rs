//! The state in a host's project. Each field is a string of JSON.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use nice_plug::plugin::ParamValue;
use nice_plug::prelude::{Param, ParamPtr, Params, PluginState};
use serde_json::{Value, json};

use super::{Controls, Sample, Shared, WindowSize};
use crate::engine::{Kind, PARAMETERS, Parameter, Settings};
use crate::formats::recording::MAX_SECONDS;
use crate::sound::dac;

/// Raised, with a migration, whenever a field changes its meaning.
const FORMAT: u32 = 1;

// SAFETY: the parameters are boxed in, or part of, this object, which the wrapper keeps in an `Arc`.
unsafe impl Params for Shared {
    fn param_map(&self) -> Vec<(String, ParamPtr, String)> {
        let controls =
            self.controls.iter().map(|(parameter, control)| (parameter.id, control.pointer(), parameter.group.name()));
        let edits = (Controls::EDITS_ID, self.controls.edits.as_ptr(), "");
        controls.chain([edits]).map(|(id, pointer, group)| (id.into(), pointer, group.into())).collect()
    }

    fn serialize_fields(&self) -> BTreeMap<String, String> {
        let (Sample { name, recording }, window) = (self.sample(), *self.window.lock());
        let mut fields = vec![
            ("format", json!(FORMAT)),
            ("song", json!(self.document().text)),
            ("window", json!({ "width": window.width, "height": window.height, "zoom": window.zoom })),
        ];
        if !recording.is_empty() {
            fields.push(("sample", json!({ "name": name, "data": BASE64_STANDARD.encode(recording.samples()) })));
        }
        fields.into_iter().map(|(key, value)| (key.into(), value.to_string())).collect()
    }

    /// A field that is damaged leaves what is there now.
    fn deserialize_fields(&self, fields: &BTreeMap<String, String>) {
        let song = fields.get("song").and_then(|json| serde_json::from_str(json).ok());
        let has_song = song.is_some_and(|text| self.set_text(text).is_ok());
        let parse = |json: &String| serde_json::from_str::<Value>(json).ok();
        let sample = match fields.get("sample") {
            Some(json) => parse(json).and_then(|value| read_sample(&value)),
            None => has_song.then(Sample::default),
        };
        if let Some(sample) = sample {
            self.set_sample(sample);
        }
        if let Some(window) = fields.get("window").and_then(parse).and_then(|value| read_window(&value)) {
            *self.window.lock() = window;
        }
    }
}

fn read_sample(value: &Value) -> Option<Sample> {
    let samples = BASE64_STANDARD.decode(value["data"].as_str()?).ok()?;
    let fits = samples.len() as f64 <= f64::from(MAX_SECONDS + 1) * dac::SAMPLE_HZ;
    fits.then(|| Sample {
        name: value["name"].as_str().unwrap_or_default().into(),
        recording: dac::Recording::new(samples).into(),
    })
}

fn read_window(value: &Value) -> Option<WindowSize> {
    let [width, height, zoom] = ["width", "height", "zoom"].map(|key| value[key].as_f64().map(|number| number as f32));
    Some(WindowSize { width: width?, height: height?, zoom: zoom? }.clamped())
}

/// Gives every parameter a value of its own type within its range, which nice-plug does not check.
/// One that is missing or meaningless takes its default.
pub fn sanitize(state: &mut PluginState) {
    let mut settings = Settings::default();
    let saved = std::mem::take(&mut state.params);
    for parameter in PARAMETERS {
        if let Some(number) = saved.get(parameter.id).and_then(|value| to_number(parameter, value)) {
            parameter.set(&mut settings, number);
        }
        let number = (parameter.get)(&settings);
        let value = match parameter.kind {
            Kind::Choice { ids, .. } => ParamValue::String(ids[number as usize].into()),
            Kind::Switch => ParamValue::Bool(number != 0.0),
            Kind::Integer { .. } | Kind::Key => ParamValue::I32(number as i32),
            Kind::Number { .. } => ParamValue::F32(number as f32),
        };
        state.params.insert(parameter.id.into(), value);
    }
    let edits = matches!(saved.get(Controls::EDITS_ID), Some(ParamValue::Bool(true)));
    state.params.insert(Controls::EDITS_ID.into(), ParamValue::Bool(edits));
}

fn to_number(parameter: &Parameter, value: &ParamValue) -> Option<f64> {
    match (value, parameter.kind) {
        (ParamValue::F32(number), _) => Some((*number).into()),
        (ParamValue::I32(number), _) => Some((*number).into()),
        (ParamValue::Bool(on), _) => Some(u8::from(*on).into()),
        (ParamValue::String(id), Kind::Choice { ids, .. }) => {
            ids.iter().position(|other| other == id).map(|at| at as f64)
        }
        (ParamValue::String(_), _) => None,
    }
}
