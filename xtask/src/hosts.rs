//! Tests in other people's hosts. They are GPL, so they are only ever run as outside tools.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, bail, ensure};

use crate::{Target, VST3};

const HOSTS: [&str; 3] = ["minihost", "dawdreamer", "ardour"];

pub fn run(names: &[String]) -> Result<()> {
    if let Some(unknown) = names.iter().find(|name| !HOSTS.contains(&name.as_str())) {
        bail!("there is no host {unknown}, only {}", HOSTS.join(", "));
    }
    let hosts =
        Vec::from_iter(HOSTS.into_iter().filter(|host| names.is_empty() || names.iter().any(|name| name == host)));
    let environment = Target::find()?.0.join("hosts-venv");
    let python = environment.join(if cfg!(windows) { "Scripts/python" } else { "bin/python" });
    let missing = Vec::from_iter(hosts.iter().copied().filter(|host| !is_installed(host, &python)));
    ensure!(
        missing.is_empty(),
        "not installed: {}\n\nInstall the Python hosts, and Ardour 7 from your distribution:\n  \
         python3 -m venv {}\n  {} -m pip install -r tests/hosts/requirements.txt\n  sudo apt-get install ardour",
        missing.join(", "),
        environment.display(),
        python.display(),
    );

    let target = crate::release()?;
    for host in hosts {
        let mut test = Command::new(&python);
        test.args(["-B", &format!("tests/hosts/in_{host}.py"), "-v"]);
        // An unpacked archive can be tested in the place of the build.
        let unpacked = |name: &str, built: PathBuf| std::env::var_os(name).map_or(built, PathBuf::from);
        test.env("ZZT_VST3", unpacked("ZZT_VST3", target.bundle(VST3)))
            .env("ZZTPLAY", unpacked("ZZTPLAY", target.zztplay()));
        ensure!(test.status()?.success(), "the tests in {host} failed");
    }
    Ok(())
}

fn is_installed(host: &str, python: &Path) -> bool {
    let check = match host {
        "ardour" => "import numpy, shutil; assert shutil.which('ardour7-lua')".into(),
        module => format!("import numpy, {module}"),
    };
    Command::new(python).args(["-c", &check]).output().is_ok_and(|output| output.status.success())
}
