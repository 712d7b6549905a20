//! Rules that stand beside a puzzle: on a line of their own, under a JSON key or in a column.
//! Puzzle text is applied, and so are a rule's other names and a map of regions. Any other form is
//! refused, since to pass over it would answer a different puzzle.

mod names;

use std::ops::RangeInclusive;

use names::{all_named, exactly_named, named, places_rule, words};
pub(crate) use names::{mentions_rule, names_cells_of_rule, truth};

use super::error::{Place, quote};
use super::field::Field;
use super::text::{self, Frame, Item};
use super::{Entry, ReadError};
use crate::puzzle::{Cell, NamedRule, Puzzle, Rule, has_cell_name, parse_cell_name};

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    place: Place,
    last_line: u64,
    text: String,
    meaning: Meaning,
}

#[derive(Clone, Debug)]
enum Meaning {
    Typed(Box<Item>),
    /// Another program's text with a shape and rules, but no givens.
    Variant(Box<Entry>),
    Switches(Vec<NamedRule>),
    Regions(Vec<Vec<Cell>>),
    /// Sentences, which may or may not state more than the ordinary rules.
    Prose,
    /// Marks between the rows, which may point at cells or compare them.
    Marks,
    /// Numbers in a drawn border.
    Totals,
    Unread,
    /// A rule that could be for either of two puzzles.
    Ownerless,
}

/// When a statement is applied: a rule may need the regions, and a drawing's totals the cages.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Turn {
    Title,
    Regions,
    Rules,
    Totals,
}

fn switches(list: &str) -> Option<Meaning> {
    all_named(list).map(Meaning::Switches)
}

impl Statement {
    fn new(place: Place, text: &str, meaning: Meaning) -> Self {
        Self { place, last_line: place.line, text: text.to_owned(), meaning }
    }

    /// For a rule that takes up several lines.
    pub fn on_lines(self, lines: &RangeInclusive<u64>) -> Self {
        let place = if self.place.line == *lines.start() {
            self.place
        } else {
            Place::start_of(*lines.start())
        };
        Self { place, last_line: *lines.end(), ..self }
    }

    /// A rule that cannot be read, such as a list under the key `cages`.
    pub fn unread(name: &str, place: Place) -> Self {
        Self::new(place, name, Meaning::Unread)
    }

    /// Puzzle text, which starts with this line.
    pub fn typed(item: Item, line: Field<'_>) -> Self {
        let line = line.trim();
        Self::new(line.place, line.text, Meaning::Typed(item.into()))
    }

    pub fn variant(entry: Entry, line: Field<'_>) -> Self {
        Self::new(line.place, line.text, Meaning::Variant(entry.into()))
    }

    pub fn totals(place: Place) -> Self {
        Self::new(place, "", Meaning::Totals)
    }

    fn item(&self) -> Option<&Item> {
        if let Meaning::Typed(item) = &self.meaning { Some(item) } else { None }
    }

    /// What it says of the grid's shape, which must be known before the grid is read.
    pub fn frame(&self) -> Option<&Frame> {
        if let Some(Item::Frame(frame)) = self.item() { Some(frame) } else { None }
    }

    /// The empty puzzle whose shape and rules the grid takes.
    pub fn blank(&self) -> Option<&Puzzle> {
        if let Meaning::Variant(entry) = &self.meaning { Some(&entry.puzzle) } else { None }
    }

    /// Whether it is a rule or a map in puzzle text.
    pub fn is_typed_rule(&self) -> bool {
        matches!(self.item(), Some(Item::Rule(_) | Item::Map(_) | Item::Fault(_)))
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> ReadError {
        self.place.error(format!("{} does not fit: {cause}", self.name()))
    }

    /// A map of regions, which starts with this line.
    pub fn regions(regions: Vec<Vec<Cell>>, line: Field<'_>) -> Self {
        Self::new(line.place, line.text, Meaning::Regions(regions))
    }

    pub fn marks(place: Place) -> Self {
        Self::new(place, "", Meaning::Marks)
    }

    /// The side of the grid, if the rule tells it.
    pub fn side(&self) -> Option<usize> {
        match (&self.meaning, self.item()) {
            (Meaning::Regions(regions), _) => {
                Some(regions.iter().map(Vec::len).sum::<usize>().isqrt())
            }
            (_, Some(Item::Map(map))) => map.side(),
            _ => None,
        }
    }

    pub fn lines(&self) -> RangeInclusive<u64> {
        self.place.line..=self.last_line
    }

    /// Whether only a person can tell if it states a rule.
    pub fn is_prose(&self) -> bool {
        matches!(self.meaning, Meaning::Prose | Meaning::Marks | Meaning::Totals)
    }

    /// The rule where it could be for several puzzles, each of which it then refuses.
    pub fn ownerless(&self) -> Self {
        match self.meaning {
            // A size is only checked.
            _ if self.frame().is_some_and(Frame::is_only_size)
                || matches!(self.item(), Some(Item::Fault(_))) =>
            {
                self.clone()
            }
            Meaning::Switches(_)
            | Meaning::Regions(_)
            | Meaning::Typed(_)
            | Meaning::Variant(_) => {
                Self { text: self.name(), meaning: Meaning::Ownerless, ..*self }
            }
            _ => self.clone(),
        }
    }

    /// Whether a key or a column of this name could state a rule.
    pub fn may_be_under(key: &str) -> bool {
        key == "fpuzzles" || mentions_rule(key) || named(key).is_some() || Self::names_the_kind(key)
    }

    fn names_the_kind(key: &str) -> bool {
        words(key).last().is_some_and(|word| {
            matches!(word.as_str(), "variant" | "variants" | "type" | "kind" | "mode")
        })
    }

    /// What a key or a column says with this value, if it is about the rules.
    pub fn under(key: &str, value: Field<'_>) -> Option<Self> {
        let text = value.text.trim();
        let meaning = match truth(text) {
            Some(false) => None,
            Some(true) if Self::names_the_kind(key) && text.eq_ignore_ascii_case("x") => {
                Some(Meaning::Switches(vec![NamedRule::Diagonals]))
            }
            Some(true) => {
                switches(key).or((mentions_rule(key) && text != "1").then_some(Meaning::Unread))
            }
            None if key == "fpuzzles" => Some(Meaning::Unread),
            None if Self::names_the_kind(key) => {
                switches(text).or(mentions_rule(text).then_some(Meaning::Unread))
            }
            // A lone number counts something, as under `num_cages`.
            None if !mentions_rule(key) || text.len() < 8 && text.parse::<f64>().is_ok() => None,
            None if matches!(&*key.to_ascii_lowercase(), "rules" | "rule" | "ruleset")
                && !has_cell_name(text) =>
            {
                Some(switches(text).unwrap_or(Meaning::Prose))
            }
            None => switches(text).or_else(|| {
                let count = |kind: fn(char) -> bool| text.matches(kind).count();
                let is_data = has_cell_name(text)
                    || count(char::is_numeric) > count(char::is_alphabetic)
                    || text.starts_with(['[', '{']);
                (count(char::is_numeric) > 1).then_some(if is_data {
                    Meaning::Unread
                } else {
                    Meaning::Prose
                })
            }),
        };
        Some(Self::new(value.place, &format!("{key}: {text}"), meaning?))
    }

    /// The rule on a line: `anti-knight`, `antiknight: true`, or a word with cells and numbers.
    pub fn on_line(line: Field<'_>) -> Option<Self> {
        if let Some(item) = Item::on_line(line) {
            return Some(Self::typed(item, line));
        }
        let line = line.trim();
        let statement = |meaning| Some(Self::new(line.place, line.text, meaning));
        let is_list = line.text.contains([',', '+']);
        if (is_list || exactly_named(line.text).is_some())
            && let Some(meaning) = switches(line.text)
        {
            return statement(meaning);
        }
        if let Some((key, value)) = line.text.split_once([':', '=']) {
            let (key, bare) = (key.trim(), value.trim_matches([' ', '[', ']']));
            let is_about_rules = Self::names_the_kind(key)
                || ["rule", "constraint"]
                    .iter()
                    .any(|word| key.to_ascii_lowercase().starts_with(word));
            if truth(value).is_some() {
                return Self::under(key, Field { text: value, ..line });
            } else if is_about_rules && let Some(meaning) = switches(bare) {
                return statement(meaning);
            }
        }
        let mut words =
            line.text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let first = words.next()?;
        let is_operand =
            |word: &str| parse_cell_name(word).is_some() || word.parse::<u64>().is_ok();
        let is_rule = if has_cell_name(line.text) {
            let says_something =
                !is_operand(first) || line.text.contains(['<', '>', '!', '+', ':']);
            says_something && words.all(is_operand) || mentions_rule(first) || first == "require"
        } else {
            places_rule(line.text)
        };
        is_rule.then(|| Self::typed(Item::Fault(text::suggestion(line)), line))
    }

    /// Sentences or a title that speak of a rule.
    pub fn in_prose(text: Field<'_>) -> Option<Self> {
        let speaks_of_cells = || {
            has_cell_name(text.text)
                && words(text.text)
                    .any(|word| matches!(word.as_str(), "even" | "odd" | "dot" | "sum"))
        };
        (mentions_rule(text.text) || speaks_of_cells())
            .then(|| Self::new(text.place, "", Meaning::Prose))
    }

    /// The rule in the text that shares a line with a puzzle. There, a word and a cell are more
    /// often a hint, such as `single r4c5`.
    pub fn in_label(text: Field<'_>) -> Option<Self> {
        // A name of several words, and nothing else, is no mere label.
        if text.text.contains('-') && text::is_rule_name(text.text) {
            return Self::on_line(text);
        }
        let prose = Self::in_prose(text).filter(|_| text.text.contains(char::is_alphabetic))?;
        // A command may state it as an option.
        let option = || {
            let name = text
                .text
                .split_once("-rule")?
                .1
                .trim_start_matches([' ', '='])
                .split(' ')
                .next()?;
            Some(Self::new(text.place, name, switches(name)?))
        };
        Some(Self::on_line(text).or_else(option).unwrap_or(prose))
    }

    pub fn turn(&self) -> Turn {
        match (&self.meaning, self.item()) {
            (_, Some(Item::Title(_))) => Turn::Title,
            (Meaning::Regions(_), _) => Turn::Regions,
            (_, Some(Item::Map(map))) if !map.is_of_cages() => Turn::Regions,
            (Meaning::Totals, _) => Turn::Totals,
            _ => Turn::Rules,
        }
    }

    /// Applies the rule to a puzzle, or refuses the puzzle for it.
    pub fn apply(&self, mut entry: Entry) -> Result<Entry, ReadError> {
        let applied = match &self.meaning {
            Meaning::Typed(item) => {
                return match item.apply(&mut entry) {
                    Ok(()) => Ok(entry),
                    Err(error) => Err(error.labelled(entry.label)),
                };
            }
            Meaning::Variant(variant) => {
                entry.notes.extend_from_slice(&variant.notes);
                entry.overrules.extend_from_slice(&variant.overrules);
                return Ok(entry);
            }
            Meaning::Totals
                if entry.puzzle.rules().iter().any(|rule| matches!(rule, Rule::Cage { .. })) =>
            {
                return Ok(entry);
            }
            Meaning::Totals => {
                entry.ignored.drawings = true;
                Ok("ignored the numbers in its borders; a cage needs a `cage` line".to_owned())
            }
            Meaning::Prose => {
                entry.ignored.prose = true;
                return Ok(entry);
            }
            Meaning::Marks => {
                entry.ignored.drawings = true;
                Ok("ignored a line of `^` marks".to_owned())
            }
            Meaning::Unread | Meaning::Ownerless => Err(self.cause()),
            Meaning::Switches(rules) => {
                let names: Vec<_> = rules.iter().map(|rule| rule.name()).collect();
                let added = rules.iter().try_for_each(|&rule| entry.puzzle.add_named_rule(rule));
                added
                    .map(|()| format!("took {} for the rule {}", self.name(), names.join(" and ")))
                    .map_err(|error| error.to_string())
            }
            Meaning::Regions(_) if entry.puzzle.has_irregular_regions() => {
                Err(format!("{} is the second for its puzzle", self.name()))
            }
            Meaning::Regions(regions) => match entry.puzzle.set_regions(regions.clone()) {
                Ok(()) => {
                    Ok("took the square of labels beside the grid for its regions".to_owned())
                }
                Err(error) => Err(format!("{} does not fit: {error}", self.name())),
            },
        };
        match applied {
            Ok(note) => entry.notes.push(note),
            Err(cause) => return Err(self.place.error(cause).labelled(entry.label)),
        }
        Ok(entry)
    }

    /// The error for a rule that has no puzzle to go to; none for mere sentences.
    pub fn orphaned(&self) -> Option<ReadError> {
        match self.item() {
            Some(Item::Fault(error)) => Some(error.clone()),
            _ => (!self.is_prose()).then(|| self.place.error(self.cause())),
        }
    }

    fn name(&self) -> String {
        match self.meaning {
            Meaning::Regions(_) => "this map of regions".to_owned(),
            Meaning::Ownerless => self.text.clone(),
            _ => quote(&self.text),
        }
    }

    fn cause(&self) -> String {
        let what = match self.meaning {
            Meaning::Unread => {
                "states rules in a form that cannot be read: expected puzzle text or f-puzzles JSON"
            }
            Meaning::Ownerless => "could be for more than one puzzle; let it touch only its own",
            _ => {
                "has no puzzle to go to; put it right above the givens, or write `size 9` for an empty grid"
            }
        };
        format!("{} {what}", self.name())
    }
}
