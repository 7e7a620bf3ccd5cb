//! The licences of the crates that the packages carry.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use cargo_metadata::{CargoOpt, MetadataCommand};

use crate::project::PACKAGE;
use crate::tools;

/// Every crate that is linked in for a target, and then each distinct licence text once.
pub fn of_linked_crates(triple: Option<&str>) -> Result<String> {
    let linked = linked_crates(triple)?;
    let metadata = MetadataCommand::new().features(CargoOpt::AllFeatures).exec()?;
    let mut notice = String::from(
        "ZZT Synth is built with these crates, unchanged. Their source is published under these names.\n\n",
    );
    let mut users_of_texts: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for package in &metadata.packages {
        let is_ours = package.source.is_none();
        if is_ours || !linked.contains(&format!("{} v{}", package.name, package.version)) {
            continue;
        }
        let licence = package.license.as_deref().unwrap_or("see below");
        writeln!(notice, "{} {}: {licence}", package.name, package.version)?;
        for file in licence_files(package.manifest_path.with_file_name("").as_std_path()) {
            users_of_texts.entry(fs::read_to_string(file)?).or_default().push(&package.name);
        }
    }
    for (text, names) in users_of_texts {
        write!(notice, "\n======== {} ========\n\n{text}", names.join(", "))?;
    }
    Ok(notice)
}

/// Each as `name vVERSION`.
fn linked_crates(triple: Option<&str>) -> Result<HashSet<String>> {
    let mut cargo = Command::new("cargo");
    cargo.args(["tree", "--package", PACKAGE, "--all-features", "--edges", "normal,no-proc-macro", "--prefix", "none"]);
    if let Some(triple) = triple {
        cargo.args(["--target", triple]);
    }
    let tree = tools::output(&mut cargo)?;
    Ok(tree.lines().filter_map(|line| line.split(" (").next()).map(String::from).collect())
}

fn licence_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = files_in(folder);
    files.retain(|path| {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
        ["LICEN", "COPYING", "NOTICE"].iter().any(|word| name.contains(word))
    });
    files
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = folder.read_dir() else { return Vec::new() };
    entries.flatten().map(|entry| entry.path()).filter(|path| path.is_file()).collect()
}
