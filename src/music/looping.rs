//! Follows a program's loop, to see whether the game can keep it up.

use std::collections::HashMap;

use super::{Fault, GameQueue, Lengths, Phrase, Queueing, Song, Step, Ticks, Warning};

/// What is wrong with the later passes of each loop that has music in it.
pub(super) fn loop_warnings(song: &Song, text: &str) -> Vec<Warning> {
    let mut warnings = Vec::new();
    if !song.steps.iter().any(|step| matches!(step, Step::Restart(_) | Step::Send(_))) {
        return warnings;
    }
    // What the object has run since it last stopped or jumped, which is the most that a loop can hold.
    let mut run_start = 0;
    // Where the steps after each of its labels start, by their names in lower case.
    let mut labels: HashMap<String, usize> = HashMap::new();
    let mut queue = GameQueue::new(song.dialect);
    for (index, step) in song.steps.iter().enumerate() {
        let jump = match *step {
            Step::Label(label) => {
                labels.entry(text[label.range()].to_ascii_lowercase()).or_insert(index + 1);
                None
            }
            Step::Restart(span) if run_start == 0 => Some((span, &song.steps[..index])),
            Step::Send(message) => own_label(&text[message.range()], &song.object_name)
                .and_then(|label| labels.get(&label.to_ascii_lowercase()))
                .map(|&start| (message, &song.steps[start..index])),
            _ => None,
        };
        if let Some((span, body)) = jump
            && !zaps_a_label(body)
            && let Some(fault) = later_passes(body, song, queue.clone())
        {
            warnings.push(Warning { span, fault });
        }
        run_step(&mut queue, step, song);
        if jump.is_some() || matches!(step, Step::End | Step::Restart(_)) {
            run_start = index + 1;
            labels = HashMap::new();
        }
    }
    warnings
}

/// The label that a message names, if it reaches the object of this `name` that sends it.
pub fn own_label<'a>(message: &'a str, name: &str) -> Option<&'a str> {
    let (target, label) = message.split_once(':').unwrap_or(("self", message));
    ["self", "all", name].iter().any(|own| own.eq_ignore_ascii_case(target)).then_some(label)
}

/// Such a loop is meant to end after some passes.
fn zaps_a_label(body: &[Step]) -> bool {
    body.contains(&Step::Zap)
}

/// Returns when the step's line starts, or `None` if it is dropped or there is no line.
fn run_step(queue: &mut GameQueue, step: &Step, song: &Song) -> Option<Ticks> {
    let Step::Play(phrase) = step else {
        queue.run(step);
        return None;
    };
    queue.play_phrase(phrase, song, Lengths::Zzt)
}

/// Runs two more passes. Any later one differs from them only by a backlog that grows or shrinks steadily.
fn later_passes(body: &[Step], song: &Song, mut queue: GameQueue) -> Option<Fault> {
    let has_notes = |step: &Step| matches!(step, Step::Play(phrase) if phrase.must_be_heard());
    let first_line = body.iter().position(has_notes)?;
    let mut backlogs = [Ticks::ZERO; 2];
    for backlog in &mut backlogs {
        queue.run(&Step::Command);
        for (index, step) in body.iter().enumerate() {
            let music_ends = queue.end();
            match run_step(&mut queue, step, song) {
                None if has_notes(step) => return Some(Fault::LoopDropsLines),
                Some(start) if index == first_line && start > music_ends => return Some(gap(start - music_ends)),
                _ => {}
            }
        }
        *backlog = queue.backlog();
    }
    // Then the backlog changes from pass to pass, and never for good.
    let keeps_its_own_time = |step: &Step| matches!(step, Step::Play(Phrase { queueing: Queueing::Wait, .. }));
    if body.iter().any(keeps_its_own_time) {
        return None;
    }
    match backlogs[1].cmp(&backlogs[0]) {
        std::cmp::Ordering::Greater => Some(Fault::LoopDropsLines),
        std::cmp::Ordering::Less => Some(gap(backlogs[0] - backlogs[1])),
        std::cmp::Ordering::Equal => None,
    }
}

fn gap(ticks: Ticks) -> Fault {
    Fault::LoopLeavesGap { ticks: ticks.as_f64() as f32 }
}
