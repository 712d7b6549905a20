//! What a column or a JSON key says with its value. Its name decides; other text is not looked into.

use super::item::{Item, Statement};
use crate::formats::brackets::Node;
use crate::formats::field::Field;
use crate::formats::prose::{is_list_of_cells, names_cell};
use crate::formats::text::{self, Map};
use crate::formats::{GateField, Unread};
use crate::puzzle::{Form, RULE_KINDS, RuleKind, Shape, letters_of, quote};

/// The name of a column or a key, and what that name leads one to expect.
pub(crate) struct Key {
    name: String,
    role: Role,
}

#[derive(Clone, Copy)]
enum Role {
    Rule(&'static RuleKind),
    /// Rules by name, in puzzle text or in prose.
    Rules,
    /// The kind of puzzle, which may be a rule's name.
    Kind,
    /// A map of regions, or with `is_sure` false perhaps something else.
    Regions {
        is_sure: bool,
    },
    Drawings,
    Gate(GateField),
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
        let letters: String = letters_of(name.trim()).map(char::from).collect();
        let prefixes = ["is", "has", "puzzle", "sudoku", "game"];
        let bare = prefixes.iter().find_map(|it| letters.strip_prefix(it)).unwrap_or(&letters);
        let stems = ["", "s", "cells", "lines", "dots", "clues"].map(|it| bare.strip_suffix(it));
        let kind = || {
            let of_editor = RULE_KINDS.iter().find(|kind| kind.fpuzzles == Some(name));
            of_editor
                .or_else(|| stems.into_iter().flatten().chain([name]).find_map(RuleKind::named))
        };
        let role = match bare {
            "rule" | "rules" | "ruleset" | "constraint" | "constraints" | "instructions"
            | "variant" | "variants" => Role::Rules,
            "type" | "kind" | "mode" => Role::Kind,
            "regions" | "jigsaw" | "irregular" => Role::Regions { is_sure: true },
            "region" | "regionmap" | "areas" | "map" | "layout" | "shapes" | "groups" | "boxes"
            | "blocks" | "zones" => Role::Regions { is_sure: false },
            "visualelements" => Role::Drawings,
            _ => GateField::named(name)
                .map(Role::Gate)
                .or(kind().map(Role::Rule))
                .unwrap_or(Role::Other),
        };
        Self { name: name.trim().to_owned(), role }
    }

    /// Whether the name alone shows that the value is about the rules.
    pub fn is_about_rules(&self) -> bool {
        match self.role {
            Role::Rule(kind) => !kind.is_everyday,
            Role::Regions { is_sure } => is_sure,
            role => !matches!(role, Role::Other),
        }
    }

    /// Whether its value is where rules are written.
    pub fn holds_rules(&self) -> bool {
        matches!(self.role, Role::Rules)
    }

    /// What it states with this value. A list or an object comes as its text.
    pub fn statements(&self, value: Field<'_>) -> Vec<Statement> {
        /// How deep inside objects a key is still a key.
        const DEEPEST: usize = 8;
        self.statements_within(value, DEEPEST)
    }

    fn statements_within(&self, value: Field<'_>, depth: usize) -> Vec<Statement> {
        let (text, node) = (value.text.trim(), Node::new(value));
        let is_count = || text.len() < Shape::MIN_SIDE.pow(2) && text.parse::<f64>().is_ok();
        if matches!(self.role, Role::Other) && !text.starts_with(['[', '{', '(', 'r', 'R'])
            || truth(text).map_or_else(is_count, |is_on| !is_on)
        {
            return Vec::new();
        }
        let at = |text: &str, item| Statement::new(Field { text, ..value }, item);
        let named = |item| vec![at(&format!("{}: {text}", self.name), item)];
        let strings = || match text.starts_with(['[', '{']) {
            true => serde_json::from_str::<Vec<String>>(&node.to_json()).ok(),
            false => Some(vec![text.to_owned()]),
        };
        let by_name = || switches(if text.eq_ignore_ascii_case("x") { "sudoku-x" } else { text });
        let understood = match self.role {
            Role::Rule(kind) if kind.is_switch() => {
                truth(text).map(|_| named(Item::Switches(vec![kind])))
            }
            Role::Rule(kind) => typed_rules(kind, value)
                .map(|lines| lines.iter().map(|line| at(line, Item::Rule)).collect()),
            Role::Rules | Role::Kind if by_name().is_some() => {
                by_name().map(Item::Switches).map(named)
            }
            Role::Kind => Some(vec![at(text, Item::Prose)]),
            Role::Rules => strings().map(|texts| {
                let lines = texts.iter().flat_map(|text| text.lines());
                let typed = |text| Statement::rule(Field { text, ..value });
                lines.map(|line| typed(line).unwrap_or_else(|| at(line, Item::Rules))).collect()
            }),
            Role::Gate(field) => {
                strings().map(|texts| texts.iter().map(|it| at(it, Item::Gate(field))).collect())
            }
            Role::Regions { .. } => {
                Map::without_keyword(&[Field { text: &text.replace('\n', " "), ..value }])
                    .map(|map| vec![Statement::map(value, map)])
            }
            Role::Drawings => Some(vec![at(
                &format!("the drawings in {}", quote(&self.name)),
                Item::Unread(Unread::Drawing),
            )]),
            Role::Other => None,
        };
        let inner = |member: &Node<'_>| {
            let (key, text) = (Self::new(member.name()), member.text());
            // Among rules, a key that is not known is one too.
            match self.holds_rules() && !key.is_about_rules() && truth(&text) != Some(false) {
                true => vec![at(&format!("{}: {text}", key.name), Item::Unread(Unread::Words))],
                false => key.statements_within(Field { text: &text, ..member.source }, depth - 1),
            }
        };
        let may_have_keys = depth > 0 && (self.holds_rules() || !self.is_about_rules());
        let members = || may_have_keys.then(|| node.members().ok()).flatten();
        let expected = match self.role {
            Role::Rule(kind) if kind.is_switch() => Some("true or false"),
            _ => (is_list_of_cells(text)
                || self.is_about_rules() && (node.is_list() || names_cell(text)))
            .then_some("puzzle text such as `thermo r1c1 r1c2`, or f-puzzles JSON"),
        };
        let understood = understood.or_else(|| Some(members()?.iter().flat_map(inner).collect()));
        understood.unwrap_or_else(|| match expected {
            Some(expected) => vec![Statement::fault(value.place.error(format!(
                "{} states rules in a form that cannot be read: expected {expected}",
                quote(&self.name)
            )))],
            None if self.is_about_rules() => named(Item::Unread(Unread::Words)),
            None => Vec::new(),
        })
    }
}

/// The puzzle text for `"zipper": ["r1c1", "r1c2", "r1c3"]`. Only lines may come as a list of lists.
fn typed_rules(kind: &'static RuleKind, value: Field<'_>) -> Option<Vec<String>> {
    let lists = value.text.split(']').map(|list| list.replace(['[', '"', '\'', ',', '\n'], " "));
    let lists = lists.filter(|list| !list.trim().is_empty());
    let lines: Vec<String> = lists.map(|list| format!("{} {}", kind.name, list.trim())).collect();
    let largest = Shape::with_side(Shape::MAX_SIDE).ok()?;
    let reads = |text: &String| text::read(Field { text, ..value }, largest, 0).is_ok();
    let may_be_several = matches!(kind.form, Form::Line(_) | Form::Whisper);
    (truth(value.text).is_none() && lines.iter().all(reads) && (lines.len() == 1 || may_be_several))
        .then_some(lines)
}
