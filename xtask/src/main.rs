//! Builds, installs, packages and host-tests the plugin.

mod hosts;
mod install;
mod package;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

const USAGE: &str = "\
Usage: cargo xtask COMMAND

  install                     Build both plugins and copy them to your plugin folders
  bundle zzt-synth --release  Build them into target/bundled; takes cargo build's options
  package                     Make an archive of both plugins, zztplay and the licences
  hosts [NAME...]             Test the VST3 in minihost, dawdreamer and ardour";

const PACKAGE: &str = "zzt-synth";
const VST3: &str = "ZZT Synth.vst3";
const CLAP: &str = "ZZT Synth.clap";

fn main() -> Result<()> {
    // nice-plug's own entry point takes the outermost Cargo.toml, which is wrong in a nested checkout.
    let here = std::env::var_os("CARGO_MANIFEST_DIR").context("run this as `cargo xtask`")?;
    std::env::set_current_dir(Path::new(&here).join(".."))?;
    let arguments = Vec::from_iter(std::env::args().skip(1));
    match arguments.split_first().map(|(command, rest)| (command.as_str(), rest)) {
        Some(("bundle", [package, options @ ..])) if package == PACKAGE => bundle(options).map(drop),
        Some(("install", [])) => install::run(&release()?),
        Some(("package", [])) => package::run(&release()?),
        Some(("hosts", names)) => hosts::run(names),
        Some(("help" | "--help" | "-h", _)) => {
            println!("{USAGE}");
            Ok(())
        }
        _ => bail!("unknown command\n\n{USAGE}"),
    }
}

/// Cargo's target folder, and what is built into it.
struct Target(PathBuf);

impl Target {
    fn find() -> Result<Self> {
        Ok(Self(cargo_metadata::MetadataCommand::new().no_deps().exec()?.target_directory.into()))
    }

    fn bundle(&self, name: &str) -> PathBuf {
        self.0.join("bundled").join(name)
    }

    fn zztplay(&self) -> PathBuf {
        self.0.join("release").join(format!("zztplay{}", std::env::consts::EXE_SUFFIX))
    }
}

fn bundle(options: &[String]) -> Result<Target> {
    let target = Target::find()?;
    nice_plug_xtask::build(&[PACKAGE.into()], options)?;
    nice_plug_xtask::bundle(&target.0, PACKAGE, options, false)?;
    Ok(target)
}

fn release() -> Result<Target> {
    bundle(&["--release".into()])
}
