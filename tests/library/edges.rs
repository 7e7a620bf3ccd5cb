//! Rendered edges against a model of the 8254 that is stepped a clock at a time.

use serde_json::Value;
use zzt_synth::engine::Engine;

use crate::support::*;

/// The times in seconds of a note's changes of level, and the new levels.
fn timer_model(divisors: &[u64], gate_seconds: f64) -> Vec<(f64, f32)> {
    let written = |clock: u64| divisors[((clock * 88 / 105_000) as usize).min(divisors.len() - 1)];
    let (mut edges, mut high, mut count) = (vec![(0.0, 1.0)], true, divisors[0]);
    for clock in (1..).take_while(|&clock| (clock as f64) < gate_seconds * TIMER_HZ) {
        // The data sheet's mode 3: an odd count first falls by one while high, and by three while low.
        count -= if count % 2 == 0 {
            2
        } else if high {
            1
        } else {
            3
        };
        if count == 0 {
            (high, count) = (!high, written(clock));
            edges.push((clock as f64 / TIMER_HZ, if high { 1.0 } else { -1.0 }));
        }
    }
    edges.push((gate_seconds, 0.0));
    edges
}

/// Edges nearer to each other than 2.5 samples merge, so they are checked at the higher rate only.
fn assert_edges(text: &str, mut edges: Vec<(f64, f32)>) {
    edges.dedup_by(|next, last| next.1 == last.1);
    for rate in [44_100, 48_000, 768_000] {
        let samples = render(&format!("x{text}x"), &original_clock(), rate);
        let time = |index: usize| edges.get(index).map_or(f64::NAN, |edge| (edge.0 + TICK_SECONDS) * f64::from(rate));
        for (index, &(_, level)) in edges.iter().enumerate() {
            if time(index + 1) - time(index) < 2.5 || time(index) - time(index.wrapping_sub(1)) < 2.5 {
                assert!(rate < 768_000, "{text}: edge {index} was never checked");
                continue;
            }
            let (before, first) = (index.checked_sub(1).map_or(0.0, |last| edges[last].1), time(index) as usize - 1);
            let found = crossings(&samples[first..first + 4], LEVEL * (before + level) / 2.0, level > before);
            assert!(
                found.iter().any(|at| (first as f64 + at - time(index)).abs() < 0.5),
                "{text}: edge {index} at {rate} Hz"
            );
        }
        let swings = |levels: &mut dyn Iterator<Item = f32>| {
            levels.fold((0, 0.0), |(count, last), now| (count + u32::from(now != last), now)).0
        };
        let rounded =
            swings(&mut samples.iter().filter(|sample| sample.abs() > 0.7 * LEVEL).map(|sample| sample.signum()));
        assert!(rounded <= swings(&mut edges.iter().map(|edge| edge.1)), "{text}: extra edges");
    }
}

#[test]
fn every_edge_of_the_nine_drums_is_where_the_chip_puts_it() {
    let line = include_str!("../data/lines.jsonl").lines().find(|line| line.contains("the nine drums")).unwrap();
    let recorded: Value = serde_json::from_str(line).unwrap();
    for (digit, event) in "012456789".chars().zip(recorded["events"].as_array().unwrap()) {
        let divisors: Vec<u64> = serde_json::from_value(event[2].clone()).unwrap();
        assert_edges(&digit.to_string(), timer_model(&divisors, divisors.len() as f64 / 1000.0));
    }
}

#[test]
fn repeated_notes_restart_the_wave_without_a_gap() {
    for (text, divisor) in [("aaaa", 2774), ("--cccc", 18_643), ("+++bbbb", 308), ("eeee", 3705)] {
        let note = |index: u8| {
            let mut edges = timer_model(&[divisor], TICK_SECONDS);
            edges.pop_if(|_| index < 3);
            edges.into_iter().map(move |(time, level)| (time + f64::from(index) * TICK_SECONDS, level))
        };
        assert_edges(text, (0..4).flat_map(note).collect());
    }
}

#[test]
fn ten_minutes_drift_by_less_than_a_sample() {
    let samples = render(&"cx\n".repeat(5500), &original_clock(), 44_100);
    let last_note = 10_998.0 * TICK_SECONDS * 44_100.0;
    assert!(last_note > 600.0 * 44_100.0);
    let first = last_note as usize - 100;
    assert_near(first as f64 + crossings(&samples[first..], LEVEL / 2.0, true)[0], last_note, 0.1);
}

const _: () = assert!(Engine::LATENCY <= 48);
