use clack_host::events::event_types::{NoteChokeEvent, ParamValueEvent};
use clack_host::prelude::Pckn;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::json;

use crate::daw::*;
use crate::support::*;

#[derive(Clone, Debug)]
enum Action {
    Midi([u8; 3]),
    Choke(u16),
    Roll(bool, f64, f64),
    Cycle(f64, f64),
    Set(Index, f64),
    Load(String),
    LoadEverything,
    Run(usize),
}

fn action() -> impl Strategy<Value = Action> {
    let controller = select(&[1, 64, 64, 64, 120, 121, 123][..]);
    prop_oneof![
        6 => (select(&[0x80, 0x90, 0x90, 0x99, 0xe0][..]), 20..80u8, 0..128u8).prop_map(|bytes| Action::Midi(bytes.into())),
        2 => (controller, 0..128u8).prop_map(|(number, value)| Action::Midi([0xb0, number, value])),
        1 => (20..80u16).prop_map(Action::Choke),
        2 => (proptest::bool::weighted(0.8), -4.0..40.0, 20.0..400.0).prop_map(|(on, beats, tempo)| Action::Roll(on, beats, tempo)),
        1 => (0.0..4.0, 0.02..2.0).prop_map(|(start, length)| Action::Cycle(start, length)),
        8 => (any::<Index>(), 0.0..=1.0).prop_map(|(which, share)| Action::Set(which, share)),
        2 => "((; \\$SONG 1|/i|#play [a-gx0-9+.tsq-]{0,12})\n){0,6}".prop_map(Action::Load),
        1 => Just(Action::LoadEverything),
        8 => (1..3000usize).prop_map(Action::Run),
    ]
}

/// The most that the output may be, by the settings and the keys so far.
#[derive(Default)]
struct Loudest {
    keys: u8,
    gain: f32,
    has_been_poly: bool,
}

impl Loudest {
    /// One voice over its gain, at the worst: the piezo's resonance, on the true line.
    const VOICE: f32 = 3.0;

    fn check(&mut self, daw: &mut Daw, frames: usize) {
        let audio = daw.run(frames);
        let saved = daw.save();
        self.gain =
            self.gain.max(10f32.powf(saved["params"]["gain"]["f32"].as_f64().unwrap() as f32 / 20.0)).max(LEVEL);
        self.has_been_poly |= saved["params"]["voices"]["string"] == "poly";
        // Independent voices do not all peak together.
        let voices = if self.has_been_poly { f32::from(self.keys + 1).min(5.0) } else { 1.0 };
        assert!(peak(&audio) < voices * Self::VOICE * self.gain, "{} at a gain of {}", peak(&audio), self.gain);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn anything_stays_bounded_never_allocates_and_ends_in_silence(actions in vec(action(), 1..150), block in 1..2000usize) {
        let mut daw = Daw::playing("c9de", json!({}));
        let parameters = daw.parameters();
        daw.blocks = vec![block, 2000];
        let mut loudest = Loudest::default();
        for action in actions {
            loudest.keys += u8::from(matches!(action, Action::Midi([0x90 | 0x99, ..])));
            match action {
                Action::Midi(bytes) => _ = daw.midi(bytes),
                Action::Choke(key) => _ = daw.send(NoteChokeEvent::new(0, note(key))),
                Action::Roll(playing, beats, tempo) => {
                    (daw.roll.playing, daw.roll.tempo, daw.roll.cycle) = (playing, tempo, None);
                    daw.roll.seek(beats);
                }
                Action::Cycle(start, length) => daw.roll.cycle = Some((start..start + length, Looping::Straddles)),
                Action::Set(which, share) => {
                    let (id, .., highest) = which.get(&parameters);
                    daw.send(ParamValueEvent::new(0, *id, Pckn::match_all(), share * highest));
                }
                Action::Load(song) => daw.load(&song, json!({})),
                Action::LoadEverything => _ = daw.load_json(include_str!("../data/format-1/every-parameter.json")),
                Action::Run(frames) => loudest.check(&mut daw, frames),
            }
        }
        // No all-sound-off: only what a player does who lets go.
        daw.roll.playing = false;
        daw.midi([0xb0, 64, 0]).midi([0xb0, 123, 0]).set("Release", "20");
        loudest.check(&mut daw, 12_000);
        daw.hears_nothing();
    }
}
