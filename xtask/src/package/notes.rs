//! A release's notes: its entry in the changelog.

use anyhow::{Context, Result, ensure};

use crate::project::Project;

/// Prints the notes. A `tag` must name this version, so that no package is published under another's name.
pub fn print(project: &Project, tag: Option<&str>) -> Result<()> {
    let version = &project.version;
    if let Some(tag) = tag {
        ensure!(tag == format!("v{version}"), "the tag is {tag}, but Cargo.toml has the version {version}");
    }
    let changelog = std::fs::read_to_string("CHANGELOG.md")?;
    println!("{}", entry(&changelog, version).with_context(|| format!("CHANGELOG.md has no entry for {version}"))?);
    Ok(())
}

fn entry(changelog: &str, version: &str) -> Option<String> {
    let heading = format!("## {version}");
    let mut lines = changelog.lines();
    lines.find(|line| *line == heading)?;
    let body: Vec<&str> = lines.take_while(|line| !line.starts_with("## ")).collect();
    Some(body.join("\n").trim().into())
}

#[test]
fn an_entry_runs_to_the_next_version() {
    let changelog = "# Changelog\n\n## 1.2.10\nLater\n\n## 1.2.1\r\n\r\n### New\r\n- This\r\n\r\n## 1.2.0\nEarlier\n";
    assert_eq!(entry(changelog, "1.2.1").unwrap(), "### New\n- This");
    assert_eq!(entry(changelog, "1.2"), None);
}
