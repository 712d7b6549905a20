//! The rows of a grid, up to where it ends. An empty line may part its bands, or two grids.

use std::mem::take;

use super::Scanner;
use crate::formats::grid::extent::Extent;
use crate::formats::grid::row::{self, Border, Wall};
use crate::formats::grid::rows::{self, Rows};
use crate::formats::grid::shaped;
use crate::formats::statement::{Item, Statement};
use crate::formats::text::Map;
use crate::formats::{Field, OwnedField, ReadOptions, Unread, foreign};
use crate::puzzle::Shape;
use crate::read::draft::{Content, Draft};
use crate::read::kind::{Kind, classify};
use crate::read::markup::{self, Line};
use crate::read::skipped::SkippedKind;

/// Grids with nothing between them are held this long, since one lost row shifts all the rest.
const MOST_LINES: usize = 2048;
const MOST_BYTES: usize = 1 << 20;

#[derive(Default)]
struct Block {
    rows: Rows,
    /// Every line as it came, to be given back if it turns out to start another grid.
    taken: Vec<OwnedField>,
    bytes: usize,
    statements: Vec<Statement>,
    skipped: Vec<(SkippedKind, OwnedField)>,
    /// What stands above the next row.
    wall: Wall,
}

/// Whether a line is a sparse row of a grid that has spaces for blanks and no bars.
pub(super) fn has_spaces_for_blanks(above: &[rows::Line], line: Field<'_>) -> bool {
    let width = line.text.len();
    let fits = match above.last().map(|last| &last.text.text) {
        Some(last) => last.len() == width && !last.contains(['0', '.']) && above.len() < width,
        None => width == Shape::CLASSIC.side() && !line.is_empty(),
    };
    fits && line.text.contains(' ') && line.text.bytes().all(|b| matches!(b, b' ' | b'1'..=b'9'))
}

impl Block {
    /// The rows so far, unless an empty line has come after them.
    fn touching(&self) -> &[rows::Line] {
        if self.wall == Wall::Gap { &[] } else { &self.rows.lines }
    }

    /// Whether a line has the build of the rows so far, which makes it a damaged row and no title.
    fn expects(&self, line: Field<'_>) -> bool {
        let Some(last) = self.touching().last() else { return false };
        let is_alike = match (&row::fields(last.field())[..], &row::fields(line)[..]) {
            ([ours], [theirs]) => ours.width() == theirs.width(),
            (ours, theirs) => {
                ours.len() == theirs.len()
                    && ours.len() >= Shape::MIN_SIDE
                    && self.wall == Wall::None
                    && theirs.iter().any(|field| field.is_cell() && !field.text.is_empty())
            }
        };
        is_alike && !self.rows.lines.len().is_multiple_of(last.width())
    }

    /// Whether a line has all the cells of a grid, and is no row of a large one that has begun.
    fn is_whole_grid(&self, line: Field<'_>, options: &ReadOptions) -> bool {
        /// Enough that some row among them has a digit too large for a smaller grid.
        const RECENT: usize = 8;
        let Rows { lines, shape, .. } = &self.rows;
        if let Some(shape) = *shape {
            return lines.is_empty() && shaped::whole_on_line(line, shape).is_some();
        }
        let cells = row::cells_of_line(line);
        let mut recent = lines.iter().rev().take(RECENT).map(|it| row::cells_of_line(it.field()));
        Extent::of_line(&cells, options) == Extent::WholeGrid
            && (lines.len().is_multiple_of(cells.len())
                || !recent.any(|row| row.len() == cells.len() && Extent::of(&row) == Extent::Row))
    }

    fn add_row(&mut self, cells: Field<'_>, dashes: Option<char>) {
        self.rows.lines.push(rows::Line {
            text: cells.into(),
            above: take(&mut self.wall),
            dashes,
        });
    }

    /// Gives up the lines from this one on.
    fn cut(&mut self, end: u64) -> Vec<OwnedField> {
        self.rows.lines.retain(|row| row.text.place.line < end);
        self.statements.retain(|statement| statement.place.line < end);
        self.skipped.retain(|(_, text)| text.place.line < end);
        self.taken.split_off(self.taken.partition_point(|line| line.place.line < end))
    }
}

impl Scanner<'_> {
    /// Takes a block of rows, or one line with all the cells of a grid.
    pub(super) fn grid(&mut self, first: &OwnedField) {
        let mut block = Block::default();
        block.rows.shape = self.out.options().special_shape();
        if !self.add_line(&mut block, first) {
            return self.whole_grid(&Line::new(first));
        }
        self.band(&mut block);
        let (first_band, mut last_band) = (block.rows.lines.len(), 0);
        while first_band > 0 && !block.rows.is_whole() {
            let (start, end) =
                (block.rows.lines.len(), block.taken[block.taken.len() - 1].place.line);
            let gap = || self.lines.next_if(|it| Line::new(it).whole().is_empty());
            block.taken.extend(std::iter::from_fn(gap).take(MOST_LINES));
            block.wall = block.wall.max(Wall::Gap);
            self.band(&mut block);
            if block.rows.lines.len() <= start
                || block.rows.is_apart(start, [first_band, last_band])
            {
                self.lines.give_back(block.cut(end + 1));
                break;
            }
            last_band = block.rows.lines.len() - start;
        }
        self.finish(block);
    }

    /// Adds lines up to an empty one, or one that is no part of a grid.
    fn band(&mut self, block: &mut Block) {
        while !(self.lines.has_paused() && block.rows.is_one_grid())
            && let Some(raw) = self.lines.next_if(|_| true)
        {
            if !self.add_line(block, &raw) {
                // What passed for rows so far was part of another kind of file.
                if foreign::file(raw.field()).is_some() && !block.rows.is_one_grid() {
                    block.rows.lines.clear();
                }
                return self.lines.give_back([raw]);
            } else if block.taken.len() >= MOST_LINES || block.bytes >= MOST_BYTES {
                let end = block.rows.after_whole_grids().map_or(u64::MAX, |it| it.text.place.line);
                return self.lines.give_back(block.cut(end));
            }
        }
    }

    /// Returns whether the line belongs to the block.
    fn add_line(&self, block: &mut Block, raw: &OwnedField) -> bool {
        let (line, options) = (Line::new(raw), self.out.options());
        if line.settings.is_some() && !block.taken.is_empty() {
            return false;
        }
        let (bare, rows) = (line.bare(), &block.rows);
        let is_sparse_row = has_spaces_for_blanks(block.touching(), bare);
        let is_clause = || self.out.count > 0 && foreign::is_clause(bare.text.trim());
        let kind = match classify(&line, options) {
            Kind::Empty if is_sparse_row => Kind::Cells(bare, None),
            Kind::Prose | Kind::Facts if is_sparse_row || block.expects(bare) => {
                Kind::Cells(bare, None)
            }
            Kind::Foreign(_) if is_clause() => Kind::Cells(bare, None),
            kind => kind,
        };
        // Overlapping grids that come one after the other may each have a title.
        let awaits_grid =
            || rows.shape.is_some_and(|it| rows.height() != Some(it.rows()) && !rows.is_whole());
        let skipped = match kind {
            Kind::Cells(cells, aside) if !block.is_whole_grid(cells, options) => {
                block.add_row(cells, None);
                block.statements.extend(aside.into_iter().flat_map(Statement::beside_row));
                aside.map(|text| (SkippedKind::Text, text))
            }
            Kind::Border(dashes, Border::Dashes(mark)) => {
                block.add_row(dashes, Some(mark));
                None
            }
            // One grid's top follows the last one's foot.
            Kind::Border(border, Border::Wall(wall))
                if block.wall < Wall::Light || !rows.is_whole() =>
            {
                block.wall = wall;
                let has_totals = border.text.contains(|c: char| c.is_ascii_digit());
                block.statements.extend(has_totals.then(|| Statement::new(border, Item::Totals)));
                Some((SkippedKind::Drawing, bare))
            }
            Kind::Marks => {
                let marks = Field { text: "a line of `^` marks", ..bare };
                block.statements.push(Statement::new(marks, Item::Unread(Unread::Colours)));
                Some((SkippedKind::Drawing, bare))
            }
            Kind::Comment(_)
                if !block.touching().is_empty() && !rows.is_one_grid() || awaits_grid() =>
            {
                Some((SkippedKind::Comment, line.whole()))
            }
            Kind::Prose if awaits_grid() => {
                block
                    .statements
                    .extend(Some(Statement::in_prose(bare)).filter(|it| !it.is_prose()));
                Some((SkippedKind::Text, line.whole()))
            }
            _ => return false,
        };
        block.skipped.extend(skipped.map(|(kind, text)| (kind, text.into())));
        block.bytes += raw.text.len();
        block.taken.push(raw.clone());
        true
    }

    fn whole_grid(&mut self, line: &Line<'_>) {
        let (cells, aside) = match classify(line, self.out.options()) {
            Kind::Cells(cells, aside) => (cells, aside),
            _ => (line.bare(), None),
        };
        if let Some(map) = Map::on_line(cells, self.out.options()) {
            return self.out.state([Statement::map(cells, map)]);
        }
        let mut draft = Draft::new(Content::Cells(cells.into()), cells.place.line);
        draft.title = markup::comment(line.remark()).map(|remark| remark.text.to_owned());
        self.out.push_line(draft.with(aside.into_iter().flat_map(Statement::in_label)));
    }

    /// Passes on what the rows are: perhaps headings, then grids and maps of their regions.
    fn finish(&mut self, Block { mut rows, mut statements, skipped, .. }: Block) {
        skipped.iter().for_each(|(kind, text)| self.out.skip(*kind, text.field()));
        (rows.has_title, rows.is_in_list) = (self.out.title().is_some(), self.out.listed.is_some());
        for heading in rows.lines.drain(..rows.headings()) {
            self.out.skip(SkippedKind::Header, heading.field());
        }
        let may_have_map = rows.shape.is_none() && !self.out.options().is_answer;
        while let Some((at, map)) = may_have_map.then(|| find_map(&rows.lines)).flatten() {
            let lines = rows.lines.drain(..at.end).take(at.start).collect();
            self.grids(Rows { lines, ..rows }, &mut statements);
            self.out.state([map]);
        }
        self.grids(rows, &mut statements);
        self.out.state(statements);
    }

    /// If there are any rows, they take the statements.
    fn grids(&mut self, rows: Rows, statements: &mut Vec<Statement>) {
        let Some(line) = rows.lines.first().map(|first| first.text.place.line) else { return };
        let is_list = rows.are_puzzles(self.out.options());
        // One or two rows are more likely damaged puzzles of the list.
        self.out.listed = self.out.listed.filter(|_| is_list || rows.lines.len() <= 2);
        let draft = Draft::new(Content::Rows(rows), line).with(take(statements));
        if is_list { self.out.push_line(draft) } else { self.out.push(draft) }
    }
}

/// A map is one of the squares that the rows fall into, counted from either end.
fn find_map(lines: &[rows::Line]) -> Option<(std::ops::Range<usize>, Statement)> {
    let side = Some(lines.last()?.width()).filter(|&side| side > 0)?;
    let last = lines.len().checked_sub(side)?;
    (0..last).step_by(side).chain([last]).find_map(|at| {
        let rows = Vec::from_iter(lines[at..at + side].iter().map(rows::Line::field));
        let map = Map::without_keyword(&rows)?;
        Some((at..at + side, Statement::map(rows[0], map)))
    })
}
