use std::collections::{BTreeMap, HashSet};
use std::env::consts::{ARCH, OS};
use std::fmt::Write;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use cargo_metadata::{Metadata, MetadataCommand};
use flate2::{Compression, write::GzEncoder};

use crate::{CLAP, PACKAGE, Target, VST3};

pub fn run(target: &Target) -> Result<()> {
    let metadata = MetadataCommand::new().exec()?;
    let name = format!("{PACKAGE}-{}-{OS}-{ARCH}", metadata.root_package().context("no package")?.version);
    let notices = target.0.join("THIRD-PARTY-LICENSES.txt");
    fs::write(&notices, third_party_licences(&metadata)?)?;

    let path = target.0.join(format!("{name}.tar.gz"));
    let mut archive = tar::Builder::new(GzEncoder::new(File::create(&path)?, Compression::default()));
    let written = ["README.md", "CHANGELOG.md", "docs", "LICENSE", "assets/FONT-LICENSE.txt"].map(PathBuf::from);
    for source in [target.bundle(VST3), target.bundle(CLAP), target.zztplay(), notices].into_iter().chain(written) {
        let inside = Path::new(&name).join(source.file_name().unwrap_or_default());
        let added = if source.is_dir() {
            archive.append_dir_all(inside, &source)
        } else {
            archive.append_path_with_name(&source, inside)
        };
        added.with_context(|| source.display().to_string())?;
    }
    archive.into_inner()?.finish()?;
    println!("Packaged {}", path.display());
    Ok(())
}

/// Every crate that is linked in, and then each distinct licence text once.
fn third_party_licences(metadata: &Metadata) -> Result<String> {
    let tree = Command::new("cargo")
        .args(["tree", "--package", PACKAGE, "--edges", "normal,no-proc-macro", "--prefix", "none"])
        .output()?;
    ensure!(tree.status.success(), "cargo tree failed");
    let tree = String::from_utf8(tree.stdout)?;
    let linked: HashSet<_> = tree.lines().filter_map(|line| line.split(" (").next()).collect();

    let mut notice = String::from(
        "ZZT Synth is built with these crates, unchanged. Their source is published under these names.\n\n",
    );
    let mut texts: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for package in &metadata.packages {
        if package.source.is_some() && linked.contains(&*format!("{} v{}", package.name, package.version)) {
            writeln!(
                notice,
                "{} {}: {}",
                package.name,
                package.version,
                package.license.as_deref().unwrap_or("see below")
            )?;
            for file in licence_files(package.manifest_path.with_file_name("").as_std_path()) {
                texts.entry(fs::read_to_string(file)?).or_default().push(&package.name);
            }
        }
    }
    for (text, names) in texts {
        write!(notice, "\n======== {} ========\n\n{text}", names.join(", "))?;
    }
    Ok(notice)
}

/// egui keeps its fonts' licences beside them.
fn licence_files(folder: &Path) -> Vec<PathBuf> {
    let list = |folder: &Path| folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_licence = |path: &PathBuf| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        path.is_file() && ["LICEN", "COPYING", "NOTICE"].iter().any(|word| name.contains(word))
    };
    let fonts = folder.join("fonts");
    list(folder)
        .filter(is_licence)
        .chain(list(&fonts).filter(|path| path.extension().is_some_and(|ending| ending == "txt")))
        .collect()
}
