//! Packages for people without Rust.
//!
//! Every package holds the same [`Contents`]. Each system's module lays them out its own way, with
//! the files in `packaging/`.

mod archive;
mod deb;
mod licences;
mod macos;
pub mod notes;
pub mod windows;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::products::{Build, Plugins};
use crate::project::Project;
use crate::{tools, tree};

/// What every package holds.
pub struct Contents {
    plugins: Plugins,
    app: PathBuf,
    /// The manual and the licences.
    papers: Vec<PathBuf>,
}

impl Contents {
    fn build(build: &Build) -> Result<Self> {
        Ok(Self { plugins: build.plugins()?, app: build.app()?, papers: papers(build)? })
    }

    /// Copies everything into one folder, side by side.
    fn copy_into(&self, folder: &Path) -> Result<()> {
        let Plugins { vst3, clap, zztplay } = &self.plugins;
        for path in [vst3, clap, zztplay, &self.app] {
            tree::copy_into(path, folder)?;
        }
        self.copy_papers_into(folder)
    }

    fn copy_papers_into(&self, folder: &Path) -> Result<()> {
        for path in &self.papers {
            tree::copy_into(path, folder)?;
        }
        Ok(())
    }
}

fn papers(build: &Build) -> Result<Vec<PathBuf>> {
    let notices = build.folder.join("THIRD-PARTY-LICENSES.txt");
    fs::write(&notices, licences::of_linked_crates(build.triple)?)?;
    let mut papers = vec![notices];
    papers.extend(["README.md", "CHANGELOG.md", "docs", "LICENSE", "assets/FONT-LICENSE.txt"].map(PathBuf::from));
    Ok(papers)
}

/// An empty folder to lay a package out in.
fn stage(project: &Project, name: &str) -> Result<PathBuf> {
    let folder = project.target.join("staged").join(name);
    tree::fresh_folder(&folder)?;
    Ok(folder)
}

/// Makes the archive, and the system's own kind of package where it has the tools for that.
pub fn for_this_system(project: &Project) -> Result<()> {
    if cfg!(target_os = "macos") {
        let contents = macos::build(project)?;
        macos::installer(project, &contents)?;
        return archive::write(project, &contents, "universal");
    }
    if cfg!(target_os = "linux") && !has_audio_headers() {
        anyhow::bail!(
            "the app needs the headers of ALSA and JACK\n\nOn Debian and Ubuntu:\n  \
             sudo apt-get install libasound2-dev libjack-jackd2-dev pkg-config"
        );
    }
    let contents = Contents::build(&Build::native(project))?;
    archive::write(project, &contents, std::env::consts::ARCH)?;
    if cfg!(target_os = "linux") {
        if tools::is_installed("dpkg-shlibdeps") {
            deb::write(project, &contents)?;
        } else {
            println!("There is no .deb, because dpkg-dev is not installed.");
        }
    }
    Ok(())
}

fn has_audio_headers() -> bool {
    tools::output(std::process::Command::new("pkg-config").args(["alsa", "jack"])).is_ok()
}
