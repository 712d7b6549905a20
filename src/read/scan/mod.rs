//! Reads one thing after another from the lines: a grid, a rule, a title. The kind of its first line
//! picks the function that takes the rest.

mod block;
mod nested;
mod runs;

use super::attach::Attacher;
use super::draft::{Content, Draft};
use super::kind::{self, Kind, classify};
use super::lines::Lines;
use super::markup::{self, Line};
use super::skipped::SkippedKind;
use crate::formats::error::quote;
use crate::formats::field::{Field, OwnedField};
use crate::formats::grid::{cells, column};
use crate::formats::line::dataset::Dataset;
use crate::formats::line::record::{Record, join_label, read_whole, tidy_label};
use crate::formats::statement::Statement;
use crate::formats::{Entry, ReadError, foreign, prose};
use crate::puzzle::{MOST_RULES, Shape};

pub(super) struct Scanner<'a> {
    pub lines: Lines<'a>,
    pub out: Attacher,
    /// The header that is in force.
    dataset: Option<Box<Dataset>>,
    /// A header has given each cell a column of its own: how many columns, ids included.
    cell_columns: Option<usize>,
    /// A long list, whose first puzzles have been passed on.
    open_list: Option<nested::List>,
    is_in_sdk_file: bool,
    /// The last record had a solution beside its puzzle.
    had_solution: bool,
    /// The last line of prose without its digits, its number, and how many in a row were like it.
    alike: (String, u64, usize),
}

impl<'a> Scanner<'a> {
    pub fn new(lines: Lines<'a>, out: Attacher) -> Self {
        let alike = Default::default();
        Self {
            lines,
            out,
            dataset: None,
            cell_columns: None,
            open_list: None,
            is_in_sdk_file: false,
            had_solution: false,
            alike,
        }
    }

    /// Reads the next thing, and returns the line that it starts on. `None` is the end of the input.
    pub fn step(&mut self) -> Option<u64> {
        if let Some(list) = self.open_list.take() {
            return Some(self.more_brackets(list));
        }
        let allows_plain = self.out.options().allows_plain_9x9();
        let plain = |line: &[u8]| cells::plain_9x9(line).filter(|_| allows_plain);
        if let Some((grid, number)) = self.lines.parse_in_place(Shape::CLASSIC.cell_count(), plain)
        {
            self.out.push_plain(grid, number);
            return Some(number);
        }
        let raw = self.lines.start()?;
        let number = raw.place.line;
        match plain(raw.text.as_bytes()) {
            Some(grid) => self.out.push_plain(grid, number),
            None => self.read(&raw),
        }
        if self.out.pending_count() > MOST_RULES {
            let cause = format!(
                "this puzzle has more than the limit of {MOST_RULES} rules; the rest of the input is not read"
            );
            self.out.state([Statement::fault(raw.place.error(cause))]);
            self.lines.give_up();
        }
        Some(number)
    }

    fn read(&mut self, raw: &OwnedField) {
        if let Some(statement) = Statement::quoted(raw.field()) {
            return self.out.state([statement]);
        } else if self.dataset.is_some() && self.dataset_row(raw) {
            return;
        }
        let (line, number) = (Line::new(raw), raw.place.line);
        if let Some(comment) = line.settings {
            self.out.skip(SkippedKind::Comment, comment, number);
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
            Kind::Empty if !block::has_spaces_for_blanks(None, line.bare()) => {
                self.out.skip(SkippedKind::Text, raw.field(), number);
                self.out.empty_line();
            }
            // After a puzzle, what looks like a clause is a damaged row.
            Kind::Foreign(error)
                if self.out.count == 0 || !foreign::is_clause(whole.text.trim()) =>
            {
                self.give_up(error)
            }
            Kind::Comment(text) => {
                self.out.title(whole, SkippedKind::Comment);
                self.out.state(Statement::in_comment(text));
            }
            Kind::Section(name) => self.section(whole, name),
            Kind::Document => self.document(raw),
            Kind::Constraints => self.constraints(whole),
            Kind::InLine(found) => self.in_line(whole, found.0, found.1),
            Kind::MapHead => self.map(&line),
            Kind::Statements(statements) => {
                self.out.state(statements);
                self.remark(&line);
            }
            Kind::Brackets(at) => self.brackets(whole, at),
            Kind::Record(record) => self.record(record, whole),
            Kind::Header(dataset) => {
                (self.dataset, self.out.expects_words) = (Some(dataset), true);
                self.out.drop_title_if(|_| true);
                self.out.skip(SkippedKind::Header, whole, number);
            }
            Kind::CellHeader(columns) => {
                self.cell_columns = Some(columns);
                self.out.skip(SkippedKind::Header, whole, number);
            }
            Kind::Prose | Kind::Facts if block::has_spaces_for_blanks(None, line.bare()) => {
                self.grid(raw)
            }
            Kind::Facts => self.facts(&line),
            Kind::Prose => self.prose(whole),
            Kind::Empty | Kind::Foreign(_) | Kind::Cells(..) | Kind::Border(..) | Kind::Marks => {
                self.grid(raw)
            }
        }
    }

    fn give_up(&mut self, error: ReadError) {
        self.out.refuse(error);
        self.lines.give_up();
    }

    fn remark(&mut self, line: &Line<'_>) {
        self.out.skip(SkippedKind::Comment, line.remark(), line.raw.place.line);
        self.out.state(markup::comment(line.remark()).and_then(Statement::in_comment));
    }

    /// Prose is a title. It is an error if it has cells in it, or is one of many lines of one build.
    fn prose(&mut self, line: Field<'_>) {
        let build = line.text.replace(|c: char| c.is_ascii_digit() || ". o#".contains(c), "");
        let (last, last_line, count) = &self.alike;
        let count = if *last == build && last_line + 1 == line.place.line { count + 1 } else { 1 };
        self.alike = (build, line.place.line, count);
        let statement = Statement::in_prose(line);
        if statement.as_ref().is_some_and(|it| !it.is_unread()) {
            return self.out.state(statement);
        } else if count == Shape::CLASSIC.side() || prose::holds_cells(line.text) {
            return self.refuse_text(line);
        }
        match line.text.contains(|c: char| c.is_alphanumeric() || c == '.') {
            true => self.out.title(line, SkippedKind::Text),
            false => self.out.skip(SkippedKind::Text, line, line.place.line),
        }
        self.out.state(statement);
    }

    fn refuse_text(&mut self, text: Field<'_>) {
        self.out.refuse(text.place.error(format!(
            "{} may hold cells, but in no form that can be read",
            quote(text.text)
        )));
    }

    fn record(&mut self, mut record: Record, line: Field<'_>) {
        let statements = std::mem::take(&mut record.statements);
        if record.puzzles.is_empty() {
            return self.out.state(statements);
        }
        let lacks_puzzle = self.had_solution
            && self.out.listed.is_some()
            && self.dataset.is_none()
            && record.is_solution_alone()
            && line.text.contains([',', ';', '\t']);
        self.had_solution = record.solution.is_some() || lacks_puzzle;
        let (cells, cause) = (
            record.cell_count(),
            "this row has a solution but no puzzle: expected both, as in the row before",
        );
        let content = if lacks_puzzle {
            Content::Read(vec![Err(line.place.error(cause))])
        } else {
            Content::Record(record)
        };
        self.out.push_line(Draft { statements, ..Draft::new(content, line.place.line) }, cells);
    }

    /// Takes a link or a game ID that stands at these bytes of the line.
    fn in_line(
        &mut self,
        line: Field<'_>,
        at: std::ops::Range<usize>,
        result: Result<Entry, ReadError>,
    ) {
        let before = line.text[..at.start].trim_end_matches(['<', '(', '[']);
        let name = line.part(0, before.len()).trim_by(|c| " \t,;:|\"".contains(c));
        let mut draft = Draft::new(Content::Read(vec![result]), line.place.line);
        (draft.title, draft.statements) =
            (join_label([name.text].into_iter()), Statement::in_label(name));
        self.rest_of_line(&mut draft, line.after(at.end));
        self.out.push_line(draft, None);
    }

    /// What follows a puzzle on its line is its solution, its label, or another puzzle.
    fn rest_of_line(&mut self, draft: &mut Draft, rest: Field<'_>) {
        let rest = OwnedField::from(rest.trim_by(|c| " \t,;#".contains(c)));
        let (line, options) = (Line::new(&rest), self.out.options());
        let record =
            Record::find(line.whole(), options).filter(|_| kind::in_line(&line, options).is_none());
        let is_full = prose::holds_cells(&rest.text)
            && rest.text.bytes().all(|byte| byte.is_ascii_digit())
            && !rest.text.contains("00");
        let label = match (record, &mut draft.content) {
            (Some(record), Content::Read(results))
                if record.is_solution_alone() && results.len() == 1 =>
            {
                record.states_solution_of(results);
                record.label
            }
            // A solution of a size that only its puzzle tells, or with numbers above 9 run together.
            (record, Content::Read(results))
                if is_full && record.as_ref().and_then(Record::cell_count).is_none() =>
            {
                if let [Ok(entry), ..] = &mut results[..] {
                    cells::state_solution(entry, |options| read_whole(rest.field(), options));
                }
                None
            }
            (None, _) if nested::has_stray_bracket(&rest.text) => {
                let cause = "a bracket here closes nothing, so a list may have lost its start";
                return draft.statements.push(Statement::fault(rest.place.error(cause)));
            }
            (None, _)
                if !prose::holds_cells(&rest.text) && kind::in_line(&line, options).is_none() =>
            {
                Some(tidy_label(&rest.text).to_owned())
            }
            _ => return self.lines.give_back([rest]),
        };
        if let Some(label) = label.filter(|label| label.contains(char::is_alphanumeric)) {
            let label = Field { text: &label, place: rest.place };
            self.out.skip(SkippedKind::Text, label, rest.place.line);
            draft.statements.extend(Statement::in_label(label));
        }
    }
}
