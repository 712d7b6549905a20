//! Collects the lines of a grid until it is clear where the grid ends.

use crate::formats::field::Field;
use crate::formats::grid::extent::Extent;
use crate::formats::grid::layout::Wall;
use crate::formats::grid::rows::{self, Line, measure};
use crate::formats::grid::{row, shaped};
use crate::puzzle::{Layout, Shape};

/// Grids with nothing between them are held this long, since one lost row shifts all the rest.
const MOST_LINES: usize = 2048;
const MOST_BYTES: usize = 1 << 20;

/// How many more columns than rows a grid can have: an index on either side, and a margin.
const EXTRA_COLUMNS: usize = 3;

#[derive(Default)]
pub(super) struct Block {
    lines: Vec<Line>,
    bytes: usize,
    /// Where each run of lines starts that follows an empty line.
    bands: Vec<usize>,
    wall: Wall,
    /// The shape of the grid, if it is known and no plain square.
    pub shape: Option<Shape>,
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn push(&mut self, line: Field<'_>, dashes: Option<char>) {
        self.bytes += line.text.len();
        self.lines.push(Line { text: line.into(), above: std::mem::take(&mut self.wall), dashes });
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
                ours.len() >= Shape::MIN_SIDE && filled > 0 && self.wall == Wall::None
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
                last.text.text.len() == line.text.len()
                    && !last.text.text.contains(['0', '.'])
                    && self.lines.len() < line.text.len()
            }
            None => line.text.len() == Shape::CLASSIC.side() && !line.is_empty(),
        };
        is_spaced(line.text) && fits
    }

    /// Whether the rows so far are the start of a large grid of this width.
    pub fn awaits_row(&self, width: usize) -> bool {
        /// Enough that some row among them has a digit too large for a smaller grid.
        const RECENT: usize = 8;
        let is_row = |line: &Line| {
            let cells = row::cells_of_line(line.field());
            cells.len() == width && Extent::of(&cells) == Extent::Row
        };
        !self.lines.len().is_multiple_of(width) && self.lines.iter().rev().take(RECENT).any(is_row)
    }

    /// An empty line may part bands or puzzles. Returns the lines that it has finished.
    pub fn gap(&mut self) -> Vec<Vec<Line>> {
        let start = self.bands.last().copied().unwrap_or(0);
        self.wall = self.wall.max(Wall::Gap);
        if start == self.lines.len() {
            return Vec::new();
        }
        match self.has_all_rows() {
            Some(true) => return vec![self.take(self.lines.len())],
            Some(false) => {
                self.bands.push(self.lines.len());
                return Vec::new();
            }
            None => {}
        }
        let mut finished = Vec::new();
        let (height, width) = measure(&self.lines[start..]);
        // Only a header row makes a grid taller than wide, and then its first band is the tallest.
        let header = usize::from(self.bands.first().is_some_and(|&first| first > height));
        let is_apart = || {
            height >= width
                || self.lines.len() > width + header
                || self.bands.windows(2).any(|band| 2 * (band[1] - band[0]) > width)
                || measure(&self.lines[..self.bands[0]]).1.abs_diff(width) >= EXTRA_COLUMNS
        };
        if start > 0 && is_apart() {
            finished.push(self.take(start));
        }
        if self.lines.len() >= width
            || self.lines.len() + EXTRA_COLUMNS >= width && rows::is_square(&self.lines)
        {
            finished.push(self.take(self.lines.len()));
        } else {
            self.bands.push(self.lines.len());
        }
        finished
    }

    /// `None` for a plain square, whose width tells its height.
    fn has_all_rows(&self) -> Option<bool> {
        let rows = self.lines.iter().filter(|line| line.dashes.is_none()).map(Line::field);
        let shape =
            self.shape.or_else(|| shaped::starts_samurai(rows).then(|| Layout::Samurai.shape()))?;
        Some(rows::whole_grids(&self.lines, shape.rows()).is_some())
    }

    fn take(&mut self, count: usize) -> Vec<Line> {
        let lines = self.lines.drain(..count).collect();
        self.bytes = self.lines.iter().map(|line| line.text.text.len()).sum();
        self.bands.clear();
        lines
    }

    /// Once too much is held, the whole grids at the start.
    pub fn overflow(&mut self) -> Option<Vec<Line>> {
        if self.lines.len() < MOST_LINES && self.bytes < MOST_BYTES {
            return None;
        }
        let top = self.lines.iter().take(Layout::Samurai.shape().rows()).map(Line::field);
        let shape =
            self.shape.or_else(|| shaped::starts_samurai(top).then(|| Layout::Samurai.shape()));
        let width = shape.map_or_else(|| measure(&self.lines).1.max(1), Shape::rows);
        let spaced = self.lines.iter().skip(width).step_by(width + 1).all(Line::is_spacer);
        let step = width + usize::from(spaced);
        let whole = self.lines.len() / step * step;
        Some(self.take(if whole == 0 { self.lines.len() } else { whole }))
    }

    /// Whether the lines are exactly one grid, which need not wait for more input.
    pub fn is_one_grid(&self) -> bool {
        self.has_all_rows().unwrap_or_else(|| rows::is_one_grid(&self.lines))
    }

    /// Ends the block. Returns the lines of each grid, or of several that nothing parts.
    pub fn flush(&mut self) -> Vec<Vec<Line>> {
        let mut finished = self.gap();
        finished.extend(Some(std::mem::take(self).lines).filter(|lines| !lines.is_empty()));
        finished
    }
}
