//! Forms whose own syntax says where they end: brackets, XML and quoted fields.

use super::{Grouper, Open};
use crate::formats::error::Place;
use crate::formats::field::{Field, OwnedField};
use crate::formats::json::{self, brackets};
use crate::formats::line::record::{Record, is_packed_grid};
use crate::formats::statement::Statement;
use crate::read::bytes::MAX_LINE;
use crate::read::span::{Content, Trivia};

const LONGEST_XML: usize = 4 * MAX_LINE;

impl Grouper {
    pub(super) fn open_brackets(&mut self, start: Field<'_>) {
        /// Enough to quote.
        const KEPT: usize = 64;
        let start =
            OwnedField { text: start.text.chars().take(KEPT).collect(), place: start.place };
        self.open = Open::Brackets { parser: brackets::Parser::default(), start, is_split: false };
    }

    pub(super) fn brackets(&mut self, mut line: Field<'_>) {
        while let Open::Brackets { parser, start, is_split } = &mut self.open {
            let options = self.around.options();
            let node = match parser
                .feed(&mut line, |item, around| json::is_part_of_list(item, around, options))
            {
                Err(error) => return self.give_up(error),
                Ok(None) => return,
                Ok(Some(node)) => node,
            };
            let (mut results, lines) = (json::find(&node, options), start.place.line..=self.line);
            let is_json_line = start.text.starts_with('{')
                && start.place == Place::start_of(self.line)
                && line.is_empty();
            if !parser.is_closed() {
                *is_split = true;
                self.around.push(Content::Read(results), lines, None);
                continue;
            }
            let next = brackets::find_start(line);
            let between = line.part(0, next.unwrap_or(line.text.len()));
            let record = Record::find(between, options);
            let is_solution =
                record.as_ref().is_some_and(|record| record.states_solution_of(&mut results));
            if *is_split {
                results.extend(
                    json::late_statements(&node).iter().filter_map(Statement::orphaned).map(Err),
                );
            }
            // A bracket in the wrong place breaks a list up into values that are too small to tell.
            let before = self.stray_cells;
            let is_list_of_givens = node
                .items()
                .is_some_and(|items| items.iter().all(|item| json::triple(item).is_some()));
            self.stray_cells = match (results.is_empty(), is_list_of_givens) {
                (true, _) => before + json::cells_in(&node),
                // One more cell would be a given that is missing from it.
                (false, true) => json::STRAY_CELLS - 1,
                (false, false) => 0,
            };
            if before < json::STRAY_CELLS && self.stray_cells >= json::STRAY_CELLS {
                results.push(Err(json::no_grid(&node)));
            }
            let rules = if results.is_empty() { json::statements(&node) } else { Vec::new() };
            match (results.is_empty(), is_json_line) {
                // Between two records it is a puzzle gone wrong, as other text would be.
                (true, true) if rules.is_empty() && self.around.above().in_list => {
                    self.around.set_title(start.field())
                }
                (true, _) => self.around.skip(Trivia::Text, start.field(), self.line),
                (false, true) => self.around.push_line(Content::Read(results), self.line, None),
                (false, false) => self.around.push(Content::Read(results), lines.clone(), None),
            }
            rules.into_iter().for_each(|rule| self.around.rule(rule.on_lines(&lines)));
            self.open = Open::Nothing;
            match record {
                Some(_) if is_solution => {}
                Some(record) => self.record(record, between),
                None if has_lost_its_bracket(between.text) => {
                    self.refuse_text(between, "may hold cells")
                }
                None => self.aside(between),
            }
            if let Some(at) = next {
                line = line.after(at);
                self.open_brackets(line);
            }
        }
    }

    /// Adds a line to the open document, up to its end.
    pub(super) fn xml(&mut self, line: Field<'_>) {
        let Open::Xml(xml) = &mut self.open else { return };
        let is_booklet = xml.text.starts_with(crate::formats::svg::BOOKLET);
        let ends: &[&str] = if is_booklet { &["</html>"] } else { &["</opensudoku>", "</svg>"] };
        let end = ends.iter().filter_map(|tag| Some(line.text.find(tag)? + tag.len())).min();
        xml.text.push_str(&line.text[..end.unwrap_or(line.text.len())]);
        if xml.text.len() > LONGEST_XML {
            let error = xml.place.error("the XML is longer than the limit of 64 MiB");
            self.give_up(error);
        } else if let Some(end) = end {
            self.close();
            self.rest = Some(line.after(end)).filter(|rest| !rest.is_empty()).map(Into::into);
        }
    }

    pub(super) fn quoted_row(&mut self, row: &OwnedField) {
        // A stray quote must not swallow the rows after it, each with a puzzle and its solution.
        let grids =
            row.text.split(['\n', ',', ';', '\t', '"']).filter(|field| is_packed_grid(field));
        let is_one_row = row.text.matches('"').count().is_multiple_of(2) && grids.count() <= 2;
        match self
            .dataset
            .as_mut()
            .filter(|_| is_one_row)
            .and_then(|dataset| dataset.record(row.field()))
        {
            Some((record, stated)) => {
                self.flush();
                stated.iter().for_each(|comment| self.around.state(comment.field()));
                self.around.push(Content::Record(record), row.place.line..=self.line, None);
            }
            None => {
                for (text, line) in row.text.replace('"', " ").lines().zip(row.place.line..) {
                    self.line(Field { text, place: Place::start_of(line) });
                }
            }
        }
    }
}

/// Whether the text after a list is numbers that end another.
fn has_lost_its_bracket(text: &str) -> bool {
    text.split_once(']').is_some_and(|(inside, _)| {
        inside.contains(char::is_numeric)
            && !inside.contains(|c: char| c == '[' || c.is_alphabetic())
    })
}
