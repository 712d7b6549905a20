//! Writes a puzzle or a solution on one line.

use std::fmt;

use crate::formats::figure::Figure;
use crate::formats::settings;
use crate::puzzle::{Digit, Grid, Puzzle, Shape};

/// One line that parses back as this puzzle, in its own alphabet and with all its rules.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text(Figure::puzzle(self)))
    }
}

impl Puzzle {
    /// A grid on one line, in this puzzle's alphabet.
    ///
    /// ```
    /// use sudoku_sat::{Puzzle, SolveOptions, solve};
    ///
    /// let mut puzzle: Puzzle = ".1....2..3....4.".parse()?;
    /// puzzle.set_alphabet("A-D".parse()?)?;
    /// let answer = solve(&puzzle, &SolveOptions::default())?;
    /// assert_eq!(puzzle.spell(answer.verdict.solution().unwrap()), "BACDCDBADCABABDC");
    /// assert_eq!(puzzle.to_string(), ".A....B..C....D. # sudoku-sat: alphabet=A-D");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Panics
    /// If the grid has other cells or digits.
    pub fn spell(&self, grid: &Grid) -> String {
        assert!(grid.shape().is_like(self.shape()), "the grid has other cells or digits");
        text(Figure::solution(self, grid))
    }
}

pub(crate) fn text(figure: Figure<'_>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes, figure);
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The cells, and after them the settings comment if the puzzle needs one. No line feed follows.
pub(crate) fn write(out: &mut Vec<u8>, figure: Figure<'_>) {
    let (puzzle, shape) = (figure.puzzle, figure.puzzle.shape());
    let is_decimal =
        shape.side() <= 9 && shape.lowest() == 1 && puzzle.alphabet().symbols().is_none();
    if is_decimal && !figure.shows_candidates() {
        let symbol = |&value: &u8| if value == 0 { b'.' } else { b'0' + value };
        out.extend(figure.grid().as_bytes().iter().map(symbol));
    } else if is_decimal && shape == Shape::CLASSIC && !figure.has_lone_candidate() {
        // A sukaku, in which a lone candidate would be a given.
        for candidates in shape.cells().map(|cell| puzzle.candidates(cell)) {
            let symbol = |digit: Digit| {
                if candidates.contains(digit) { b'0' + digit.value() as u8 } else { b'.' }
            };
            out.extend(puzzle.all_digits().into_iter().map(symbol));
        }
    } else {
        let is_packed = puzzle.alphabet().is_packed(shape.side()) && !figure.shows_candidates();
        let cells: Vec<String> = shape.cells().map(|cell| figure.spell(cell, ".")).collect();
        out.extend(cells.join(if is_packed { "" } else { " " }).bytes());
    }
    if let Some(settings) = settings::write(figure) {
        out.push(b' ');
        out.extend(settings.bytes());
    }
}
