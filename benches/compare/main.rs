//! Runs this program and its peers in turn on the same puzzles, checks every answer, and prints
//! times, ratios and peak memory. `docs/performance.md` has the commands and the current figures.

mod process;
mod random_variants;
mod verdicts;

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use process::{Cost, OURS, execute, measure, median, total};
use sudoku_sat::{EncodeOptions, Grid, Puzzle, ReadOptions, Reader, SolveOptions, Verdict};

/// Compare sudoku-sat with other programs
#[derive(Parser)]
#[command(after_help = "\
A COMMAND is split like a shell's, but no shell runs it. In it:
  sudoku-sat  as the first word is this build
  {}          is a file with one puzzle a line; with no file named, that is standard input
  {out}       is a file for the answers; otherwise they are on standard output
  {one}       is one puzzle's file: the command runs once for each, and the median is shown
  {each}      is one puzzle's file: the command runs once for each, and times add up; it may
              give up on a puzzle, and how many it solved is shown
  {cnf}       is one puzzle's extended CNF: the command runs once for each, and times add up

Ratios are each command's time over that of the fastest --peer.")]
struct Args {
    /// Puzzle files, in any form that sudoku-sat reads
    files: Vec<PathBuf>,
    /// A command to measure
    #[arg(long, value_name = "COMMAND")]
    ours: Vec<String>,
    /// A command to measure it against
    #[arg(long, value_name = "COMMAND")]
    peer: Vec<String>,
    /// Use only the first N puzzles of each file
    #[arg(long, value_name = "N")]
    take: Option<usize>,
    /// Repeat the puzzles N times over
    #[arg(long, value_name = "N", default_value_t = 1)]
    repeat: usize,
    /// How often each command runs, in turn with the others; the median counts
    #[arg(long, default_value_t = 5)]
    rounds: usize,
    /// The commands read nothing, and each makes N puzzles that must be unique
    #[arg(long, value_name = "N")]
    generate: Option<usize>,
    /// Each line of a file is a name, a tab and a puzzle. The commands get those lines unchanged,
    /// and print a JSON line for each with a `status` or a `count`, on which all must agree
    #[arg(long)]
    verdicts: bool,
    /// The commands get each file unchanged, and their output is not read. Ours must exit with 0
    #[arg(long)]
    exit_code: bool,
    /// Compare nothing, but print a random hard variant for each seed from FIRST to LAST, for --verdicts
    #[arg(long, num_args = 2, value_names = ["FIRST", "LAST"])]
    random_variants: Vec<u64>,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

/// The puzzles of one file, written out in the forms that commands ask for.
struct Workload {
    puzzles: Vec<Puzzle>,
    lines: Vec<String>,
    repeat: usize,
    folder: tempfile::TempDir,
}

fn main() -> Result<()> {
    let args = Args::parse();
    if let [first, last] = args.random_variants[..] {
        return (first..=last)
            .try_for_each(|seed| random_variants::make(seed).map(|row| println!("{row}")));
    }
    if args.ours.is_empty() || args.files.is_empty() && args.generate.is_none() {
        println!("nothing to compare; see `cargo bench -- --help`");
        return Ok(());
    }
    if let Some(count) = args.generate {
        let folder = tempfile::tempdir()?;
        println!("generating {count} puzzles");
        return compare(&args, |command| generate(command, count, folder.path()));
    }
    for file in &args.files {
        if args.exit_code {
            let folder = tempfile::tempdir()?;
            println!("{}: the times are for the whole file", file.display());
            compare(&args, |command| {
                let (cost, code) = execute(command, file, folder.path())?;
                ensure!(
                    code == Some(0) || args.peer.iter().any(|peer| peer == command),
                    "exit code {code:?}"
                );
                Ok(cost)
            })?;
            continue;
        }
        if args.verdicts {
            let workload = verdicts::Workload::new(file, args.take)?;
            println!("{}", file.display());
            compare(&args, |command| workload.run(command))?;
            continue;
        }
        let workload = Workload::new(file, &args).with_context(|| file.display().to_string())?;
        println!("{}: {} puzzles", file.display(), workload.puzzles.len() * args.repeat);
        compare(&args, |command| workload.run(command))?;
    }
    Ok(())
}

/// `run` returns the time for one puzzle.
fn compare(args: &Args, run: impl Fn(&str) -> Result<Cost>) -> Result<()> {
    let commands: Vec<&String> = args.ours.iter().chain(&args.peer).collect();
    let mut rounds = vec![Vec::new(); commands.len()];
    for _ in 0..args.rounds.max(1) {
        for (command, costs) in commands.iter().zip(&mut rounds) {
            costs.push(run(command).with_context(|| format!("`{command}`"))?);
        }
    }
    let costs: Vec<Cost> = rounds.into_iter().map(median).collect();
    let fastest_peer = costs[args.ours.len()..].iter().map(|cost| cost.seconds).reduce(f64::min);
    println!("{:>14} {:>7} {:>8}  command", "µs a puzzle", "ratio", "peak MB");
    for (command, cost) in commands.iter().zip(costs) {
        let ratio =
            fastest_peer.map_or("-".to_owned(), |peer| format!("{:.3}", cost.seconds / peer));
        println!(
            "{:14.2} {ratio:>7} {:8.1}  {command}",
            cost.seconds * 1e6,
            cost.peak_bytes as f64 / 1e6
        );
        if cost.unsolved > 0 {
            println!("{:>33}it left {} unsolved", "", cost.unsolved);
        }
    }
    Ok(())
}

impl Workload {
    fn new(file: &Path, args: &Args) -> Result<Self> {
        let shown = Command::new(OURS).args(["show", "--format", "line"]).arg(file).output()?;
        ensure!(shown.status.success(), "{}", String::from_utf8_lossy(&shown.stderr));
        let text = String::from_utf8(shown.stdout)?;
        let lines: Vec<String> = text
            .lines()
            .take(args.take.unwrap_or(usize::MAX))
            .map(|line| format!("{line}\n"))
            .collect();
        let puzzles = lines.iter().map(|line| line.parse()).collect::<Result<_, _>>()?;
        let folder = tempfile::tempdir()?;
        let mut all = File::create(folder.path().join("all.txt"))?;
        (0..args.repeat).try_for_each(|_| all.write_all(lines.concat().as_bytes()))?;
        Ok(Self { puzzles, lines, repeat: args.repeat, folder })
    }

    fn run(&self, command: &str) -> Result<Cost> {
        let folder = self.folder.path();
        let each = self.puzzles.iter().zip(&self.lines);
        if command.contains("{one}") {
            let costs = each.map(|(puzzle, line)| self.run_one(command, puzzle, line));
            return Ok(median(costs.collect::<Result<_>>()?));
        }
        let cost = if command.contains("{cnf}") {
            total(
                &each
                    .map(|(puzzle, _)| self.run_on_cnf(command, puzzle))
                    .collect::<Result<Vec<_>>>()?,
            )
        } else if command.contains("{each}") {
            total(
                &each
                    .map(|(puzzle, line)| self.attempt(command, puzzle, line))
                    .collect::<Result<Vec<_>>>()?,
            )
        } else {
            let (cost, answers) = measure(command, &folder.join("all.txt"), folder)?;
            self.check(&answers)?;
            Cost { seconds: cost.seconds / self.repeat as f64, ..cost }
        };
        Ok(Cost { seconds: cost.seconds / self.puzzles.len() as f64, ..cost })
    }

    /// Every puzzle must have its solution in the answers, in order.
    fn check(&self, answers: &str) -> Result<()> {
        let mut grids = full_grids(answers);
        for (number, puzzle) in
            (1..).zip(self.puzzles.iter().cycle().take(self.puzzles.len() * self.repeat))
        {
            let grid = grids.next().with_context(|| format!("no answer to puzzle {number}"))?;
            ensure!(sudoku_sat::verify(puzzle, &grid).is_ok(), "wrong answer to puzzle {number}");
        }
        Ok(())
    }

    /// Analyses print all sorts of things, so here the check is the verdict: the exit code must
    /// say whether the puzzle has a solution.
    fn run_one(&self, command: &str, puzzle: &Puzzle, line: &str) -> Result<Cost> {
        let input = self.folder.path().join("one.txt");
        fs::write(&input, line)?;
        let (cost, code) = execute(command, &input, self.folder.path())?;
        let is_solvable =
            sudoku_sat::solve(puzzle, &SolveOptions::default())?.verdict.solution().is_some();
        ensure!(code == Some(i32::from(!is_solvable)), "exit code {code:?} on {line}");
        Ok(cost)
    }

    fn attempt(&self, command: &str, puzzle: &Puzzle, line: &str) -> Result<Cost> {
        let input = self.folder.path().join("one.txt");
        fs::write(&input, line)?;
        let (cost, answer) = measure(command, &input, self.folder.path())?;
        let grid = full_grids(&answer).next();
        ensure!(
            grid.as_ref().is_none_or(|grid| sudoku_sat::verify(puzzle, grid).is_ok()),
            "wrong answer to {line}"
        );
        Ok(Cost { unsolved: grid.is_none().into(), ..cost })
    }

    fn run_on_cnf(&self, command: &str, puzzle: &Puzzle) -> Result<Cost> {
        let (input, mut cnf) = (self.folder.path().join("one.cnf"), Vec::new());
        sudoku_sat::encode(puzzle, &EncodeOptions::default(), &mut cnf)?;
        fs::write(&input, &cnf)?;
        let (cost, answer) = measure(command, &input, self.folder.path())?;
        ensure!(
            sudoku_sat::decode(&cnf[..], answer.as_bytes())?.verdict.solution().is_some(),
            "no solution"
        );
        Ok(cost)
    }
}

/// The filled grids in a program's output, one a line, whether or not it repeats the puzzle first.
fn full_grids(answers: &str) -> impl Iterator<Item = Grid> {
    let lines = answers
        .lines()
        .map(|line| line.rsplit([',', ':']).find(|part| part.len() >= 16).unwrap_or(line));
    let text: String = lines.flat_map(|line| [line, "\n"]).collect();
    let entries = Reader::new(std::io::Cursor::new(text), &ReadOptions::default()).flatten();
    entries
        .map(|entry| entry.puzzle.givens().clone())
        .filter(|grid| grid.filled().count() == grid.shape().side().pow(2))
}

fn generate(command: &str, count: usize, folder: &Path) -> Result<Cost> {
    let input = folder.join("empty");
    fs::write(&input, "")?;
    let (cost, output) = measure(command, &input, folder)?;
    let entries =
        Reader::new(output.as_bytes(), &ReadOptions::default()).collect::<Result<Vec<_>, _>>()?;
    ensure!(entries.len() == count, "{} puzzles, not {count}", entries.len());
    for entry in entries {
        let verdict = sudoku_sat::solve(&entry.puzzle, &SolveOptions::default())?.verdict;
        ensure!(matches!(verdict, Verdict::Unique(_)), "puzzle {} is not unique", entry.line);
    }
    Ok(Cost { seconds: cost.seconds / count as f64, ..cost })
}
