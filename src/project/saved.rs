//! The state as a host stores it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::fields::{self, Fields};
use super::migration;
use crate::engine::{Kind, PARAMETERS, Parameter, ParameterId, Settings, without_binary_error};

/// A host saves only the parameters that this release has, so the others wait in this field.
const UNREAD_PARAMS_FIELD: &str = "unread-params";

/// The parameters and a project's contents, in the form that nice-plug gives a state.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SavedState {
    /// Each parameter's value, by its id.
    pub params: BTreeMap<String, SavedValue>,
    /// Everything else.
    pub fields: Fields,
}

/// A parameter's value, in the units that the user sees.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SavedValue {
    /// A [`Kind::Number`].
    F32(f32),
    /// A [`Kind::Integer`] or a [`Kind::Key`].
    I32(i32),
    /// A [`Kind::Switch`].
    Bool(bool),
    /// The id of a [`Kind::Choice`].
    String(String),
}

impl SavedValue {
    fn of(parameter: &Parameter, settings: &Settings) -> Self {
        let number = parameter.get(settings);
        match parameter.kind {
            Kind::Choice { ids, .. } => Self::String(ids[number as usize].into()),
            Kind::Switch => Self::Bool(number != 0.0),
            Kind::Integer { .. } | Kind::Key => Self::I32(number as i32),
            Kind::Number { .. } => Self::F32(number as f32),
        }
    }

    /// `None` if it means nothing to this parameter.
    fn to_number(&self, parameter: &Parameter) -> Option<f64> {
        match (self, parameter.kind) {
            (Self::F32(number), _) => Some(f64::from(*number)),
            (Self::I32(number), _) => Some(f64::from(*number)),
            (Self::Bool(is_on), _) => Some(f64::from(*is_on)),
            (Self::String(id), Kind::Choice { ids, .. }) => {
                ids.iter().position(|other| other == id).map(|index| index as f64)
            }
            (Self::String(_), _) => None,
        }
    }
}

impl SavedState {
    /// A state with every parameter, and these fields.
    pub fn new(settings: &Settings, fields: Fields) -> Self {
        let params =
            PARAMETERS.iter().map(|parameter| (parameter.id.as_str().into(), SavedValue::of(parameter, settings)));
        Self { params: params.collect(), fields }
    }

    /// The parameters, held within their ranges. One that is missing or meaningless takes its default.
    pub fn settings(&self) -> Settings {
        let mut settings = self.unrounded_settings();
        for parameter in PARAMETERS {
            let value = without_binary_error(parameter.get(&settings));
            parameter.set(&mut settings, value);
        }
        settings
    }

    /// Saving these again gives the very same bytes, which validators check.
    fn unrounded_settings(&self) -> Settings {
        let mut settings = Settings::default();
        for parameter in PARAMETERS {
            if let Some(number) = self.params.get(parameter.id.as_str()).and_then(|value| value.to_number(parameter)) {
                parameter.set(&mut settings, number);
            }
        }
        settings
    }

    /// Makes any state fit to load: of this format if it was of an earlier one, and with a valid
    /// value for each of this release's parameters. Values that mean nothing here move to a field.
    pub fn upgrade(mut self) -> Self {
        self.take_back_unread_params();
        migration::migrate(&mut self);
        let settings = self.unrounded_settings();

        self.params.retain(|id, value| !is_understood(id, value));
        if !self.params.is_empty() {
            fields::insert(&mut self.fields, UNREAD_PARAMS_FIELD, &self.params);
        }
        Self::new(&settings, self.fields)
    }

    /// Restores the values that an older release could not read, unless they were changed there.
    fn take_back_unread_params(&mut self) {
        let Some(json) = self.fields.get(UNREAD_PARAMS_FIELD) else { return };
        let Ok(unread) = serde_json::from_str::<BTreeMap<String, SavedValue>>(json) else { return };
        self.fields.remove(UNREAD_PARAMS_FIELD);
        let defaults = Self::new(&Settings::default(), Fields::new()).params;
        for (id, value) in unread {
            if !self.params.contains_key(&id) || self.params.get(&id) == defaults.get(&id) {
                self.params.insert(id, value);
            }
        }
    }
}

fn is_understood(id: &str, value: &SavedValue) -> bool {
    ParameterId::parse(id).is_some_and(|id| value.to_number(id.parameter()).is_some())
}

#[test]
fn a_speed_comes_back_exactly() {
    let settings = Settings { speed: 0.8, ..Settings::default() };
    assert_eq!(SavedState::new(&settings, Fields::new()).upgrade().settings(), settings);
}

#[test]
fn upgrading_leaves_a_host_s_rounding_as_it_is() {
    let state = SavedState::new(&Settings { speed: 0.8f32.next_up().into(), ..Settings::default() }, Fields::new());
    assert_eq!(state.clone().upgrade().params, state.params);
}
