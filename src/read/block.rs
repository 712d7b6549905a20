//! Collects the lines of a grid until it is clear where the grid ends.

use crate::formats::error::Place;
use crate::formats::field::Field;
use crate::formats::grid::cells;
use crate::formats::grid::layout::{self, Row, Wall};
use crate::formats::grid::row::{self, Extent};
use crate::formats::grid::table::{Table, is_numbering, usual_width};
use crate::formats::{Entry, InputFormat, Overrule, ReadError, ReadOptions};

/// Grids with nothing between them are held this long, since one lost row shifts all the rest.
const MOST_LINES: usize = 2048;
const MOST_BYTES: usize = 1 << 20;

struct Line {
    text: String,
    number: u64,
    above: Wall,
    /// The mark of a line that may be a border or a row of blanks.
    dashes: Option<char>,
}

impl Line {
    fn field(&self) -> Field<'_> {
        Field { text: &self.text, place: Place::start_of(self.number) }
    }
}

#[derive(Default)]
pub(super) struct Block {
    lines: Vec<Line>,
    bytes: usize,
    /// Where each run of lines starts that follows an empty line.
    bands: Vec<usize>,
    wall: Wall,
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn push(&mut self, line: Field<'_>, dashes: Option<char>) {
        let (text, number) = (line.text.to_owned(), line.place.line);
        self.bytes += text.len();
        self.lines.push(Line { text, number, above: std::mem::take(&mut self.wall), dashes });
    }

    /// Notes a border. Returns whether it follows another, as one grid's top does the last one's foot.
    pub fn border(&mut self, wall: Wall) -> bool {
        std::mem::replace(&mut self.wall, wall) >= Wall::Light
    }

    /// Whether a line has the build of the rows so far, which makes it a damaged row and no title.
    pub fn expects(&self, line: Field<'_>) -> bool {
        let Some(last) = self.lines.last().filter(|_| self.wall != Wall::Gap) else { return false };
        let (ours, theirs) = (row::fields(last.field()), row::fields(line));
        let filled =
            theirs.iter().filter(|field| field.is_cell() && !field.text.is_empty()).count();
        let alike = ours.len() == theirs.len()
            && if ours.len() == 1 {
                ours[0].width() == theirs[0].width()
            } else {
                ours.len() >= 4 && filled > 0 && self.wall == Wall::None
            };
        alike && !self.lines.len().is_multiple_of(row::cells_of_line(last.field()).len())
    }

    /// Whether the line is a sparse row of a grid that has spaces for blanks and no bars.
    pub fn continues_with_spaces(&self, line: Field<'_>) -> bool {
        let is_spaced = |text: &str| {
            text.contains(' ') && text.bytes().all(|b| matches!(b, b' ' | b'1'..=b'9'))
        };
        let fits = match self.lines.last() {
            Some(last) => {
                last.text.len() == line.text.len()
                    && !last.text.contains(['0', '.'])
                    && self.lines.len() < line.text.len()
            }
            None => line.text.len() == 9 && !line.text.trim().is_empty(),
        };
        is_spaced(line.text) && fits
    }

    /// Whether the rows so far are the start of a large grid of this width.
    pub fn awaits_row(&self, width: usize) -> bool {
        let is_row = |line: &Line| {
            let cells = row::cells_of_line(line.field());
            cells.len() == width && row::extent(&cells) == Extent::Row
        };
        !self.lines.len().is_multiple_of(width) && self.lines.iter().rev().take(8).any(is_row)
    }

    /// An empty line may part bands or puzzles. Returns the blocks that it has finished.
    pub fn gap(&mut self) -> Vec<Self> {
        let start = self.bands.last().copied().unwrap_or(0);
        self.wall = self.wall.max(Wall::Gap);
        if start == self.lines.len() {
            return Vec::new();
        }
        let mut finished = Vec::new();
        let (height, width) = measure(&self.lines[start..]);
        // Only a header row makes a grid taller than wide, and then its first band is the tallest.
        let header = usize::from(self.bands.first().is_some_and(|&first| first > height));
        let is_apart = || {
            height >= width
                || self.lines.len() > width + header
                || self.bands.windows(2).any(|band| 2 * (band[1] - band[0]) > width)
                || measure(&self.lines[..self.bands[0]]).1.abs_diff(width) > 2
        };
        if start > 0 && is_apart() {
            finished.push(self.take(start));
        }
        // Index columns and margins make a whole grid wider than tall.
        if self.lines.len() >= width || self.lines.len() + 3 >= width && self.is_square() {
            finished.push(self.take(self.lines.len()));
        } else {
            self.bands.push(self.lines.len());
        }
        finished
    }

    /// Takes the first lines away as a block of their own.
    fn take(&mut self, count: usize) -> Self {
        let lines: Vec<Line> = self.lines.drain(..count).collect();
        self.bytes = self.lines.iter().map(|line| line.text.len()).sum();
        self.bands.clear();
        Self { lines, ..Self::default() }
    }

    /// Once too much is held, the whole grids at the start.
    pub fn overflow(&mut self) -> Option<Self> {
        if self.lines.len() < MOST_LINES && self.bytes < MOST_BYTES {
            return None;
        }
        let width = measure(&self.lines).1.max(1);
        let is_spacer = |line: &Line| row::fields(line.field()).iter().all(|f| f.text.is_empty());
        let spaced = self.lines.iter().skip(width).step_by(width + 1).all(is_spacer);
        let step = width + usize::from(spaced);
        let whole = self.lines.len() / step * step;
        Some(self.take(if whole == 0 { self.lines.len() } else { whole }))
    }

    /// Whether the lines make a square with no doubt about it. Where blanks are empty fields, a
    /// grid that is still short of rows could pass for a smaller one with a margin.
    fn is_square(&self) -> bool {
        rows(&self.lines).is_ok_and(|rows| {
            let (height, width) = (rows.len(), usual_width(&rows));
            Table::new(rows, false).is_one_square() && (height >= width || height > 8)
        })
    }

    /// Whether the lines are exactly one grid, which need not wait for more input.
    pub fn is_one_grid(&self) -> bool {
        // The first row may yet turn out to be a header.
        let may_be_header =
            |rows: Vec<Row<'_>>| rows.first().is_none_or(|first| is_numbering(first.cells.iter()));
        !rows(&self.lines).is_ok_and(may_be_header) && self.is_square()
    }

    /// One result for each grid. `in_list` says that one-line puzzles came just before.
    pub fn read(
        &self,
        titled: bool,
        in_list: bool,
        options: &ReadOptions,
    ) -> Vec<Result<Entry, ReadError>> {
        let mut rows = match rows(&self.lines) {
            Ok(rows) => rows,
            Err(error) => return vec![Err(error)],
        };
        let width = usual_width(&rows);
        // A year, a serial number or a count of puzzles.
        let is_number = |row: &Row<'_>| {
            row.line.text.trim().parse::<u32>().is_ok_and(|n| n < 100_000_000)
                && !row.line.text.trim().starts_with('0')
        };
        let is_heading = |rows: &[Row<'_>]| match rows {
            [only] => is_number(only) && !in_list && (!titled || only.cells.len() <= 5),
            [first, rest @ ..] => {
                is_number(first) && first.cells.len() != width && rest.len() >= width
            }
            [] => false,
        };
        while is_heading(&rows) {
            rows.remove(0);
        }
        if rows.iter().all(Row::is_empty) && rows.len() != width {
            return Vec::new();
        }
        let extents = || rows.iter().map(|row| row::extent(&row.cells));
        let is_list = match options.format {
            InputFormat::Line => true,
            InputFormat::Grid => false,
            _ if options.side().is_some_and(|side| side + 1 >= width) => false,
            _ if extents().filter(|&extent| extent == Extent::Row).count() * 4 <= rows.len() => {
                rows.len() != width
            }
            _ => rows.len() * 2 <= width && (in_list || width > 25 && rows.len() <= 2),
        };
        if is_list {
            return rows
                .iter()
                .map(|row| cells::read_flat(&row::cells_of_line(row.line), row.line, options))
                .collect();
        }
        let may_be_list = rows.len() == width && extents().all(|extent| extent == Extent::Either);
        let mut results = Table::new(rows.clone(), titled).read(options);
        if let [Ok(entry)] = &mut results[..]
            && may_be_list
            && options.format != InputFormat::Grid
        {
            entry.assume(
                format!("took {width} lines for one {width}x{width} grid"),
                Overrule::Lines,
            );
        }
        results
    }
}

/// The number of rows, and their usual width.
fn measure(lines: &[Line]) -> (usize, usize) {
    rows(lines).map_or((lines.len(), 0), |rows| (rows.len(), usual_width(&rows)))
}

/// The lines split into cells, without those lines of dashes that are borders.
fn rows(lines: &[Line]) -> Result<Vec<Row<'_>>, ReadError> {
    let split = |is_row: &dyn Fn(&Line, char) -> bool| {
        let (mut rows, mut border) = (Vec::new(), Wall::None);
        for line in lines {
            if line.dashes.is_some_and(|mark| !is_row(line, mark)) {
                border = Wall::Light;
            } else {
                let above = line.above.max(std::mem::take(&mut border));
                rows.push(Row { line: line.field(), cells: Vec::new(), above });
            }
        }
        layout::split(&mut rows).map(|()| rows)
    };
    let sure = split(&|_, _| false)?;
    let width = usual_width(&sure);
    if sure.is_empty() || sure.len().is_multiple_of(width) || sure.len() == lines.len() {
        return Ok(sure);
    }
    let is_the_blank =
        |mark| sure.iter().flat_map(|row| &row.cells).any(|cell| cell.symbol() == Some(mark));
    let build = |line: Field<'_>| (row::fields(line).len(), row::cells_of_line(line).len());
    split(&|line, mark| build(line.field()) == (build(sure[0].line).0, width) && is_the_blank(mark))
}
