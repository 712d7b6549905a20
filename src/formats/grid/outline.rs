//! Draws a grid whose regions, cages or overlaps need a line of their own around each cell.

use std::collections::HashMap;

use crate::formats::figure::Figure;
use crate::puzzle::{Cell, Puzzle, Rule};

/// By the weights of the strokes up, right, down and left, read as a number in base 3.
const JUNCTIONS: &str =
    " ╴╸╷┐┑╻┒┓╶─╾┌┬┭┎┰┱╺╼━┍┮┯┏┲┳╵┘┙│┤┥╽┧┪└┴┵├┼┽┟╁╅┕┶┷┝┾┿┢╆╈╹┚┛╿┦┩┃┨┫┖┸┹┞╀╃┠╂╉┗┺┻┡╄╇┣╊╋";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Wall {
    None,
    Cage,
    Region,
    /// A region ends here, and a cage goes on.
    RegionInCage,
}

impl Wall {
    fn weight(self) -> usize {
        (self as usize).min(2)
    }
}

pub(super) struct Outline<'a> {
    puzzle: &'a Puzzle,
    /// For each cell, the regions that it is in. Overlapping grids may give it several.
    regions: HashMap<Cell, Vec<usize>>,
    cages: HashMap<Cell, usize>,
    /// At each cage's first cell.
    totals: HashMap<Cell, String>,
}

impl<'a> Outline<'a> {
    /// `None` if boxes are all there is to draw. A cage that overlaps an earlier one is left out.
    pub fn of(figure @ Figure { puzzle, .. }: Figure<'a>) -> Option<Self> {
        let mut outline =
            Self { puzzle, regions: HashMap::new(), cages: HashMap::new(), totals: HashMap::new() };
        for (number, rule) in puzzle.marks().enumerate() {
            if let Rule::Cage { cells, total } = rule
                && !cells.iter().any(|cell| outline.cages.contains_key(cell))
            {
                outline.cages.extend(cells.iter().map(|&cell| (cell, number)));
                outline
                    .totals
                    .extend(cells.iter().min().copied().zip(total.map(|total| total.to_string())));
            }
        }
        if outline.cages.is_empty()
            && !puzzle.has_irregular_regions()
            && puzzle.shape().is_one_grid()
            && figure.found_regions().is_none()
        {
            return None;
        }
        for (number, region) in figure.regions().into_iter().enumerate() {
            region
                .into_iter()
                .for_each(|cell| outline.regions.entry(cell).or_default().push(number));
        }
        Some(outline)
    }

    pub fn widest_total(&self) -> usize {
        self.totals.values().map(String::len).max().unwrap_or(0)
    }

    /// The cell in a row and a column that count from 1, so that 0 is outside.
    fn at(&self, row: usize, column: usize) -> Option<Cell> {
        self.puzzle.shape().cell(row.checked_sub(1)?, column.checked_sub(1)?)
    }

    fn between(&self, a: Option<Cell>, b: Option<Cell>) -> Wall {
        let (Some(a), Some(b)) = (a, b) else {
            return if a == b { Wall::None } else { Wall::Region };
        };
        match (
            self.regions.get(&a) == self.regions.get(&b),
            self.cages.get(&a) == self.cages.get(&b),
        ) {
            (true, true) => Wall::None,
            (true, false) => Wall::Cage,
            (false, true) if self.cages.contains_key(&a) => Wall::RegionInCage,
            (false, _) => Wall::Region,
        }
    }

    fn right_of(&self, row: usize, column: usize) -> Wall {
        self.between(self.at(row, column), self.at(row, column + 1))
    }

    fn below(&self, row: usize, column: usize) -> Wall {
        self.between(self.at(row, column), self.at(row + 1, column))
    }

    /// `text` gives each cell as it is shown, in the width of its column.
    pub fn draw(&self, widths: &[usize], text: impl Fn(Cell) -> String) -> Vec<String> {
        let (rows, columns) = (self.puzzle.shape().rows(), widths.len());
        let has_walls: Vec<bool> = (0..=columns)
            .map(|column| (1..=rows).any(|row| self.right_of(row, column) != Wall::None))
            .collect();
        let mut lines = Vec::new();
        for row in 0..=rows {
            let (mut cells, mut border) = (String::new(), String::new());
            for column in 0..=columns {
                if let Some(&width) = column.checked_sub(1).map(|k| &widths[k]) {
                    cells += &self.at(row, column).map_or_else(|| " ".repeat(width), &text);
                    let total = self
                        .at(row + 1, column)
                        .and_then(|cell| self.totals.get(&cell))
                        .map_or("", String::as_str);
                    border += total;
                    border += &[" ", "─", "━", "┅"][self.below(row, column) as usize]
                        .repeat(width - total.len());
                }
                if has_walls[column] {
                    cells.push([' ', '│', '┃', '┇'][self.right_of(row, column) as usize]);
                    let strokes = [
                        self.right_of(row, column),
                        self.below(row, column + 1),
                        self.right_of(row + 1, column),
                        self.below(row, column),
                    ];
                    let junction = JUNCTIONS
                        .chars()
                        .nth(strokes.iter().fold(0, |code, wall| 3 * code + wall.weight()));
                    // A tick at the start tells a border from a row, to a person and to the reader.
                    border.extend(junction.map(|sign| {
                        if sign == '┃' && border.trim().is_empty() { '┠' } else { sign }
                    }));
                }
            }
            lines.extend((row > 0).then(|| cells.trim_end().to_owned()));
            let has_border = (1..=columns).any(|column| self.below(row, column) != Wall::None);
            lines.extend(has_border.then(|| border.trim_end().to_owned()));
        }
        lines
    }
}
