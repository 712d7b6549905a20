//! The comments by which an exported file describes itself. `docs/cnf-format.md` defines them.

use std::io::{self, BufRead, Write};

use crate::encode::{EncodeOptions, VarMap};
use crate::formats::escape::ascii_json;
use crate::formats::fpuzzles;
use crate::model::Var;
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Puzzle, Shape};
use crate::sat::{DimacsError, DimacsReader};

/// A fixed start keeps a user's text from ever being read as some solver's directive.
const PREFIX: &str = "sudoku-sat";
const VERSION: u32 = 1;

/// All that decoding needs to know.
pub(super) struct Header {
    pub label: Option<String>,
    pub puzzle: Puzzle,
    pub map: VarMap,
    /// The solution that the last clause of a uniqueness proof's formula rules out.
    pub excluded: Option<Grid>,
}

fn spaced<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| format!(" {}", item.to_string())).collect()
}

impl Header {
    pub fn write(&self, options: EncodeOptions, out: &mut dyn Write) -> io::Result<()> {
        let (puzzle, shape) = (&self.puzzle, self.puzzle.shape());
        let mut out = io::BufWriter::new(out);
        let mut line = |text: String| writeln!(out, "c {PREFIX} {text}");
        line(format!("format {VERSION}"))?;
        if let Some(label) = &self.label {
            line(format!("label {}", ascii_json(&format!("{label:.1000}").into())))?;
        }
        line(format!("box {shape}"))?;
        if let Some(symbols) = puzzle.alphabet().symbols() {
            line(format!("alphabet {}", ascii_json(&String::from_iter(symbols).into())))?;
        }
        if !puzzle.has_ordinary_rules() {
            line(format!("fpuzzles {}", ascii_json(&fpuzzles::write_rules(puzzle))))?;
        }
        line(format!("encoding {} {}", options.encoding.name(), options.amo.name()))?;
        for (key, grid) in [("givens", Some(puzzle.givens())), ("excluded", self.excluded.as_ref())]
        {
            for row in grid.iter().flat_map(|grid| grid.values().chunks(shape.side())) {
                line(format!("{key}{}", spaced(row)))?;
            }
        }
        for (cell, digits) in puzzle.marked_cells() {
            line(format!("candidates {cell}{}", spaced(digits)))?;
        }
        line(format!("map {}", if options.simplify { "listed" } else { "textbook" }))?;
        for cell in shape.cells().filter(|_| options.simplify) {
            line(format!("cell {cell}{}", choices(&self.map, Var::of(shape, cell))))?;
        }
        out.flush()
    }

    pub fn read(reader: &mut DimacsReader<impl BufRead>) -> Result<Self, DimacsError> {
        let mut draft = Draft::default();
        while let Some(comment) = reader.comment()? {
            if let Some(text) = comment.strip_prefix(PREFIX).and_then(|rest| rest.strip_prefix(' '))
            {
                let (key, value) = text.split_once(' ').unwrap_or((text, ""));
                draft.take(key, value.trim()).map_err(|cause| reader.error(cause))?;
            }
        }
        let variables = reader.size()?.variables;
        let header = draft.finish().map_err(|cause| reader.error(cause))?;
        if header.map.variables() as u64 > variables || variables > 1 << 28 {
            return Err(reader.error("the header's number of variables does not fit the map"));
        }
        Ok(header)
    }
}

/// ` 1=17 4=18` for a cell with variables, ` 8` for a settled one.
fn choices(map: &VarMap, var: Var) -> String {
    if map.is_settled(var) {
        return spaced(map.domain(var));
    }
    spaced(map.choices(var).map(|(digit, lit)| format!("{digit}={lit}")))
}

#[derive(Default)]
struct Draft {
    has_version: bool,
    label: Option<String>,
    shape: Option<Shape>,
    alphabet: crate::puzzle::Alphabet,
    variant: Option<Puzzle>,
    givens: Vec<u8>,
    excluded: Vec<u8>,
    marks: Vec<(Cell, DigitSet)>,
    is_listed: Option<bool>,
    cells: Vec<(Cell, DigitSet, String)>,
}

impl Draft {
    fn take(&mut self, key: &str, value: &str) -> Result<(), String> {
        if key == "format" && value != VERSION.to_string() {
            return Err(format!(
                "it has format {value:.20}, and this release reads format {VERSION}; upgrade sudoku-sat"
            ));
        }
        self.understand(key, value).ok_or_else(|| format!("the comment `{key:.20}` is damaged"))
    }

    fn understand(&mut self, key: &str, value: &str) -> Option<()> {
        let text = || serde_json::from_str::<String>(value).ok();
        match key {
            "format" => self.has_version = true,
            "label" => self.label = Some(text()?),
            "box" if self.shape.is_none() => self.shape = Some(value.parse().ok()?),
            "alphabet" => self.alphabet = text()?.parse().ok()?,
            "fpuzzles" => {
                self.variant = Some(fpuzzles::puzzle(&serde_json::from_str(value).ok()?).ok()?)
            }
            "encoding" => {}
            "givens" => self.givens.extend(self.row(value)?),
            "excluded" => self.excluded.extend(self.row(value)?),
            "candidates" => self.marks.push(self.cell_and_digits(value)?),
            "map" if matches!(value, "listed" | "textbook") => {
                self.is_listed = Some(value == "listed")
            }
            "cell" => {
                let (cell, digits) = self.cell_and_digits(value)?;
                self.cells.push((cell, digits, spaced(value.split_whitespace().skip(1))));
            }
            _ => return None,
        }
        Some(())
    }

    fn row(&self, text: &str) -> Option<Vec<u8>> {
        let side = self.shape?.side();
        let value = |word: &str| word.parse().ok().filter(|&value: &u8| usize::from(value) <= side);
        text.split_whitespace()
            .map(value)
            .collect::<Option<Vec<_>>>()
            .filter(|row| row.len() == side)
    }

    fn cell_and_digits(&self, text: &str) -> Option<(Cell, DigitSet)> {
        let (shape, mut words) = (self.shape?, text.split_whitespace());
        let cell = shape.cell_named(words.next()?)?;
        let digit = |word: &str| {
            Digit::new(word.split('=').next()?.parse().ok()?).filter(|d| d.value() <= shape.side())
        };
        Some((cell, words.map(digit).collect::<Option<_>>()?))
    }

    fn finish(self) -> Result<Header, String> {
        if !self.has_version {
            return Err("it does not describe a puzzle: expected the comments that `sudoku-sat encode` writes".to_owned());
        }
        let incomplete = || "the comments that describe the puzzle are incomplete".to_owned();
        let (shape, is_listed) = self.shape.zip(self.is_listed).ok_or_else(incomplete)?;
        let grid = |values: Vec<u8>| {
            (values.len() == shape.cell_count())
                .then(|| Grid::from_values(shape, values))
                .ok_or_else(incomplete)
        };
        let mut puzzle = Puzzle::new(grid(self.givens)?).with_alphabet(self.alphabet);
        self.marks.into_iter().for_each(|(cell, digits)| puzzle.restrict(cell, digits));
        match &self.variant {
            Some(variant) if variant.shape().side() != shape.side() => return Err(incomplete()),
            Some(variant) => puzzle = puzzle.under_rules_of(variant),
            None => {}
        }
        let excluded = (!self.excluded.is_empty()).then(|| grid(self.excluded)).transpose()?;

        let mut map = VarMap::textbook(shape.cell_count(), shape.side());
        if is_listed {
            if !self.cells.iter().map(|&(cell, ..)| cell).eq(shape.cells()) {
                return Err(incomplete());
            }
            map = VarMap::new(
                self.cells.iter().map(|&(_, digits, _)| digits).collect(),
                shape.side(),
            );
            if let Some((cell, ..)) = self
                .cells
                .iter()
                .find(|(cell, _, listed)| *listed != choices(&map, Var::of(shape, *cell)))
            {
                return Err(format!("the variables of {cell} are out of sequence"));
            }
        }
        Ok(Header { label: self.label, puzzle, map, excluded })
    }
}
