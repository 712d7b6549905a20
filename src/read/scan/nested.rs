//! Forms whose own syntax says where they end: brackets, XML and a data set's quoted fields.

use super::Scanner;
use crate::formats::field::{Field, OwnedField};
use crate::formats::json::{self, brackets};
use crate::formats::line::record::is_packed_grid;
use crate::formats::look_alikes::normalize;
use crate::formats::statement::{Key, Statement};
use crate::formats::{opensudoku, prose, svg};
use crate::read::draft::{Content, Draft};
use crate::read::kind;
use crate::read::lines::MAX_LINE;
use crate::read::markup::Line;
use crate::read::skipped::SkippedKind;

const LONGEST_DOCUMENT: usize = 4 * MAX_LINE;
/// A quoted field with more lines than this has lost its closing quote.
const LONGEST_QUOTE: usize = 32;

/// Brackets that are open.
pub(super) struct List {
    parser: brackets::Parser,
    /// Enough of its start to quote.
    start: OwnedField,
    /// The text before it on its line, such as `grid =`.
    name: OwnedField,
    /// Its first puzzles have been passed on.
    is_split: bool,
}

/// Whether numbers are followed by a bracket that closes nothing, so that their list has lost its start.
pub(super) fn has_stray_bracket(text: &str) -> bool {
    let mut depth = 0;
    let stray = text.find(|c| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        depth < 0
    });
    stray.is_some_and(|at| {
        text[..at].contains(char::is_numeric) && !text[..at].contains(char::is_alphabetic)
    })
}

impl List {
    fn at(line: Field<'_>, at: usize) -> Self {
        let start = OwnedField {
            text: line.text[at..].chars().take(64).collect(),
            place: line.after(at).place,
        };
        Self {
            parser: brackets::Parser::default(),
            start,
            name: line.part(0, at).into(),
            is_split: false,
        }
    }
}

impl Scanner<'_> {
    pub(super) fn brackets(&mut self, line: Field<'_>, at: usize) {
        self.feed(List::at(line, at), line.after(at));
    }

    /// Takes the next line of a list, and returns its number.
    pub(super) fn more_brackets(&mut self, list: List) -> u64 {
        let number = list.start.place.line;
        match self.lines.next_if(|line| !list.parser.is_interrupted_by(line.field())) {
            Some(line) => {
                self.feed(list, Field { text: &normalize(&line.text), place: line.place })
            }
            None => {
                let (nodes, error) = list.parser.abandon();
                let found = nodes.iter().flat_map(|node| json::find(node, self.out.options()));
                self.out
                    .push(Draft::new(Content::Read(found.chain(error.map(Err)).collect()), number));
            }
        }
        number
    }

    pub fn is_in_brackets(&self) -> bool {
        self.open_list.is_some()
    }

    fn feed(&mut self, mut list: List, mut line: Field<'_>) {
        loop {
            let options = self.out.options();
            let node = match list
                .parser
                .feed(&mut line, |item, around| json::is_part_of_list(item, around, options))
            {
                Ok(Some(node)) => node,
                Ok(None) => return self.open_list = Some(list),
                Err(error) => return self.give_up(error),
            };
            let (mut results, start) = (json::find(&node, options), list.start.field());
            if !list.parser.is_closed() {
                list.is_split = true;
                self.out.push(Draft::new(Content::Read(results), node.place.line));
                continue;
            }
            let (name, is_json_line) = (
                list.name.field().trim_by(|c| " \t,;:=".contains(c)),
                start.text.starts_with('{')
                    && start.place.line == line.place.line
                    && start.place.column == 1,
            );
            if list.is_split {
                let late = json::late_statements(&node).into_iter();
                results.extend(late.map(|it| {
                    Err(it.place.error(format!(
                        "{} comes after the long list that it may be about; put it before the list",
                        it.name()
                    )))
                }));
            }
            let key = Key::new(name.text);
            let next = brackets::find_start(line).filter(|_| !has_stray_bracket(line.text));
            if key.is_about_rules() && results.iter().all(Result::is_err) {
                self.out.state(key.statements(Field { text: &node.text(), ..start }));
            } else if results.is_empty()
                && !list.is_split
                && (prose::holds_cells(line.text) || has_stray_bracket(line.text))
            {
                // A bracket in the wrong place has broken a grid up into lists that are too small to tell.
                return self.refuse_text(start);
            } else if results.is_empty() {
                let stated = if list.is_split { Vec::new() } else { json::statements(&node) };
                // Between two records it is a puzzle gone wrong, as other text would be.
                match is_json_line && stated.is_empty() && self.out.listed.is_some() {
                    true => self.out.title(start, SkippedKind::Text),
                    false => self.out.skip(SkippedKind::Text, start, line.place.line),
                }
                self.out.state(stated);
                for text in [name, line.part(0, next.unwrap_or(line.text.len()))] {
                    match prose::holds_cells(text.text) {
                        true => self.refuse_text(text),
                        false => self.out.state(Statement::in_prose(text)),
                    }
                }
            } else {
                // Before a grid, the end of a sentence or a column is its title, and code is not.
                let is_title =
                    !list.name.text.contains(['=', '(']) && list.name.text.ends_with([' ', '\t']);
                let mut draft = Draft::new(Content::Read(results), start.place.line);
                draft.title = Some(name.text.to_owned())
                    .filter(|name| is_title && name.contains(char::is_alphabetic));
                draft.statements = Statement::in_label(name);
                self.rest_of_line(&mut draft, line.part(0, next.unwrap_or(line.text.len())));
                if is_json_line {
                    self.out.push_line(draft, None)
                } else {
                    self.out.push(draft)
                }
                if prose::holds_cells(name.text) {
                    self.refuse_text(name);
                }
            }
            let Some(at) = next else { return };
            line = line.after(at);
            list = List::at(line, 0);
        }
    }

    /// Takes an XML document or a booklet, up to its end.
    pub(super) fn document(&mut self, first: &OwnedField) {
        let is_booklet = first.text.starts_with(svg::BOOKLET);
        let ends: &[&str] = if is_booklet { &["</html>"] } else { &["</opensudoku>", "</svg>"] };
        let (mut text, mut next) = (String::new(), Some(first.clone()));
        while let Some(line) = next.take() {
            let end = ends.iter().filter_map(|tag| Some(line.text.find(tag)? + tag.len())).min();
            text.extend([&line.text[..end.unwrap_or(line.text.len())], "\n"]);
            match end.map(|end| line.field().after(end)) {
                _ if text.len() > LONGEST_DOCUMENT => {
                    return self
                        .give_up(first.place.error("the XML is longer than the limit of 64 MiB"));
                }
                Some(rest) => self.lines.give_back((!rest.is_empty()).then(|| rest.into())),
                None => next = self.lines.next(),
            }
        }
        let (place, options) = (first.place, self.out.options());
        let results = match text.contains("<svg") {
            _ if is_booklet => svg::read_booklet(&text, place, options),
            true => vec![svg::read(&text, place, options)],
            false => opensudoku::read(Field { text: &text, place }, options),
        };
        self.out.push(Draft::new(Content::Read(results), place.line));
    }

    /// Returns whether the line starts a row of the data set.
    pub(super) fn dataset_row(&mut self, first: &OwnedField) -> bool {
        let may_be_comment = first.text.trim_start().starts_with(['#', '/', '%', '$', '"']);
        let is_comment =
            may_be_comment && kind::comment(&Line::new(first), self.out.options()).is_some();
        let Some(dataset) = self.dataset.as_mut().filter(|_| !is_comment) else { return false };
        let (mut row, mut more) = (first.clone(), Vec::new());
        let is_open = |row: &OwnedField| row.text.matches('"').count() % 2 == 1;
        while dataset.is_unfinished(&first.text)
            && is_open(&row)
            && more.len() < LONGEST_QUOTE
            && let Some(line) = self.lines.next()
        {
            row.text.extend(["\n", &line.text]);
            more.push(line);
        }
        // A stray quote must not swallow the rows after it, each with a puzzle and its solution.
        let grids = || {
            row.text
                .split(['\n', ',', ';', '\t', '"'])
                .filter(|field| is_packed_grid(field))
                .count()
        };
        if dataset.is_unfinished(&first.text) && (is_open(&row) || grids() > 2) {
            self.lines.give_back(more.drain(..));
            row.text = first.text.replace('"', " ");
        }
        let record = dataset.record(row.field());
        if record.is_none() {
            self.lines.give_back(more);
        }
        record.map(|record| self.record(record, row.field())).is_some()
    }
}
