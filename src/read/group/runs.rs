//! Cells or facts on lines of their own. One such line could be anything, so they are held until
//! the last has come.

use super::{Grouper, Open, looks_like_data};
use crate::formats::field::{Field, OwnedField};
use crate::formats::grid::{column, row};
use crate::formats::statement::{Statement, mentions_rule};
use crate::formats::{facts, settings};
use crate::read::classify::{Class, classify};
use crate::read::markup;
use crate::read::span::{Content, Trivia};

const LONGEST_RUN: usize = 1 << 20;

impl Grouper {
    /// Adds a line to the open cells or facts, if it belongs there.
    pub(super) fn extend_run(&mut self, line: Field<'_>) -> bool {
        let bare = markup::split_remark(line).0;
        let lines = match &mut self.open {
            Open::Column { lines, .. } if line.is_empty() || column::is_one_cell(line) => lines,
            Open::Facts { lines, count, predicate } => {
                let found = facts::on_line(bare).map_or(0, |facts| facts.len());
                *count += found;
                // After a header such as `3 3 9`, a short line of numbers is a row.
                let is_damaged = (*count >= facts::FEWEST || bare.text.contains(['(', '=']))
                    && facts::is_near_miss(bare.text, predicate);
                match classify(line, self.around.options()).0 {
                    Class::Comment(_) if settings::split(line).1.is_none() => {
                        self.around.skip(Trivia::Comment, line, self.line);
                        lines.push(line.part(0, 0).into());
                        return true;
                    }
                    _ if found > 0 || is_damaged => lines,
                    Class::Empty | Class::Text if !looks_like_data(line) => lines,
                    _ => return false,
                }
            }
            _ => return false,
        };
        lines.push(bare.into());
        if lines.len() > LONGEST_RUN {
            let cause =
                format!("cells or facts go on for more than the limit of {LONGEST_RUN} lines");
            let error = lines[0].place.error(cause);
            self.give_up(error);
        }
        true
    }

    pub(super) fn facts(&mut self, mut lines: Vec<OwnedField>, count: usize, predicate: &str) {
        let is_fact = |line: &OwnedField| {
            facts::on_line(line.field()).is_some() || facts::is_near_miss(&line.text, predicate)
        };
        let prose = lines.split_off(lines.iter().rposition(is_fact).map_or(1, |last| last + 1));
        let (first, last) = (&lines[0], lines[lines.len() - 1].place.line);
        let range = first.place.line..=last;
        let is_few =
            count < facts::FEWEST && !lines.iter().any(|line| looks_like_data(line.field()));
        // Beside a grid, they would add to its givens or its rules.
        if is_few && (first.text.contains('=') || mentions_rule(predicate))
            || !is_few && self.around.is_touched_by(first.place.line)
        {
            self.around.rule(Statement::unread(&first.text, first.place).on_lines(&range));
        } else if is_few {
            self.take_as_prose(&lines);
        } else {
            for line in lines.iter().filter(|line| !is_fact(line)) {
                self.around.skip(Trivia::Title, line.field(), line.place.line);
            }
            self.around.push_grid(Content::Facts(lines), range);
        }
        self.take_as_prose(&prose);
    }

    /// Lines that were held for a column or a list of facts, and made none.
    pub(super) fn take_as_prose(&mut self, lines: &[OwnedField]) {
        for line in lines.iter().map(OwnedField::field) {
            match classify(line, self.around.options()).0 {
                Class::Facts if row::classify(line) == row::Kind::Row => self.cells(line, None),
                Class::Facts => self.take(Class::Text, line),
                class => self.take(class, line),
            }
        }
    }
}
