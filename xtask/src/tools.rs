//! Runs other programs.

use std::io::ErrorKind;
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// Runs a program with its output shown. An error names it, but not its arguments, which may be secret.
pub fn run(command: &mut Command) -> Result<()> {
    let name = command.get_program().display().to_string();
    let status = command.status().with_context(|| format!("cannot run {name}"))?;
    ensure!(status.success(), "{name} failed, with {status}");
    Ok(())
}

/// Runs a program, and returns what it printed.
pub fn output(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command.output().with_context(|| format!("cannot run {name}"))?;
    ensure!(output.status.success(), "{name} failed: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

/// Whether a program is on the `PATH`.
pub fn is_installed(program: &str) -> bool {
    !Command::new(program).arg("--help").output().is_err_and(|cause| cause.kind() == ErrorKind::NotFound)
}

/// Fails before any long work unless all the programs are there. `packages` are Debian's for them.
pub fn require(programs: &[&str], packages: &str) -> Result<()> {
    let missing: Vec<&str> = programs.iter().copied().filter(|program| !is_installed(program)).collect();
    ensure!(
        missing.is_empty(),
        "not installed: {}\n\nOn Debian and Ubuntu:\n  sudo apt-get install {packages}",
        missing.join(", ")
    );
    Ok(())
}
