#![no_main]

use nice_plug::plugin::ParamValue;
use nice_plug::prelude::{Params, PluginState};
use zzt_synth::engine::{Event, Kind, PARAMETERS, Settings, Transport};
use zzt_synth::plugin::{State, upgrade};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(mut state) = serde_json::from_slice::<PluginState>(bytes) else { return };
    upgrade(&mut state);
    let mut settings = Settings::default();
    for parameter in PARAMETERS {
        let number = match (&state.params[parameter.id.as_str()], parameter.kind) {
            (ParamValue::F32(number), Kind::Number { .. }) => f64::from(*number),
            (ParamValue::I32(number), Kind::Integer { .. } | Kind::Key) => f64::from(*number),
            (ParamValue::Bool(on), Kind::Switch) => f64::from(*on),
            (ParamValue::String(id), Kind::Choice { ids, .. }) => {
                ids.iter().position(|other| other == id).unwrap() as f64
            }
            _ => panic!("{} has the wrong type", parameter.name),
        };
        assert!((parameter.range().0..=parameter.range().1).contains(&number));
        parameter.set(&mut settings, number);
    }

    let (shared, mut engine) = State::new(&settings);
    let (again, _) = State::new(&settings);
    shared.deserialize_fields(&state.fields);
    again.deserialize_fields(&shared.serialize_fields());
    assert_eq!(again.serialize_fields(), shared.serialize_fields());

    let mut out = [0.0; 1000];
    engine.set_sample_rate(8000.0);
    engine.set_settings(&settings);
    engine.receive();
    engine.sync(&Transport { playing: true, ..Transport::default() });
    for key in [60, 33, 50] {
        engine.render(&mut out, |_| {});
        assert!(out.iter().all(|sample| sample.abs() < 16.0));
        engine.handle(Event::press(key));
    }
});
