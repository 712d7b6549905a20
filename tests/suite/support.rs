//! Runs the binary, and holds the puzzles that many tests use.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use serde_json::Value;
use sudoku_sat::{Entry, ReadError, ReadOptions, Reader};

pub const INKALA: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
pub const INKALA_SOLUTION: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";
pub const SEVEN: &str =
    "43........2.4.....9...81.26..49.3.52.9.568.348.324.6..3.985....2.67391855...2..4.";
/// Inkala's puzzle with r1c1 mistyped: no solution, and no visible clash.
pub const TYPO: &str =
    "1..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn text(path: &Path) -> &str {
    path.to_str().unwrap()
}

pub fn read(input: impl AsRef<[u8]>) -> Vec<Result<Entry, ReadError>> {
    Reader::new(input.as_ref(), &ReadOptions::default()).collect()
}

/// The rows of a packed 9x9, each with its cells spelled by `cell` and joined by `separator`.
pub fn rows(puzzle: &str, separator: &str, cell: impl Fn(char) -> String) -> Vec<String> {
    let cells: Vec<String> = puzzle.chars().map(cell).collect();
    cells.chunks(9).map(|row| row.join(separator)).collect()
}

/// Spells the blanks of a packed grid another way.
pub fn blank_as(blank: &str) -> impl Fn(char) -> String {
    move |c| if c == '.' { blank.to_owned() } else { c.to_string() }
}

/// A solvable grid with square boxes, with about `percent` of it given, as rows of numbers.
pub fn large_grid(box_side: usize, percent: u32) -> String {
    let (side, mut rng) = (box_side * box_side, rng(1));
    let mut cell = |row: usize, column: usize| {
        let digit = (box_side * (row % box_side) + row / box_side + column) % side + 1;
        if rand::RngExt::random_ratio(&mut rng, percent, 100) { digit } else { 0 }
    };
    let mut row =
        |row| (0..side).map(|column| cell(row, column).to_string()).collect::<Vec<_>>().join(" ");
    (0..side).map(|k| row(k) + "\n").collect()
}

#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn says(self, message: &str) -> Self {
        assert!(self.err.contains(message), "no {message:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub fn prints(self, lines: &[&str]) -> Self {
        assert_eq!(self.lines(), lines, "{self:#?}");
        self
    }

    pub fn lines(&self) -> Vec<&str> {
        self.out.lines().collect()
    }

    pub fn records(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn record(&self) -> Value {
        let [record] = self.records().try_into().unwrap();
        record
    }
}

pub fn command(program: &str, args: &[&str]) -> Command {
    let mut command = Command::new(program);
    command.args(args).current_dir(in_project(""));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn sudoku_sat(args: &[&str]) -> Command {
    command(env!("CARGO_BIN_EXE_sudoku-sat"), args)
}

pub fn finish(mut command: Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // The program may rightly end without reading.
        scope.spawn(move || drop(stdin.write_all(input)));
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code().expect("not killed"), out, err }
}

pub fn pipe(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    finish(sudoku_sat(args), input)
}

pub fn run(args: &[&str]) -> Run {
    pipe(args, "")
}

/// A JSON grid as one line, with dots for blanks.
pub fn packed(grid: &Value) -> String {
    let cells = grid.as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
    cells.map(|cell| if cell == 0 { ".".to_owned() } else { cell.to_string() }).collect()
}

/// Whether a program is installed. If not, the test says that it left it out.
pub fn installed(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let found = std::env::split_paths(&path).any(|directory| directory.join(program).is_file());
    if !found {
        assert!(std::env::var_os("SUDOKU_SAT_REQUIRE_PROGRAMS").is_none(), "{program} is missing");
        // Written directly, since the test harness hides what `eprintln!` prints.
        let test = std::thread::current().name().unwrap_or_default().to_owned();
        let notice = format!("left out of {test}: `{program}` is not installed\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    found
}
