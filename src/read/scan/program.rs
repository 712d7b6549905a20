//! Statements of the rule language, which go on until their brackets are closed.

use super::Scanner;
use crate::formats::statement::{Item, Likeness, Statement, likeness, words};
use crate::formats::text::split_name;
use crate::formats::{Field, OwnedField, prose};
use crate::puzzle::{is_keyword, open_brackets};
use crate::read::lines::MAX_LINE;
use crate::read::markup::Line;

/// So many lines may tell that a `let` above them is a statement.
const LOOK_AHEAD: usize = 32;

impl Scanner<'_> {
    /// Takes the statement that starts on this line, if one does.
    pub(super) fn program(&mut self, line: &Line<'_>) -> bool {
        let (whole, mut first) = (line.whole(), Statement::bare(line.whole()));
        // This quotation mark closes a text, and is no spreadsheet's.
        let range = whole.range_of(first.text);
        if first.text.matches('"').count() % 2 == 1 && whole.text[range.end..].starts_with('"') {
            first = whole.part(range.start, range.end + 1);
        }
        if !first.text.starts_with(|c: char| c.is_alphabetic() || c == '{')
            || !self.starts_statement(first)
        {
            return false;
        }
        let whole = match open_brackets(first.text) {
            ..=0 => first.into(),
            open => {
                self.up_to_end(line.whole().after(line.whole().range_of(first.text).start), open)
            }
        };
        let declares = |word: &&str| {
            is_keyword(word) && !["for", "if", "require", "either", "draw"].contains(word)
        };
        if words(&whole.text).next().as_ref().is_some_and(declares) {
            let head = whole.text.split(['=', ':', '(']).next().unwrap_or_default();
            self.declared.extend(
                words(head).skip(1).take_while(|&word| word != "in").map(str::to_lowercase),
            );
        }
        self.out.state([Statement::new(whole.field(), Item::Rule)]);
        true
    }

    fn starts_statement(&mut self, line: Field<'_>) -> bool {
        let is_declared = |word: &str| self.declared.contains(&word.to_lowercase());
        let is_right_below = self.out.pending.last().is_none_or(|last| !last.is_gap());
        match likeness(line.text) {
            Likeness::Sure => true,
            Likeness::Some if self.out.is_typed() => {
                is_right_below || !self.declared.is_empty() || is_sound(line)
            }
            Likeness::Some => {
                let is_sure = |next: &OwnedField| likeness(&next.text) == Likeness::Sure;
                is_sound(line)
                    && !line.text.starts_with(['f', 'i'])
                    && self.lines.look_ahead(LOOK_AHEAD).iter().any(is_sure)
            }
            Likeness::None if line.text == "{" => {
                let is_statement =
                    |next: &OwnedField| next.text.trim_start().starts_with(char::is_lowercase);
                self.out.is_typed() && self.lines.look_ahead(1).iter().any(is_statement)
            }
            Likeness::None if self.declared.is_empty() => false,
            Likeness::None => {
                let (mut all, has_cell) = (words(line.text), prose::names_cell(line.text));
                match split_name(line) {
                    Some(_) => has_cell && open_brackets(line.text) > 0 || all.any(is_declared),
                    // It may be a slip for the name of a rule of one's own.
                    None => all
                        .next()
                        .is_some_and(|first| is_declared(first) || has_cell && is_rule_name(first)),
                }
            }
        }
    }

    /// If the brackets are never closed, the first line is all that is taken.
    fn up_to_end(&mut self, first: Field<'_>, mut open: isize) -> OwnedField {
        let (mut whole, mut taken) = (OwnedField::from(first), Vec::new());
        let is_other_puzzle =
            |raw: &OwnedField| Statement::frame(raw.field()).is_some_and(|it| it.is_size());
        while open > 0 {
            let Some(raw) =
                self.lines.next_if(|raw| !is_other_puzzle(raw) && whole.text.len() < MAX_LINE)
            else {
                self.lines.give_back(taken);
                return first.into();
            };
            let line = Line::new(&raw);
            open += open_brackets(line.whole().text);
            whole.text.extend(["\n", line.whole().text]);
            taken.push(raw.clone());
        }
        whole
    }
}

fn is_sound(line: Field<'_>) -> bool {
    open_brackets(line.text) > 0 || line.text.parse::<crate::puzzle::Statement>().is_ok()
}

/// Whether a word could be one, and is not how a line such as `grids r1c1 r4c4` or `r1c1=5` starts.
fn is_rule_name(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_lowercase() || b"-_".contains(&byte)) && word != "grids"
}
