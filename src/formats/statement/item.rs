//! The kinds of statement, and what each does to its puzzle.

use std::fmt::Display;

use itertools::Itertools;

use crate::formats::settings::Settings;
use crate::formats::text::{self, Frame, Map};
use crate::formats::title::may_state_rule;
use crate::formats::{Entry, Field, GateField, Place, ReadError, ReadResult, Unread, infer};
use crate::puzzle::{Rule, RuleKind, quote};

#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub place: Place,
    pub text: String,
    pub item: Item,
}

#[derive(Clone, Debug)]
pub(crate) enum Item {
    /// The text is a rule in puzzle text. Whether it is a sound one shows once the grid is known.
    Rule,
    /// Rules for the whole grid, named in some other way than puzzle text has it.
    Switches(Vec<&'static RuleKind>),
    Frame(Box<Frame>),
    Map(Box<Map>),
    /// The `# sudoku-sat:` comment.
    Settings(Box<Result<Settings, ReadError>>),
    /// Constraints of Interactive Sudoku Solver that have no givens.
    Constraints(Box<Entry>),
    Title,
    Author,
    Description,
    Unread(Unread),
    /// A line such as `unread "…"`.
    Gate(GateField),
    /// Rules in words, which are understood or unread.
    Rules,
    /// Any other words. They are harmless unless they name a variant, or stand in a typed puzzle.
    Prose,
    /// Prose above an earlier grid, which may be the title of this one too.
    Heading,
    Comment,
    EmptyLine,
    /// Numbers in a drawn border, which are unread unless the puzzle has cages.
    Totals,
    Fault(ReadError),
}

impl Statement {
    pub fn new(source: Field<'_>, item: Item) -> Self {
        Self { place: source.place, text: source.text.to_owned(), item }
    }

    pub fn map(source: Field<'_>, map: Map) -> Self {
        Self::new(source, Item::Map(map.into()))
    }

    pub fn fault(error: ReadError) -> Self {
        let place = Place::start_of(error.line().unwrap_or_default());
        Self { place, text: String::new(), item: Item::Fault(error) }
    }

    pub fn is_prose(&self) -> bool {
        matches!(self.item, Item::Prose)
    }

    pub fn is_comment(&self) -> bool {
        matches!(self.item, Item::Comment)
    }

    pub fn is_gap(&self) -> bool {
        matches!(self.item, Item::EmptyLine)
    }

    /// Whether the two cannot both say what one grid is.
    pub fn repeats(&self, other: &Self) -> bool {
        match (&self.item, &other.item) {
            (Item::Frame(own), Item::Frame(other)) => own.repeats(other),
            items => matches!(items, (Item::Constraints(_), Item::Constraints(_))),
        }
    }

    /// Whether it is never trusted without the gate, and so may go to several puzzles.
    pub fn is_shareable(&self) -> bool {
        matches!(self.item, Item::Unread(_) | Item::Gate(_) | Item::Rules | Item::Totals)
            || matches!(self.item, Item::Prose | Item::Heading | Item::Comment | Item::EmptyLine)
    }

    /// Whether it is a rule or a map in puzzle text, sound or not.
    pub fn is_typed_rule(&self) -> bool {
        matches!(self.item, Item::Rule | Item::Map(_) | Item::Fault(_))
    }

    /// Whether it is a line such as `size 9`, which stands for an empty grid.
    pub fn is_size(&self) -> bool {
        matches!(&self.item, Item::Frame(frame) if frame.is_grid())
    }

    /// Whether it shows that its puzzle was typed as puzzle text.
    pub fn is_typed(&self) -> bool {
        self.is_size()
            || matches!(self.item, Item::Rule)
            || matches!(&self.item, Item::Map(map) if map.has_keyword())
    }

    /// Statements are applied in this order: an error needs the title, a rule may need the
    /// regions, and a drawing's totals the cages.
    fn order(&self) -> u8 {
        match &self.item {
            Item::Title => 0,
            Item::Settings(_) | Item::Constraints(_) => 1,
            Item::Map(map) if !map.is_of_cages() => 2,
            Item::Totals => 4,
            _ => 3,
        }
    }

    /// An error in its place: its name, and then what is wrong with it.
    pub fn error(&self, predicate: impl Display) -> ReadError {
        let is_map = matches!(&self.item, Item::Map(map) if !map.is_of_cages());
        let name = if is_map { "this map of regions".to_owned() } else { quote(&self.text) };
        self.place.error(format!("{name} {predicate}"))
    }

    pub fn misfit(&self, cause: impl Display) -> ReadError {
        self.error(format!("does not fit: {cause}"))
    }

    /// What each puzzle gets of a statement that could be for any of them.
    pub fn ambiguous(&self) -> Self {
        let cause =
            "could be for more than one puzzle; put an empty line between it and the others";
        match &self.item {
            // A size is only checked.
            Item::Frame(frame) if frame.is_only_size() => self.clone(),
            item if self.is_shareable() || matches!(item, Item::Fault(_)) => self.clone(),
            _ => Self::fault(self.error(cause)),
        }
    }

    /// What the later grids of a run get of a statement above the first.
    pub fn for_later_grids(&self) -> Option<Self> {
        let item = match self.item {
            Item::Settings(_) | Item::Frame(_) | Item::Gate(_) => return None,
            Item::Title | Item::Author | Item::Description | Item::Comment => return None,
            Item::Prose => may_state_rule(&self.text).then_some(Item::Heading)?,
            Item::Rules => Item::Rules,
            _ => Item::Unread(Unread::Words),
        };
        Some(Self { item, ..self.clone() })
    }

    /// The error for a statement that has no puzzle to go to, unless it is mere words.
    pub fn orphaned(&self) -> Option<ReadError> {
        let settings = "no puzzle follows these settings: expected them above their grid";
        let other = "has no puzzle to go to; put it right above the givens, or write `size 9` for an empty grid";
        match &self.item {
            Item::Fault(error) => Some(error.clone()),
            Item::Settings(_) => Some(self.place.error(settings)),
            _ => (!self.is_shareable()).then(|| self.error(other)),
        }
    }

    pub fn apply_all(statements: &[Self], mut entry: Entry) -> ReadResult {
        let mut ordered = statements.iter().sorted_by_key(|statement| statement.order());
        if let Err(error) = ordered.try_for_each(|statement| statement.apply(&mut entry)) {
            return Err(error.labelled(entry.label));
        }
        entry.puzzle.drop_needless_text();
        // One sentence may change what another means, so they are read together.
        let mut prose = statements.iter().filter(|it| matches!(it.item, Item::Rules)).peekable();
        if prose.peek().is_some() {
            infer::read(&mut entry, Some(&prose.map(|it| &it.text).join("\n")), Vec::new());
        }
        Ok(entry)
    }

    fn apply(&self, entry: &mut Entry) -> Result<(), ReadError> {
        let (text, place) = (&*self.text, self.place);
        let switch_on = |kinds: &[&RuleKind], entry: &mut Entry| {
            let line = |kind: &&RuleKind| Field { text: kind.name, place };
            kinds.iter().try_for_each(|kind| text::apply(line(kind), &mut entry.puzzle))
        };
        match &self.item {
            Item::Rule => text::apply(Field { text, place }, &mut entry.puzzle)?,
            Item::Switches(kinds) => {
                switch_on(kinds, entry)?;
                let names = kinds.iter().map(|kind| kind.name).join(" and ");
                entry.notes.push(format!("took {} for the rule {names}", quote(text)));
            }
            // A frame has had its say by now, in how the grid was read.
            Item::Frame(_) | Item::Rules | Item::EmptyLine => {}
            Item::Comment => {
                entry.puzzle.keep_text(entry.puzzle.rules().len(), format!("# {text}").trim_end())
            }
            Item::Map(map) => {
                map.apply(&mut entry.puzzle)?;
                let note = "took the square of labels beside the grid for its regions";
                entry.notes.extend((!map.has_keyword()).then(|| note.to_owned()));
            }
            Item::Settings(settings) => {
                let settings = Result::as_ref(settings).map_err(ReadError::clone)?;
                if let Some(variant) = &settings.variant {
                    entry.take_rules_of(variant).map_err(|cause| place.error(cause))?;
                }
                switch_on(&settings.rules, entry)?;
                settings.unconfirmed.iter().for_each(|(field, text)| field.restore(text, entry));
            }
            Item::Constraints(other) => {
                entry.take_rules_of(&other.puzzle).map_err(|cause| place.error(cause))?;
                entry.notes.extend_from_slice(&other.notes);
                entry.overrides.extend_from_slice(&other.overrides);
            }
            Item::Title => entry.label = Some(text.to_owned()),
            Item::Author => entry.credit(Some(text), None),
            Item::Description => entry.credit(None, Some(text)),
            Item::Unread(kind) => entry.leave_unread(*kind, text),
            Item::Gate(field) => field.restore(text, entry),
            Item::Prose | Item::Heading => entry.heed_title(text),
            Item::Totals if entry.puzzle.marks().any(|rule| matches!(rule, Rule::Cage { .. })) => {}
            Item::Totals => entry.leave_unread(Unread::Drawing, "numbers in the grid's borders"),
            Item::Fault(error) => return Err(error.clone()),
        }
        Ok(())
    }
}
