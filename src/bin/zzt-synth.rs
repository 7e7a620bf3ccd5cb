//! The standalone app.

use std::process::ExitCode;

use clap::Parser;
use zzt_synth::standalone::{self, Options};

fn main() -> ExitCode {
    match standalone::run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(cause) => {
            standalone::tell(&format!("{cause:#}"));
            ExitCode::FAILURE
        }
    }
}
