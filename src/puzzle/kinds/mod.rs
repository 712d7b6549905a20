//! What is known of each kind of rule, apart from its meaning. Puzzle text, options, switches,
//! columns, JSON keys, messages and the names in titles all take it from one table.

mod operands;
mod read;
mod table;

use std::collections::HashMap;
use std::sync::LazyLock;

pub(crate) use operands::Word;
pub(crate) use table::RULE_KINDS;

use super::cell::Cell;
use super::digit::Digit;
use super::named_rule::NamedRule;
use super::rule::{Line, Outside, Relation, Rule, Unless};

const LONGEST_NAME: usize = 40;

/// A row of the table.
#[derive(Debug)]
pub(crate) struct RuleKind {
    pub name: &'static str,
    /// Other exact names, which read as this one.
    pub aliases: &'static [&'static str],
    /// Its name is an everyday word, which means nothing in a title.
    pub is_everyday: bool,
    pub form: Form,
    /// What messages call it.
    pub noun: &'static str,
    /// What it asks, for a player, with `{}` for its number. If that takes more than a number, this
    /// is empty and `wording.rs` builds it.
    pub sentence: &'static str,
    /// Its key in f-puzzles, if that needs no code of its own.
    pub fpuzzles: Option<&'static str>,
    /// Digits may not repeat on the line, so neither may its cells.
    pub has_no_repeats: bool,
}

/// What follows a rule's name, and what is made of it.
#[derive(Debug)]
pub(crate) enum Form {
    /// Nothing. It stands for several rules.
    Named(NamedRule),
    /// Nothing.
    Alone(Rule),
    /// A number.
    Ban(fn(u32) -> Relation, Unless),
    /// A rule for each cell.
    EachCell(fn(Cell) -> Rule),
    Cells(fn(Vec<Cell>) -> Rule),
    /// Cells in order.
    Line(Line),
    NumberAndLine(fn(u32) -> Line),
    NumberAndCells(fn(u32, Vec<Cell>) -> Rule),
    /// Perhaps a number, and two cells.
    Dot(fn(u32) -> Relation, Option<u32>),
    Mark(Relation),
    Outside(Outside),
    Parts(fn(Vec<Vec<Cell>>) -> Rule),
    Table(fn(Vec<[Digit; 2]>, Vec<Cell>) -> Rule),
    Cage,
    Whisper,
    Lockout,
    Arrow,
    Pill,
    Clone,
    Quadruple,
    Contains,
    LookAndSay,
    Among,
    Candidates,
    Sum,
    Squares,
    Cycle,
    Regex,
    Automaton,
    Require,
    Either,
}

const fn kind(name: &'static str, form: Form) -> RuleKind {
    RuleKind {
        name,
        aliases: &[],
        is_everyday: false,
        form,
        noun: "",
        sentence: "",
        fpuzzles: None,
        has_no_repeats: false,
    }
}

/// Names are alike whatever their case and however their words are joined.
pub(crate) fn letters_of(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| !b"-_ ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
}

impl RuleKind {
    const fn aliases(mut self, aliases: &'static [&'static str]) -> Self {
        self.aliases = aliases;
        self
    }

    const fn everyday(mut self) -> Self {
        self.is_everyday = true;
        self
    }

    const fn is(mut self, noun: &'static str, sentence: &'static str) -> Self {
        (self.noun, self.sentence) = (noun, sentence);
        self
    }

    const fn fpuzzles(mut self, key: &'static str) -> Self {
        self.fpuzzles = Some(key);
        self
    }

    const fn no_repeats(mut self) -> Self {
        self.has_no_repeats = true;
        self
    }

    /// Its name, then its aliases.
    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    /// The kind with exactly this name or alias.
    pub fn named(name: &str) -> Option<&'static Self> {
        static BY_NAME: LazyLock<HashMap<Vec<u8>, &RuleKind>> = LazyLock::new(|| {
            let names = |kind: &'static RuleKind| kind.names().map(move |name| (name, kind));
            let all = RULE_KINDS.iter().flat_map(names);
            all.map(|(name, kind)| (letters_of(name).collect(), kind)).collect()
        });
        let is_name = name.len() <= LONGEST_NAME && !name.ends_with('-');
        BY_NAME.get(&is_name.then(|| letters_of(name).collect::<Vec<u8>>())?).copied()
    }

    /// The kind whose name takes the fewest edits to reach, and how many.
    pub fn nearest(typed: &str) -> (usize, &'static Self) {
        let typed: Vec<u8> = letters_of(typed).take(LONGEST_NAME).collect();
        let edits =
            |name| strsim::generic_damerau_levenshtein(&Vec::from_iter(letters_of(name)), &typed);
        let ranked = RULE_KINDS.iter().flat_map(|kind| kind.names().map(move |name| (name, kind)));
        let ranked = ranked.map(|(name, kind)| (edits(name), kind));
        ranked.min_by_key(|&(edits, _)| edits).expect("the table has rows")
    }

    pub fn of(rule: &Rule) -> &'static Self {
        RULE_KINDS.iter().find(|kind| kind.form.makes(rule)).expect("every rule has a row")
    }

    /// Whether the name is all there is to say, so that it can be switched on.
    pub fn is_switch(&self) -> bool {
        matches!(self.form, Form::Named(_) | Form::Alone(_))
    }

    pub fn has_cells(&self) -> bool {
        !self.is_switch() && !matches!(self.form, Form::Ban(..) | Form::Squares)
    }

    /// A sound rule of this kind, in puzzle text.
    pub fn example(&self) -> String {
        format!("{}{}", self.name, self.form.example())
    }
}

impl Form {
    fn example(&self) -> &'static str {
        match self {
            Self::Named(_) | Self::Alone(_) => "",
            Self::Ban(..) => " 2",
            Self::EachCell(_) => " r1c1",
            Self::Cells(_) | Self::Line(_) | Self::Arrow => " r1c1 r1c2 r1c3",
            Self::NumberAndCells(_) | Self::NumberAndLine(_) | Self::Whisper | Self::Lockout => {
                " 4 r1c1 r1c2 r1c3"
            }
            Self::Cage | Self::Dot(_, None) => " 7 r1c1 r1c2",
            Self::Dot(..) | Self::Mark(_) => " r1c1 r1c2",
            Self::Outside(Outside::LittleKiller) => " 7 r1c3 r3c1",
            Self::Outside(_) => " 3 r1c0",
            Self::Parts(_) | Self::Clone => " r1c1 r1c2 / r3c3 r3c4",
            Self::Table(_) => " 1,3 2,4 r1c1 r1c2",
            Self::Pill => " r1c1 r1c2 / r2c2 r2c3 r3c3 r3c4",
            Self::Quadruple => " 1 2 r1c1 r1c2 r2c1 r2c2",
            Self::Contains => " 1 2 r1c1 r1c2 r1c3",
            Self::LookAndSay => " 1,3 0,4 r1c1 r1c2",
            Self::Among | Self::Candidates => " 1 2 r1c1",
            Self::Sum => " 7 r1c1 2*r1c2",
            Self::Squares => " 1 2 / 3 4",
            Self::Cycle => " 1 3 / 2 4 r1c1 r1c2 r1c3",
            Self::Regex => " 1[23]* r1c1 r1c2",
            Self::Automaton => " start=0 accept=1 0:1-2>0 0:3>1 r1c1 r1c2",
            Self::Require => " r1c1 + r1c2 < 5",
            Self::Either => " { odd r1c1; odd r1c2 } or { cage 3 r1c1 r1c2 }",
        }
    }

    /// Whether a number may stand before its cells.
    pub fn takes_number(&self) -> bool {
        use Form::*;
        matches!(self, Ban(..) | NumberAndLine(_) | NumberAndCells(_) | Dot(..) | Outside(_))
            || matches!(self, Cage | Whisper | Lockout | Sum)
    }

    /// Whether any number of digits may.
    pub fn takes_digits(&self) -> bool {
        use Form::*;
        matches!(
            self,
            Table(_) | Quadruple | Contains | LookAndSay | Among | Candidates | Squares | Cycle
        )
    }

    /// Whether the rule is one that this form makes.
    pub fn makes(&self, rule: &Rule) -> bool {
        let number = rule.number().unwrap_or(0);
        match (self, rule) {
            (Self::Alone(own), _) => own == rule,
            (Self::Ban(relation, unless), _) => Rule::Ban(relation(number), *unless) == *rule,
            (Self::EachCell(make), _) => matches!(rule.cells()[..], [cell] if make(cell) == *rule),
            (Self::Cells(make), _) => make(rule.cells()) == *rule,
            (Self::Line(own), Rule::Line(line, _)) => own == line,
            (Self::NumberAndLine(make), Rule::Line(line, _)) => make(number) == *line,
            (Self::NumberAndCells(make), _) => make(number, rule.cells()) == *rule,
            (Self::Dot(make, _), Rule::Dot(_, relation)) => make(number) == *relation,
            (Self::Mark(own), Rule::Dot(_, relation)) => own == relation,
            (Self::Outside(own), Rule::Outside { clue, .. }) => own == clue,
            (Self::Parts(make), Rule::SameValues(parts) | Rule::EqualSums(parts)) => {
                make(parts.clone()) == *rule
            }
            (Self::Table(make), Rule::Steps(allowed, cells) | Rule::Pairs(allowed, cells)) => {
                make(allowed.clone(), cells.clone()) == *rule
            }
            (Self::Arrow, Rule::Arrow { bulb, .. }) => bulb.len() == 1,
            (Self::Regex, Rule::Match(pattern, _)) => pattern.is_regex(),
            (Self::Cage, Rule::Cage { .. })
            | (Self::Whisper, Rule::Line(Line::Whisper(_), _))
            | (Self::Lockout, Rule::Line(Line::Lockout(_), _))
            | (Self::Pill, Rule::Arrow { .. })
            | (Self::Clone, Rule::Clone(_))
            | (Self::Quadruple, Rule::Quadruple { .. })
            | (Self::Contains, Rule::Contains(..))
            | (Self::LookAndSay, Rule::LookAndSay(..))
            | (Self::Among, Rule::Among(..))
            | (Self::Sum, Rule::Sum { .. })
            | (Self::Squares, Rule::Squares(_))
            | (Self::Cycle, Rule::Cycle(..))
            | (Self::Automaton, Rule::Match(..))
            | (Self::Require, Rule::Require(_) | Rule::Statement(_))
            | (Self::Either, Rule::Either(_)) => true,
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_shows_every_name() {
        let manual = include_str!("../../../docs/variants.md");
        for RuleKind { name, .. } in RULE_KINDS {
            let is_shown = |end| manual.contains(&format!("`{name}{end}"));
            assert!([' ', '`'].into_iter().any(is_shown), "{name}");
        }
    }

    #[test]
    fn no_name_is_in_two_rows() {
        for kind in RULE_KINDS {
            for name in kind.names() {
                assert_eq!(RuleKind::named(name).map(|found| found.name), Some(kind.name));
            }
        }
    }
}
