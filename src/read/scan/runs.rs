//! Forms that go on for as long as their lines are of one kind: cells, facts, maps, constraints.

use super::Scanner;
use crate::formats::error::quote;
use crate::formats::field::{Field, OwnedField};
use crate::formats::grid::{column, row};
use crate::formats::statement::{Item, Statement};
use crate::formats::text::Map;
use crate::formats::{facts, iss, prose};
use crate::read::draft::{Content, Draft};
use crate::read::kind::{self, Kind, classify};
use crate::read::lines::MAX_LINE;
use crate::read::markup::{self, Line};
use crate::read::skipped::{Skipped, SkippedKind};

const LONGEST_RUN: usize = 1 << 20;

fn is_comment(line: &OwnedField) -> bool {
    let line = Line::new(line);
    line.settings.is_none() && markup::comment(line.whole()).is_some()
}

impl Scanner<'_> {
    /// Takes lines while they pass the test, but no more than the limit.
    fn run(
        &mut self,
        first: Field<'_>,
        mut belongs: impl FnMut(&Line<'_>) -> bool,
    ) -> Option<Vec<OwnedField>> {
        let (mut lines, mut bytes) = (vec![OwnedField::from(first)], 0);
        while let Some(raw) = self.lines.next_if(|raw| belongs(&Line::new(raw))) {
            bytes += raw.text.len();
            lines.push(raw);
            if lines.len() > LONGEST_RUN || bytes > MAX_LINE {
                self.give_up(first.place.error(format!(
                    "these lines go on past the limit of {LONGEST_RUN} lines or 16 MiB"
                )));
                return None;
            }
        }
        Some(lines)
    }

    /// Gives back the lines after the last one that passes the test, but never the first.
    fn keep_up_to_last(&mut self, lines: &mut Vec<OwnedField>, test: impl Fn(&OwnedField) -> bool) {
        self.lines
            .give_back(lines.split_off(lines.iter().rposition(test).map_or(1, |last| last + 1)));
    }

    /// Passes on the comments among some lines, and leaves empty lines in their places.
    fn take_out_comments(&mut self, lines: &mut [OwnedField]) {
        for line in lines.iter_mut().filter(|line| is_comment(line)) {
            self.out.skip(SkippedKind::Comment, line.field());
            line.text.clear();
        }
    }

    /// Takes a cell on each line, unless they are so few that they are page numbers or the like.
    pub(super) fn column(&mut self, first: Field<'_>) -> bool {
        let is_cell = |line: &Line<'_>| {
            line.whole().is_empty() && line.settings.is_none() || column::is_one_cell(line.whole())
        };
        let Some(mut lines) = self.run(first, is_cell) else { return true };
        if lines.iter().filter(|line| !line.field().is_empty()).count() < column::FEWEST {
            self.lines.give_back(lines.drain(1..));
            return false;
        }
        let ends_with_gap = lines.last().is_some_and(|last| last.field().is_empty());
        let lines = lines.iter().map(|raw| Line::new(raw).whole().into()).collect();
        // After a puzzle, empty lines may be there to part the two.
        let above =
            self.out.pending.iter().rev().take_while(|it| matches!(it.item, Item::EmptyLine));
        let empty_above = if self.out.count == 0 { above.count() } else { 0 };
        self.out.listed = None;
        self.out.push(Draft::new(Content::Column { lines, empty_above }, first.place.line));
        if ends_with_gap {
            self.out.aside(first, Item::EmptyLine);
        }
        true
    }

    /// Givens as row, column and digit. Empty lines, comments and titles may stand among them.
    pub(super) fn facts(&mut self, first: &Line<'_>) {
        let (predicate, options, mut count) =
            (facts::predicate(first.bare()), self.out.options().clone(), 0);
        let mut count_in = |line: &Line<'_>| {
            count += facts::on_line(line.bare()).map_or(0, |found| found.len());
            count
        };
        count_in(first);
        let is_fact = |text: Field<'_>| {
            facts::on_line(text).is_some() || facts::is_near_miss(text.text, &predicate)
        };
        let belongs = |line: &Line<'_>| {
            // After a header such as `3 3 9`, a short line of numbers is a row.
            let may_be_damaged =
                count_in(line) >= facts::FEWEST || line.bare().text.contains(['(', '=']);
            line.settings.is_none()
                && match classify(line, &options) {
                    Kind::Empty | Kind::Comment(_) => true,
                    _ if facts::on_line(line.bare()).is_some()
                        || may_be_damaged && is_fact(line.bare()) =>
                    {
                        true
                    }
                    Kind::Prose => {
                        matches!(Statement::in_prose(line.whole()).item, Item::Prose)
                            && !prose::holds_cells(line.whole().text)
                    }
                    _ => false,
                }
        };
        let Some(mut lines) = self.run(first.raw, belongs) else { return };
        self.keep_up_to_last(&mut lines, |raw| !is_comment(raw) && is_fact(Line::new(raw).bare()));
        if count < facts::FEWEST {
            self.lines.give_back(lines.drain(1..));
            return self.prose(first.whole());
        } else if self.out.touches_grid() {
            let cause =
                "would add to the givens or the rules of the grid above; put an empty line between";
            return self.out.state([Statement::fault(
                first.raw.place.error(format!("{} {cause}", quote(first.raw.text))),
            )]);
        }
        let mut statements = Vec::new();
        self.take_out_comments(&mut lines);
        let mut lines: Vec<OwnedField> =
            lines.iter().map(|raw| Line::new(raw).bare().into()).collect();
        for title in lines.iter().map(OwnedField::field).filter(|&line| !is_fact(line)) {
            self.out.skip(SkippedKind::Title, title);
            statements.push(Statement::in_prose(title));
        }
        let is_theirs = |text: &str| {
            facts::is_heading(text)
                || facts::is_near_miss(text, &predicate) && !prose::is_date(text)
        };
        lines.splice(..0, self.out.take_prose_if(first.raw.place.line, is_theirs));
        self.out.listed = None;
        self.out.push(Draft::new(Content::Facts(lines), first.raw.place.line).with(statements));
    }

    /// A map after `regions` or `cages`.
    pub(super) fn map(&mut self, head: &Line<'_>) {
        let Some(mut map) = Map::after(head.bare(), self.out.stated_shape()) else { return };
        let mut is_taken = Vec::new();
        let belongs = |line: &Line<'_>| {
            let (bare, is_aside) =
                (line.bare(), line.bare().is_empty() || markup::comment(line.whole()).is_some());
            let is_border = row::border(bare.text).is_some() && !map.is_row_of_blanks(bare);
            let is_row = !is_aside && !is_border && map.take(bare);
            is_taken.extend((is_row || is_border).then_some((line.raw.place.line, is_border)));
            line.settings.is_none() && (is_row || is_border || is_aside && map.is_unfinished())
        };
        let Some(mut lines) = self.run(head.raw, belongs) else { return };
        let last = is_taken.last().filter(|_| !map.is_empty()).map_or(0, |&(line, _)| line);
        self.keep_up_to_last(&mut lines, |line| line.place.line <= last);
        if map.is_empty() {
            return self.prose(head.whole());
        }
        for border in
            lines.iter().filter(|line| is_taken.binary_search(&(line.place.line, true)).is_ok())
        {
            self.out.skip(SkippedKind::Drawing, border.field());
        }
        self.take_out_comments(&mut lines);
        self.out.state([Statement::new(head.bare().trim(), Item::Map(map.into()))]);
    }

    /// Constraints of Interactive Sudoku Solver. Empty lines and comments do not end them.
    pub(super) fn constraints(&mut self, first: Field<'_>) {
        let mut above = first.text.to_owned();
        let belongs = |line: &Line<'_>| {
            let (above, text) =
                (std::mem::replace(&mut above, line.raw.text.to_owned()), line.raw.text.trim());
            let is_aside = |text: &str| text.trim().is_empty() || text.trim().starts_with('#');
            line.settings.is_none()
                && (is_aside(text)
                    || iss::is_whole_line(text)
                    || !is_aside(&above) && iss::goes_on(&above, text))
        };
        let Some(mut lines) = self.run(first, belongs) else { return };
        self.keep_up_to_last(&mut lines, |line| !line.field().is_empty() && !is_comment(line));
        self.take_out_comments(&mut lines);
        let lines = lines.iter().map(OwnedField::field).filter(|line| !line.is_empty());
        match iss::read(&Vec::from_iter(lines)) {
            // Its givens may stand in a section of their own, as a plain grid.
            Ok(entry)
                if entry.puzzle.givens().filled().next().is_none()
                    && !entry.puzzle.has_pencil_marks() =>
            {
                self.out.state([Statement::new(first, Item::Constraints(entry.into()))]);
            }
            result => self.out.push(Draft::new(Content::Read(vec![result]), first.place.line)),
        }
    }

    /// After `[Puzzle]`, a section such as `[State]` holds what a player or a solver has added.
    pub(super) fn section(&mut self, head: Field<'_>, name: &str) {
        const PROGRESS: &str = "state pencilmarks candidates colors colours notes history solution";
        let (name, options) = (name.to_ascii_lowercase(), self.out.options().clone());
        self.is_in_sdk_file |= name == "puzzle";
        if !self.is_in_sdk_file || !PROGRESS.split(' ').any(|known| known == name) {
            self.out.state([Statement::new(head, Item::Heading)]);
            return self.out.skip(SkippedKind::Header, head);
        }
        // Another section or another file ends it, even if its brackets are damaged.
        let is_end = |line: &Line<'_>| {
            kind::section(line, &options).is_some()
                || line.raw.text.starts_with('#')
                || line.raw.text.contains("Puzzle")
        };
        let Some(mut lines) = self.run(head, |line| !is_end(line)) else { return };
        self.keep_up_to_last(&mut lines, |line| !line.field().is_empty());
        let lines = head.place.line..=lines[lines.len() - 1].place.line;
        self.out
            .skipped
            .extend(Skipped::new(SkippedKind::Section, head).map(|it| Skipped { lines, ..it }));
    }
}
