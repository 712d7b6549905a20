//! Puzzles of any shape and rules, on which the commands must come to the same verdicts.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::process::{Cost, measure, total};

pub struct Workload {
    rows: Vec<String>,
    /// For each row, the first verdict that any command gave.
    verdicts: RefCell<BTreeMap<usize, Value>>,
    folder: tempfile::TempDir,
}

impl Workload {
    pub fn new(file: &Path, take: Option<usize>) -> Result<Self> {
        let name_and_puzzle =
            |line: &str| line.split('\t').take(2).collect::<Vec<_>>().join("\t") + "\n";
        let rows = fs::read_to_string(file)?
            .lines()
            .take(take.unwrap_or(usize::MAX))
            .map(name_and_puzzle)
            .collect();
        Ok(Self { rows, verdicts: RefCell::default(), folder: tempfile::tempdir()? })
    }

    pub fn run(&self, command: &str) -> Result<Cost> {
        let is_one_by_one = command.contains("{each}");
        let (mut costs, mut records) = (Vec::new(), Vec::<Value>::new());
        for rows in self.rows.chunks(if is_one_by_one { 1 } else { self.rows.len() }) {
            let input = self.folder.path().join("puzzles.tsv");
            fs::write(&input, rows.concat())?;
            let (cost, output) = measure(command, &input, self.folder.path())?;
            costs.push(cost);
            records.extend(output.lines().filter_map(|line| serde_json::from_str(line).ok()));
        }
        ensure!(
            records.len() == self.rows.len(),
            "{} answers to {} puzzles",
            records.len(),
            self.rows.len()
        );

        let (mut unsolved, mut evidence) = (0, BTreeMap::<&str, usize>::new());
        for (row, record) in records.iter().enumerate() {
            let verdict = record.get("count").unwrap_or(&record["status"]);
            if verdict == "unknown" || verdict == "invalid" {
                unsolved += 1;
            } else if self.verdicts.borrow_mut().entry(row).or_insert(verdict.clone()) != verdict {
                println!("DISAGREES on {} with {verdict}: {command}", self.name(row));
            }
            record["evidence"]
                .as_str()
                .into_iter()
                .for_each(|kind| *evidence.entry(kind).or_default() += 1);
        }
        if let Some((row, cost)) = costs
            .iter()
            .enumerate()
            .max_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds))
            .filter(|_| is_one_by_one)
        {
            println!(
                "slowest {:.2} s, {}; evidence {evidence:?}: {command}",
                cost.seconds,
                self.name(row)
            );
        }
        // A peer that takes all the puzzles at once may say how long each took.
        let mut times: Vec<f64> = match is_one_by_one {
            true => costs.iter().map(|cost| cost.seconds * 1e3).collect(),
            false => records.iter().filter_map(|record| record["ms"].as_f64()).collect(),
        };
        times.sort_by(f64::total_cmp);
        if let Some(median) = times.get(times.len() / 2) {
            let mean = (times.iter().map(|time| time.ln()).sum::<f64>() / times.len() as f64).exp();
            println!("median {median:.1} ms, geometric mean {mean:.1} ms: {command}");
        }
        let all = total(&costs);
        Ok(Cost { seconds: all.seconds / self.rows.len() as f64, unsolved, ..all })
    }

    fn name(&self, row: usize) -> &str {
        self.rows[row].split('\t').next().unwrap_or_default()
    }
}
