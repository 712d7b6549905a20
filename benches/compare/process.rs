//! Runs a command, and measures it.

use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail};

pub const OURS: &str = env!("CARGO_BIN_EXE_sudoku-sat");

#[derive(Clone, Copy, Default)]
pub struct Cost {
    pub seconds: f64,
    pub peak_bytes: u64,
    pub unsolved: usize,
}

pub fn median(mut costs: Vec<Cost>) -> Cost {
    costs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Cost { peak_bytes: total(&costs).peak_bytes, ..costs[costs.len() / 2] }
}

pub fn total(costs: &[Cost]) -> Cost {
    let peak_bytes = costs.iter().map(|cost| cost.peak_bytes).max().unwrap_or(0);
    Cost {
        seconds: costs.iter().map(|cost| cost.seconds).sum(),
        peak_bytes,
        unsolved: costs.iter().map(|cost| cost.unsolved).sum(),
    }
}

/// Runs a command, and returns its answers too.
pub fn measure(command: &str, input: &Path, folder: &Path) -> Result<(Cost, String)> {
    let (cost, _) = execute(command, input, folder)?;
    let answers = folder.join(if command.contains("{out}") { "out" } else { "stdout" });
    Ok((cost, String::from_utf8_lossy(&fs::read(answers)?).into_owned()))
}

/// Times the whole process. GNU time reports its peak memory: a direct child would start out
/// with this program's own.
pub fn execute(command: &str, input: &Path, folder: &Path) -> Result<(Cost, Option<i32>)> {
    let (out, peak) = (folder.join("out"), folder.join("peak"));
    let mut words =
        shlex::split(command).filter(|words| !words.is_empty()).context("bad command")?;
    if words[0] == "sudoku-sat" {
        words[0] = OURS.to_owned();
    }
    for word in &mut words {
        let inputs = ["{}", "{one}", "{each}", "{cnf}"].map(|name| (name, input));
        for (name, path) in inputs.into_iter().chain([("{out}", out.as_path())]) {
            *word = word.replace(name, &path.to_string_lossy());
        }
    }
    fs::write(&out, "")?;
    let mut process = Command::new("time");
    process.args(["--quiet", "--format=%M", "--output"]).arg(&peak).args(&words);
    process
        .stdin(File::open(input)?)
        .stdout(File::create(folder.join("stdout"))?)
        .stderr(Stdio::null());
    let start = Instant::now();
    let status = process.status().context("the benchmark needs GNU time (Debian's `time`)")?;
    let seconds = start.elapsed().as_secs_f64();
    if status.code() == Some(127) {
        bail!("`{}` was not found", words[0]);
    }
    let kilobytes: u64 = fs::read_to_string(&peak)?.trim().parse()?;
    Ok((Cost { seconds, peak_bytes: kilobytes * 1024, unsolved: 0 }, status.code()))
}
