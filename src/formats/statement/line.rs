//! The statement on a line or in a label.

use super::item::{Item, Statement};
use super::key::{Key, switches, truth};
use crate::formats::field::Field;
use crate::formats::prose::{self, lists_cells, names_cell};
use crate::formats::text::{self, Frame};
use crate::formats::{GateField, settings};
use crate::puzzle::{Form, RuleKind, Shape, letters_of, quote};

impl Statement {
    /// Without the quotes and commas that a spreadsheet adds, and without a list's `1.`, `2)` or `-`.
    pub fn bare(line: Field<'_>) -> Field<'_> {
        let line = line.trim_by(|c| c.is_whitespace() || matches!(c, ',' | ';' | '"' | '`'));
        let is_marker = |word: &str| {
            matches!(word, "-" | "*" | "+" | "•")
                || word.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u16>().is_ok())
        };
        match line.text.split_once([' ', '\t']) {
            Some((marker, _)) if is_marker(marker) => line.after(marker.len()).trim(),
            _ => line,
        }
    }

    /// `title "…"`, `author "…"`, `description "…"` or `unread "…"`, in which any sign is just text.
    pub fn quoted(line: Field<'_>) -> Option<Self> {
        let (name, value) = line.text.trim().split_once(' ')?;
        let item = match name {
            "title" => Item::Title,
            "author" => Item::Author,
            "description" => Item::Description,
            _ => Item::Gate(GateField::named(name)?),
        };
        Some(Self { place: line.place, text: serde_json::from_str(value).ok()?, item })
    }

    /// The `# sudoku-sat:` comment.
    pub fn settings(comment: Field<'_>) -> Self {
        let item = Item::Settings(Box::new(
            settings::read(comment.text).map_err(|cause| comment.place.error(cause)),
        ));
        Self { place: comment.place, text: "# sudoku-sat:".to_owned(), item }
    }

    /// A line such as `size 9` or `box 2x3`.
    pub fn frame(line: Field<'_>) -> Option<Self> {
        let line = Self::bare(line);
        Some(match Frame::on_line(line)? {
            Ok(frame) => Self::new(line, Item::Frame(frame.into())),
            Err(cause) => Self::fault(line.place.error(cause)),
        })
    }

    /// A rule's name with its cells or numbers, or the names of rules for the whole grid.
    pub fn rule(line: Field<'_>) -> Option<Self> {
        let line = Self::bare(line);
        if let Some(kinds) = switches(line.text) {
            // Alone, an alias such as `diagonal` is more often a kind of symmetry.
            let is_name = letters_of(kinds[0].name).eq(letters_of(line.text));
            let item =
                if line.text == kinds[0].name { Item::Rule } else { Item::Switches(kinds.clone()) };
            return (is_name || kinds.len() > 1).then(|| Self::new(line, item));
        }
        let (kind, rest) = text::split_name(line).filter(|(kind, _)| !kind.is_switch())?;
        let is_rule = match kind.form {
            Form::Either | Form::Clone if rest.is_empty() => line.text == kind.name,
            Form::Require | Form::Either if text::read(line, Shape::CLASSIC, 0).is_ok() => true,
            _ if kind.has_cells() => names_cell(rest.text),
            _ => {
                line.text.starts_with(kind.name)
                    || !rest.is_empty() && !rest.text.contains(char::is_alphabetic)
            }
        };
        is_rule.then(|| Self::new(line, Item::Rule))
    }

    /// `antiknight: true`, `Rules: anti-king, diagonal` or `cages = […]`.
    pub fn keyed(line: Field<'_>) -> Option<Vec<Self>> {
        let line = Self::bare(line);
        let (name, value) = line.text.split_once([':', '='])?;
        let key = Key::new(name.trim_matches(['*', ' ']));
        let is_data = truth(value).is_some() && !value.trim().is_empty()
            || switches(value).is_some()
            || value.trim().starts_with(['[', '{']);
        let value = line.after(name.len() + 1).trim_by(|c| " *".contains(c));
        match key.holds_rules() && value.is_empty() {
            true => Some(vec![Self::new(value, Item::Rules)]),
            false => (key.holds_rules() || is_data && key.is_about_rules())
                .then(|| key.statements(value)),
        }
    }

    /// What a line of prose says. It is an error if it names cells, or starts as a rule does.
    pub fn in_prose(line: Field<'_>) -> Self {
        let line = Self::bare(line);
        let refuse = |cause: String| Self::fault(line.place.error(cause));
        let typed = text::split_name(line).filter(|(kind, rest)| {
            kind.names().any(|name| line.text.starts_with(name))
                && rest.text.contains(char::is_numeric)
                && !rest.text.trim().starts_with(['=', '[', '.'])
        });
        let is_operand =
            |word: &str| word.len() < 4 || word == "column" || word.starts_with(char::is_numeric);
        let numbers =
            line.text.split(|c: char| !c.is_numeric()).filter(|run| !run.is_empty()).count();
        match typed {
            Some((kind, rest))
                if kind.has_cells()
                    && (lists_cells(rest.text)
                        || !kind.is_everyday
                            && numbers > 1
                            && !rest.text.split(' ').any(prose::is_date)
                            && rest.text.split(|c: char| !c.is_alphanumeric()).all(is_operand)) =>
            {
                Self::new(line, Item::Rule)
            }
            _ if text::givens::on_line(line.text).is_some() => Self::new(line, Item::Rule),
            _ if names_cell(line.text) => refuse(text::unknown(line.text)),
            _ if lists_cells(line.text) || prose::compares_cells(line.text) => refuse(format!(
                "{} ties cells together, but is no rule that can be read: expected puzzle text such as `greater r1c1 r1c2`",
                quote(line.text)
            )),
            _ if is_misspelt_switch(line.text) => refuse(text::unknown(line.text)),
            _ => Self::new(line, Item::Prose),
        }
    }

    /// What the text that shares a line with a puzzle says, up to any comment.
    pub fn in_label(label: Field<'_>) -> Vec<Self> {
        let is_comment =
            |&(at, _): &(usize, _)| !label.text[at + 1..].starts_with(char::is_numeric);
        let comment = label.text.match_indices('#').find(is_comment).map(|(at, _)| at);
        let label = label.part(0, comment.unwrap_or(label.text.len())).trim();
        if !label.text.contains(|c: char| c.is_alphabetic() || c == '(' || c == '[') {
            return Vec::new();
        }
        // A command may state a rule as an option.
        let option = || {
            let names = label
                .text
                .split_once("-rule")?
                .1
                .trim_start_matches([' ', '='])
                .split(' ')
                .next()?;
            Some(Self::new(Field { text: names, ..label }, Item::Switches(switches(names)?)))
        };
        let is_list = names_cell(label.text) && lists_cells(label.text);
        let other = || if is_list { Self::in_prose(label) } else { Self::new(label, Item::Prose) };
        Self::keyed(label)
            .unwrap_or_else(|| vec![Self::rule(label).or_else(option).unwrap_or_else(other)])
    }

    /// Text beside one row of a grid may name rules for the whole grid, but is no puzzle text.
    pub fn beside_row(text: Field<'_>) -> Vec<Self> {
        let stated = Self::in_label(text);
        let is_name = |it: &Self| !matches!(it.item, Item::Fault(_)) && !names_cell(&it.text);
        if stated.iter().all(is_name) { stated } else { vec![Self::new(text, Item::Prose)] }
    }
}

/// Whether a line in lower case is one slip away from a rule that has no cells.
fn is_misspelt_switch(line: &str) -> bool {
    /// Shorter words are a slip away from too many others.
    const SHORTEST: usize = 7;
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    word.len() >= SHORTEST
        && word.bytes().all(|byte| byte.is_ascii_lowercase() || byte == b'-')
        && !rest.contains(char::is_alphabetic)
        && matches!(RuleKind::nearest(word), (1, kind) if !kind.has_cells() && kind.is_switch() == rest.is_empty())
}
