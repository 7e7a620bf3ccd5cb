//! A `.tar.gz` of everything. On Linux it also has a script that installs for one user.

use std::env::consts::OS;
use std::fs::File;
use std::path::Path;

use anyhow::Result;
use flate2::Compression;
use flate2::write::GzEncoder;

use super::{Contents, stage};
use crate::project::{PACKAGE, Project};
use crate::tree;

/// Writes `zzt-synth-VERSION-SYSTEM-PROCESSOR.tar.gz`.
pub fn write(project: &Project, contents: &Contents, processor: &str) -> Result<()> {
    let name = format!("{PACKAGE}-{}-{OS}-{processor}", project.version);
    let folder = stage(project, "archive")?;
    contents.copy_into(&folder)?;
    if cfg!(target_os = "linux") {
        tree::copy_into(Path::new("packaging/linux/install.sh"), &folder)?;
        tree::copy_into(Path::new("packaging/linux/zzt-synth.desktop"), &folder)?;
    }

    let path = project.target.join(format!("{name}.tar.gz"));
    let mut archive = tar::Builder::new(GzEncoder::new(File::create(&path)?, Compression::default()));
    // Without the builder's own user and umask.
    archive.mode(tar::HeaderMode::Deterministic);
    archive.append_dir_all(&name, &folder)?;
    archive.into_inner()?.finish()?;
    println!("Packaged {}", path.display());
    Ok(())
}
