//! Runs the engine in real time with no device, so that the editor still works.

use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use super::{Loan, Wishes};

const DEFAULT_SAMPLE_RATE: u32 = 48_000;
/// After a longer pause, as when the computer has slept, it does not try to catch up.
const MAX_LAG: Duration = Duration::from_millis(250);

/// It runs until the returned sender is dropped.
pub fn start(mut loan: Loan, wishes: &Wishes) -> Sender<()> {
    let sample_rate = f64::from(wishes.sample_rate.unwrap_or(DEFAULT_SAMPLE_RATE));
    let mut block = vec![0.0; wishes.block_length as usize];
    let block_duration = Duration::from_secs_f64(block.len() as f64 / sample_rate);
    loan.with(|deck| deck.prepare(sample_rate));

    let (keep_running, end) = channel();
    std::thread::spawn(move || {
        let mut due = Instant::now();
        while end.recv_timeout(due.saturating_duration_since(Instant::now())) == Err(RecvTimeoutError::Timeout) {
            loan.with(|deck| {
                deck.begin_block();
                deck.render(&mut block, |_| {});
            });
            if due.elapsed() > MAX_LAG {
                due = Instant::now();
            }
            due += block_duration;
        }
    });
    keep_running
}
