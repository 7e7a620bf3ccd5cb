//! The library's tests on 64-bit ARM, whose NEON code is also what Apple's processors run.

use anyhow::Result;

use crate::products::{Build, Profile};
use crate::project::Project;
use crate::tools;

const TRIPLE: &str = "aarch64-unknown-linux-gnu";
const LINKER: &str = "aarch64-linux-gnu-gcc";
const EMULATOR: &str = "qemu-aarch64";

/// Builds the tests, and runs them under QEMU.
pub fn run(project: &Project) -> Result<()> {
    tools::require(&[LINKER, EMULATOR], "gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user")?;
    let mut test = Build::cross(project, TRIPLE, Profile::Dev)?.cargo("test");
    test.args(["--no-default-features", "--lib", "--test", "library"]);
    test.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER", LINKER);
    test.env("CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER", format!("{EMULATOR} -L /usr/aarch64-linux-gnu"));
    tools::run(&mut test)
}
