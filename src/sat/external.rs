//! Runs an external SAT solver on a temporary file, without a shell.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::ops::ControlFlow;
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;

use super::answer::{SolverAnswer, read_answer};
use super::dimacs::DimacsWriter;
use super::solver::{CannotRun, Decision, Solver};
use crate::cleanup::{self, Leftover};
use crate::cnf::{Assignment, ClauseList, ClauseSink, FormulaSize, Lit};
use crate::stop::{Deadline, GaveUp};

const FORMULA: &str = "{}";
/// For solvers that write their answer to a file.
const RESULT: &str = "{result}";

/// The program, its arguments, and where to get it.
const KNOWN: [(&str, &[&str], &str); 7] = [
    ("cadical", &["-q", FORMULA], "the package `cadical`"),
    ("kissat", &["-q", FORMULA], "it from https://github.com/arminbiere/kissat"),
    ("minisat", &["-verb=0", FORMULA, RESULT], "the package `minisat`"),
    ("glucose", &["-verb=0", FORMULA, RESULT], "it from https://github.com/audemard/glucose"),
    ("picosat", &[FORMULA], "the package `picosat`"),
    ("cryptominisat5", &["--verb=0", FORMULA], "the package `cryptominisat`"),
    ("z3", &["-dimacs", FORMULA], "the package `z3`"),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Program {
    name: String,
    arguments: Vec<String>,
    source: Option<&'static str>,
}

impl Program {
    pub fn parse(command: &str) -> Result<Self, &'static str> {
        let mut arguments = shlex::split(command).ok_or("a quote in the command is not closed")?;
        if arguments.is_empty() {
            return Err("expected a solver's name, or a command with {} for the CNF file");
        }
        let name = arguments.remove(0);
        let known =
            KNOWN.iter().find(|(known, ..)| Path::new(&name).file_stem() == Some(known.as_ref()));
        if !arguments.iter().any(|argument| argument.contains(FORMULA)) {
            let usual = known.map_or(&[FORMULA][..], |&(_, usual, _)| usual);
            arguments.extend(usual.iter().map(|&argument| argument.to_owned()));
        }
        Ok(Self { name, arguments, source: known.map(|&(.., source)| source) })
    }

    fn cannot_run(&self, error: &io::Error) -> CannotRun {
        let advice = match self.source {
            Some(source) => format!("install {source}"),
            None => {
                let known = KNOWN.map(|(name, ..)| name).join(", ");
                format!("install it, or choose varisat or one of {known}")
            }
        };
        CannotRun(match error.kind() {
            io::ErrorKind::NotFound => {
                format!("the solver `{}` was not found; {advice}", self.name)
            }
            _ => format!("cannot run the solver `{}`: {error}", self.name),
        })
    }
}

/// Keeps the clauses, since each answer takes a new process and a new file.
pub(super) struct External<'a> {
    program: &'a Program,
    deadline: Deadline,
    clauses: ClauseList,
    variables: u64,
}

impl<'a> External<'a> {
    pub fn new(program: &'a Program, deadline: &Deadline) -> Self {
        Self { program, deadline: deadline.clone(), clauses: ClauseList::default(), variables: 0 }
    }

    /// Writes the clauses, and each assumption as a unit. Returns the number of variables.
    fn write_formula(&self, assumptions: &[Lit], path: &Path) -> io::Result<u64> {
        let clauses = self.clauses.iter().chain(assumptions.chunks(1));
        let variables = clauses.clone().flatten().map(|lit| lit.variable() as u64).max();
        let size = FormulaSize {
            variables: variables.unwrap_or(0),
            clauses: clauses.clone().count() as u64,
        };
        let mut writer = DimacsWriter::new(self.deadline.guard(File::create(path)?), size);
        for clause in clauses {
            if writer.has_stopped() {
                break;
            }
            writer.add_clause(clause);
        }
        writer.finish().map(|()| size.variables)
    }

    fn run(&self, command: &mut Command) -> Result<Result<ExitStatus, GaveUp>, CannotRun> {
        // In a group of its own, whatever a wrapper script starts can be stopped with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let spawned = cleanup::track(|| {
            let child = command.spawn()?;
            let group = Leftover::ProcessGroup(child.id());
            Ok((child, group))
        });
        let (mut child, _group) = spawned.map_err(|error| self.program.cannot_run(&error))?;
        let mut pause = Duration::from_micros(200);
        loop {
            if let Err(why) = self.deadline.check() {
                child.kill().and_then(|()| child.wait()).map_err(local_fault)?;
                return Ok(Err(why));
            }
            if let Some(status) = child.try_wait().map_err(local_fault)? {
                return Ok(Ok(status));
            }
            std::thread::sleep(pause);
            pause = pause.mul_f32(1.1).min(Duration::from_millis(10));
        }
    }
}

impl ClauseSink for External<'_> {
    fn add_clause(&mut self, clause: &[Lit]) {
        self.clauses.add_clause(clause);
    }

    fn declare_variables(&mut self, count: u64) {
        self.variables = self.variables.max(count);
    }

    fn has_stopped(&mut self) -> bool {
        self.deadline.has_passed()
    }
}

impl Solver for External<'_> {
    fn new_variable(&mut self) -> Lit {
        self.variables += 1;
        Lit::positive(self.variables as usize)
    }

    fn solve(&mut self, assumptions: &[Lit]) -> Result<Result<Decision, GaveUp>, CannotRun> {
        if let Err(why) = self.deadline.check() {
            return Ok(Err(why));
        }
        let (folder, _folder) = cleanup::track(|| {
            let folder = tempfile::Builder::new().prefix("sudoku-sat-").tempdir()?.keep();
            Ok((folder.clone(), Leftover::Path(folder)))
        })
        .map_err(local_fault)?;
        // z3 goes by the name's ending.
        let [formula, result, stdout, stderr] =
            ["formula.cnf", "result", "stdout", "stderr"].map(|name| folder.join(name));
        let written = self.write_formula(assumptions, &formula);
        if let Err(why) = self.deadline.check() {
            return Ok(Err(why));
        }
        let variables = written.map_err(local_fault)?;

        let Program { name, arguments, .. } = self.program;
        let fill = |argument: &String| {
            let argument = argument.replace(FORMULA, &formula.to_string_lossy());
            argument.replace(RESULT, &result.to_string_lossy())
        };
        let mut command = Command::new(name);
        command.args(arguments.iter().map(fill)).stdin(Stdio::null());
        // Files, unlike pipes, never block a talkative solver.
        command.stdout(File::create(&stdout).map_err(local_fault)?);
        command.stderr(File::create(&stderr).map_err(local_fault)?);
        let status = match self.run(&mut command)? {
            Ok(status) => status,
            Err(why) => return Ok(Err(why)),
        };

        let answer = File::open(&result).or_else(|_| File::open(&stdout)).map_err(local_fault)?;
        let mut first = Assignment::default();
        let answer =
            read_answer(BufReader::new(self.deadline.guard(answer)), variables, &mut |model| {
                first = model;
                ControlFlow::Break(())
            });
        if let (Err(_), Err(why)) = (&answer, self.deadline.check()) {
            return Ok(Err(why));
        }
        let cause = match answer {
            _ if status.code().is_none() => "it crashed".to_owned(),
            Ok(SolverAnswer::Satisfiable) => return Ok(Ok(Decision::Satisfiable(first))),
            Ok(SolverAnswer::Unsatisfiable) => {
                return Ok(Ok(Decision::Unsatisfiable { core: assumptions.to_vec() }));
            }
            Err(error) => error.to_string(),
        };
        let said = last_lines(&stderr).unwrap_or_default();
        Ok(Err(GaveUp::NoAnswer(format!("no answer from `{name}` ({status}): {cause}{said}"))))
    }
}

fn local_fault(error: io::Error) -> CannotRun {
    CannotRun(format!("cannot run a solver on a temporary file: {error}"))
}

/// The end of a solver's standard error, set out to follow a message.
fn last_lines(path: &Path) -> io::Result<String> {
    let (mut file, mut bytes) = (File::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(1000)))?;
    file.take(1000).read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    let lines: Vec<&str> = text.trim_end().lines().collect();
    Ok(lines[lines.len().saturating_sub(5)..].iter().map(|line| format!("\n  | {line}")).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_get_the_file_once() {
        let arguments = |command| Program::parse(command).unwrap().arguments;
        assert_eq!(arguments("/opt/bin/minisat"), ["-verb=0", "{}", "{result}"]);
        assert_eq!(arguments("cadical --plain"), ["--plain", "-q", "{}"]);
        assert_eq!(arguments("java -jar 'my solver.jar' {}"), ["-jar", "my solver.jar", "{}"]);
        assert_eq!(arguments("other"), ["{}"]);
        assert!(Program::parse(" ").is_err() && Program::parse("a 'b").is_err());
    }
}
