//! Rules that take several lines: the maps of puzzle text, and Interactive Sudoku Solver's text.

use super::{Grouper, Open};
use crate::formats::field::{Field, OwnedField};
use crate::formats::grid::row::{self, Kind};
use crate::formats::iss;
use crate::formats::statement::Statement;
use crate::formats::text::{Item, Map};
use crate::read::bytes::MAX_LINE;
use crate::read::markup;
use crate::read::span::{Content, Trivia};

impl Grouper {
    pub(super) fn open_map(&mut self, head: Field<'_>) {
        let map = Map::after(markup::split_remark(head).0, self.around.shape_at(head.place.line));
        self.open = map.map_or(Open::Nothing, |map| Open::Map(head.into(), map));
    }

    /// Adds a line to the open map or constraints, if it belongs there.
    pub(super) fn extend_typed(&mut self, line: Field<'_>) -> bool {
        let stripped = Field { text: &markup::strip(line.text), ..line };
        let (bare, is_comment) =
            (markup::split_remark(stripped).0, markup::comment(stripped.text).is_some());
        let skipped = match &mut self.open {
            Open::Map(_, map) if is_comment || bare.is_empty() => {
                map.is_unfinished().then_some(Trivia::Comment)
            }
            Open::Map(_, map)
                if matches!(row::classify(bare), Kind::Border { .. } | Kind::Dashes(_))
                    && !map.is_row_of_blanks(bare) =>
            {
                Some(Trivia::Drawing)
            }
            Open::Map(_, map) => return map.take(bare),
            Open::Iss(_) if line.is_empty() => {
                self.around.empty_line(self.line);
                return true;
            }
            Open::Iss(_) if line.text.trim_start().starts_with('#') => Some(Trivia::Comment),
            Open::Iss(lines)
                if iss::is_whole_line(line.text)
                    || self.last_filled + 1 == self.line
                        && iss::goes_on(&lines[lines.len() - 1].text, line.text) =>
            {
                lines.push(line.into());
                if lines.len().is_power_of_two()
                    && lines.iter().map(|line| line.text.len()).sum::<usize>() > MAX_LINE
                {
                    let error = lines[0]
                        .place
                        .error("these constraints are longer than the limit of 16 MiB");
                    self.give_up(error);
                }
                return true;
            }
            _ => None,
        };
        skipped.inspect(|&kind| self.around.skip(kind, line, self.line)).is_some()
    }

    pub(super) fn map(&mut self, head: &OwnedField, map: Map) {
        if map.is_empty() {
            return self.text(head.field());
        }
        let lines = head.place.line..=map.last_line();
        self.around.rule(Statement::typed(Item::Map(map), head.field()).on_lines(&lines));
    }

    pub(super) fn iss(&mut self, lines: &[OwnedField]) {
        let range = lines[0].place.line..=lines[lines.len() - 1].place.line;
        match iss::read(&lines.iter().map(OwnedField::field).collect::<Vec<_>>()) {
            // Its givens may stand in a section of their own, as a plain grid.
            Ok(entry)
                if entry.puzzle.givens().filled().next().is_none()
                    && !entry.puzzle.has_pencil_marks() =>
            {
                self.around.rule(Statement::variant(entry, lines[0].field()).on_lines(&range));
            }
            result => self.around.push(Content::Read(vec![result]), range, None),
        }
    }
}
