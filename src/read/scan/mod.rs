//! Free text: one thing after another, such as a grid, a rule or a title. The kind of its first line
//! picks the function that takes the rest.

mod block;
mod enclosed;
mod runs;

use super::attach::Attacher;
use super::draft::{Content, Draft, Results};
use super::kind::{self, Kind, classify};
use super::lines::Lines;
use super::markup::{self, Line};
use super::skipped::SkippedKind;
use crate::formats::error::quote;
use crate::formats::field::{Field, OwnedField};
use crate::formats::grid::flat::Plain;
use crate::formats::grid::{cells, column};
use crate::formats::line::record::{Record, join_label, read_whole, tidy_label};
use crate::formats::statement::{Item, Statement};
use crate::formats::{ReadError, ReadOptions, foreign, prose};
use crate::puzzle::{MOST_RULES, Shape};

pub(super) struct Scanner<'a> {
    pub lines: Lines<'a>,
    pub out: Attacher,
    is_in_sdk_file: bool,
    /// The last puzzle of a list had a solution beside it.
    had_solution: bool,
}

/// The puzzles in a text that is part of an input.
pub(super) fn read_text(text: Field<'_>, options: &ReadOptions) -> Results {
    let mut scanner = Scanner::new(Lines::of(Lines::split(text)), options);
    while scanner.step() {}
    scanner.out.finish();
    scanner.out.results.into()
}

impl<'a> Scanner<'a> {
    pub fn new(lines: Lines<'a>, options: &ReadOptions) -> Self {
        Self {
            lines,
            out: Attacher::new(options.clone()),
            is_in_sdk_file: false,
            had_solution: false,
        }
    }

    /// Reads the next thing. Returns whether the input had one.
    pub fn step(&mut self) -> bool {
        let allows_plain = self.out.options().allows_plain_9x9();
        let plain = |line: &[u8]| Plain::new(line).filter(|_| allows_plain);
        if let Some((grid, number)) = self.lines.parse_in_place(Shape::CLASSIC.cell_count(), plain)
        {
            self.out.push_plain(grid, number);
            return true;
        }
        let Some(raw) = self.lines.next() else { return false };
        match plain(raw.text.as_bytes()) {
            Some(grid) => self.out.push_plain(grid, raw.place.line),
            None => self.read(&raw),
        }
        if self.out.pending.len() > MOST_RULES {
            let cause = format!(
                "this puzzle has more than the limit of {MOST_RULES} rules; the rest of the input is not read"
            );
            self.out.state([Statement::fault(raw.place.error(cause))]);
            self.lines.give_up();
        }
        true
    }

    fn read(&mut self, raw: &OwnedField) {
        if let Some(statement) = Statement::quoted(raw.field()) {
            return self.out.state([statement]);
        }
        let line = Line::new(raw);
        if let Some(comment) = line.settings {
            self.out.skip(SkippedKind::Comment, comment);
            self.out.state([Statement::settings(comment)]);
        }
        let whole = line.whole();
        let has_narrow_rows =
            self.out.options().special_shape().is_some_and(|it| it.columns() < Shape::MIN_SIDE);
        if column::is_one_cell(whole)
            && !has_narrow_rows
            && markup::comment(whole).is_none()
            && self.column(whole)
        {
            return;
        }
        match classify(&line, self.out.options()) {
            Kind::Empty if line.settings.is_some() => {}
            Kind::Empty if !block::has_spaces_for_blanks(&[], line.bare()) => {
                self.out.skip(SkippedKind::Text, raw.field());
                self.out.aside(whole, Item::EmptyLine);
            }
            // After a puzzle, what looks like a clause is a damaged row.
            Kind::Foreign(error)
                if self.out.count == 0 || !foreign::is_clause(whole.text.trim()) =>
            {
                self.give_up(error)
            }
            Kind::Comment(text) => {
                self.out.skip(SkippedKind::Comment, whole);
                self.out.aside(text, Item::Comment);
            }
            Kind::Section(name) => self.section(whole, name),
            Kind::Document => self.document(raw),
            Kind::Constraints => self.constraints(whole),
            Kind::InLine(found) => self.in_line(whole, *found),
            Kind::MapHead => self.map(&line),
            Kind::Statements(statements) => {
                self.out.state(statements);
                self.out.skip(SkippedKind::Comment, line.remark());
            }
            Kind::Brackets(at) => self.brackets(whole, at),
            Kind::Record(record) => self.record(record, whole),
            Kind::Prose | Kind::Facts if block::has_spaces_for_blanks(&[], line.bare()) => {
                self.grid(raw)
            }
            Kind::Facts => self.facts(&line),
            Kind::Prose => self.prose(line.bare()),
            Kind::Empty | Kind::Foreign(_) | Kind::Cells(..) | Kind::Border(..) | Kind::Marks => {
                self.grid(raw)
            }
        }
    }

    fn give_up(&mut self, error: ReadError) {
        self.out.refuse(error);
        self.lines.give_up();
    }

    /// Prose is a title. It is an error if it has cells in it, or names some.
    fn prose(&mut self, line: Field<'_>) {
        let statement = Statement::in_prose(line);
        if !matches!(statement.item, Item::Prose) {
            return self.out.state([statement]);
        } else if prose::holds_cells(line.text) || self.ends_grid_in_words(line) {
            return self.refuse_text(line);
        }
        self.out.skip(SkippedKind::Text, line);
        if line.text.contains(|c: char| c.is_alphanumeric() || c == '.') {
            self.out.aside(line, Item::Prose);
        }
    }

    /// Whether it is the ninth of some lines that differ only in what could be cells.
    fn ends_grid_in_words(&self, line: Field<'_>) -> bool {
        let build =
            |text: &str| text.replace(|c: char| c.is_ascii_digit() || ". o#".contains(c), "");
        let above = self.out.pending.iter().rev().take(Shape::CLASSIC.side());
        above.take_while(|it| build(&it.text) == build(line.text)).count() + 1
            == Shape::CLASSIC.side()
    }

    fn refuse_text(&mut self, text: Field<'_>) {
        let cause = format!("{} may hold cells, but in no form that can be read", quote(text.text));
        self.out.refuse(text.place.error(cause));
    }

    fn record(&mut self, mut record: Record, line: Field<'_>) {
        let statements = std::mem::take(&mut record.statements);
        if record.puzzles.is_empty() {
            return self.out.state(statements);
        }
        let lacks_puzzle = self.had_solution
            && self.out.listed.is_some()
            && record.is_solution_alone()
            && line.text.contains([',', ';', '\t']);
        self.had_solution = record.solution.is_some() || lacks_puzzle;
        let cause = "this row has a solution but no puzzle: expected both, as in the row before";
        let content = match lacks_puzzle {
            true => Content::Read(vec![Err(line.place.error(cause))]),
            false => Content::Record(record),
        };
        self.out.push_line(Draft::new(content, line.place.line).with(statements));
    }

    /// Takes a link or a game ID that stands at these bytes of the line.
    fn in_line(&mut self, line: Field<'_>, (at, result): crate::formats::InLine) {
        let before = line.text[..at.start].trim_end_matches(['<', '(', '[']);
        let name = line.part(0, before.len()).trim_by(|c| " \t,;:|\"".contains(c));
        let mut draft = Draft::new(Content::Read(vec![result]), line.place.line)
            .with(Statement::in_label(name));
        draft.title = join_label([name.text].into_iter());
        self.rest_of_line(&mut draft, line.after(at.end));
        self.out.push_line(draft);
    }

    /// What follows a puzzle on its line is its solution, its label, or another puzzle.
    fn rest_of_line(&mut self, draft: &mut Draft, rest: Field<'_>) {
        let is_remark = rest.text.trim_start().starts_with('#');
        let rest = OwnedField::from(rest.trim_by(|c| " \t,;#".contains(c)));
        let (line, options) = (Line::new(&rest), self.out.options());
        let has_link = kind::in_line(&line, options).is_some();
        let record = Record::find(line.whole(), options).filter(|_| !has_link);
        // A solution may be of a size that only its puzzle tells, or have numbers above 9 run together.
        let is_full = prose::holds_cells(&rest.text)
            && rest.text.bytes().all(|byte| byte.is_ascii_digit())
            && !rest.text.contains("00");
        let solution = match &record {
            Some(record) if record.is_solution_alone() => Some(record.puzzles[0].field()),
            _ => (is_full && record.as_ref().and_then(Record::cell_count).is_none())
                .then(|| rest.field()),
        };
        let label = match (solution, &mut draft.content) {
            (Some(solution), Content::Read(results)) if results.len() == 1 => {
                for entry in results.iter_mut().flatten() {
                    cells::state_solution(entry, |options| read_whole(solution, options));
                }
                record.as_ref().and_then(|record| record.label.as_deref())
            }
            _ if record.is_some() || has_link || prose::holds_cells(&rest.text) => {
                return self.lines.give_back([rest.clone()]);
            }
            _ if enclosed::has_stray_bracket(&rest.text) => {
                let cause = "a bracket here closes nothing, so a list may have lost its start";
                return draft.statements.push(Statement::fault(rest.place.error(cause)));
            }
            _ => Some(tidy_label(&rest.text)),
        };
        if let Some(text) = label.filter(|label| label.contains(char::is_alphanumeric)) {
            let label = Field { text, place: rest.place };
            self.out.skip(SkippedKind::Text, label);
            draft.statements.extend(Statement::in_label(label).into_iter().filter(|_| !is_remark));
        }
    }
}
