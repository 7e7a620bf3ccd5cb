//! The host's parameters, made from the engine's table.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use nice_plug::prelude::*;

use crate::engine::{Kind, PARAMETERS, Parameter, Settings};
use crate::music::{key_name, parse_key_name};

/// A host parameter of any type. Values are normalised, from 0 to 1, unless they are called plain.
pub trait Control: Send + Sync {
    fn pointer(&self) -> ParamPtr;
    /// As a [`Parameter`]'s number, with the host's modulation.
    fn plain(&self) -> f64;
    fn normalize(&self, plain: f64) -> f32;
    fn denormalize(&self, value: f32) -> f64;
    fn value(&self) -> f32;
    fn default_value(&self) -> f32;
    fn format(&self, value: f32) -> String;
    fn parse(&self, text: &str) -> Option<f32>;
    fn begin(&self, setter: &ParamSetter);
    fn set(&self, setter: &ParamSetter, value: f32);
    fn end(&self, setter: &ParamSetter);
}

impl dyn Control + '_ {
    /// Sets the value in one whole gesture.
    pub fn change(&self, setter: &ParamSetter, value: f32) {
        self.begin(setter);
        self.set(setter, value);
        self.end(setter);
    }
}

/// A parameter's own type of value, to and from a [`Parameter`]'s number.
trait Plain {
    fn to_number(self) -> f64;
    fn from_number(number: f64) -> Self;
}

impl Plain for f32 {
    /// Rounded, because a speed of 1.1 that came through `f32` would drift against the host.
    fn to_number(self) -> f64 {
        (f64::from(self) * 1e4).round() / 1e4
    }
    fn from_number(number: f64) -> Self {
        number as f32
    }
}

impl Plain for i32 {
    fn to_number(self) -> f64 {
        self.into()
    }
    fn from_number(number: f64) -> Self {
        number as i32
    }
}

impl Plain for bool {
    fn to_number(self) -> f64 {
        u8::from(self).into()
    }
    fn from_number(number: f64) -> Self {
        number != 0.0
    }
}

impl<P: Param<Plain: Plain> + Send + Sync> Control for P {
    fn pointer(&self) -> ParamPtr {
        self.as_ptr()
    }
    fn plain(&self) -> f64 {
        self.modulated_plain_value().to_number()
    }
    fn normalize(&self, plain: f64) -> f32 {
        self.preview_normalized(Plain::from_number(plain))
    }
    fn denormalize(&self, value: f32) -> f64 {
        self.preview_plain(value).to_number()
    }
    fn value(&self) -> f32 {
        self.unmodulated_normalized_value()
    }
    fn default_value(&self) -> f32 {
        self.default_normalized_value()
    }
    fn format(&self, value: f32) -> String {
        self.normalized_value_to_string(value, true)
    }
    fn parse(&self, text: &str) -> Option<f32> {
        self.string_to_normalized_value(text).filter(|value| value.is_finite())
    }
    fn begin(&self, setter: &ParamSetter) {
        setter.begin_set_parameter(self);
    }
    fn set(&self, setter: &ParamSetter, value: f32) {
        setter.set_parameter_normalized(self, value);
    }
    fn end(&self, setter: &ParamSetter) {
        setter.end_set_parameter(self);
    }
}

/// A choice of the parameter at `INDEX`. nice-plug saves ids only for enums, and wants a type for each.
#[derive(PartialEq)]
struct Choice<const INDEX: usize>(usize);

impl<const INDEX: usize> Choice<INDEX> {
    const IDS_AND_NAMES: [&[&str]; 2] = match PARAMETERS[INDEX].kind {
        Kind::Choice { ids, names } => [ids, names],
        _ => [&[], &[]],
    };
}

impl<const INDEX: usize> Enum for Choice<INDEX> {
    fn variants() -> &'static [&'static str] {
        Self::IDS_AND_NAMES[1]
    }
    fn ids() -> Option<&'static [&'static str]> {
        Some(Self::IDS_AND_NAMES[0])
    }
    fn to_index(self) -> usize {
        self.0
    }
    fn from_index(index: usize) -> Self {
        Self(index)
    }
}

impl<const INDEX: usize> Plain for Choice<INDEX> {
    fn to_number(self) -> f64 {
        self.0 as f64
    }
    fn from_number(number: f64) -> Self {
        Self(number as usize)
    }
}

/// One [`Control`] for each of [`PARAMETERS`], in the same order.
pub struct Controls {
    all: Vec<Box<dyn Control>>,
    /// Spares the audio thread from reading them all for each block.
    changed: Arc<AtomicBool>,
    /// Flipped at each edit of the text or the sample: nice-plug has no other way to tell a host
    /// that its project has changed. It is not hidden, which would also make it read-only.
    pub edits: BoolParam,
}

impl Controls {
    pub const EDITS_ID: &str = "edits";

    pub fn new(defaults: &Settings) -> Self {
        let changed = Arc::new(AtomicBool::new(true));
        let all: [_; PARAMETERS.len()] =
            seq_macro::seq!(INDEX in 0..43 { [#(control::<INDEX>(defaults, &changed),)*] });
        Self { all: all.into(), changed, edits: BoolParam::new("Edits", false).non_automatable() }
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static Parameter, &dyn Control)> {
        PARAMETERS.iter().zip(self.all.iter().map(Box::as_ref))
    }

    /// # Panics
    /// If there is no such id.
    pub fn get(&self, id: crate::engine::ParameterId) -> &dyn Control {
        self.iter().find(|(parameter, _)| parameter.id == id).expect("a known parameter").1
    }

    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        self.iter().for_each(|(parameter, control)| parameter.set(&mut settings, control.plain()));
        settings
    }

    /// The settings, if any has changed since the last call.
    #[inline]
    pub fn take_changed(&self) -> Option<Settings> {
        (self.changed.load(Ordering::Relaxed) && self.changed.swap(false, Ordering::Acquire)).then(|| self.settings())
    }
}

fn control<const INDEX: usize>(defaults: &Settings, changed: &Arc<AtomicBool>) -> Box<dyn Control> {
    let parameter = &PARAMETERS[INDEX];
    let default = parameter.get(defaults);
    match parameter.kind {
        Kind::Choice { .. } => {
            Box::new(EnumParam::new(parameter.name, Choice::<INDEX>(default as usize)).with_callback(raise(changed)))
        }
        _ => plain_control(parameter, default, changed),
    }
}

fn plain_control(parameter: &Parameter, default: f64, changed: &Arc<AtomicBool>) -> Box<dyn Control> {
    let (min, max) = parameter.range();
    let integer = || {
        let range = IntRange::Linear { min: min as i32, max: max as i32 };
        IntParam::new(parameter.name, default as i32, range).with_callback(raise(changed))
    };
    match parameter.kind {
        Kind::Integer { unit, .. } => Box::new(integer().with_unit(unit)),
        Kind::Key => Box::new(
            integer()
                .with_value_to_string(Arc::new(|key| format!("{} ({key})", key_name(key as u8))))
                .with_string_to_value(Arc::new(|text| {
                    let word = text.split_whitespace().next()?;
                    word.parse().ok().or_else(|| parse_key_name(word).map(i32::from))
                })),
        ),
        Kind::Number { step, unit, curve, .. } => {
            let range = FloatRange::Skewed { min: min as f32, max: max as f32, factor: curve as f32 };
            let number = FloatParam::new(parameter.name, default as f32, range);
            let decimals = step.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len());
            let number = number.with_value_to_string(formatters::v2s_f32_rounded(decimals));
            Box::new(number.with_step_size(step as f32).with_unit(unit).with_callback(raise(changed)))
        }
        Kind::Switch | Kind::Choice { .. } => {
            Box::new(BoolParam::new(parameter.name, default != 0.0).with_callback(raise(changed)))
        }
    }
}

fn raise<T>(flag: &Arc<AtomicBool>) -> Arc<dyn Fn(T) + Send + Sync> {
    let flag = flag.clone();
    Arc::new(move |_| flag.store(true, Ordering::Release))
}

impl Controls {
    /// Gives every parameter a value, where there is no host to do so.
    pub fn restore(&self, settings: &Settings) {
        for (parameter, control) in self.iter() {
            let value = control.normalize(parameter.get(settings));
            // SAFETY: the parameter is alive for as long as `self` is.
            unsafe { control.pointer()._internal_set_normalized_value(value) };
        }
    }
}
