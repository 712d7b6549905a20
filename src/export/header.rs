//! The comments by which an exported file describes itself. `docs/cnf-format.md` defines them.

use std::io::{self, BufRead, Write};

use super::cell_map::{CellMap, Choices};
use super::dialect::Dialect;
use super::numbering::Numbering;
use super::unknown_map::UnknownMap;
use crate::cnf::{Assignment, Lit};
use crate::encode::EncodeOptions;
use crate::formats::escape::ascii_json;
use crate::formats::{FormatError, fpuzzles, text};
use crate::puzzle::{Cell, Digit, DigitSet, Grid, Puzzle, Rule, Shape};
use crate::sat::{DimacsError, DimacsReader, MOST_VARIABLES};

/// A fixed start keeps a user's text from ever being read as some solver's directive.
const PREFIX: &str = "sudoku-sat";
/// Format 2 adds maps, 3 definitions, 4 continued lines, 5 dialects and 6 the rule language. Each is written only for what it adds.
const VERSIONS: [&str; 6] = ["1", "2", "3", "4", "5", "6"];
/// drat-trim's `lrat-check` fails on a comment of more than 1,023 characters.
const LONGEST_COMMENT: usize = 900;

/// All that decoding needs to know.
pub(crate) struct Header {
    pub label: Option<String>,
    pub puzzle: Puzzle,
    pub map: CellMap,
    pub unknowns: UnknownMap,
    /// The solution that the last clause of a uniqueness proof's formula rules out.
    pub excluded: Option<Grid>,
    pub dialect: Dialect,
}

fn spaced<T: ToString>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| format!(" {}", item.to_string())).collect()
}

/// drat-trim takes the first `cnf` that it meets for the header, even in a comment.
fn as_comment(json: &serde_json::Value) -> String {
    ascii_json(json).replace("cnf", r"cn\u0066")
}

impl Header {
    pub fn write(&self, options: EncodeOptions, out: &mut dyn Write) -> io::Result<()> {
        let (puzzle, shape) = (&self.puzzle, self.puzzle.shape());
        let mut lines = Vec::new();
        let mut line = |text: String| lines.push(text);
        let (version, map) = match &self.map {
            CellMap::Whole(Numbering::Textbook) => (1, "textbook"),
            CellMap::Whole(Numbering::Rcd) => (2, "rcd"),
            map if map.is_in_sequence(shape) => (1, "listed"),
            _ => (2, "explicit"),
        };
        let is_defined = !puzzle.has_ordinary_rules();
        if let Some(label) = &self.label {
            line(format!("label {}", as_comment(&format!("{label:.1000}").into())));
        }
        line(match is_defined {
            true => format!("definition {}", as_comment(&text::write_definition(puzzle).into())),
            false => format!("box {shape}"),
        });
        if let Some(symbols) = puzzle.alphabet().symbols() {
            line(format!("alphabet {}", as_comment(&String::from_iter(symbols).into())));
        }
        line(format!("encoding {} {}", options.encoding.name(), options.amo.name()));
        for (key, grid) in [("givens", Some(puzzle.givens())), ("excluded", self.excluded.as_ref())]
        {
            for row in grid.into_iter().flat_map(Grid::rows) {
                line(format!("{key}{}", spaced(row)));
            }
        }
        for (cell, digits) in puzzle.marked_cells() {
            line(format!("candidates {cell}{}", spaced(digits)));
        }
        line(format!("map {map}"));
        if matches!(map, "listed" | "explicit") {
            for cell in shape.cells() {
                let choices = self.map.choices(shape, cell);
                let spell = |&(digit, lit): &(Digit, Lit)| {
                    if lit.is_constant() { digit.to_string() } else { format!("{digit}={lit}") }
                };
                line(format!("cell {cell}{}", spaced(choices.iter().map(spell))));
            }
        }
        self.unknowns.lines(puzzle, self.excluded.as_ref()).into_iter().for_each(&mut line);
        if self.dialect != Dialect::Cnf {
            line(format!("dialect {}", self.dialect.name()));
        }
        let is_long = lines.iter().any(|line| line.len() > LONGEST_COMMENT);
        let version = if puzzle.rules().iter().any(|rule| matches!(rule, Rule::Statement(_))) {
            6
        } else if self.dialect != Dialect::Cnf {
            5
        } else if is_long {
            4
        } else if is_defined {
            3
        } else {
            version
        };
        let mut out = io::BufWriter::new(out);
        for line in [format!("format {version}")].iter().chain(&lines) {
            // The text is ASCII, so it can be cut anywhere.
            let pieces: Vec<&[u8]> = line.as_bytes().chunks(LONGEST_COMMENT).collect();
            write!(out, "c {PREFIX} ")?;
            out.write_all(&pieces.join(format!("\\\nc {PREFIX} +").as_bytes()))?;
            writeln!(out)?;
        }
        out.flush()
    }

    /// The digits in a model, and the values of the unknowns that are shown. What it does not give one stays blank.
    pub fn decode(&self, model: &Assignment) -> Grid {
        self.unknowns.decode(&self.puzzle, &self.map.decode(self.puzzle.shape(), model), model)
    }

    /// The literals that are true in a solution.
    pub fn lits_of(&self, solution: &Grid) -> Vec<Lit> {
        let cells = self
            .map
            .variables(self.puzzle.shape())
            .filter(|&(_, cell, digit)| solution.get(cell) == Some(digit));
        cells.map(|(lit, ..)| lit).chain(self.unknowns.lits_of(solution)).collect()
    }

    /// `None` if the file does not describe itself.
    pub fn read(reader: &mut DimacsReader<impl BufRead>) -> Result<Option<Self>, DimacsError> {
        let (mut draft, mut whole) = (Draft::default(), String::new());
        // A dialect is the last thing said, and no `p cnf` follows it.
        while draft.dialect == Dialect::Cnf
            && let Some(comment) = reader.comment()?
        {
            let Some(text) = comment.strip_prefix(PREFIX).and_then(|rest| rest.strip_prefix(' '))
            else {
                continue;
            };
            whole += text.strip_prefix('+').unwrap_or(text).trim_end();
            if whole.ends_with('\\') {
                whole.pop();
                continue;
            }
            let text = std::mem::take(&mut whole);
            let (key, value) = text.split_once(' ').unwrap_or((&text, ""));
            draft.take(key, value.trim()).map_err(|cause| reader.error(cause.to_string()))?;
        }
        if !draft.has_version {
            return Ok(None);
        }
        let variables =
            if draft.dialect == Dialect::Cnf { reader.size()?.variables } else { MOST_VARIABLES };
        let header = draft.finish().map_err(|cause| reader.error(cause.to_string()))?;
        if header.map.highest(header.puzzle.shape()) as u64 > variables
            || variables > MOST_VARIABLES
        {
            return Err(reader.error("the header's number of variables does not fit the map"));
        }
        Ok(Some(header))
    }
}

#[derive(Default)]
struct Draft {
    has_version: bool,
    dialect: Dialect,
    label: Option<String>,
    shape: Option<Shape>,
    alphabet: crate::puzzle::Alphabet,
    variant: Option<Puzzle>,
    givens: Vec<u8>,
    excluded: Vec<u8>,
    marks: Vec<(Cell, DigitSet)>,
    map: Option<String>,
    cells: Vec<(Cell, Choices)>,
    unknowns: Vec<String>,
}

impl Draft {
    fn take(&mut self, key: &str, value: &str) -> Result<(), FormatError> {
        if key == "format" && !VERSIONS.contains(&value) {
            return Err(format!(
                "it has format {value:.20}, and this release reads formats 1 to 6; upgrade sudoku-sat"
            ).into());
        }
        self.read_value(key, value)
            .ok_or_else(|| format!("the comment `{key:.20}` is damaged").into())
    }

    fn read_value(&mut self, key: &str, value: &str) -> Option<()> {
        let string = || serde_json::from_str::<String>(value).ok();
        match key {
            "format" => self.has_version = true,
            "label" => self.label = Some(string()?),
            "box" if self.shape.is_none() => self.shape = Some(value.parse().ok()?),
            "definition" if self.shape.is_none() => {
                self.shape = Some(self.variant.insert(text::definition(&string()?).ok()?).shape())
            }
            "alphabet" => self.alphabet = string()?.parse().ok()?,
            "fpuzzles" => {
                self.variant = Some(fpuzzles::puzzle(&serde_json::from_str(value).ok()?).ok()?)
            }
            "encoding" => {}
            "dialect" => {
                self.dialect = Dialect::ALL.into_iter().find(|dialect| dialect.name() == value)?
            }
            "givens" => self.givens.extend(self.row(value)?),
            "excluded" => self.excluded.extend(self.row(value)?),
            "candidates" => self.marks.push(self.cell_and_digits(value)?),
            "unknown" => self.unknowns.push(value.to_owned()),
            "map" => self.map = Some(value.to_owned()),
            "cell" => {
                let (cell, digits) = self.cell_and_digits(value)?;
                let lit = |word: &str| match word.split_once('=') {
                    Some((_, variable)) => {
                        Lit::from_dimacs(variable.parse().ok()?).filter(|lit| lit.is_positive())
                    }
                    None => Some(Lit::TRUE),
                };
                let words = || value.split_whitespace().skip(1);
                let is_rising = digits.len() == words().count()
                    && words()
                        .zip(digits)
                        .all(|(word, digit)| word.split('=').next() == Some(&digit.to_string()));
                let lits: Vec<Lit> =
                    words().map(lit).collect::<Option<_>>().filter(|_| is_rising)?;
                self.cells.push((cell, digits.into_iter().zip(lits).collect()));
            }
            _ => return None,
        }
        Some(())
    }

    fn row(&self, text: &str) -> Option<Vec<u8>> {
        let (shape, side) = (self.shape?, self.shape?.side());
        let value = |word: &str| word.parse().ok().filter(|&value: &u8| usize::from(value) <= side);
        text.split_whitespace()
            .map(value)
            .collect::<Option<Vec<_>>>()
            .filter(|row| row.len() == shape.columns() || !shape.is_one_grid())
    }

    fn cell_and_digits(&self, text: &str) -> Option<(Cell, DigitSet)> {
        let (shape, mut words) = (self.shape?, text.split_whitespace());
        let cell = shape.cell_named(words.next()?)?;
        let digit = |word: &str| {
            Digit::new(word.split('=').next()?.parse().ok()?).filter(|d| d.value() <= shape.side())
        };
        Some((cell, words.map(digit).collect::<Option<_>>()?))
    }

    fn finish(self) -> Result<Header, FormatError> {
        let incomplete = || "the comments that describe the puzzle are incomplete".to_owned();
        let (shape, map) = self.shape.zip(self.map).ok_or_else(incomplete)?;
        let grid = |values: Vec<u8>| {
            (values.len() == shape.cell_count())
                .then(|| Grid::from_values(shape, values))
                .ok_or_else(incomplete)
        };
        let mut puzzle = Puzzle::new(grid(self.givens)?).with_alphabet(self.alphabet);
        self.marks.into_iter().for_each(|(cell, digits)| puzzle.restrict(cell, digits));
        match &self.variant {
            Some(variant) if !variant.shape().is_like(shape) => return Err(incomplete().into()),
            Some(variant) => puzzle = puzzle.under_rules_of(variant),
            None => {}
        }
        let mut excluded = (!self.excluded.is_empty()).then(|| grid(self.excluded)).transpose()?;
        let unknowns = UnknownMap::read(&self.unknowns, &puzzle, excluded.as_mut());
        let unknowns = unknowns.ok_or("the comments that list the unknowns are damaged")?;

        let has_every_cell = self.cells.iter().map(|&(cell, _)| cell).eq(shape.cells());
        let cells = CellMap::Cells(self.cells.into_iter().map(|(_, choices)| choices).collect());
        let map = match map.as_str() {
            "textbook" => CellMap::Whole(Numbering::Textbook),
            "rcd" => CellMap::Whole(Numbering::Rcd),
            "listed" if has_every_cell && !cells.is_in_sequence(shape) => {
                return Err("the variables of the cells are out of sequence".into());
            }
            "listed" | "explicit" if has_every_cell => cells,
            _ => return Err(incomplete().into()),
        };
        Ok(Header { label: self.label, puzzle, map, unknowns, excluded, dialect: self.dialect })
    }
}
