//! What a column or a JSON key says with its value.

use super::item::{Item, Statement};
use crate::formats::entry::Unread;
use crate::formats::error::quote;
use crate::formats::field::Field;
use crate::formats::prose::{lists_cells, names_cell};
use crate::formats::text::{self, Map};
use crate::formats::words::{self, RuleWords};
use crate::puzzle::{Form, RuleKind, Shape};

/// The name of a column or a key, and what that name leads one to expect.
pub(crate) struct Key {
    name: String,
    role: Role,
    names_rule: bool,
}

#[derive(Clone, Copy)]
enum Role {
    Rule(&'static RuleKind),
    /// Rules by name, in puzzle text or in prose.
    Rules,
    /// The kind of puzzle, which may be a rule's name.
    Kind,
    Drawings,
    Unread,
    /// Why a record of this program has no puzzle.
    Message,
    Other,
}

/// Whether a value says yes or no, if it is such a word.
pub(crate) fn truth(value: &str) -> Option<bool> {
    let is_among =
        |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(value.trim()));
    let is_yes = is_among(&["true", "yes", "on", "1", "y", "t", "x", "✓", "✔"]);
    let is_no =
        is_among(&["false", "no", "off", "0", "n", "f", "-", "null", "none", "", "[]", "{}"]);
    (is_yes || is_no).then_some(is_yes)
}

/// The rules in a list such as `anti-knight, diagonal`, if it has nothing else.
pub(super) fn switches(list: &str) -> Option<Vec<&'static RuleKind>> {
    let list = list.replace(" and ", ",").replace(" + ", ",");
    let kind = |name: &str| RuleKind::named(name.trim_matches([' ', '[', ']', '"', '\'']));
    list.split([',', ';', '&', '/'])
        .map(|name| kind(name).filter(|kind| kind.is_switch()))
        .collect()
}

impl Key {
    pub fn new(name: &str) -> Self {
        let words = words::split(name);
        let is_prefix = |word: &str| matches!(word, "is" | "has" | "puzzle" | "sudoku" | "game");
        let bare = match &words[..] {
            [prefix, rest @ ..] if is_prefix(prefix) && !rest.is_empty() => rest.concat(),
            _ => words.concat(),
        };
        // `diagonal+` is one diagonal, and `x1` no rule.
        let is_plain = name.ends_with(char::is_alphabetic);
        let role = match (&*bare, RuleKind::named(name).or(RuleKind::named(&bare))) {
            (_, Some(kind)) if is_plain => Role::Rule(kind),
            ("rule" | "rules" | "ruleset" | "constraint" | "constraints", _) => Role::Rules,
            ("variant" | "variants" | "type" | "kind" | "mode", _) => Role::Kind,
            ("visualelements", _) => Role::Drawings,
            ("unread" | "inferred", _) => Role::Unread,
            ("error", _) => Role::Message,
            _ => Role::Other,
        };
        Self { name: name.trim().to_owned(), role, names_rule: RuleWords::find(name).is_some() }
    }

    /// Whether the name alone shows that the value is about the rules.
    pub fn is_about_rules(&self) -> bool {
        self.names_rule || matches!(self.role, Role::Kind | Role::Drawings)
    }

    /// What it states with this value. A JSON list or object comes as its text.
    pub fn statements(&self, value: Field<'_>) -> Vec<Statement> {
        let text = value.text.trim();
        let is_number = text.len() < Shape::MIN_SIDE.pow(2) && text.parse::<f64>().is_ok();
        if is_number && !self.is_about_rules()
            || matches!(self.role, Role::Message)
            || truth(text) == Some(false)
        {
            return Vec::new();
        }
        let whole = format!("{}: {text}", self.name);
        let whole = Field { text: &whole, ..value };
        let at = |text: &str, item| Statement::new(Field { text, ..value }, item);
        let misfit = |expected: &str| {
            Statement::fault(value.place.error(format!(
                "{} states rules in a form that cannot be read: expected {expected}",
                quote(&self.name)
            )))
        };
        let strings = || serde_json::from_str(text).unwrap_or_else(|_| vec![text.to_owned()]);
        let is_list = text.starts_with(['[', '{']);
        if let Role::Rule(kind) = self.role
            && let Some(lines) = typed_rules(kind, value)
        {
            return lines.iter().map(|line| at(line, Item::Rule)).collect();
        } else if let Some(map) = Map::without_keyword(&[value]) {
            return vec![Statement::new(value, Item::Map(map.into()))];
        }
        let statement = match (self.role, switches(text)) {
            (Role::Rule(kind), _) if kind.is_switch() => match truth(text) {
                Some(_) => Statement::new(whole, Item::Switches(vec![kind])),
                None => misfit("true or false"),
            },
            (Role::Rules | Role::Kind, Some(kinds)) => Statement::new(whole, Item::Switches(kinds)),
            (Role::Kind, _) if text.eq_ignore_ascii_case("x") => {
                Statement::new(whole, Item::Switches(Vec::from_iter(RuleKind::named("sudoku-x"))))
            }
            (Role::Rules, _) if !is_list || serde_json::from_str::<Vec<String>>(text).is_ok() => {
                let in_rules = |text: &String| {
                    let lines = text.lines().map(|text| Statement::rule(Field { text, ..value }));
                    lines.collect::<Option<Vec<_>>>().unwrap_or_else(|| {
                        Vec::from_iter(Statement::in_comment(Field {
                            text: &format!("rules: {text}"),
                            ..value
                        }))
                    })
                };
                return strings().iter().flat_map(in_rules).collect();
            }
            (Role::Unread, _) => {
                return strings()
                    .iter()
                    .map(|text| at(text, Item::Unread(Unread::Words)))
                    .collect();
            }
            (Role::Drawings, _) => {
                at(&format!("the drawings in {}", quote(&self.name)), Item::Unread(Unread::Drawing))
            }
            _ if lists_cells(text) && (is_list || names_cell(text))
                || self.names_rule
                    && (is_list && text.contains(char::is_numeric) || names_cell(text)) =>
            {
                misfit("puzzle text such as `thermo r1c1 r1c2`, or f-puzzles JSON")
            }
            _ => return Vec::from_iter(Statement::in_free_text(whole)),
        };
        vec![statement]
    }
}

/// The puzzle text for `"zipper": ["r1c1", "r1c2", "r1c3"]`. Only lines may come as a list of lists.
fn typed_rules(kind: &'static RuleKind, value: Field<'_>) -> Option<Vec<String>> {
    let lists = value.text.split(']').map(|list| list.replace(['[', '"', '\'', ','], " "));
    let lists = lists.filter(|list| !list.trim().is_empty());
    let lines: Vec<String> = lists.map(|list| format!("{} {}", kind.name, list.trim())).collect();
    let largest = Shape::with_side(Shape::MAX_SIDE).ok()?;
    let reads = |text: &String| text::read(Field { text, ..value }, largest, 0).is_ok();
    let may_be_several = matches!(kind.form, Form::Line(_) | Form::Whisper);
    (truth(value.text).is_none() && lines.iter().all(reads) && (lines.len() == 1 || may_be_several))
        .then_some(lines)
}
