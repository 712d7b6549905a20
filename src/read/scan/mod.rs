//! Free text: one thing after another, such as a grid, a rule or a title. The kind of its first line
//! picks the function that takes the rest.

mod block;
mod enclosed;
mod program;
mod runs;

use std::collections::HashSet;

use super::attach::Attacher;
use super::draft::{Content, Draft};
use super::kind::{self, Kind, classify};
use super::lines::{Lines, MAX_LINE};
use super::markup::Line;
use super::skipped::SkippedKind;
use crate::formats::grid::flat::Plain;
use crate::formats::grid::{cells, column};
use crate::formats::line::record::{Record, join_label, read_whole, tidy_label};
use crate::formats::statement::{Item, Statement};
use crate::formats::{Field, InLine, OwnedField, ReadError, ReadOptions};
use crate::formats::{ReadResult, foreign, prose};
use crate::puzzle::{MOST_RULES, Shape};

pub(super) struct Scanner<'a> {
    pub lines: Lines<'a>,
    pub out: Attacher,
    is_in_sdk_file: bool,
    /// The last puzzle of a list had a solution beside it.
    had_solution: bool,
    /// The names that statements have declared, in lower case.
    declared: HashSet<String>,
}

/// The puzzles in a text that is part of an input.
pub(super) fn read_text(text: Field<'_>, options: &ReadOptions) -> Vec<ReadResult> {
    let mut scanner = Scanner::new(Lines::of(Lines::split(text)), options);
    while scanner.step() {}
    scanner.out.finish();
    scanner.out.results.into()
}

impl<'a> Scanner<'a> {
    pub fn new(lines: Lines<'a>, options: &ReadOptions) -> Self {
        let out = Attacher::new(options.clone());
        Self { lines, out, is_in_sdk_file: false, had_solution: false, declared: HashSet::new() }
    }

    /// Reads the next thing. Returns whether the input had one.
    pub fn step(&mut self) -> bool {
        let allows_plain = self.out.options().allows_plain_9x9();
        let plain = |line: &[u8]| Plain::new(line).filter(|_| allows_plain);
        if let Some((plain, line)) = self.lines.parse_in_place(Shape::CLASSIC.cell_count(), plain) {
            self.out.push_plain(plain, line);
            return true;
        }
        let Some(raw) = self.lines.next() else { return false };
        if let Some(plain) = plain(raw.text.as_bytes()) {
            self.out.push_plain(plain, raw.place.line);
        } else if raw.text.len() > MAX_LINE {
            self.refuse_line(raw.place.error("the line is longer than the limit of 16 MiB"));
        } else {
            self.read(&raw);
        }
        if self.out.pending.len() > MOST_RULES {
            let cause = format!("this puzzle has more than the limit of {MOST_RULES} rules");
            let error = raw.place.error(cause + "; the rest of the input is not read");
            self.out.state([Statement::fault(error)]);
            self.lines.give_up();
        }
        true
    }

    fn read(&mut self, raw: &OwnedField) {
        let line = Line::new(raw);
        if let Some(comment) = line.settings {
            self.out.skip(SkippedKind::Comment, comment);
            self.out.state([Statement::settings(comment)]);
        }
        let (whole, shape) = (line.whole(), self.out.options().special_shape());
        let has_narrow_rows = shape.is_some_and(|shape| shape.columns() < Shape::MIN_SIDE);
        if column::is_one_cell(whole) && !has_narrow_rows && self.column(whole)
            || self.program(&line)
        {
            return;
        }
        let is_sparse_row = block::has_spaces_for_blanks(&[], line.bare());
        // After a puzzle, what looks like a clause is a damaged row.
        let is_damaged_row = || self.out.count > 0 && foreign::is_clause(whole.text.trim());
        match classify(&line, self.out.options()) {
            Kind::Cells(..) | Kind::Border(..) | Kind::Marks => self.grid(raw),
            Kind::Prose | Kind::Facts if is_sparse_row => self.grid(raw),
            Kind::Foreign(_) if is_damaged_row() => self.grid(raw),
            Kind::Foreign(error) => self.give_up(error),
            Kind::Empty if line.settings.is_some() => {}
            Kind::Empty => {
                self.out.skip(SkippedKind::Text, raw.field());
                self.out.aside(whole, Item::EmptyLine);
            }
            Kind::Comment(text) => {
                self.out.skip(SkippedKind::Comment, whole);
                self.out.aside(text, Item::Comment);
            }
            Kind::Quoted(statement) => self.out.state([statement]),
            Kind::Statements(mut statements) => {
                if let ([Statement { text, item: Item::Rule, .. }], true) =
                    (&mut statements[..], line.remark().text.starts_with('#'))
                {
                    text.extend(["  ", line.remark().text]);
                }
                self.out.state(statements);
                self.out.skip(SkippedKind::Comment, line.remark());
            }
            Kind::Section(name) => self.section(whole, name),
            Kind::Document => self.document(raw),
            Kind::Constraints => self.constraints(whole),
            Kind::InLine(found) => self.in_line(whole, *found),
            Kind::MapHead => self.map(&line),
            Kind::Brackets(at) => self.brackets(whole, at),
            Kind::Record(record) => self.record(record, whole),
            Kind::Facts => self.facts(&line),
            Kind::Prose => self.prose(line.bare()),
        }
    }

    fn give_up(&mut self, error: ReadError) {
        self.out.refuse(error);
        self.lines.give_up();
    }

    /// Takes a damaged puzzle that stands on one line.
    fn refuse_line(&mut self, error: ReadError) {
        let line = error.line().unwrap_or_default();
        self.out.push_line(Draft::new(Content::Read(vec![Err(error)]), line));
    }

    fn refuse_text(&mut self, text: Field<'_>) {
        self.out.refuse(text.error("may hold cells, but in no form that can be read"));
    }

    /// Prose is a title. It is an error if it has cells in it, or names some.
    fn prose(&mut self, line: Field<'_>) {
        // Nine lines that differ only in what could be cells are a grid in some other form.
        let build =
            |text: &str| text.replace(|c: char| c.is_ascii_digit() || ". o#".contains(c), "");
        let above = self.out.pending.iter().rev().take(Shape::CLASSIC.side());
        let alike = above.take_while(|it| build(&it.text) == build(line.text));
        let statement = Statement::in_prose(line);
        if !statement.is_prose() {
            return self.out.state([statement]);
        } else if prose::holds_cells(line.text) || alike.count() + 1 == Shape::CLASSIC.side() {
            return self.refuse_text(line);
        }
        self.out.skip(SkippedKind::Text, line);
        if line.text.contains(|c: char| c.is_alphanumeric() || c == '.') {
            self.out.aside(line, Item::Prose);
        }
    }

    fn record(&mut self, mut record: Record, line: Field<'_>) {
        let statements = std::mem::take(&mut record.statements);
        if record.puzzles.is_empty() {
            return self.out.state(statements);
        }
        let is_row =
            self.had_solution && self.out.listed.is_some() && line.text.contains([',', ';', '\t']);
        if is_row && record.is_solution_alone() {
            let cause =
                "this row has a solution but no puzzle: expected both, as in the row before";
            return self.refuse_line(line.place.error(cause));
        }
        self.had_solution = record.solution.is_some();
        self.out.push_line(Draft::new(Content::Record(record), line.place.line).with(statements));
    }

    /// Takes a link or a game ID that stands at these bytes of the line.
    fn in_line(&mut self, line: Field<'_>, (at, result): InLine) {
        let before = line.text[..at.start].trim_end_matches(['<', '(', '[']);
        let name = line.part(0, before.len()).trim_by(|c| " \t,;:|\"".contains(c));
        let stated = Statement::in_label(name);
        let mut draft = Draft::new(Content::Read(vec![result]), line.place.line).with(stated);
        draft.title = join_label([name.text].into_iter());
        self.rest_of_line(&mut draft, line.after(at.end));
        self.out.push_line(draft);
    }

    /// What follows a puzzle on its line is its solution, its label, or another puzzle.
    fn rest_of_line(&mut self, draft: &mut Draft, rest: Field<'_>) {
        let is_remark = rest.text.trim_start().starts_with('#');
        let rest = rest.trim_by(|c| " \t,;#".contains(c));
        let (has_link, has_cells) = (kind::in_line(rest).is_some(), prose::holds_cells(rest.text));
        let record = Record::find(rest, self.out.options()).filter(|_| !has_link);
        // A solution may be of a size that only its puzzle tells, or have numbers above 9 run together.
        let is_full =
            has_cells && rest.text.bytes().all(|b| b.is_ascii_digit()) && !rest.text.contains("00");
        let solution = match &record {
            Some(it) if it.cell_count().is_some() => {
                it.is_solution_alone().then(|| it.puzzles[0].field())
            }
            _ => is_full.then_some(rest),
        };
        let label = if let (Some(solution), Content::Read(results)) = (solution, &mut draft.content)
            && let [result] = &mut results[..]
        {
            result
                .iter_mut()
                .for_each(|it| cells::state_solution(it, |like| read_whole(solution, like)));
            record.as_ref().and_then(|record| record.label.as_deref()).unwrap_or_default()
        } else if record.is_some() || has_link || has_cells {
            return self.lines.give_back([rest.into()]);
        } else if enclosed::has_stray_bracket(rest.text) {
            let cause = "a bracket here closes nothing, so a list may have lost its start";
            return draft.statements.push(Statement::fault(rest.place.error(cause)));
        } else {
            tidy_label(rest.text)
        };
        if label.contains(char::is_alphanumeric) {
            let label = Field { text: label, ..rest };
            self.out.skip(SkippedKind::Text, label);
            draft.statements.extend(Statement::in_label(label).into_iter().filter(|_| !is_remark));
        }
    }
}
