//! Game IDs of Solo, from Simon Tatham's Portable Puzzle Collection: classic, X, jigsaw and killer.

use std::collections::BTreeMap;

use super::field::Field;
use super::line::record::is_packed_grid;
use super::{Entry, InLine};
use crate::formats::FormatError;
use crate::puzzle::{Cell, Digit, Grid, NamedRule, Puzzle, PuzzleError, Rule, Shape, quote};

/// `None` if the line holds no game ID.
pub(crate) fn read(line: Field<'_>) -> Option<InLine> {
    if !line.text.contains([':', '#', '%']) {
        return None;
    }
    let is_plain = |text: &str| {
        text.bytes().all(|b| b.is_ascii_lowercase() || b.is_ascii_digit() || b"_,".contains(&b))
    };
    line.split(|c| matches!(c, ' ' | '\t' | '"' | ';')).take(64).find_map(|word| {
        // The web version keeps the ID after a `#` in its address.
        let id = word.text.split_once(".html#").map_or(word.text, |(_, id)| id);
        let id = percent_encoding::percent_decode_str(id).decode_utf8_lossy();
        let (params, description) =
            id.split_once([':', '#']).filter(|(p, d)| is_plain(p) && is_plain(d))?;
        let parsed = Params::parse(params)?;
        // A lone number before a colon is more often an id or a time of day.
        let is_certain = params.contains(['x', 'j']) && description.len() > 8;
        if id.contains('#') {
            let cause = format!(
                "{} is a random seed: expected the game ID, which Solo shows under Game, Specific",
                quote(word.text)
            );
            return is_certain.then(|| (line.range_of(word.text), Err(word.place.error(cause))));
        }
        let result = match parsed.puzzle(description) {
            Ok(puzzle) => Some(Ok(Entry::new(puzzle, word.place.line))),
            Err(cause) => (is_certain && !is_packed_grid(description)).then(|| {
                Err(word
                    .place
                    .error(format!("the Solo ID {} is damaged: {cause}", quote(word.text))))
            }),
        };
        result.map(|result| (line.range_of(word.text), result))
    })
}

struct Params {
    height: usize,
    width: usize,
    jigsaw: bool,
    diagonals: bool,
    killer: bool,
}

fn split_number(text: &str) -> Option<(usize, &str)> {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    Some((text[..text.len() - rest.len()].parse().ok()?, rest))
}

impl Params {
    fn parse(text: &str) -> Option<Self> {
        let (height, rest) = split_number(text)?;
        // An `x` straight after the first number is always the separator.
        let (width, flags) = match rest.strip_prefix('x') {
            Some(rest) => split_number(rest)?,
            None => (if rest.contains('j') { 1 } else { height }, rest),
        };
        // The other letters only steer Solo's generator.
        let jigsaw = flags.contains('j') || width == 1;
        Some(Self {
            height,
            width,
            jigsaw,
            diagonals: flags.contains('x'),
            killer: flags.contains('k'),
        })
    }

    fn puzzle(&self, description: &str) -> Result<Puzzle, FormatError> {
        let shape = Shape::with_boxes(self.height, self.width)?;
        let parts: Vec<&str> = description.split(',').collect();
        let expected = 1 + usize::from(self.jigsaw) + 2 * usize::from(self.killer);
        if parts.len() != expected {
            return Err(format!(
                "it has {} parts between commas: expected {expected}",
                parts.len()
            )
            .into());
        }
        let mut puzzle = Puzzle::new(givens(parts[0], shape)?);
        let misfit = |error: PuzzleError| error.to_string();
        if self.jigsaw {
            puzzle.set_regions(areas(parts[1], shape)?).map_err(misfit)?;
        }
        if self.diagonals {
            puzzle.add_named_rule(NamedRule::Diagonals).map_err(misfit)?;
        }
        if let [.., walls, sums] = parts[..]
            && self.killer
        {
            let sums = numbers(sums, shape)?;
            for cells in areas(walls, shape)? {
                puzzle.add_rule(cage(cells, &sums, shape)?).map_err(misfit)?;
            }
        }
        Ok(puzzle)
    }
}

fn givens(text: &str, shape: Shape) -> Result<Grid, FormatError> {
    let (numbers, side) = (numbers(text, shape)?, shape.side());
    match shape.cells().zip(&numbers).find(|&(_, &number)| number > side) {
        Some((cell, number)) => {
            Err(format!("{cell} has {number}: expected a digit from 1 to {side}").into())
        }
        None => Ok(Grid::from_fn(shape, |cell| Digit::new(numbers[shape.index(cell)]))),
    }
}

/// A number for each cell: a letter is a run of 1 to 26 zeros, and `_` parts two numbers.
fn numbers(mut text: &str, shape: Shape) -> Result<Vec<usize>, FormatError> {
    let (mut numbers, expected) = (Vec::new(), shape.cell_count());
    while let Some(first) = text.bytes().next().filter(|_| numbers.len() <= expected) {
        if first.is_ascii_digit() {
            let number;
            (number, text) = split_number(text)
                .filter(|&(number, _)| number > 0)
                .ok_or("it has a 0, or a number far too large")?;
            numbers.push(number);
        } else {
            numbers.extend((b'a'..=first).map(|_| 0));
            text = &text[1..];
        }
    }
    match numbers.len() {
        count if count == expected => Ok(numbers),
        count if count < expected => {
            Err(format!("it has {count} cells: expected {expected}").into())
        }
        _ => Err(format!("it has more than {expected} cells").into()),
    }
}

/// The areas that these walls enclose, each in reading order.
fn areas(walls: &str, shape: Shape) -> Result<Vec<Vec<Cell>>, FormatError> {
    let side = shape.side();
    let across = (0..side).flat_map(|row| {
        (1..side).map(move |column| (row * side + column - 1, row * side + column))
    });
    let down = (0..side).flat_map(|column| {
        (1..side).map(move |row| ((row - 1) * side + column, row * side + column))
    });
    let edges: Vec<(usize, usize)> = across.chain(down).collect();
    // `_` is a wall, and `a` to `y` are 1 to 25 open edges and then a wall. `z` has no wall after
    // it; Solo reads it as 26 open edges and writes it for 25.
    let is_open = |z: usize| {
        let run = move |byte: u8| match byte {
            b'z' => (z, 0),
            b'a'..=b'y' => (usize::from(byte - b'a') + 1, 1),
            _ => (0, 1),
        };
        let runs = walls.bytes().map(run).flat_map(|(open, walls)| {
            std::iter::repeat_n(true, open).chain(std::iter::repeat_n(false, walls))
        });
        Some(runs.take(edges.len() + 2).collect::<Vec<bool>>())
            .filter(|all| all.len() == edges.len() + 1)
    };
    let is_open = is_open(26)
        .or_else(|| is_open(25))
        .filter(|_| !walls.contains(|c: char| c.is_ascii_digit()));
    let is_open = is_open.ok_or_else(|| {
        format!("its walls do not describe the {} edges of the grid", edges.len())
    })?;

    let mut first: Vec<usize> = (0..shape.cell_count()).collect();
    let root = |first: &mut [usize], mut cell: usize| {
        while first[cell] != cell {
            first[cell] = first[first[cell]];
            cell = first[cell];
        }
        cell
    };
    for (&(a, b), _) in edges.iter().zip(is_open).filter(|(_, open)| *open) {
        let (a, b) = (root(&mut first, a), root(&mut first, b));
        first[a.max(b)] = a.min(b);
    }
    let mut areas = BTreeMap::<usize, Vec<Cell>>::new();
    for cell in shape.cells() {
        areas.entry(root(&mut first, shape.index(cell))).or_default().push(cell);
    }
    Ok(areas.into_values().collect())
}

fn cage(cells: Vec<Cell>, sums: &[usize], shape: Shape) -> Result<Rule, FormatError> {
    let totals: Vec<usize> =
        cells.iter().map(|&cell| sums[shape.index(cell)]).filter(|&sum| sum > 0).collect();
    match totals[..] {
        [total] => Ok(Rule::Cage { cells, total: Some(total.try_into().unwrap_or(u32::MAX)) }),
        _ => {
            Err(format!("the cage at {} has {} sums: expected one", cells[0], totals.len()).into())
        }
    }
}
