//! The plugin's parameters as options, under the same ids.

use std::marker::PhantomData;

use clap::builder::{BoolValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, FromArgMatches};
use zzt_synth::engine::{Clock, Kind, PARAMETERS, Parameter, ParameterId, Settings};

/// The parameters that a command takes.
pub trait Ids {
    const IDS: &[ParameterId];
}

/// Settings on the original clock, changed by the options that `I` names.
pub struct Options<I>(pub Settings, PhantomData<I>);

fn parameters<I: Ids>() -> impl Iterator<Item = &'static Parameter> {
    PARAMETERS.iter().filter(|parameter| I::IDS.contains(&parameter.id))
}

fn defaults() -> Settings {
    Settings { clock: Clock::Original, ..Settings::default() }
}

fn option(parameter: &'static Parameter) -> Arg {
    let option = Arg::new(parameter.id.as_str()).long(parameter.id.as_str()).help(parameter.help).help_heading("Sound");
    let (default, (min, max)) = (parameter.get(&defaults()), parameter.range());
    let number = |option: Arg, unit: &str, whole: bool| {
        let expected = format!("{} from {min} to {max}{unit}", if whole { "a whole number" } else { "a number" });
        let help = format!("{} ({min} to {max}{unit})", parameter.help);
        let parse = move |text: &str| {
            let value =
                text.parse().ok().filter(|value: &f64| (min..=max).contains(value) && (!whole || value.fract() == 0.0));
            value.ok_or_else(|| format!("expected {expected}"))
        };
        option
            .help(help)
            .value_name("N")
            .allow_negative_numbers(true)
            .default_value(default.to_string())
            .value_parser(parse)
    };
    match parameter.kind {
        Kind::Choice { ids, .. } => {
            let index = |id: String| ids.iter().take_while(|other| !other.eq_ignore_ascii_case(&id)).count() as f64;
            let parser = PossibleValuesParser::new(ids).map(index);
            option.value_name("ID").ignore_case(true).default_value(ids[default as usize]).value_parser(parser)
        }
        Kind::Switch => option.action(ArgAction::SetTrue).value_parser(BoolValueParser::new().map(f64::from)),
        Kind::Integer { unit, .. } => number(option, unit, true),
        Kind::Key => number(option, "", true),
        Kind::Number { unit, .. } => number(option, unit, false),
    }
}

impl<I: Ids> clap::Args for Options<I> {
    fn augment_args(command: Command) -> Command {
        command.args(parameters::<I>().map(option))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<I: Ids> FromArgMatches for Options<I> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut options = Self(defaults(), PhantomData);
        options.update_from_arg_matches(matches).map(|()| options)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for parameter in parameters::<I>() {
            if let Some(&value) = matches.get_one(parameter.id.as_str()) {
                parameter.set(&mut self.0, value);
            }
        }
        Ok(())
    }
}
