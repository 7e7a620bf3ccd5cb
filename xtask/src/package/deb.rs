//! A package for Debian and Ubuntu.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::{Contents, stage};
use crate::project::{PACKAGE, Project};
use crate::{tools, tree};

/// The windows load these by name as they open, so no tool can find them in the binaries.
const LOADED_LIBRARIES: &str = "libgl1, libx11-6, libx11-xcb1, libxcursor1, libxi6, libxkbcommon-x11-0";

/// Writes `zzt-synth_VERSION_PROCESSOR.deb`.
pub fn write(project: &Project, contents: &Contents) -> Result<()> {
    let root = stage(project, "deb")?;
    tree::copy_into(&contents.plugins.vst3, &root.join("usr/lib/vst3"))?;
    tree::copy_into(&contents.plugins.clap, &root.join("usr/lib/clap"))?;
    tree::copy_into(&contents.plugins.zztplay, &root.join("usr/bin"))?;
    tree::copy_into(&contents.app, &root.join("usr/bin"))?;
    tree::copy_into(Path::new("packaging/linux/zzt-synth.desktop"), &root.join("usr/share/applications"))?;
    let papers = root.join("usr/share/doc").join(PACKAGE);
    contents.copy_papers_into(&papers)?;
    fs::copy("LICENSE", papers.join("copyright"))?;

    let processor = tools::output(Command::new("dpkg").arg("--print-architecture"))?;
    let processor = processor.trim();
    let version = &project.version;
    let linked = linked_libraries(project, contents)?;
    let control = format!(
        "Package: {PACKAGE}\n\
         Version: {version}\n\
         Architecture: {processor}\n\
         Maintainer: ZZT Synth\n\
         Section: sound\n\
         Priority: optional\n\
         Depends: {linked}, {LOADED_LIBRARIES}\n\
         Recommends: xdg-desktop-portal | zenity\n\
         Description: PC speaker of ZZT as an instrument\n \
         VST3 and CLAP plugins, a standalone app, and the command-line tool zztplay.\n"
    );
    fs::create_dir(root.join("DEBIAN"))?;
    fs::write(root.join("DEBIAN/control"), control)?;
    // Whatever the builder's umask, every user must be able to read it.
    tools::run(Command::new("chmod").args(["-R", "u=rwX,go=rX"]).arg(&root))?;

    let path = project.target.join(format!("{PACKAGE}_{version}_{processor}.deb"));
    tools::output(Command::new("dpkg-deb").args(["--root-owner-group", "-Zxz", "--build"]).arg(&root).arg(&path))?;
    println!("Packaged {}", path.display());
    Ok(())
}

/// The packages that the binaries are linked against, with their least versions.
fn linked_libraries(project: &Project, contents: &Contents) -> Result<String> {
    // The tool runs only in what looks like a source package.
    let folder = stage(project, "shlibdeps")?;
    fs::create_dir(folder.join("debian"))?;
    fs::write(folder.join("debian/control"), "")?;
    let binaries = [&contents.plugins.clap, &contents.plugins.zztplay, &contents.app];
    let line = tools::output(Command::new("dpkg-shlibdeps").arg("-O").args(binaries).current_dir(folder))?;
    let packages = line.trim().strip_prefix("shlibs:Depends=").context("dpkg-shlibdeps names no library")?;
    Ok(packages.into())
}
