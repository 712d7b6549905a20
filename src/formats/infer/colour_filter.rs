//! Which marks a statement is about, by their colour.

use std::collections::{HashMap, HashSet};
use std::mem::{Discriminant, discriminant};

use super::colour::Colour;
use super::mark::{Form, Mark};
use super::statement::Statement;

pub(super) struct ColourFilter {
    /// The colour that it names, or else the usual one.
    own: Option<Colour>,
    /// Those of other rules for such marks, and of sentences that are not understood.
    others: HashSet<Colour>,
    /// Whether some other rule is stated for such marks.
    pub has_rivals: bool,
    /// It names no colour, and all its rivals do.
    is_alone: bool,
    /// The names of the colours in which each form is drawn.
    drawn: HashMap<Discriminant<Form>, HashSet<&'static str>>,
}

impl ColourFilter {
    pub fn new(
        statement: &Statement,
        all: &[&Statement],
        unknown: &HashSet<Colour>,
        marks: &[Mark],
    ) -> Self {
        let colour_of = |statement: &Statement| statement.colour.or(statement.claim.usual_colour());
        let own = &statement.claim;
        let rivals =
            || all.iter().filter(|it| it.claim != *own && it.claim.is_about_same_marks(own));
        let is_alone = statement.colour.is_none() && rivals().all(|rival| rival.colour.is_some());
        let mut drawn = HashMap::<_, HashSet<_>>::new();
        for mark in marks.iter().filter(|_| is_alone) {
            drawn
                .entry(discriminant(&mark.form))
                .or_default()
                .extend(mark.colour.map(Colour::name));
        }
        Self {
            own: colour_of(statement),
            others: rivals()
                .filter_map(|it| colour_of(it))
                .chain(unknown.iter().copied())
                .collect(),
            has_rivals: rivals().next().is_some(),
            is_alone,
            drawn,
        }
    }

    pub fn accepts(&self, mark: &Mark) -> bool {
        let Some(drawn) = mark.colour else { return true };
        let distance = |name: Colour| drawn.distance(name).unwrap_or(f32::MAX);
        let own = self.own.map_or(f32::MAX, distance);
        let is_only_colour = || {
            self.drawn[&discriminant(&mark.form)].len() == 1 && !matches!(mark.form, Form::Dot(_))
        };
        (own < f32::MAX || self.is_alone && (self.own.is_none() || is_only_colour()))
            && self.others.iter().all(|&other| distance(other) >= own)
    }
}
