//! An external solver's command line, and one run of it, without a shell.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use super::answer::{SolverAnswer, read_answer};
use super::solver::{Effort, ProofFormat, SatError};
use crate::cleanup::{self, Guard, Resource};
use crate::cnf::Assignment;
use crate::stop::{Deadline, GaveUp};

const FORMULA: &str = "{}";
/// For solvers that write their answer to a file.
const RESULT: &str = "{result}";
const PROOF: &str = "{proof}";

#[derive(Debug, PartialEq, Eq)]
struct Known {
    name: &'static str,
    /// The options that make it say little, and those that make it print its statistics.
    quiet: &'static [&'static str],
    verbose: &'static [&'static str],
    files: &'static [&'static str],
    source: &'static str,
}

const KNOWN: [Known; 7] = [
    Known {
        name: "cadical",
        quiet: &["-q"],
        verbose: &[],
        files: &[FORMULA],
        source: "the package `cadical`",
    },
    Known {
        name: "kissat",
        quiet: &["-q"],
        verbose: &["--statistics"],
        files: &[FORMULA],
        source: "it from https://github.com/arminbiere/kissat",
    },
    Known {
        name: "minisat",
        quiet: &["-verb=0"],
        verbose: &[],
        files: &[FORMULA, RESULT],
        source: "the package `minisat`",
    },
    Known {
        name: "glucose",
        quiet: &["-verb=0"],
        verbose: &[],
        files: &[FORMULA, RESULT],
        source: "it from https://github.com/audemard/glucose",
    },
    Known {
        name: "picosat",
        quiet: &[],
        verbose: &["-v"],
        files: &[FORMULA],
        source: "the package `picosat`",
    },
    Known {
        name: "cryptominisat5",
        quiet: &["--verb=0"],
        verbose: &[],
        files: &[FORMULA],
        source: "the package `cryptominisat`",
    },
    Known {
        name: "z3",
        quiet: &[],
        verbose: &["-st"],
        files: &["-dimacs", FORMULA],
        source: "the package `z3`",
    },
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Program {
    command: String,
    /// As the user gave them.
    arguments: Vec<String>,
    known: Option<&'static Known>,
    pub wants_statistics: bool,
}

/// The temporary files of one run.
pub(super) struct Folder {
    path: PathBuf,
    _guard: Guard,
}

impl Folder {
    pub fn new() -> Result<Self, SatError> {
        let made = cleanup::track(|| {
            let path = tempfile::Builder::new().prefix("sudoku-sat-").tempdir()?.keep();
            Ok((path.clone(), Resource::Path(path)))
        });
        made.map(|(path, _guard)| Self { path, _guard }).map_err(local_fault)
    }

    /// z3 goes by the name's ending.
    pub fn formula(&self) -> PathBuf {
        self.path.join("formula.cnf")
    }

    pub fn proof(&self) -> PathBuf {
        self.path.join("proof")
    }

    /// What the solver printed of its conflicts and decisions.
    pub fn effort(&self) -> Effort {
        let mut effort = Effort::default();
        let lines = File::open(self.path.join("stdout"))
            .into_iter()
            .flat_map(|file| BufReader::new(file).lines());
        for line in lines.map_while(Result::ok).filter(|line| !line.starts_with('v')) {
            // Under this heading, cadical and kissat leave out each count that is 0.
            if line.contains("[ statistics ]") {
                effort = Effort { conflicts: Some(0), decisions: Some(0), ..effort };
            }
            let words = line
                .trim_start_matches("c ")
                .split([' ', '\t', ':', '(', ')'])
                .filter(|word| !word.is_empty());
            let (name, number) = match words.take(2).collect::<Vec<_>>()[..] {
                [first, second] if first.parse::<u64>().is_ok() => (second, first),
                [first, second] => (first, second),
                _ => continue,
            };
            match name.trim_start_matches("sat-") {
                "conflicts" => effort.conflicts = number.parse().ok().or(effort.conflicts),
                "decisions" => effort.decisions = number.parse().ok().or(effort.decisions),
                _ => {}
            }
        }
        effort
    }
}

impl Program {
    pub fn parse(command: &str) -> Result<Self, &'static str> {
        let mut arguments = shlex::split(command).ok_or("a quote in the command is not closed")?;
        if arguments.is_empty() {
            return Err("expected a solver's name, or a command with {} for the CNF file");
        }
        let command = arguments.remove(0);
        let known =
            KNOWN.iter().find(|known| Path::new(&command).file_stem() == Some(known.name.as_ref()));
        Ok(Self { command, arguments, known, wants_statistics: false })
    }

    /// The program's name, without its folder.
    pub fn name(&self) -> &str {
        Path::new(&self.command).file_name().and_then(|name| name.to_str()).unwrap_or(&self.command)
    }

    pub fn command_line(&self) -> String {
        [std::slice::from_ref(&self.command), &self.arguments].concat().join(" ")
    }

    fn names(&self, file: &str) -> bool {
        self.arguments.iter().any(|argument| argument.contains(file))
    }

    /// The arguments for solving, with the usual ones unless the user has placed the formula.
    pub fn to_solve(&self) -> Vec<&str> {
        let usual = match self.known {
            _ if self.names(FORMULA) => Vec::new(),
            Some(known) => {
                [if self.wants_statistics { known.verbose } else { known.quiet }, known.files]
                    .concat()
            }
            None => vec![FORMULA],
        };
        self.arguments.iter().map(String::as_str).chain(usual).collect()
    }

    /// The arguments for writing a proof as text.
    pub fn to_prove(&self, format: ProofFormat) -> Result<Vec<&str>, SatError> {
        let more: &[&str] = match (self.known.map(|known| known.name), format) {
            _ if self.names(PROOF) => &[],
            (Some("cadical" | "kissat"), ProofFormat::Drat) => &["--no-binary", PROOF],
            (Some("cadical"), ProofFormat::Lrat) => &["--lrat", "--no-binary", PROOF],
            _ => {
                let (name, format) = (self.name(), format.name().to_uppercase());
                return Err(SatError::CannotRun(format!(
                    "`{name}` is not known to write {format}; choose varisat or cadical, or give a command with {FORMULA} for the formula and {PROOF} for the proof"
                )));
            }
        };
        Ok([&self.to_solve(), more].concat())
    }

    /// Runs it on the folder's formula. The answer is its first model, or `None` for a refutation.
    pub fn run(
        &self,
        arguments: &[&str],
        folder: &Folder,
        variables: u64,
        deadline: &Deadline,
    ) -> Result<Option<Assignment>, SatError> {
        let [result, stdout, stderr] =
            ["result", "stdout", "stderr"].map(|name| folder.path.join(name));
        let files =
            [(FORMULA, folder.formula()), (RESULT, result.clone()), (PROOF, folder.proof())];
        let fill = |argument: &&str| {
            files.iter().fold(argument.to_string(), |text, (mark, path)| {
                text.replace(mark, &path.to_string_lossy())
            })
        };
        let mut command = Command::new(&self.command);
        command.args(arguments.iter().map(fill)).stdin(Stdio::null());
        // Files, unlike pipes, never block a talkative solver.
        command.stdout(File::create(&stdout).map_err(local_fault)?);
        command.stderr(File::create(&stderr).map_err(local_fault)?);
        let status = self.wait_for(&mut command, deadline)?;

        let answer = File::open(&result).or_else(|_| File::open(&stdout)).map_err(local_fault)?;
        let mut first = None;
        let answer = read_answer(BufReader::new(deadline.guard(answer)), variables, &mut |model| {
            first = Some(model);
            ControlFlow::Break(())
        });
        let cause = match (answer, deadline.check()) {
            _ if status.code().is_none() => "it crashed".to_owned(),
            (Ok(SolverAnswer::Satisfiable | SolverAnswer::Unsatisfiable), _) => {
                return Ok(first);
            }
            (Err(_), Err(why)) => return Err(why.into()),
            (Err(error), _) => error.to_string(),
        };
        let (name, said) = (&self.command, last_lines(&stderr).unwrap_or_default());
        Err(GaveUp::NoAnswer(format!("no answer from `{name}` ({status}): {cause}{said}")).into())
    }

    fn wait_for(&self, command: &mut Command, deadline: &Deadline) -> Result<ExitStatus, SatError> {
        // In a group of its own, whatever a wrapper script starts can be stopped with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let spawned = cleanup::track(|| {
            let child = command.spawn()?;
            let group = Resource::ProcessGroup(child.id());
            Ok((child, group))
        });
        let (mut child, _group) = spawned.map_err(|error| self.cannot_run(&error))?;
        let mut pause = Duration::from_micros(200);
        loop {
            if let Err(why) = deadline.check() {
                child.kill().and_then(|()| child.wait()).map_err(local_fault)?;
                return Err(why.into());
            }
            if let Some(status) = child.try_wait().map_err(local_fault)? {
                return Ok(status);
            }
            std::thread::sleep(pause);
            pause = pause.mul_f32(1.1).min(Duration::from_millis(10));
        }
    }

    fn cannot_run(&self, error: &io::Error) -> SatError {
        let advice = match self.known {
            Some(Known { source, .. }) => format!("install {source}"),
            None => {
                let known = KNOWN.map(|known| known.name).join(", ");
                format!("install it, or choose varisat or one of {known}")
            }
        };
        SatError::CannotRun(match error.kind() {
            io::ErrorKind::NotFound => {
                format!("the solver `{}` was not found; {advice}", self.command)
            }
            _ => format!("cannot run the solver `{}`: {error}", self.command),
        })
    }
}

pub(super) fn local_fault(error: io::Error) -> SatError {
    SatError::CannotRun(format!("cannot run a solver on a temporary file: {error}"))
}

/// The end of a solver's standard error, set out to follow a message.
fn last_lines(path: &Path) -> io::Result<String> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(1000)))?;
    file.take(1000).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    let lines: Vec<&str> = text.trim_end().lines().collect();
    let last = lines[lines.len().saturating_sub(5)..].join(" | ");
    Ok(if last.is_empty() { last } else { format!("; it said: {last}") })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_get_the_file_once() {
        let arguments = |command| {
            Program::parse(command)
                .unwrap()
                .to_solve()
                .into_iter()
                .map(str::to_owned)
                .collect::<Vec<_>>()
        };
        assert_eq!(arguments("/opt/bin/minisat"), ["-verb=0", "{}", "{result}"]);
        assert_eq!(arguments("cadical --plain"), ["--plain", "-q", "{}"]);
        assert_eq!(arguments("java -jar 'my solver.jar' {}"), ["-jar", "my solver.jar", "{}"]);
        assert_eq!(arguments("other"), ["{}"]);
        assert!(Program::parse(" ").is_err() && Program::parse("a 'b").is_err());
    }
}
