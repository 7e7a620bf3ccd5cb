//! The DAW's parameters, made from the engine's table.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use nice_plug::prelude::*;

use crate::engine::{Kind, PARAMETERS, Parameter, ParameterId, Settings, without_binary_error};

/// One of nice-plug's parameters for each of [`PARAMETERS`].
pub struct DawParameters {
    /// In the table's order.
    all: [Box<dyn AnyParam>; PARAMETERS.len()],
    /// Spares the audio thread from reading them all for each block.
    has_changed: Arc<AtomicBool>,
    /// What each starts at.
    pub defaults: Settings,
    /// Flipped at each edit of the project: nice-plug has no other way to tell a host
    /// that its project has changed. It is not hidden, which would also make it read-only.
    pub edits: BoolParam,
}

impl DawParameters {
    /// What saved states call [`Self::edits`].
    pub const EDITS_ID: &str = "edits";

    /// Each at its default.
    pub fn new(defaults: &Settings) -> Self {
        let has_changed = Arc::new(AtomicBool::new(true));
        // The macro needs the table's length written out. The compiler checks it.
        let all = seq_macro::seq!(INDEX in 0..58 { [#(host_parameter::<INDEX>(defaults, &has_changed),)*] });
        Self { all, has_changed, defaults: *defaults, edits: BoolParam::new("Edits", false).non_automatable() }
    }

    /// How nice-plug names a parameter. It is valid for as long as `self` lives.
    pub fn pointer(&self, id: ParameterId) -> ParamPtr {
        self.all[id as usize].pointer()
    }

    /// Every value, with the DAW's modulation.
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        for parameter in PARAMETERS {
            // SAFETY: `self` is alive.
            let value = unsafe { self.pointer(parameter.id).modulated_plain_value() };
            parameter.set(&mut settings, without_binary_error(value.into()));
        }
        settings
    }

    /// The settings, if any has changed since the last call.
    #[inline]
    pub fn take_changed(&self) -> Option<Settings> {
        // A load is cheaper than a swap, and nearly always ends it.
        if !self.has_changed.load(Ordering::Relaxed) {
            return None;
        }
        self.has_changed.swap(false, Ordering::Acquire);
        Some(self.settings())
    }
}

/// One of nice-plug's parameters, of whatever type.
trait AnyParam: Send + Sync {
    fn pointer(&self) -> ParamPtr;
}

impl<P: Param + Send + Sync> AnyParam for P {
    fn pointer(&self) -> ParamPtr {
        self.as_ptr()
    }
}

fn host_parameter<const INDEX: usize>(defaults: &Settings, has_changed: &Arc<AtomicBool>) -> Box<dyn AnyParam> {
    let parameter = &PARAMETERS[INDEX];
    let default = parameter.get(defaults);
    if matches!(parameter.kind, Kind::Choice { .. }) {
        let choice = EnumParam::new(parameter.name, Choice::<INDEX>(default as usize));
        return Box::new(choice.with_callback(raise(has_changed)));
    }
    plain_parameter(parameter, default, has_changed)
}

/// A switch, a number, a whole number or a key. Unlike choices, these need no type of their own, and so share their code.
#[inline(never)]
fn plain_parameter(parameter: &'static Parameter, default: f64, has_changed: &Arc<AtomicBool>) -> Box<dyn AnyParam> {
    match parameter.kind {
        Kind::Switch => Box::new(BoolParam::new(parameter.name, default != 0.0).with_callback(raise(has_changed))),
        Kind::Number { curve, .. } => Box::new(number(parameter, default, curve).with_callback(raise(has_changed))),
        _ => Box::new(integer(parameter, default).with_callback(raise(has_changed))),
    }
}

fn integer(parameter: &'static Parameter, default: f64) -> IntParam {
    let (min, max) = parameter.range();
    IntParam::new(parameter.name, default as i32, IntRange::Linear { min: min as i32, max: max as i32 })
        .with_unit(parameter.unit())
        .with_value_to_string(Arc::new(|value| parameter.format_without_unit(value.into())))
        .with_string_to_value(Arc::new(|text| parameter.parse_number(text).map(|value| value.round() as i32)))
}

fn number(parameter: &'static Parameter, default: f64, curve: f64) -> FloatParam {
    let (min, max) = parameter.range();
    let range = FloatRange::Skewed { min: min as f32, max: max as f32, factor: curve as f32 };
    FloatParam::new(parameter.name, default as f32, range)
        .with_step_size(parameter.step() as f32)
        .with_unit(parameter.unit())
        .with_value_to_string(Arc::new(|value| parameter.format_without_unit(value.into())))
        .with_string_to_value(Arc::new(|text| parameter.parse_number(text).map(|value| value as f32)))
}

fn raise<T>(flag: &Arc<AtomicBool>) -> Arc<dyn Fn(T) + Send + Sync> {
    let flag = flag.clone();
    Arc::new(move |_| flag.store(true, Ordering::Release))
}

/// A choice of the parameter at `INDEX`. nice-plug saves ids only for enums, and wants a type for each.
#[derive(PartialEq)]
struct Choice<const INDEX: usize>(usize);

impl<const INDEX: usize> Enum for Choice<INDEX> {
    fn variants() -> &'static [&'static str] {
        match PARAMETERS[INDEX].kind {
            Kind::Choice { names, .. } => names,
            _ => &[],
        }
    }

    fn ids() -> Option<&'static [&'static str]> {
        match PARAMETERS[INDEX].kind {
            Kind::Choice { ids, .. } => Some(ids),
            _ => None,
        }
    }

    fn to_index(self) -> usize {
        self.0
    }

    fn from_index(index: usize) -> Self {
        Self(index)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_that_the_editor_sets_comes_back_from_the_daw_unchanged() {
        let parameters = DawParameters::new(&Settings::default());
        for parameter in PARAMETERS {
            let pointer = parameters.pointer(parameter.id);
            for share in 0..=200 {
                let value = parameter.value_at(f64::from(share) / 200.0);
                unsafe { pointer._internal_set_normalized_value(pointer.preview_normalized(value as f32)) };
                assert_eq!(parameter.get(&parameters.settings()), value, "{}", parameter.name);
            }
        }
    }
}
