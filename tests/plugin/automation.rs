//! Parameters that change in the middle of a block.

use clack_host::events::event_types::ParamValueEvent;
use clack_host::prelude::Pckn;
use serde_json::json;

use crate::daw::*;
use crate::support::*;
use crate::vst3::{AtLoopEnd, OFFLINE, Vst3};

const ALBUM: &str = "; $SONG 1\ni9cde6fga\n; $SONG 2\ns+c4d0e7f\n; $SONG 3\nq-g9";
const BLOCKS: [usize; 3] = [32, 500, 2048];
const FRAMES: usize = 170_000;
/// A loop of two and a quarter beats, whose end is in the middle of every size of block.
const LOOP_END: usize = 54_000;

/// Each is off every block's start. Some are just before, at and just after the ends of the loop.
const CHANGES: [(usize, &str, &str); 12] = [
    (10_001, "Transpose", "5"),
    (24_010, "Track", "2"),
    (37_777, "Speed", "1.37"),
    (45_003, "Device", "NES pulse"),
    (LOOP_END - 7, "Transpose", "-3"),
    (LOOP_END + 9, "Track", "1"),
    (70_001, "Gain", "-15"),
    (90_090, "Device", "NES triangle"),
    (2 * LOOP_END, "Speed", "0.75"),
    (2 * LOOP_END + 3, "Track", "3"),
    (140_003, "Device", "PC"),
    (3 * LOOP_END + 1, "Transpose", "12"),
];

#[test]
fn a_change_of_track_adds_no_stray_note() {
    for block in [512, 2048] {
        let mut daw = Daw::playing("; $SONG 1\nqcc\n; $SONG 2\nqee", json!({}));
        daw.blocks = vec![block];
        daw.automate(BEAT, "Track", "2");
        daw.run(2 * BEAT);
        assert_eq!(daw.onsets(), [(0, 60), (BEAT, 64)]);
    }
}

#[test]
fn clap_bounces_are_the_same_at_every_block_size() {
    use Looping::*;
    let loopings = [None, Some(Splits), Some(SendsEvent), Some(Straddles), Some(ReportsPastEnd)];
    // A host that bounces through its loop must say where it jumps.
    let cases =
        loopings.map(|looping| (looping, false)).into_iter().chain([(Some(Splits), true), (Some(SendsEvent), true)]);
    for (looping, is_offline) in cases {
        for (clock, tempo) in [("host", 120.0), ("host", 133.0), ("original", 133.0)] {
            let bounce = |block| {
                println!("{looping:?}, offline {is_offline}, {clock} at {tempo}, blocks of {block}");
                let mut daw = Daw::playing(ALBUM, json!({ "clock": clock }));
                daw.set_offline(is_offline);
                daw.blocks = vec![block];
                daw.roll.tempo = tempo;
                daw.roll.cycle = looping.map(|looping| (0.0..LOOP_END as f64 / BEAT as f64, looping));
                for (time, name, text) in CHANGES {
                    daw.automate(time, name, text);
                }
                daw.run(FRAMES)
            };
            let one_by_one = bounce(1);
            for block in BLOCKS {
                assert_same(&bounce(block), &one_by_one);
            }
        }
    }
}

#[test]
fn vst3_bounces_are_the_same_at_every_block_size_and_as_in_clap() {
    use AtLoopEnd::*;
    for (at_loop_end, is_offline) in [(None, true), (Some(SplitsTheBlock), true), (Some(Straddles), false)] {
        let mut daw = Daw::playing(ALBUM, json!({}));
        daw.blocks = vec![1];
        daw.roll.cycle = at_loop_end.map(|_| (0.0..LOOP_END as f64 / BEAT as f64, Looping::Splits));
        for (time, name, text) in CHANGES {
            daw.automate(time, name, text);
        }
        let in_clap = daw.run(FRAMES);

        for block in BLOCKS {
            let mut host = Vst3::new(&state_json(ALBUM, json!({})));
            if is_offline {
                host.set_up(OFFLINE, RATE);
            }
            host.block = block;
            host.cycle = at_loop_end.map(|at_loop_end| (0..LOOP_END, at_loop_end));
            for (time, name, text) in CHANGES {
                host.automate(time, name, text);
            }
            assert_same(&host.run(FRAMES), &in_clap);
        }
    }
}

#[test]
fn a_seek_in_the_middle_of_a_block_lands_where_the_host_says() {
    let seek = |block: usize| {
        let mut daw = Daw::playing("scdefgab+cdefgab", json!({}));
        let first = daw.roll.event(0);
        daw.roll.seek(1.1);
        if block > 1500 {
            let jump = daw.roll.event(1500);
            daw.send(jump).process(block, Some(&first));
            daw.roll.advance((block - 1500) as f64 / RATE);
        } else {
            daw.process(1500, Some(&first));
        }
        daw.run(20_000 - daw.audio.len());
        daw.audio.clone()
    };
    assert_same(&seek(8000), &seek(1500));
}

#[test]
fn automation_does_not_move_the_bar_line_after_a_pickup() {
    let mut daw = Daw::with("c", json!({ "mode": "trigger", "trigger-sync": "bar" }));
    daw.roll.playing = true;
    daw.roll.first_bar = 1.0;
    daw.automate(100, "Gain", "-13");
    daw.midi_at(200, [0x90, 60, 100]);
    daw.run(5 * BEAT);
    assert_eq!(daw.onsets(), [(BEAT, 60)]);
}

#[test]
fn a_change_timed_past_the_end_of_its_block_is_made_at_its_end() {
    let mut daw = Daw::playing("wc", json!({}));
    let (id, value) = daw.value("Transpose", "2");
    daw.send(ParamValueEvent::new(5000, id, Pckn::match_all(), value)).run(512);
    daw.hears(62);
}
