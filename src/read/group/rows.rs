//! Lines of cells: a whole grid each, or rows that gather in the block.

use super::Grouper;
use crate::formats::field::Field;
use crate::formats::grid::extent::Extent;
use crate::formats::grid::rows::{self, Line};
use crate::formats::grid::{regions, row, shaped};
use crate::formats::statement::Statement;
use crate::read::span::{Content, Trivia};

impl Grouper {
    pub(super) fn cells(&mut self, line: Field<'_>, remark: Option<&str>) {
        self.block.shape = self.around.options().special_shape();
        if let Some(shape) = self.block.shape {
            if self.block.is_empty() && shaped::whole_on_line(line, shape).is_some() {
                let content =
                    Content::Cells { line: line.into(), ids: 0, remark: remark.map(str::to_owned) };
                return self.around.push_line(content, line.place.line, None);
            }
            return self.row(line, remark);
        }
        let cells = row::cells_of_line(line);
        let count = cells.len();
        // Under a header, a row with a cell too many or too few is still one of its rows.
        let columns =
            self.cell_columns.filter(|&columns| count * 2 > columns && count < columns * 2);
        if columns.is_some()
            || Extent::of_line(&cells, self.around.options()) == Extent::WholeGrid
                && !self.block.awaits_row(count)
        {
            self.flush();
            let whole = count.isqrt().pow(2);
            let ids = columns.map_or(0, |columns| columns - columns.isqrt().pow(2));
            let content =
                Content::Cells { line: line.into(), ids, remark: remark.map(str::to_owned) };
            return self.around.push_line(
                content,
                line.place.line,
                Some(whole).filter(|&whole| whole + ids == count),
            );
        }
        self.row(line, remark);
    }

    fn row(&mut self, line: Field<'_>, remark: Option<&str>) {
        self.block.push(line, None);
        if let Some(rule) = remark.and_then(|text| Statement::in_label(Field { text, ..line })) {
            self.around.rule(rule);
        }
        self.block.overflow().into_iter().for_each(|lines| self.rows(lines));
    }

    pub(super) fn gap(&mut self) {
        self.block.gap().into_iter().for_each(|lines| self.rows(lines));
        if self.block.is_empty() {
            self.around.drop_comment();
        }
    }

    pub(super) fn flush(&mut self) {
        self.block.flush().into_iter().for_each(|lines| self.rows(lines));
    }

    /// Takes finished rows: perhaps headings, then grids, then perhaps a map of their regions.
    fn rows(&mut self, mut lines: Vec<Line>) {
        let above = self.around.above();
        let is_square = self.around.options().special_shape().is_none();
        let has_cells = || lines.iter().any(|line| line.dashes.is_none());
        let headings = if is_square || !has_cells() { rows::headings(&lines, above) } else { 0 };
        for heading in lines.drain(..headings) {
            self.around.skip(Trivia::Header, heading.field(), heading.text.place.line);
        }
        let range =
            |lines: &[Line]| Some(lines.first()?.text.place.line..=lines.last()?.text.place.line);
        let map = regions::at_end(&lines).filter(|_| is_square).and_then(|(start, regions)| {
            let map = lines.split_off(start);
            Some((Statement::regions(regions, map[0].field()), range(&map)?))
        });
        if let Some(range) = range(&lines) {
            self.around.push_grid(Content::Rows(lines, above), range);
        }
        if let Some((rule, range)) = map {
            self.around.drop_title();
            self.around.rule(rule.on_lines(&range));
        }
    }
}
