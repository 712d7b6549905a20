//! The rows of a grid, up to where it ends. An empty line may part its bands, or two grids.

use std::mem::take;

use super::Scanner;
use crate::formats::field::{Field, OwnedField};
use crate::formats::grid::extent::Extent;
use crate::formats::grid::layout::Wall;
use crate::formats::grid::row::{self, Border};
use crate::formats::grid::rows::{self, Above, measure};
use crate::formats::grid::shaped;
use crate::formats::statement::{Item, Statement};
use crate::formats::text::Map;
use crate::formats::{Unread, foreign};
use crate::puzzle::{Layout, Shape};
use crate::read::draft::{Content, Draft};
use crate::read::kind::{Kind, classify};
use crate::read::markup::{self, Line};
use crate::read::skipped::SkippedKind;

/// Grids with nothing between them are held this long, since one lost row shifts all the rest.
const MOST_LINES: usize = 2048;
const MOST_BYTES: usize = 1 << 20;
/// How many more columns than rows a grid can have: an index on either side, and a margin.
const EXTRA_COLUMNS: usize = 3;

#[derive(Default)]
struct Block {
    rows: Vec<rows::Line>,
    /// Every line as it came, to be given back if it turns out to start another grid.
    taken: Vec<OwnedField>,
    bytes: usize,
    statements: Vec<Statement>,
    skipped: Vec<(SkippedKind, OwnedField)>,
    /// What stands above the next row.
    wall: Wall,
    /// The shape, if it is stated and no plain square.
    shape: Option<Shape>,
}

/// Whether a line is a sparse row of a grid that has spaces for blanks and no bars.
pub(super) fn has_spaces_for_blanks(rows: Option<&[rows::Line]>, line: Field<'_>) -> bool {
    let width = line.text.len();
    let fits = match rows {
        Some(rows @ [.., last]) => {
            last.text.text.len() == width
                && !last.text.text.contains(['0', '.'])
                && rows.len() < width
        }
        _ => width == Shape::CLASSIC.side() && !line.is_empty(),
    };
    fits && line.text.contains(' ') && line.text.bytes().all(|b| matches!(b, b' ' | b'1'..=b'9'))
}

impl Block {
    /// Whether a line has the build of the rows so far, which makes it a damaged row and no title.
    fn expects(&self, line: Field<'_>) -> bool {
        let Some(last) = self.rows.last().filter(|_| self.wall != Wall::Gap) else { return false };
        let is_alike = match (&row::fields(last.field())[..], &row::fields(line)[..]) {
            ([ours], [theirs]) => ours.width() == theirs.width(),
            (ours, theirs) => {
                ours.len() == theirs.len()
                    && ours.len() >= Shape::MIN_SIDE
                    && self.wall == Wall::None
                    && theirs.iter().any(|field| field.is_cell() && !field.text.is_empty())
            }
        };
        is_alike && !self.rows.len().is_multiple_of(row::cells_of_line(last.field()).len())
    }

    /// Whether the rows so far are the start of a large grid of this width.
    fn awaits_row(&self, width: usize) -> bool {
        /// Enough that some row among them has a digit too large for a smaller grid.
        const RECENT: usize = 8;
        let mut recent =
            self.rows.iter().rev().take(RECENT).map(|line| row::cells_of_line(line.field()));
        !self.rows.len().is_multiple_of(width)
            && recent.any(|cells| cells.len() == width && Extent::of(&cells) == Extent::Row)
    }

    /// How many rows a puzzle has. `None` for a plain square, whose width tells that.
    fn height(&self) -> Option<usize> {
        let samurai = || Layout::Samurai.shape();
        let top =
            self.rows.iter().filter(|line| line.dashes.is_none()).take(21).map(rows::Line::field);
        let shape = self.shape.or_else(|| shaped::starts_samurai(top).then(samurai))?;
        Some(if self.shape.is_some() { rows::height(&self.rows, shape) } else { shape.rows() })
    }

    fn has_all_rows(&self) -> Option<bool> {
        Some(rows::whole_grids(&self.rows, self.height()?).is_some())
    }

    fn is_one_grid(&self) -> bool {
        self.has_all_rows().unwrap_or_else(|| rows::is_one_grid(&self.rows))
    }

    fn is_whole(&self) -> bool {
        self.has_all_rows().unwrap_or_else(|| {
            let (height, width) = (self.rows.len(), measure(&self.rows).1);
            height >= width || height + EXTRA_COLUMNS >= width && rows::is_square(&self.rows)
        })
    }

    /// Whether the rows from `start` on cannot be one more band, after bands of these heights.
    fn is_apart(&self, start: usize, [first_band, last_band]: [usize; 2]) -> bool {
        let (height, width) = measure(&self.rows[start..]);
        // Only a header row makes a grid taller than wide, and then its first band is the tallest.
        self.height().is_none()
            && (height >= width
                || 2 * last_band > width
                || self.rows.len() > width + usize::from(first_band > height)
                || measure(&self.rows[..first_band]).1.abs_diff(width) >= EXTRA_COLUMNS)
    }

    /// How many rows at the start make whole grids, perhaps with an empty row after each.
    fn whole_grids(&self) -> usize {
        let height = self.height().unwrap_or_else(|| measure(&self.rows).1.max(1));
        let is_spaced =
            self.rows.iter().skip(height).step_by(height + 1).all(rows::Line::is_spacer);
        let step = height + usize::from(is_spaced);
        self.rows.len() / step * step
    }
}

impl Scanner<'_> {
    /// Takes a block of rows, or one line with all the cells of a grid.
    pub(super) fn grid(&mut self, first: &OwnedField) {
        let mut block = Block { shape: self.out.options().special_shape(), ..Block::default() };
        if !self.add_line(&mut block, first) {
            return self.whole_grid(&Line::new(first));
        }
        self.band(&mut block);
        let (first_band, mut last_band) = (block.rows.len(), 0);
        while !block.rows.is_empty() && !block.is_whole() {
            let (start, taken) = (block.rows.len(), block.taken.len());
            block.taken.extend(
                std::iter::from_fn(|| self.lines.next_if(|it| Line::new(it).whole().is_empty()))
                    .take(MOST_LINES),
            );
            block.wall = block.wall.max(Wall::Gap);
            self.band(&mut block);
            if block.rows.len() <= start || block.is_apart(start, [first_band, last_band]) {
                self.cut(&mut block, taken);
                break;
            }
            last_band = block.rows.len() - start;
        }
        self.finish(block);
    }

    /// Adds lines up to an empty one, or one that is no part of a grid.
    fn band(&mut self, block: &mut Block) {
        while !(self.lines.has_paused() && block.is_one_grid())
            && let Some(raw) = self.lines.next_if(|_| true)
        {
            if !self.add_line(block, &raw) {
                // What passed for rows so far was part of another kind of file.
                if foreign::file(raw.field()).is_some() && !block.is_one_grid() {
                    block.rows.clear();
                }
                return self.lines.give_back([raw]);
            } else if block.taken.len() >= MOST_LINES || block.bytes >= MOST_BYTES {
                let rest = block
                    .rows
                    .get(block.whole_grids())
                    .filter(|_| block.whole_grids() > 0)
                    .map(|row| row.text.place.line);
                let taken = block
                    .taken
                    .partition_point(|line| rest.is_none_or(|rest| line.place.line < rest));
                return self.cut(block, taken);
            }
        }
    }

    /// Gives back all but the first lines.
    fn cut(&mut self, block: &mut Block, keep: usize) {
        let Some(end) = block.taken.get(keep).map(|line| line.place.line) else { return };
        block.rows.retain(|row| row.text.place.line < end);
        block.statements.retain(|statement| statement.place.line < end);
        block.skipped.retain(|(_, text)| text.place.line < end);
        self.lines.give_back(block.taken.drain(keep..));
    }

    /// Returns whether the line belongs to the block.
    fn add_line(&self, block: &mut Block, raw: &OwnedField) -> bool {
        let (line, options) = (Line::new(raw), self.out.options());
        let (bare, is_first) = (line.bare(), block.taken.is_empty());
        let is_sparse_row =
            has_spaces_for_blanks(Some(&block.rows[..]).filter(|_| block.wall != Wall::Gap), bare);
        let kind = match classify(&line, options) {
            _ if line.settings.is_some() && !is_first || Statement::quoted(line.raw).is_some() => {
                return false;
            }
            Kind::Empty | Kind::Prose | Kind::Facts if is_sparse_row => Kind::Cells(bare, None),
            Kind::Prose | Kind::Facts if block.expects(bare) => Kind::Cells(bare, None),
            Kind::Foreign(_) if self.out.count > 0 && foreign::is_clause(bare.text.trim()) => {
                Kind::Cells(bare, None)
            }
            kind => kind,
        };
        let row = |block: &mut Block, cells: Field<'_>, dashes| {
            block.rows.push(rows::Line { text: cells.into(), above: take(&mut block.wall), dashes })
        };
        match kind {
            Kind::Cells(cells, _) if self.is_whole_grid(block, cells) => return false,
            Kind::Cells(cells, aside) => {
                row(block, cells, None);
                block.statements.extend(aside.into_iter().flat_map(Statement::beside_row));
                block.skipped.extend(aside.map(|text| (SkippedKind::Text, text.into())));
            }
            Kind::Border(dashes, Border::Dashes(mark)) => row(block, dashes, Some(mark)),
            // One grid's top follows the last one's foot.
            Kind::Border(..) if block.wall >= Wall::Light && block.is_whole() => return false,
            Kind::Border(border, weight) => {
                block.wall = if weight == Border::Heavy { Wall::Heavy } else { Wall::Light };
                let has_totals = border.text.contains(|c: char| c.is_ascii_digit());
                block.statements.extend(has_totals.then(|| Statement::new(border, Item::Totals)));
                block.skipped.push((SkippedKind::Drawing, bare.into()));
            }
            Kind::Marks => {
                let marks = Field { text: "a line of `^` marks", ..bare };
                block.statements.push(Statement::new(marks, Item::Unread(Unread::Colours)));
                block.skipped.push((SkippedKind::Drawing, bare.into()));
            }
            Kind::Comment(_)
                if !block.rows.is_empty() && block.wall != Wall::Gap && !block.is_one_grid() =>
            {
                block.skipped.push((SkippedKind::Comment, line.whole().into()));
            }
            // Overlapping grids that come one after the other may each have a title.
            Kind::Prose | Kind::Comment(_)
                if block.shape.is_some_and(|shape| {
                    block.height() != Some(shape.rows()) && !block.is_whole()
                }) =>
            {
                let stated = matches!(kind, Kind::Prose).then(|| Statement::in_prose(bare));
                block.statements.extend(stated.filter(|it| !matches!(it.item, Item::Prose)));
                block.skipped.push((SkippedKind::Text, line.whole().into()));
            }
            _ => return false,
        }
        block.bytes += raw.text.len();
        block.taken.push(raw.clone());
        true
    }

    fn is_whole_grid(&self, block: &Block, line: Field<'_>) -> bool {
        if let Some(shape) = block.shape {
            return block.rows.is_empty() && shaped::whole_on_line(line, shape).is_some();
        }
        let cells = row::cells_of_line(line);
        Extent::of_line(&cells, self.out.options()) == Extent::WholeGrid
            && !block.awaits_row(cells.len())
    }

    fn whole_grid(&mut self, line: &Line<'_>) {
        let (cells, aside) = match classify(line, self.out.options()) {
            Kind::Cells(cells, aside) => (cells, aside),
            _ => (line.bare(), None),
        };
        if let Some(map) = Map::on_line(cells, self.out.options()) {
            return self.out.state([Statement::new(cells, Item::Map(map.into()))]);
        }
        let mut draft = Draft::new(Content::Cells(cells.into()), cells.place.line);
        draft.title = markup::comment(line.remark()).map(|remark| remark.text.to_owned());
        self.out.push_line(draft.with(aside.into_iter().flat_map(Statement::in_label)));
    }

    /// Passes on what the rows are: perhaps headings, then grids and maps of their regions.
    fn finish(&mut self, Block { mut rows, mut statements, skipped, shape, .. }: Block) {
        skipped.iter().for_each(|(kind, text)| self.out.skip(*kind, text.field()));
        let above =
            Above { titled: self.out.title().is_some(), in_list: self.out.listed.is_some() };
        let has_cells = rows.iter().any(|line| line.dashes.is_none());
        let headings = if shape.is_none() || !has_cells { rows::headings(&rows, above) } else { 0 };
        for heading in rows.drain(..headings) {
            self.out.skip(SkippedKind::Header, heading.field());
        }
        let side = rows.last().map_or(0, |last| row::cells_of_line(last.field()).len());
        while !rows.is_empty() {
            // A map is one of the squares that the rows fall into, counted from either end.
            let starts = (0..rows.len()).filter(|&at| {
                side > 0
                    && at + side <= rows.len()
                    && (at.is_multiple_of(side) || at + side == rows.len())
            });
            let map_at = |at: usize| {
                let lines = Vec::from_iter(rows[at..at + side].iter().map(rows::Line::field));
                Some((at, Map::without_keyword(&lines)?))
            };
            let may_be_map = shape.is_none() && !self.out.options().is_answer;
            let map = starts.filter(|_| may_be_map).find_map(map_at);
            let grids: Vec<_> =
                rows.drain(..map.as_ref().map_or(rows.len(), |&(at, _)| at)).collect();
            if let Some(line) = grids.first().map(|first| first.text.place.line) {
                // One or two rows are more likely damaged puzzles of the list.
                let is_list =
                    shape.is_none() && rows::are_puzzles(&grids, above, self.out.options());
                self.out.listed = self.out.listed.filter(|_| is_list || grids.len() <= 2);
                let draft =
                    Draft::new(Content::Rows(grids, above), line).with(take(&mut statements));
                if is_list { self.out.push_line(draft) } else { self.out.push(draft) }
            }
            if let Some((_, map)) = map {
                self.out.state([Statement::new(rows[0].field(), Item::Map(map.into()))]);
                rows.drain(..side);
            }
        }
        self.out.state(statements);
    }
}
