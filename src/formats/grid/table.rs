//! Finds the grids in rows of cells: it takes off headers, index columns and empty margins,
//! demands exact squares, and reads the box shape from the walls.

use super::layout::{Row, Wall};
use super::{cells, regions, shaped};
use crate::formats::error::quote;
use crate::formats::field::{Field, commonest};
use crate::formats::{Entry, Override, ReadError, ReadOptions};
use crate::puzzle::Shape;

pub(crate) struct Table<'a> {
    rows: Vec<Row<'a>>,
    notes: Vec<String>,
}

/// The width that most rows have.
pub(crate) fn usual_width(rows: &[Row<'_>]) -> usize {
    let filled = commonest(rows.iter().filter(|row| !row.is_empty()).map(|row| row.cells.len()));
    filled.or_else(|| rows.first().map(|row| row.cells.len())).unwrap_or(0)
}

/// Whether the fields count up from the start: `0 1 2`, `1 2 3`, `A B C` or `r1 r2 r3`.
pub(crate) fn is_numbering<'a>(fields: impl Iterator<Item = &'a Field<'a>>) -> bool {
    let position = |field: &Field<'_>| {
        let number =
            field.text.trim_start_matches(char::is_alphabetic).trim_end_matches(['.', ')']);
        let letter = || Some(field.symbol().filter(char::is_ascii_alphabetic)?.to_digit(36)? - 9);
        number.parse().ok().or_else(letter)
    };
    let positions: Vec<Option<u32>> = fields.map(position).collect();
    // Sudoku forums letter the rows A to J, without I.
    let counts = |from: u32, skipped: u32| {
        positions
            .iter()
            .copied()
            .eq((from..).filter(|&k| k != skipped).map(Some).take(positions.len()))
    };
    positions.len() >= Shape::MIN_SIDE
        && (counts(0, u32::MAX) || counts(1, 0) || positions.len() == 9 && counts(1, 9))
}

impl<'a> Table<'a> {
    /// `titled` says that a title stands above, so that an empty first row may be a spacer.
    pub fn new(rows: Vec<Row<'a>>, titled: bool) -> Self {
        let mut table = Self { rows, notes: Vec::new() };
        table.drop_numbering();
        table.drop_margins(titled);
        table
    }

    fn width(&self) -> usize {
        usual_width(&self.rows)
    }

    pub fn is_one_square(&self) -> bool {
        self.rows.len() == self.width()
    }

    fn column(&self, column: usize) -> impl Iterator<Item = &Field<'a>> {
        self.rows.iter().filter_map(move |row| row.cells.get(column))
    }

    fn drop_columns(&mut self, is_dropped: impl Fn(usize) -> bool) {
        for row in &mut self.rows {
            let kept = row.cells.iter().enumerate().filter(|&(column, _)| !is_dropped(column));
            row.cells = kept.map(|(_, &cell)| cell).collect();
        }
    }

    /// Row and column numbers go only where the grid is too large with them.
    fn drop_numbering(&mut self) {
        let numbers = |row: &Row<'a>| -> Option<usize> {
            let filled: Vec<_> = row.cells.iter().filter(|c| !c.text.is_empty()).collect();
            // The corner may hold a name for the index column.
            let corner = usize::from(filled.first().is_some_and(|first| !first.is_cell()));
            let counts_from = |&start: &usize| is_numbering(filled[start..].iter().copied());
            [0, corner].into_iter().find(counts_from).map(|start| filled.len() - start)
        };
        let is_index = |rows: &[Row<'a>], column: usize| {
            is_numbering(
                rows.iter().filter(|row| !row.is_empty()).filter_map(|row| row.cells.get(column)),
            )
        };
        if let Some(top) = self.rows.iter().position(|row| !row.is_empty())
            && let Some(side) = numbers(&self.rows[top])
            && self.rows.len() - top > side
            && !self.rows.len().is_multiple_of(side)
        {
            let body = &self.rows[top + 1..];
            let is_real_row = self.is_one_square()
                && !is_index(body, 0)
                && body.iter().any(|row| row.cells.first().is_some_and(|c| !c.text.is_empty()));
            if !is_real_row {
                let line = self.rows.drain(..=top).next_back().map(|row| row.line.text);
                self.notes
                    .push(format!("took {} for column numbers", quote(line.unwrap_or_default())));
                if self.rows.len() > side && self.rows.last().and_then(numbers) == Some(side) {
                    self.rows.pop();
                }
            }
        }
        let has_blanks = |row: &Row<'_>| row.cells.iter().any(|c| c.is_blank() || c.text == "0");
        if self.is_one_square()
            && self.rows.first().and_then(numbers) == Some(self.rows.len())
            && self.rows[1..].iter().all(has_blanks)
        {
            self.notes.push(
                "took the first row for givens; if it numbers the columns, a row is missing"
                    .to_owned(),
            );
        }
        let is_word = |field: &Field<'_>| {
            field.width() > 1 && !field.is_cell() && field.text.chars().all(char::is_alphabetic)
        };
        if self.width() > self.rows.len() && self.column(0).all(is_word) {
            self.drop_columns(|column| column == 0);
        }
        for at_left in [true, false] {
            let column = if at_left { 0 } else { self.width().saturating_sub(1) };
            if self.width() > self.rows.len() && is_index(&self.rows, column) {
                self.drop_columns(|other| other == column);
                self.notes.push("took a column that counts up for row numbers".to_owned());
            }
        }
    }

    /// An empty row or column is either part of the grid or a margin. The count tells which.
    fn drop_margins(&mut self, titled: bool) {
        let all_cells = || self.rows.iter().flat_map(|row| &row.cells);
        let marks_blanks =
            all_cells().any(|c| !c.text.is_empty() && (c.is_blank() || c.number() == Some(0)));
        let highest = all_cells().filter_map(|cell| cell.number()).max().unwrap_or(0);
        let (height, width) = (self.rows.len(), self.width());
        let empty_rows: Vec<bool> = self.rows.iter().map(Row::is_empty).collect();
        let empty_columns: Vec<bool> =
            (0..width).map(|k| self.column(k).all(|c| c.text.is_empty())).collect();

        let (rows, columns) = if marks_blanks {
            (empty_rows, empty_columns)
        } else if height >= 2 * width {
            // Several grids, perhaps with an empty row after each.
            let is_spacer = |k: usize| k % (width + 1) == width;
            let spaced = (0..height).all(|k| !is_spacer(k) || empty_rows[k]);
            ((0..height).map(|k| spaced && is_spacer(k)).collect(), vec![false; width])
        } else {
            let fit = |side: usize| {
                margins(&empty_rows, side, titled).zip(margins(&empty_columns, side, false))
            };
            let sides = (Shape::MIN_SIDE..=height.min(width))
                .rev()
                .filter(|&side| side as u64 >= highest && fit(side).is_some());
            let is_common = |&side: &usize| side.isqrt().pow(2) == side || side == 6 || side == 12;
            let Some(((rows, sure_of_rows), (columns, sure_of_columns))) =
                sides.clone().find(is_common).or(sides.clone().next()).and_then(fit)
            else {
                return;
            };
            // An empty row under a title may be a spacer, above a grid that has lost a row.
            let keeps_spacer = titled && empty_rows.first() == Some(&true) && !rows[0];
            if !(sure_of_rows && sure_of_columns) || keeps_spacer {
                self.notes.push("had to choose which empty edge belongs to the grid; write blanks as 0 to be sure".to_owned());
            }
            (rows, columns)
        };
        let mut is_margin = rows.into_iter();
        self.rows.retain(|_| is_margin.next() != Some(true));
        self.drop_columns(|column| columns.get(column) == Some(&true));
        if marks_blanks {
            let width = self.width();
            for row in self
                .rows
                .iter_mut()
                .filter(|row| row.cells.iter().skip(width).all(|c| c.text.is_empty()))
            {
                row.cells.truncate(width);
            }
        }
    }

    /// One result for each grid, sound or damaged.
    pub fn read(self, options: &ReadOptions) -> Vec<Result<Entry, ReadError>> {
        let (height, width) = (self.rows.len(), self.width());
        let squares = if height.is_multiple_of(width) { width } else { height };
        let read = |rows: &[Row<'_>]| {
            check_square(rows)?;
            let drawn = if options.boxes.is_some() { None } else { drawn_shape(rows)? };
            let mut entry = cells::read(&all_cells(rows), drawn, options)?;
            entry.notes.extend(self.notes.iter().cloned());
            Ok(entry)
        };
        self.rows.chunks(squares.max(1)).map(read).collect()
    }
}

/// Which of the empty lines to drop to leave `side`, and whether that was the only way.
fn margins(empty: &[bool], side: usize, prefer_start: bool) -> Option<(Vec<bool>, bool)> {
    let extra = empty.len() - side;
    if empty.iter().filter(|&&empty| empty).count() == extra {
        return Some((empty.to_vec(), true));
    }
    let at_start = empty.iter().take_while(|&&empty| empty).count();
    let at_end = empty.iter().rev().take_while(|&&empty| empty).count();
    let (least, most) = (extra.saturating_sub(at_end), extra.min(at_start));
    let start = if prefer_start { most } else { least };
    let dropped = (0..empty.len()).map(|k| !(start..start + side).contains(&k));
    (least <= most).then(|| (dropped.collect(), least == most))
}

/// Reads rows that must make exactly one grid, and that have no walls between their cells.
pub(crate) fn read_one(rows: &[Row<'_>], options: &ReadOptions) -> Result<Entry, ReadError> {
    let cells_in = |shape| {
        let (lines, fields): (Vec<_>, Vec<_>) =
            rows.iter().map(|row| (row.line, row.cells.clone())).unzip();
        shaped::cells_of_fields(&lines, &fields, shape, "grid")
    };
    if let Some(shape) = options.special_shape() {
        return cells::read_as(&cells_in(shape)?, shape, options);
    } else if options.side().is_none()
        && let Some((layout, cells)) =
            shaped::layout_of(|shape| (shape.rows() == rows.len()).then(|| cells_in(shape).ok())?)
    {
        return cells::read_layout(layout, &cells, options);
    }
    check_square(rows)?;
    if regions::is_map(&all_cells(rows)) && !options.is_answer {
        let cause = "this is a map of regions, not a grid of givens; in puzzle text it goes below `regions`";
        return Err(rows[0].line.place.error(cause));
    }
    cells::read(&all_cells(rows), None, options)
}

fn all_cells<'a>(rows: &[Row<'a>]) -> Vec<Field<'a>> {
    rows.iter().flat_map(|row| row.cells.iter().copied()).collect()
}

fn check_square(rows: &[Row<'_>]) -> Result<(), ReadError> {
    let (height, width, first) = (rows.len(), usual_width(rows), rows[0].line);
    if height.min(width) > Shape::MAX_SIDE {
        return Err(first.place.error(format!(
            "the grid has {height} rows of {width} cells, and the largest side is 225"
        )));
    }
    if let Some(row) = rows.iter().find(|row| row.cells.len() != width) {
        let (text, count) = (quote(row.line.text), row.cells.len());
        let place = row.cells.get(width).map_or(row.line.place, |extra| extra.place);
        return Err(place.error(format!(
            "the row {text} has {count} cells: expected {width}, as in the other rows"
        )));
    }
    if height != width {
        let (text, plural) = (quote(first.text), if height == 1 { "" } else { "s" });
        let cause = format!(
            "the grid that starts {text} has {height} row{plural} of {width} cells: expected as many rows as columns"
        );
        return Err(first.place.error(cause));
    }
    Shape::with_side(width).map(drop).map_err(|error| first.place.error(error))
}

/// The boxes that borders, bars or wider gaps mark out.
fn drawn_shape(rows: &[Row<'_>]) -> Result<Option<Shape>, ReadError> {
    let side = rows.len();
    // The distance between the strongest walls, if they stand evenly and not everywhere.
    let period = |walls: &[Wall]| {
        let strongest = *walls.iter().max()?;
        let period = walls.iter().position(|&wall| wall == strongest)? + 1;
        let is_even = walls
            .iter()
            .zip(1usize..)
            .all(|(&wall, k)| (wall == strongest) == k.is_multiple_of(period));
        (period > 1 && is_even && side.is_multiple_of(period)).then_some(period)
    };
    let walls: Vec<Vec<Wall>> = rows.iter().map(Row::walls).collect();
    // Beside heavy bars, the light ones are a killer's cages.
    let least = walls.iter().flatten().copied().max().unwrap_or_default().max(Wall::Light);
    let bars = |walls: &Vec<Wall>| walls.iter().map(|&wall| wall >= least).collect::<Vec<_>>();
    let usual = commonest(walls.iter().map(bars));
    let refuse = |cause: &str| Err(rows[0].line.place.error(cause).unless(Override::Boxes));
    if walls.iter().filter(|walls| Some(bars(walls)) == usual).count() * 2 < side {
        return refuse(
            "the bars stand in different places in each row, and drawn irregular regions cannot be read; add a map after `regions`",
        );
    }
    let width = commonest(walls.iter().map(|walls| period(walls))).flatten();
    let height = period(&rows.iter().skip(1).map(|row| row.above).collect::<Vec<_>>());
    match (height, width) {
        (Some(height), Some(width)) if height * width != side => refuse(&format!(
            "the borders mark boxes of {height}x{width}, which do not hold {side} cells"
        )),
        (_, Some(width)) => Ok(Shape::with_boxes(side / width, width).ok()),
        (Some(height), None) => Ok(Shape::with_boxes(height, side / height).ok()),
        (None, None) => Ok(None),
    }
}
