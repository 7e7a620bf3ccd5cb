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

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn anything_stays_bounded_never_allocates_and_ends_in_silence(actions in vec(action(), 1..150), block in 1..2000usize) {
        let mut daw = Daw::playing("c9de", json!({}));
        let parameters = daw.parameters();
        daw.blocks = vec![block, 2000];
        for action in actions {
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
                Action::LoadEverything => _ = daw.load_json(include_str!("../data/state-1.json")),
                Action::Run(frames) => _ = daw.run(frames),
            }
        }
        // No all-sound-off: only what a player does who lets go.
        daw.roll.playing = false;
        daw.midi([0xb0, 64, 0]).midi([0xb0, 123, 0]).set("Release", "20").run(12_000);
        daw.hears_nothing();
        // 26 speakers at full gain, through the piezo's resonance.
        prop_assert!(peak(&daw.audio) < 26.0 * 4.0);
    }
}
