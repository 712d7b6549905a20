//! Finds the grids in rows of cells: it takes off headers, index columns and empty margins,
//! demands exact squares, and reads the box shape from the walls.

use itertools::Itertools;

use super::row::{self, Row, Wall, usual_width};
use super::{cells, regions, shaped};
use crate::formats::field::{Field, commonest};
use crate::formats::{Override, ReadError, ReadOptions, ReadResult};
use crate::puzzle::{Shape, quote};

pub(super) struct Table<'a> {
    rows: Vec<Row<'a>>,
    notes: Vec<String>,
}

/// Whether the fields count up from the start: `0 1 2`, `1 2 3`, `A B C` or `r1 r2 r3`.
pub(crate) fn is_numbering<'a>(fields: impl IntoIterator<Item = &'a Field<'a>>) -> bool {
    let position = |field: &Field<'_>| {
        let number = field.text.trim_start_matches(char::is_alphabetic);
        let letter = || Some(field.symbol().filter(char::is_ascii_alphabetic)?.to_digit(36)? - 9);
        number.trim_end_matches(['.', ')']).parse().ok().or_else(letter)
    };
    let positions: Vec<u32> =
        fields.into_iter().map(position).collect::<Option<_>>().unwrap_or_default();
    let counts_up = positions.windows(2).all(|pair| pair[1].checked_sub(pair[0]) == Some(1));
    // Sudoku forums letter the rows A to J, without I.
    positions.len() >= Shape::MIN_SIDE && positions[0] <= 1 && counts_up
        || positions == [1, 2, 3, 4, 5, 6, 7, 8, 10]
}

/// How many columns a row numbers, if it does.
fn numbered_columns(row: &Row<'_>) -> Option<usize> {
    let filled = row.cells.iter().copied().filter(|cell| !cell.text.is_empty()).collect_vec();
    // The corner may hold a name for the index column.
    let corner = usize::from(!filled.first()?.is_cell());
    [&filled[..], &filled[corner..]].into_iter().find(|&cells| is_numbering(cells)).map(<[_]>::len)
}

fn column<'a>(rows: &'a [Row<'a>], k: usize) -> impl Iterator<Item = &'a Field<'a>> {
    rows.iter().filter(|row| !row.is_empty()).filter_map(move |row| row.cells.get(k))
}

fn remove<T>(items: &mut Vec<T>, is_removed: impl Fn(usize) -> bool) {
    let mut places = 0..;
    items.retain(|_| !places.next().is_some_and(&is_removed));
}

impl<'a> Table<'a> {
    /// `titled` says that a title stands above, so that an empty first row may be a spacer.
    pub fn new(rows: Vec<Row<'a>>, titled: bool) -> Self {
        let mut table = Self { rows, notes: Vec::new() };
        table.drop_header();
        table.drop_indexes();
        table.drop_margins(titled);
        table
    }

    fn width(&self) -> usize {
        usual_width(&self.rows)
    }

    pub fn is_one_square(&self) -> bool {
        self.rows.len() == self.width()
    }

    fn drop_columns(&mut self, is_dropped: impl Fn(usize) -> bool) {
        self.rows.iter_mut().for_each(|row| remove(&mut row.cells, &is_dropped));
    }

    /// Column numbers go only where the grid is too large with them.
    fn drop_header(&mut self) {
        let Some(top) = self.rows.iter().position(|row| !row.is_empty()) else { return };
        let Some(side) = numbered_columns(&self.rows[top]) else { return };
        let (height, body) = (self.rows.len(), &self.rows[top + 1..]);
        let has_margin = is_numbering(column(body, 0)) || column(body, 0).all(|it| it.is_empty());
        let has_blanks = |row: &Row<'_>| row.cells.iter().any(|c| c.is_blank() || c.text == "0");
        if body.len() >= side && height % side != 0 && (has_margin || !self.is_one_square()) {
            self.notes.push(format!("took {} for column numbers", quote(self.rows[top].line.text)));
            self.rows.drain(..=top);
            let may_have_footer = self.rows.len() > side;
            self.rows.pop_if(|last| may_have_footer && numbered_columns(last) == Some(side));
        } else if top == 0 && height == side && self.is_one_square() && body.iter().all(has_blanks)
        {
            let note = "took the first row for givens; if it numbers the columns, a row is missing";
            self.notes.push(note.to_owned());
        }
    }

    /// So do the names and numbers of the rows, on either side.
    fn drop_indexes(&mut self) {
        let is_word =
            |field: &Field<'_>| !field.is_cell() && field.text.chars().all(char::is_alphabetic);
        if self.width() > self.rows.len()
            && self.rows.iter().flat_map(|row| row.cells.first()).all(is_word)
        {
            self.drop_columns(|k| k == 0);
        }
        for at_left in [true, false] {
            let index = if at_left { 0 } else { self.width().saturating_sub(1) };
            if self.width() > self.rows.len() && is_numbering(column(&self.rows, index)) {
                self.drop_columns(|k| k == index);
                self.notes.push("took a column that counts up for row numbers".to_owned());
            }
        }
    }

    /// An empty row or column is a margin if the grid has a mark for its blanks.
    fn drop_margins(&mut self, titled: bool) {
        let (height, width) = (self.rows.len(), self.width());
        let rows = self.rows.iter().map(Row::is_empty).collect_vec();
        let columns =
            (0..width).map(|k| column(&self.rows, k).all(|it| it.is_empty())).collect_vec();
        let is_mark = |c: &Field<'_>| !c.text.is_empty() && (c.is_blank() || c.number() == Some(0));
        if self.rows.iter().flat_map(|row| &row.cells).any(is_mark) {
            self.rows.retain(|row| !row.is_empty());
            for Row { cells, .. } in &mut self.rows {
                if cells.iter().skip(width).all(|cell| cell.is_empty()) {
                    cells.truncate(width);
                }
            }
            self.drop_columns(|k| columns.get(k) == Some(&true));
        } else if height >= 2 * width {
            // Several grids, perhaps with an empty row after each.
            let is_spacer = |k: usize| k % (width + 1) == width;
            let is_spaced = (0..height).all(|k| !is_spacer(k) || rows[k]);
            remove(&mut self.rows, |k| is_spaced && is_spacer(k));
        } else {
            self.crop(&rows, &columns, titled);
        }
    }

    /// Otherwise it may be part of the grid. The count tells which of the empty ones go.
    fn crop(&mut self, rows: &[bool], columns: &[bool], titled: bool) {
        let numbers = self.rows.iter().flat_map(|row| &row.cells).filter_map(|cell| cell.number());
        let least = (numbers.max().unwrap_or(0) as usize).max(Shape::MIN_SIDE);
        let sides = (least..=rows.len().min(columns.len()))
            .sorted_by_key(|&side| (row::is_usual(side), side));
        let fit = |side| margins(rows, side, titled).zip(margins(columns, side, false));
        let Some((above, beside)) = sides.rev().find_map(fit) else { return };
        // An empty row under a title may be a spacer, above a grid that has lost a row.
        if !(above.is_sure && beside.is_sure) || titled && rows[0] && !above.dropped[0] {
            let note =
                "had to choose which empty edge belongs to the grid; write blanks as 0 to be sure";
            self.notes.push(note.to_owned());
        }
        remove(&mut self.rows, |k| above.dropped[k]);
        self.drop_columns(|k| beside.dropped.get(k) == Some(&true));
    }

    /// One result for each grid, sound or damaged.
    pub fn read(self, options: &ReadOptions) -> Vec<ReadResult> {
        let (height, width) = (self.rows.len(), self.width());
        let squares = if height.is_multiple_of(width) { width } else { height };
        let read = |rows: &[Row<'_>]| {
            let fields = square(rows)?;
            let drawn = if options.boxes.is_some() { None } else { drawn_shape(rows)? };
            let mut entry = cells::read(&fields, drawn, options)?;
            entry.notes.extend_from_slice(&self.notes);
            Ok(entry)
        };
        self.rows.chunks(squares.max(1)).map(read).collect()
    }
}

struct Margins {
    dropped: Vec<bool>,
    /// There was no other way.
    is_sure: bool,
}

/// Which of the empty lines to drop to leave `side`.
fn margins(empty: &[bool], side: usize, prefer_start: bool) -> Option<Margins> {
    let extra = empty.len() - side;
    if empty.iter().filter(|&&empty| empty).count() == extra {
        return Some(Margins { dropped: empty.to_vec(), is_sure: true });
    }
    let at_start = empty.iter().take_while(|&&empty| empty).count();
    let at_end = empty.iter().rev().take_while(|&&empty| empty).count();
    let (least, most) = (extra.saturating_sub(at_end), extra.min(at_start));
    let start = if prefer_start { most } else { least };
    let dropped = (0..empty.len()).map(|k| !(start..start + side).contains(&k)).collect();
    (least <= most).then_some(Margins { dropped, is_sure: least == most })
}

/// Reads rows that must make exactly one grid, and that have no walls between their cells.
pub(crate) fn read_one(rows: &[Row<'_>], options: &ReadOptions) -> ReadResult {
    let cells_in = |shape| shaped::cells_of_split_rows(rows, shape, "grid");
    let fit = |shape: Shape| (shape.rows() == rows.len()).then(|| cells_in(shape).ok())?;
    if let Some(shape) = shaped::shape(options, fit) {
        return cells::read_as(&cells_in(shape)?, shape, options);
    }
    let fields = square(rows)?;
    if regions::is_map(&fields) && !options.is_answer {
        let cause = "this is a map of regions, not a grid of givens; in puzzle text it goes below `regions`";
        return Err(rows[0].line.place.error(cause));
    }
    cells::read(&fields, None, options)
}

/// The cells of rows that must make a square.
fn square<'a>(rows: &[Row<'a>]) -> Result<Vec<Field<'a>>, ReadError> {
    let (height, width, first) = (rows.len(), usual_width(rows), rows[0].line);
    let size = format_args!("{height} row{} of {width} cells", if height == 1 { "" } else { "s" });
    if height.min(width) > Shape::MAX_SIDE {
        return Err(first.place.error(format!("the grid has {size}, and the largest side is 225")));
    } else if let Some(row) = rows.iter().find(|row| row.cells.len() != width) {
        let place = row.cells.get(width).map_or(row.line.place, |extra| extra.place);
        let found = format!("the row {} has {} cells", quote(row.line.text), row.cells.len());
        return Err(place.error(format!("{found}: expected {width}, as in the other rows")));
    } else if height != width {
        let found = format!("the grid that starts {} has {size}", quote(first.text));
        return Err(first.place.error(format!("{found}: expected as many rows as columns")));
    }
    Shape::with_side(width).map_err(|error| first.place.error(error))?;
    Ok(rows.iter().flat_map(|row| row.cells.iter().copied()).collect())
}

/// What stands before each cell of a row but the first.
fn walls(Row { line, cells, .. }: &Row<'_>) -> Vec<Wall> {
    let wall = |pair: &[Field<'_>]| {
        let between =
            &line.text[line.range_of(pair[0].text).end..line.range_of(pair[1].text).start];
        match between.matches(row::is_bar).count() {
            0 if between.is_empty() => Wall::None,
            0 => Wall::Gap,
            1 if !between.contains(row::is_heavy_bar) => Wall::Light,
            _ => Wall::Heavy,
        }
    };
    cells.windows(2).map(wall).collect()
}

/// The boxes that borders, bars or wider gaps mark out.
fn drawn_shape(rows: &[Row<'_>]) -> Result<Option<Shape>, ReadError> {
    let (side, walls) = (rows.len(), rows.iter().map(walls).collect_vec());
    // The distance between the strongest walls, if they stand evenly and not everywhere.
    let period = |walls: &Vec<Wall>| {
        let strongest = walls.iter().max()?;
        let places = walls.iter().positions(|wall| wall == strongest).map(|k| k + 1).collect_vec();
        let is_even =
            places.iter().copied().chain([side]).eq((places[0]..=side).step_by(places[0]));
        Some(places[0]).filter(|&period| period > 1 && is_even)
    };
    // Beside heavy bars, the light ones are a killer's cages.
    let least = walls.iter().flatten().copied().fold(Wall::Light, Wall::max);
    let bars = walls.iter().map(|walls| walls.iter().map(|&wall| wall >= least).collect_vec());
    let refuse = |cause: &str| Err(rows[0].line.place.error(cause).unless(Override::Boxes));
    if bars.counts().into_values().all(|alike| alike * 2 < side) {
        return refuse(
            "the bars stand in different places in each row, and drawn irregular regions cannot be read; add a map after `regions`",
        );
    }
    let width = commonest(walls.iter().map(period)).flatten();
    match (period(&rows[1..].iter().map(|row| row.above).collect()), width) {
        (Some(height), Some(width)) if height * width != side => refuse(&format!(
            "the borders mark boxes of {height}x{width}, which do not hold {side} cells"
        )),
        (_, Some(width)) => Ok(Shape::with_boxes(side / width, width).ok()),
        (height, None) => Ok(height.and_then(|it| Shape::with_boxes(it, side / it).ok())),
    }
}
