//! Forms that go on for as long as their lines are of one kind: cells, facts, maps, constraints.

use super::Scanner;
use crate::formats::grid::{column, row};
use crate::formats::statement::{Item, Statement};
use crate::formats::text;
use crate::formats::text::Map;
use crate::formats::{Field, OwnedField, facts, iss, prose};
use crate::puzzle::Puzzle;
use crate::read::draft::{Content, Draft};
use crate::read::kind::{self, Kind, classify};
use crate::read::lines::MAX_LINE;
use crate::read::markup::Line;
use crate::read::skipped::{Skipped, SkippedKind};

const LONGEST_RUN: usize = 1 << 20;

/// What a line is to the run above it.
#[derive(PartialEq)]
enum Role {
    Part,
    /// It is taken only if another part follows.
    Between,
    End,
}

impl Scanner<'_> {
    /// Takes the lines up to the last part. `None` if they go on past the limit.
    fn run(
        &mut self,
        first: Field<'_>,
        mut role: impl FnMut(&Line<'_>) -> Role,
    ) -> Option<Vec<OwnedField>> {
        let (mut lines, mut kept, mut bytes, mut last) = (vec![first.into()], 1, 0, Role::Part);
        while let Some(raw) = self.lines.next_if(|raw| {
            let line = Line::new(raw);
            last = if line.settings.is_some() { Role::End } else { role(&line) };
            last != Role::End
        }) {
            bytes += raw.text.len();
            lines.push(raw);
            kept = if last == Role::Part { lines.len() } else { kept };
            if lines.len() > LONGEST_RUN || bytes > MAX_LINE {
                let limit = format!("the limit of {LONGEST_RUN} lines or 16 MiB");
                self.give_up(first.place.error(format!("these lines go on past {limit}")));
                return None;
            }
        }
        self.lines.give_back(lines.drain(kept..));
        Some(lines)
    }

    /// Passes on the comments among some lines, and leaves empty lines in their places.
    fn take_out_comments(&mut self, lines: &mut [OwnedField]) {
        for line in lines.iter_mut().filter(|line| Line::new(line).is_comment()) {
            self.out.skip(SkippedKind::Comment, line.field());
            line.text.clear();
        }
    }

    /// Takes a cell on each line, unless they are so few that they are page numbers or the like.
    pub(super) fn column(&mut self, first: Field<'_>) -> bool {
        let is_cell = |line: Field<'_>| line.is_empty() || column::is_one_cell(line);
        let role = |line: &Line<'_>| if is_cell(line.whole()) { Role::Part } else { Role::End };
        let Some(mut lines) = self.run(first, role) else { return true };
        if lines.iter().filter(|line| !line.field().is_empty()).count() < column::FEWEST {
            self.lines.give_back(lines.drain(1..));
            return false;
        }
        let ends_with_gap = lines.last().is_some_and(|last| last.field().is_empty());
        let lines = lines.iter().map(|raw| Line::new(raw).whole().into()).collect();
        // After a puzzle, empty lines may be there to part the two.
        let above =
            self.out.pending.iter().rev().take_while(|it| it.is_gap() && self.out.count == 0);
        self.out.push(Draft::new(Content::Column(lines, above.count()), first.place.line));
        self.out.listed = None;
        if ends_with_gap {
            self.out.aside(first, Item::EmptyLine);
        }
        true
    }

    /// Givens as row, column and digit. Empty lines, comments and titles may stand among them.
    pub(super) fn facts(&mut self, first: &Line<'_>) {
        if text::givens::on_line(first.bare().text).is_some() && self.out.takes_givens() {
            return self.prose(first.bare());
        }
        let (predicate, options) = (facts::predicate(first.bare()), self.out.options().clone());
        let count_on = |line: Field<'_>| facts::on_line(line).map_or(0, |found| found.len());
        let is_fact = |it: Field<'_>| count_on(it) > 0 || facts::is_near_miss(it.text, &predicate);
        let is_title =
            |it: Field<'_>| Statement::in_prose(it).is_prose() && !prose::holds_cells(it.text);
        let mut count = count_on(first.bare());
        let role = |line: &Line<'_>| {
            let (bare, found) = (line.bare(), count_on(line.bare()));
            count += found;
            // After a header such as `3 3 9`, a short line of numbers is a row.
            let may_be_damaged = count >= facts::FEWEST || bare.text.contains(['(', '=']);
            match classify(line, &options) {
                Kind::Empty | Kind::Comment(_) => Role::Between,
                _ if found > 0 || may_be_damaged && is_fact(bare) => Role::Part,
                Kind::Prose if is_title(line.whole()) => Role::Between,
                _ => Role::End,
            }
        };
        let Some(mut lines) = self.run(first.raw, role) else { return };
        if count < facts::FEWEST {
            self.lines.give_back(lines.drain(1..));
            return self.prose(first.whole());
        } else if self.out.touches_grid() {
            let cause =
                "would add to the givens or the rules of the grid above; put an empty line between";
            return self.out.state([Statement::fault(first.raw.error(cause))]);
        }
        self.take_out_comments(&mut lines);
        lines.iter_mut().for_each(|line| *line = Line::new(line).bare().into());
        let titles = lines.iter().map(OwnedField::field).filter(|&line| !is_fact(line));
        titles.clone().for_each(|title| self.out.skip(SkippedKind::Title, title));
        let (statements, line) =
            (Vec::from_iter(titles.map(Statement::in_prose)), first.raw.place.line);
        let is_damaged =
            |text: &str| facts::is_near_miss(text, &predicate) && !prose::is_date(text);
        lines.splice(
            ..0,
            self.out.take_prose_if(line, |it| facts::is_heading(it) || is_damaged(it)),
        );
        self.out.listed = None;
        self.out.push(Draft::new(Content::Facts(lines), line).with(statements));
    }

    /// A map after `regions` or `cages`.
    pub(super) fn map(&mut self, head: &Line<'_>) {
        let Some(mut map) = Map::after(head.bare(), self.out.stated_shape()) else { return };
        let mut borders = Vec::new();
        let role = |line: &Line<'_>| {
            if line.is_comment() || line.bare().is_empty() {
                return if map.is_unfinished() { Role::Between } else { Role::End };
            }
            let is_border =
                row::border(line.bare().text).is_some() && !map.is_row_of_blanks(line.bare());
            borders.extend(Skipped::new(SkippedKind::Drawing, line.raw).filter(|_| is_border));
            if is_border || map.take(line.bare()) { Role::Part } else { Role::End }
        };
        let Some(mut lines) = self.run(head.raw, role) else { return };
        if map.is_empty() {
            self.lines.give_back(lines.drain(1..));
            return self.prose(head.whole());
        }
        self.out.skipped.extend(borders);
        self.take_out_comments(&mut lines);
        self.out.state([Statement::map(head.bare().trim(), map)]);
    }

    /// Constraints of Interactive Sudoku Solver. Empty lines and comments do not end them.
    pub(super) fn constraints(&mut self, first: Field<'_>) {
        let mut above = first.text.to_owned();
        let is_aside = |text: &str| text.trim().is_empty() || text.trim().starts_with('#');
        let role = |line: &Line<'_>| {
            let above = std::mem::replace(&mut above, line.raw.text.to_owned());
            match line.raw.text.trim() {
                text if is_aside(text) => Role::Between,
                text if iss::is_whole_line(text) => Role::Part,
                text if !is_aside(&above) && iss::goes_on(&above, text) => Role::Part,
                _ => Role::End,
            }
        };
        let Some(mut lines) = self.run(first, role) else { return };
        self.take_out_comments(&mut lines);
        let lines = lines.iter().map(OwnedField::field).filter(|line| !line.is_empty());
        let has_cells =
            |it: &Puzzle| it.givens().filled().next().is_some() || it.has_pencil_marks();
        match iss::read(&Vec::from_iter(lines)) {
            // Its givens may stand in a section of their own, as a plain grid.
            Ok(entry) if !has_cells(&entry.puzzle) => {
                self.out.state([Statement::new(first, Item::Constraints(entry.into()))])
            }
            result => self.out.push(Draft::new(Content::Read(vec![result]), first.place.line)),
        }
    }

    /// After `[Puzzle]`, a section such as `[State]` holds what a player or a solver has added.
    pub(super) fn section(&mut self, head: Field<'_>, name: &str) {
        const PROGRESS: &str = "state pencilmarks candidates colors colours notes history solution";
        self.is_in_sdk_file |= name.eq_ignore_ascii_case("puzzle");
        if !self.is_in_sdk_file || !PROGRESS.split(' ').any(|it| it.eq_ignore_ascii_case(name)) {
            self.out.state([Statement::new(head, Item::Heading)]);
            return self.out.skip(SkippedKind::Header, head);
        }
        // Another section or another file ends it, even if its brackets are damaged.
        let role = |line: &Line<'_>| match line.raw.text {
            text if text.starts_with('#') || text.contains("Puzzle") => Role::End,
            _ if kind::section(line.whole()).is_some() => Role::End,
            _ if line.raw.is_empty() => Role::Between,
            _ => Role::Part,
        };
        let Some(lines) = self.run(head, role) else { return };
        let lines = head.place.line..=lines[lines.len() - 1].place.line;
        let section = Skipped::new(SkippedKind::Section, head);
        self.out.skipped.extend(section.map(|it| Skipped { lines, ..it }));
    }
}
